"""The controller's host in a browser's worker. `worker.js` calls it, and passes on its JSON."""

import json
import math
import time
from dataclasses import replace
from typing import Any

from lrviz import player
from lrviz.controller import Control, Controller, Feed
from lrviz.controller.controller import LATER_SLICE, PAGES
from lrviz.runs.link import decode, encode
from lrviz.site.published import published_course

# A worker receives no messages while Python runs, so long work returns after this many seconds.
WORK_SLICE = 0.015
EXERCISE = "exercise"


class BrowserHost:
    def __init__(self, browser_lang: str) -> None:
        self.controller = Controller.of(published_course(), browser_lang, takes_files=False)
        self.feed = Feed()
        self._notices: list[str] = []
        self._next_picture_at = 0.0
        # Code is slow on first use, which would leave the first picture time for few steps.
        self.controller.scene()

    def act(self, message: str) -> None:
        action = json.loads(message)
        if action["type"] == "address":
            self.controller.open(action["page"], decode(action["query"]))
        elif notice := self.controller.act(action):
            self._notices.append(notice)
        self._next_picture_at = 0.0

    def picture(self) -> str | None:
        """The next scene, if one is due. While `feed.unfinished`, each call does a little work."""
        now = time.perf_counter()
        if now < self._next_picture_at and self.controller.screen.jobs.work(WORK_SLICE):
            return None
        # The feed keeps a first picture short by itself. Only those that follow it need a limit.
        deadline = now + WORK_SLICE if self.feed.unfinished else math.inf
        scene = self.feed.next_scene(
            self.controller.snapshot(), lambda: time.perf_counter() < deadline
        )
        self._next_picture_at = time.perf_counter() + LATER_SLICE
        return player.to_json({"scene": scene}) if scene else None

    def surroundings(self) -> str:
        notices, self._notices = self._notices, []
        return json.dumps(surroundings(self.controller) | {"notices": notices})

    def figure(self, step: int) -> str:
        return json.dumps(self.controller.figure(step))

    def download(self, name: str) -> bytes:
        content = self.controller.download(name)
        return content.encode() if isinstance(content, str) else content


def surroundings(controller: Controller) -> dict[str, Any]:
    """All that the page shows around the player. `site.d.ts` describes the same shape."""
    header, controls = controller.controls()
    # Only the site has the exercise, since only there does the code stay in the visitor's browser.
    query = encode([("lang", controller.lang)] if controller.lang else [])
    exercise = Control("link", EXERCISE, controller.say("pointer.exercise"), query)
    links, others = header.children[: len(PAGES)], header.children[len(PAGES) :]
    header = replace(header, children=(*links, exercise, *others))
    return {
        "page": controller.page,
        "query": encode(controller.query()),
        "lang": controller.say.code,
        "warning": controller.warning,
        "rows": [_as_json(header), _as_json(controls)],
        "guide": _as_json(controller.guide()),
    }


def exercise_surroundings(lang: str) -> dict[str, Any]:
    """The lessons' header, with the exercise as the page that is open."""
    shown = surroundings(Controller(lang=lang, page="lessons"))
    header, controls = shown["rows"]
    for control in header["children"]:
        if control["kind"] == "link":
            control |= {"value": encode([("lang", lang)]), "disabled": control["name"] == EXERCISE}
    return shown | {"page": EXERCISE, "rows": [header, controls | {"children": []}]}


def _as_json(control: Control) -> dict[str, Any]:
    plain = ("kind", "name", "label", "value", "help", "disabled")
    return {name: getattr(control, name) for name in plain} | {
        "options": list(control.options.items()),
        "children": [_as_json(child) for child in control.children],
    }
