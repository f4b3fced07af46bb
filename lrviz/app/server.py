"""What the server does beside running the page: the player's scripts and requests, and start-up."""

import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache, partial
from hashlib import sha1
from pathlib import Path

import segno
import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from streamlit import net_util

from lrviz import player
from lrviz.app import delivery, films, stream
from lrviz.content import language
from lrviz.controller import Controller
from lrviz.data.examples import EXAMPLES, example

HERE = Path(__file__).parent
FILES: dict[str, Callable[[], str]] = {
    "lrviz.css": lambda: player.styles() + (HERE / "page.css").read_text(encoding="utf-8"),
    "lrviz/bridge.js": lambda: player.bundle(HERE / "bridge.js"),
    "lrviz/plotly.js": player.plotly_script,
}
# What the first picture needs. The page itself would ask for them only once Streamlit has started.
PRELOADED = "<lrviz/bridge.js>; rel=modulepreload, <lrviz.css>; rel=preload; as=style"
LOOPBACK = ["127.0.0.1", "localhost"]


def routes() -> list[BaseRoute]:
    root = f"/{st.get_option('server.baseUrlPath').strip('/')}".removesuffix("/")
    base = f"{root}/lrviz"
    return [
        *(Route(f"{root}/{name}", partial(_file, name)) for name in FILES),
        Route(f"{base}/{player.FONT.name}", lambda _: FileResponse(player.FONT)),
        WebSocketRoute(f"{base}/stream", stream.serve),
        *films.routes(base),
    ]


def middleware() -> list[Middleware]:
    """A website can point its own name at 127.0.0.1, so a private server checks the name used."""
    allowed = st.get_option("server.allowedHosts")
    behind_proxy = bool(st.get_option("server.baseUrlPath"))
    published = behind_proxy or st.get_option("server.address") not in LOOPBACK
    hosts = ["*"] if published and not allowed else [*LOOPBACK, *allowed]
    return [
        Middleware(TrustedHostMiddleware, allowed_hosts=hosts, www_redirect=False),
        Middleware(delivery.compress_scripts),
        Middleware(delivery.preload, PRELOADED),
    ]


def shared() -> bool:
    """Whether the dashboard is open to a network, and knows its address there."""
    named = st.get_option("browser.serverAddress") != "localhost"
    return bool(named and st.get_option("server.address") == "0.0.0.0")


def address() -> str:
    """Where the dashboard is, as the class should open it."""
    host, port, path = map(
        st.get_option, ("browser.serverAddress", "server.port", "server.baseUrlPath")
    )
    return f"http://{host}:{port}/{path.strip('/')}"


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    # Starlette would pass an upload of over 1 MB through a temporary file.
    MultiPartParser.spool_max_size = 0
    # On meeting an unknown origin, Streamlit would ask the network for this machine's addresses.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Making a picture releases the GIL many times, and may wait this long to get it back.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_warm_up, daemon=True).start()
    if shared():
        segno.make(address(), micro=False).terminal(compact=True)
    print(language("en")("cli.shared" if shared() else "cli.open", address=address()), flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[address()], daemon=True).start()
    yield


def _warm_up() -> None:
    """Do the slow imports while the browser is still loading the page."""
    Controller().scene()
    for name in FILES:
        delivery.compressed(_content_and_etag(name)[0])
    for name in EXAMPLES:  # with pandas, which Streamlit's widgets are about to import
        example(name)


@cache
def _content_and_etag(name: str) -> tuple[bytes, str]:
    content = FILES[name]().encode()
    return content, f'"{sha1(content).hexdigest()}"'


def _file(name: str, request: Request) -> Response:
    content, tag = _content_and_etag(name)
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(
        content, 200, headers, "text/css" if name.endswith(".css") else "text/javascript"
    )
