import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

import pytest
from filelock import FileLock
from playwright.sync_api import Page, expect, sync_playwright

import semwarehouse as sw
from semwarehouse.explorer.server import listening
from tests.corpora import QUICK
from tests.explorer import hostile as text

BROWSERS = ("chromium", "chromium-browser", "google-chrome")

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def hostile(built):
    """A warehouse with every kind of data, all of its text hostile, and its report.html."""
    folder = built.parent / "&lt;u&gt; 'hostile'"
    with FileLock(built.parent / "hostile.lock"):
        if not (folder / "report.html").exists():
            corpus = text.hostile_corpus()
            options = QUICK | {"tokenizer": "whitespace", "coordinates": text.COORDINATES}
            sw.build(corpus, folder, split="venue", **options).close()
            options |= {"trainer": "bernoulli", "seeds": 0, "epochs": 3, "slice": "2001,2004"}
            with sw.build(corpus, folder, model="smooth", **options) as warehouse:
                warehouse.report(folder / "report.html")
    with sw.open(folder) as warehouse:
        yield warehouse


@pytest.fixture(scope="session")
def bare(corpus, tmp_path_factory):
    """Two slices, five ranked words, a word used once, and no coordinates, groups or authors."""
    documents = corpus.select("year", "text").filter(corpus["year"].is_in([2001, 2005]))
    documents[0, "text"] += " Hapax."
    options = QUICK | {"seeds": 0, "rank_words": 5}
    with sw.build(documents, tmp_path_factory.mktemp("bare"), **options) as warehouse:
        yield warehouse


@contextmanager
def serving(path):
    with listening(path, 0) as explorer:
        thread = threading.Thread(target=explorer.run)
        thread.start()
        try:
            yield explorer.url
        finally:
            explorer.server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def served(hostile):
    """The address of the hostile warehouse's explorer."""
    with serving(hostile.path) as url:
        yield url


@dataclass
class Visit:
    page: Page
    url: str
    complaints: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    @contextmanager
    def turning(self):
        """Waits until what is done inside has brought a new page, with its charts drawn."""
        self.page.evaluate("document.querySelector('h1').classList.add('earlier')")
        yield
        self.page.wait_for_selector("main[aria-busy=false] h1:not(.earlier)", timeout=60_000)

    def open(self, name, **params):
        with self.turning():
            self.page.evaluate(
                "to => location.hash === to ? dispatchEvent(new Event('hashchange'))"
                " : (location.hash = to)",
                f"#/{name}?{urlencode(params)}",
            )
        return self.page.locator("main")

    def click(self, locator):
        with self.turning():
            locator.first.click()

    def enter(self, selector, typed):
        with self.turning():
            self.page.fill(selector, typed)
            self.page.keyboard.press("Enter")

    def saved(self, button):
        with self.page.expect_download() as download:
            button.first.click()
        return download.value.path()


# For one module only: while Playwright runs, this thread has an event loop.
@pytest.fixture(scope="module")
def visit():
    """Opens an address in headless Chromium. A file is opened with no network."""
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        pytest.skip("The explorer's browser tests need chromium on the PATH.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program) as browser,
    ):

        def open_address(url, **options):
            seen = Visit(browser.new_page(offline=url.startswith("file:"), **options), url)
            seen.page.on("console", lambda message: seen.complaints.append(message.text))
            seen.page.on("pageerror", lambda error: seen.complaints.append(error.message))
            seen.page.on("request", lambda request: seen.requests.append(request.url))
            seen.page.goto(url)
            seen.page.wait_for_selector("main[aria-busy=false]", timeout=90_000)
            return seen

        yield open_address
