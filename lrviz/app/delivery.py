"""Middleware that gets a new visitor's page going sooner on a slow network.

It knows only HTTP, and nothing of the names or the layout of Streamlit's files.
"""

import gzip
import threading
from functools import lru_cache

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_compress_lock = threading.Lock()


def compressed(content: bytes) -> bytes:
    """When a class arrives together, the first request does the work and the others wait for it."""
    with _compress_lock:
        return _cached_gzip(content)


@lru_cache(maxsize=256)
def _cached_gzip(content: bytes) -> bytes:
    return gzip.compress(content, 6)


def compress_scripts(app: ASGIApp) -> ASGIApp:
    """Compresses each script and style sheet once. Streamlit sends its own uncompressed."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_script = scope.get("method") == "GET" and scope["path"].endswith((".js", ".css"))
        if not is_script or "gzip" not in Headers(scope=scope).get("Accept-Encoding", ""):
            return await app(scope, receive, send)
        del MutableHeaders(scope=scope)["Accept-Encoding"]  # so that nothing within compresses it
        answer: list[Message] = []

        async def collect(message: Message) -> None:
            answer.append(message)

        await app(scope, receive, collect)
        start, *parts = answer
        body = b"".join(part["body"] for part in parts)
        headers = MutableHeaders(scope=start)
        if "Accept-Encoding" not in headers.get("Vary", ""):
            headers.add_vary_header("Accept-Encoding")
        if start["status"] == 200:
            body = await run_in_threadpool(compressed, body)
            headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(body))})
        await send(start)
        return await send({"type": "http.response.body", "body": body})

    return serve


def preload(app: ASGIApp, links: str) -> ASGIApp:
    """Gives each page this Link header, whose files the browser then fetches at once."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_hint(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("Content-Type", "").startswith("text/html"):
                    headers.append("Link", links)
            await send(message)

        await app(scope, receive, with_hint)

    return serve
