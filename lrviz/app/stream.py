"""The one way by which pictures reach the dashboard: a WebSocket beside Streamlit's own.

A picture is sent as soon as the controller changes, whether a widget or the player changed it. It
does not wait for Streamlit's rerun, which only brings the widgets and the address up to date.
"""

import asyncio
from collections import deque
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from lrviz import player
from lrviz.app.visit import VISITS, Visit
from lrviz.controller import Action, Feed
from lrviz.errors import InputError
lazy from lrviz.data.tables.limits import MAX_MEGABYTES

# The codes with which the socket is closed.
PAGE_CLOSED, BAD_MESSAGE, UNKNOWN_VISIT, NO_WIDGETS = 1001, 4400, 4404, 4408
MAX_IN_FLIGHT = 2  # pictures, so that a slow page skips some instead of lagging
CLOSED_PAGE_SECONDS = 3  # for which the visit of a closed page is kept


class Stream:
    def __init__(self, socket: WebSocket, visit: Visit) -> None:
        self._socket, self._visit, self._loop = socket, visit, asyncio.get_running_loop()
        self._actions: deque[Action] = deque()
        self._films: deque[object] = deque()
        self._update_needed = asyncio.Event()
        self._send_slots = asyncio.Semaphore(MAX_IN_FLIGHT)
        self._feed = Feed()
        visit.wake = self.wake
        self._page_closed = False
        visit.controller.preview = None  # its release may have been lost with the last connection
        self._update_needed.set()

    def wake(self, film: object = None) -> None:
        """Asks for the next picture to be sent. Any thread may call this."""
        if film:
            self._films.append(film)
        self._visit.picture_sent.clear()
        self._loop.call_soon_threadsafe(self._update_needed.set)

    async def listen(self) -> None:
        while True:
            try:
                message = await self._socket.receive_json()
            except WebSocketDisconnect as ended:
                self._page_closed = ended.code == PAGE_CLOSED
                raise
            if message["type"] == "ping":
                if not st.runtime.get_instance().is_active_session(self._visit.session):
                    await self._socket.close(NO_WIDGETS)
                    raise WebSocketDisconnect(NO_WIDGETS)
                await self._socket.send_text("null")
            elif message["type"] == "received":
                self._send_slots.release()
            else:
                self._actions.append(message)
                self._update_needed.set()

    async def send(self) -> None:
        while True:
            await self._send_slots.acquire()
            await self._update_needed.wait()
            self._update_needed.clear()
            await self._socket.send_text(await run_in_threadpool(self._answer))
            if not self._update_needed.is_set():
                self._visit.picture_sent.set()
            if self._feed.unfinished:
                self._update_needed.set()

    def _answer(self) -> str:
        answer: dict[str, Any] = {"films": [self._films.popleft() for _ in range(len(self._films))]}
        while self._actions:
            message = self._actions.popleft()
            if message["type"] == "file":
                if self._refuse_if_too_large(message["size"]):
                    answer["changed"] = True
            elif message["type"] == "figure":
                answer["films"].append(self._visit.figure(int(message["step"])))
            elif action := self._as_action(message):
                self._visit.act(action)
                if not action.get("live") and action["type"] != "inspect":
                    answer["changed"] = True  # so the page must ask for a rerun
        if scene := self._visit.next_scene(self._feed, self._update_needed.is_set):
            answer["scene"] = scene
        return player.to_json(answer)

    def _refuse_if_too_large(self, size: int) -> bool:
        """Streamlit does not send a file that is too large, and does not say why."""
        too_large: bool = size > st.get_option("server.maxUploadSize") * 10**6
        if too_large:
            self._visit.refuse_file(InputError("big_file", limit=MAX_MEGABYTES))
        return too_large

    def _as_action(self, message: Action) -> Action | None:
        """A held slider is known by its widget's key, and its value by its place on the track."""
        if message["type"] != "slide":
            return message
        for key, control in list(self._visit.widgets.values()):
            if key == message["key"]:
                value = list(control.options)[message["index"]]
                return {"type": "set", "name": control.name, "value": value, "live": True}
        return None  # the widget has been replaced

    def end(self) -> None:
        """Unless its page comes back in time, forget the visit and any file that it holds."""
        self._update_needed.set()  # which cuts short the picture that is being made
        self._feed = Feed()  # the old one holds the data of its last picture

        def forget() -> None:
            if self._visit.wake == self.wake:
                self._visit.forget()

        session_life = st.get_option("server.disconnectedSessionTTL")
        self._loop.call_later(CLOSED_PAGE_SECONDS if self._page_closed else session_life, forget)


async def serve(socket: WebSocket) -> None:
    """The first message is the token of the visit."""
    await socket.accept()
    try:
        visit = VISITS.get(await socket.receive_text())
        if visit is None:
            await socket.close(UNKNOWN_VISIT)
            return
        stream = Stream(socket, visit)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(stream.listen())
                tasks.create_task(stream.send())
        finally:
            stream.end()
    except* WebSocketDisconnect:
        pass
    except* ValueError, TypeError, LookupError:
        await socket.close(BAD_MESSAGE)
