"""One visitor's controller, shared by Streamlit's thread and the stream of pictures."""

import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lrviz.app import memory, turns
from lrviz.content import languages
from lrviz.controller import Action, Control, Controller, Feed
from lrviz.controller.upload import without_tracebacks
from lrviz.course.checked import FOLDER_VARIABLE, checked_course
from lrviz.course.folder import built_in
from lrviz.course.outline import Course
from lrviz.errors import InputError
from lrviz.runs.link import Query

MAX_WAIT = 0.15  # seconds, after which the widgets no longer wait for a slow picture


def _event_already_set() -> threading.Event:
    event = threading.Event()
    event.set()
    return event


def _controller(course: Course | None = None, lang: str = "en") -> Controller:
    return Controller.of(course or built_in(), lang, reserve=memory.reserve)


@dataclass(eq=False)
class Visit:
    controller: Controller = field(default_factory=_controller)
    session: str = ""  # the id of its Streamlit session
    token: str = field(default_factory=secrets.token_urlsafe)  # known only to this visitor's page
    lock: threading.RLock = field(default_factory=threading.RLock)  # held to use the controller
    # Has the stream send the next picture, and with it any request for a film.
    wake: Callable[..., None] = lambda film=None: None
    picture_sent: threading.Event = field(default_factory=_event_already_set)
    notices: list[str] = field(default_factory=list)  # for the next rerun to show
    # What the browser has at the moment:
    address: tuple[str, Query] | None = None  # the page, and the query as last read or written
    canonical_query: Query | None = None  # that query as lrviz would write it
    parts: dict[str, Control] = field(default_factory=dict)  # what each fragment shows
    widgets: dict[str, tuple[str, Control]] = field(default_factory=dict)  # with each one's key

    def act(self, action: Action) -> None:
        with self.lock:
            if notice := self.controller.act(action):
                self.notices.append(notice)

    def upload(self, name: str, content: bytes) -> None:
        try:
            # The bytes are reserved until this method returns. Streamlit has a second copy.
            _reservation = memory.reserve(2 * len(content))
        except InputError as refusal:
            self.refuse_file(without_tracebacks(refusal))
            return
        with turns.READING.turn() if len(content) > turns.LARGE_FILE else nullcontext():
            self.act({"type": "set", "name": "upload", "value": (name, content)})

    def refuse_file(self, refusal: InputError) -> None:
        with self.lock:
            self.controller.lab.unreadable = refusal

    def send_picture(self) -> None:
        """A rerun would compete with the picture for the processor, so it waits its turn."""
        self.wake()
        self.picture_sent.wait(MAX_WAIT)

    def next_scene(self, feed: Feed, interrupted: Callable[[], bool]) -> dict[str, Any] | None:
        with self._turn() as (shown, give_way):
            return feed.next_scene(shown, lambda: not interrupted() and give_way())

    def download(self, name: str) -> str | bytes:
        with self._turn() as (shown, give_way):
            return shown.download(name, give_way)

    def figure(self, step: int) -> dict[str, Any]:
        with self._turn() as (shown, give_way):
            return shown.figure(step, give_way)

    @contextmanager
    def _turn(self) -> Iterator[tuple[Controller, Callable[[], bool]]]:
        """A turn at the processor, with a copy of the controller and a way to let others work."""
        with self.lock:
            shown = self.controller.snapshot()
        lane = turns.lane_for(shown)
        with lane.turn():
            yield shown, lane.give_way

    def forget(self) -> None:
        """Let go of all that it holds. If its page comes back, that starts again from its link."""
        VISITS.pop(self.token, None)
        had_file = self.controller.lab.upload is not None
        self.controller, self.parts, self.widgets = _controller(self.controller.lab.course), {}, {}
        self.wake = lambda film=None: None
        if had_file:
            memory.release()


# By token, for as long as Streamlit keeps the session.
VISITS: WeakValueDictionary[str, Visit] = WeakValueDictionary()


def browser_lang() -> str:
    code = (st.context.locale or "").split("-")[0].lower()
    return code if code in languages() else "en"


def visit() -> Visit:
    """This session's visit. A new one gets the saved course, or raises its InputError."""
    if "visit" not in st.session_state:
        folder = os.environ.get(FOLDER_VARIABLE)
        course = checked_course(Path(folder)) if folder else built_in()
        controller, run = _controller(course, browser_lang()), get_script_run_ctx()
        new = st.session_state["visit"] = Visit(controller, run.session_id if run else "")
        VISITS[new.token] = new
    found: Visit = st.session_state["visit"]
    return found
