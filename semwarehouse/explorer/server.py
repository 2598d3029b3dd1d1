"""The explorer's web server, for one user on this machine."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Event
from typing import NamedTuple

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from semwarehouse.explorer.live import Live
from semwarehouse.explorer.shell import bundling, compact, document
from semwarehouse.options import FilePath
from semwarehouse_ingestion.checks import whole_number
from semwarehouse_ingestion.errors import SemwarehouseError

LOOPBACK = "127.0.0.1"
# Always the same if it is free, so that bookmarks last.
USUAL_PORT = 8642
WATCH_EVERY_SECONDS = 0.1
# An address has a page's whole state, which may be a long query or list. Chrome's limit is 2 MB.
MAX_ADDRESS_BYTES = 2**22
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Explorer(NamedTuple):
    url: str
    server: uvicorn.Server
    listener: socket.socket

    def run(self) -> None:
        """Answer until interrupted."""
        self.server.run([self.listener])


@contextmanager
def listening(path: FilePath, port: int | None = None) -> Iterator[Explorer]:
    """Port 0 is any free one."""
    with closing(Live(path)) as live, _listener(port) as listener:
        with bundling():
            _warm_up(live)
        config = uvicorn.Config(
            _application(live),
            log_level="warning",
            lifespan="off",
            timeout_graceful_shutdown=2,
            http="h11",
            h11_max_incomplete_event_size=MAX_ADDRESS_BYTES,
        )
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        yield Explorer(url, uvicorn.Server(config), listener)


def _listener(port: int | None) -> socket.socket:
    asked = USUAL_PORT if port is None else whole_number("--port", port, 0, 65535)
    try:
        return socket.create_server((LOOPBACK, asked))
    except OSError as error:
        if port is None:
            return _listener(0)
        raise SemwarehouseError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another --port."
        ) from None


def _warm_up(live: Live) -> None:
    """The first page of a kind makes its charts' specifications, and reads its tables from disk."""
    first = live.answer("overview", {})["page"]
    if "refusal" in first:
        raise SemwarehouseError(first["refusal"])
    known = live.answer("words", {})["page"]["words"]
    words = [row["word"] for row in first["changed"]["rows"]] + known
    # The second is likely to have no stored senses, and so loads what finds them.
    for word in (*words[:1], *known[len(known) // 10 :][:1]):
        live.answer("word", {"word": word})
    live.answer("axis", dict(zip(["target", "from", "to"], words, strict=False)))


def _application(live: Live) -> Starlette:
    def shell(_: Request) -> Response:
        return HTMLResponse(html, headers=HEADERS)

    async def page(request: Request) -> Response:
        # Another site could not read the answer, but it could keep the machine busy.
        if request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
            return PlainTextResponse("Only the explorer's own pages may ask.", 403)
        asked, abandoned = (request.path_params["name"], dict(request.query_params)), Event()
        work = asyncio.create_task(asyncio.to_thread(live.answer, *asked, abandoned))
        while not work.done():
            await asyncio.wait([work], timeout=WATCH_EVERY_SECONDS)
            if await request.is_disconnected():
                abandoned.set()
        answer = work.result()
        status = 400 if "refusal" in answer["page"] else 200
        return Response(compact(answer), status, HEADERS, "application/json")

    html = document({"site": live.answer("words", {})["site"]})
    # Any other name is that of a site whose address was pointed at this machine.
    hosts = Middleware(TrustedHostMiddleware, [LOOPBACK, "localhost"], www_redirect=False)
    return Starlette(routes=[Route("/", shell), Route("/page/{name}", page)], middleware=[hosts])
