"""What the server does beside running the page: the player's scripts and requests, and start-up."""

import gzip
import json
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import cache
from hashlib import sha1
from pathlib import Path
from typing import Any

import segno
import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.formparsers import MultiPartParser
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import net_util

from lrviz import player
from lrviz.app import pictures
from lrviz.app.visit import VISITS, Visit
from lrviz.content import language
from lrviz.controller.lab import Lab
from lrviz.data.examples import EXAMPLES, example
from lrviz.export.gif import gif

SCRIPTS: dict[str, Callable[[], str]] = {
    "bridge.js": lambda: player.bundle(Path(__file__).with_name("bridge.js")),
    "plotly.js": player.plotly_script,
}
MAX_BYTES = {"picture": 10_000, "gif": 60_000_000}


def routes() -> list[Route]:
    base = "/" + f"{st.get_option('server.baseUrlPath')}/lrviz".strip("/").replace("//", "/")
    return [
        *(Route(f"{base}/{name}", _script) for name in SCRIPTS),
        *(Route(f"{base}/{name}", _request, methods=["POST"]) for name in MAX_BYTES),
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
    # Streamlit would ask a website for this machine's address on meeting an unknown origin.
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    # A picture hands the interpreter back and forth many times, and waits this long each time.
    sys.setswitchinterval(0.001)
    threading.Thread(target=_warm_up, daemon=True).start()
    if shared():
        segno.make(address(), micro=False).terminal(compact=True)
        print(language("en")("cli.shared", address=address()), flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[address()], daemon=True).start()
    yield


def _warm_up() -> None:
    """Do the slow imports while the browser is still loading the page."""
    Lab().scene(language("en"))
    for name in SCRIPTS:
        _compressed(name)
    for name in EXAMPLES:  # with pandas, which Streamlit's widgets are about to import
        example(name)


@cache
def _compressed(name: str) -> tuple[bytes, str]:
    content = SCRIPTS[name]().encode()
    return gzip.compress(content, 5), f'"{sha1(content).hexdigest()}"'


def _script(request: Request) -> Response:
    name = request.url.path.rpartition("/")[2]
    content, tag = _compressed(name)
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if request.headers.get("If-None-Match") == tag:
        return Response(status_code=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return Response(content, 200, headers | {"Content-Encoding": "gzip"}, "text/javascript")
    return Response(SCRIPTS[name](), 200, headers, "text/javascript")


async def _request(request: Request) -> Response:
    """The token, which only that visitor's page has been given, says whose request it is."""
    kind = request.url.path.rpartition("/")[2]
    if (here := VISITS.get(request.headers.get("X-Visit", ""))) is None:
        return Response(status_code=404)
    if not 0 < int(request.headers.get("Content-Length", 0)) <= MAX_BYTES[kind]:
        return Response(status_code=413)
    try:
        return await run_in_threadpool(_answer, kind, here, await request.json())
    except (ValueError, TypeError, LookupError, OSError, ClientDisconnect):
        return Response(status_code=400)


def _answer(kind: str, here: Visit, asked: dict[str, Any]) -> Response:
    if kind == "gif":
        return Response(gif(**asked), media_type="image/gif")
    return Response(json.dumps(pictures.for_player(here, **asked)), media_type="application/json")
