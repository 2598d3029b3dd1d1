"""Answers for the pages from whichever warehouse is in the folder now."""

import sys
import threading
from contextlib import suppress

from semwarehouse.explorer import console, pages
from semwarehouse.explorer.guarded import GuardedDatabase
from semwarehouse.options import FilePath
from semwarehouse.panels.site import Page, Site
from semwarehouse_ingestion.errors import SemwarehouseError

# Windows lets no build replace a file that is open.
KEEPS_FILE_OPEN = sys.platform != "win32"


class Live:
    def __init__(self, path: FilePath) -> None:
        self._database = GuardedDatabase(path)
        self._edition = ""
        self._sites: dict[str | None, Site] = {}
        self._fixed: dict[tuple[str, str], Page] = {}
        self._one_page = threading.Lock()
        self._stop_query = threading.Event()

    def answer(
        self, name: str, params: dict[str, str], abandoned: threading.Event | None = None
    ) -> Page:
        """The `page`, which has a `refusal` if it cannot be given, and the `site`.

        Setting `abandoned` stops a query of the console, as the next query does.
        """
        params = {key: value for key, value in params.items() if value}
        try:
            if any("\0" in value for value in params.values()):
                raise SemwarehouseError("The address has a NUL character. Leave it out.")
            if name == "sql":
                return {"page": self._query(params.get("query", ""), abandoned)}
            with self._one_page:
                return self._page(name, params)
        except SemwarehouseError as error:
            return {"page": {"refusal": str(error)}}

    def close(self) -> None:
        with self._one_page:
            self._database.close()

    def _query(self, query: str, abandoned: threading.Event | None) -> Page:
        stop = abandoned or threading.Event()
        earlier, self._stop_query = self._stop_query, stop
        earlier.set()
        return console.run(self._database.source, query, stop=stop)

    def _page(self, name: str, params: dict[str, str]) -> Page:
        self._refresh()
        try:
            with self._database.limited():
                site = self._site(params.get("model"))
                page = self._content(site, name, params)
                about = site.about | {"templates": dict(site.templates)}
        finally:
            if not KEEPS_FILE_OPEN:
                self._database.close()
        return {"page": page, "site": about | {"edition": f"{site.model} {self._edition}"}}

    def _refresh(self) -> None:
        """A build replaces the file, so its identity tells if there is a new one."""
        edition = "gone"
        with suppress(OSError):
            status = self._database.file.stat()
            edition = f"{status.st_ino}-{status.st_mtime_ns}-{status.st_size}"
        if edition != self._edition:
            self._edition, self._sites, self._fixed = "", {}, {}
        if edition != self._edition or not KEEPS_FILE_OPEN:
            self._database.reopen()
        self._edition = edition

    def _site(self, model: str | None) -> Site:
        if model not in self._sites:
            self._sites[model] = Site(self._database, self._database.model(model), is_live=True)
        return self._sites[model]

    def _content(self, site: Site, name: str, params: dict[str, str]) -> Page:
        if name in pages.ASKED:
            return pages.ASKED[name](site, params)
        if name not in pages.FIXED:
            raise SemwarehouseError("There is no such page.")
        if (site.model, name) not in self._fixed:
            self._fixed[site.model, name] = pages.FIXED[name](site)
        return self._fixed[site.model, name]
