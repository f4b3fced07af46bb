"""What is kept for one visitor, and how it stays in step with the address bar."""

import secrets
import threading
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st

from lrviz.content import Language, language, languages
from lrviz.controller.lab import Lab
from lrviz.controller.lessons import Lessons
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.runs.fields import Choice

Screen = Lab | Lessons
Clicks = dict[str, tuple[str, str]]  # by a widget's labels, the setting and text that each gives


@dataclass(eq=False)
class Visit:
    browser_lang: str = "en"
    lab: Lab = field(default_factory=Lab)
    lessons: Lessons = field(default_factory=Lessons)
    teaching: bool = False  # which of the two is on screen
    lang: str | None = None  # if the visitor or their link chose one
    address: link.Query | None = None  # the query as last read or written
    described: link.Query | None = None  # what it stands for, as lrviz would write it
    request: dict[str, Any] = field(default_factory=dict)  # what the next picture is to answer
    answered: float | None = None  # the player's latest request
    widgets: dict[str, tuple[str, Any]] = field(default_factory=dict)  # each one's key and value
    uploads: int = 0
    # For `pictures`:
    token: str = field(default_factory=secrets.token_urlsafe)
    drawing: threading.Lock = field(default_factory=threading.Lock)
    serial: int = 0  # counts reruns
    previewed: str | None = None
    clicks: dict[str, Clicks] = field(default_factory=dict)  # by widget

    @property
    def screen(self) -> Screen:
        return self.lessons if self.teaching else self.lab

    @property
    def say(self) -> Language:
        return language(self.lang or self.browser_lang)

    def set(self, name: str, text: str) -> None:
        if name == "lang":
            self.lang = Choice(languages()).read(name, text)
        else:
            self.screen.set(name, text)

    def copy(self) -> "Visit":
        """To try a change on. It shares this one's work in progress."""
        return replace(self, lab=replace(self.lab), lessons=replace(self.lessons))

    def arrive(self, teaching: bool) -> None:
        """Open the address, if the visitor has just come with it or gone back to it."""
        query = [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]
        if (query, teaching) == (self.address, self.teaching):
            return
        self.address, self.teaching = query, teaching
        if (own := [pair for pair in query if pair[0] != "lang"]) != self.screen.query():
            self.screen.open(own)
        for code in st.query_params.get_all("lang")[:1]:
            try:
                self.set("lang", code)
            except InputError as refusal:
                self.screen.refusals.append(refusal)
        self.described = self._query(self.screen)

    def write_address(self) -> None:
        """Only after a change, so that Back is no trap and a refused link can be mended."""
        if (query := self._query(self.screen)) != self.described:
            self.address = self.described = query
            st.query_params.from_dict(_grouped(query))

    def query_of(self, page: str) -> dict[str, list[str]]:
        """For a link that finds a page as it was left."""
        return _grouped(self._query(self.lessons if page == "lessons" else self.lab))

    def _query(self, screen: Screen) -> link.Query:
        return screen.query() + ([("lang", self.lang)] if self.lang else [])


def _grouped(query: link.Query) -> dict[str, list[str]]:
    return {name: [text for other, text in query if other == name] for name, _ in query}


# By token, for as long as Streamlit keeps the session.
VISITS: WeakValueDictionary[str, Visit] = WeakValueDictionary()


def visit() -> Visit:
    if "visit" not in st.session_state:
        code = (st.context.locale or "").split("-")[0].lower()
        new = st.session_state["visit"] = Visit(code if code in languages() else "en")
        VISITS[new.token] = new
    found: Visit = st.session_state["visit"]
    return found
