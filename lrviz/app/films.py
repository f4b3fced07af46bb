"""The requests by which a visitor's player has its frames made into a GIF or a video."""

import asyncio
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from lrviz.app.video import h264
from lrviz.app.visit import VISITS
from lrviz.export.gif import gif

MAX_BYTES = 60_000_000
# A class that exports all at once waits here, and leaves threads and memory for the pictures.
ENCODERS = ThreadPoolExecutor(2)


def routes(base: str) -> list[Route]:
    return [
        _route(f"{base}/gif", gif, "image/gif"),
        _route(f"{base}/video", lambda frames: json.dumps(h264(frames)), "application/json"),
    ]


def _route(path: str, encode: Callable[..., bytes | str], media_type: str) -> Route:
    async def answer(request: Request) -> Response:
        if request.headers.get("X-Visit") not in VISITS:
            return Response(status_code=404)
        if not 0 < int(request.headers.get("Content-Length", 0)) <= MAX_BYTES:
            return Response(status_code=413)
        try:
            made = await asyncio.wrap_future(ENCODERS.submit(encode, **await request.json()))
        except ValueError, TypeError, LookupError, OSError, ClientDisconnect:
            return Response(status_code=400)
        return Response(made, media_type=media_type)

    return Route(path, answer, methods=["POST"])
