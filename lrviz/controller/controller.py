"""The controller: an action goes in, and a scene comes out."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from lrviz.content import Language, language, languages
from lrviz.controller.controls import Control, group
from lrviz.controller.editing import Action
from lrviz.controller.exports import DOWNLOADS, svg_request
from lrviz.controller.lab import Lab
from lrviz.controller.lab_controls import lab_controls, presets
from lrviz.controller.lessons import Lessons
from lrviz.course.outline import Course
from lrviz.errors import InputError
from lrviz.figures.context import Context
from lrviz.figures.scene import Scene
from lrviz.runs.fields import Choice
from lrviz.runs.link import Query, encode

PAGES = ("lab", "lessons")
# What newsletters and social networks add to a link.
TRACKING = re.compile(r"utm_\w+|mc_[ce]id|\w*clid|igshid|_ga|_gl|_openstat")
MAX_REFUSALS = 8  # that are shown for one link
# Seconds of descent for one picture: during a drag, after a change, and while the visitor waits.
LIVE_SLICE, FIRST_SLICE, LATER_SLICE = 0.006, 0.02, 0.35


@dataclass
class Controller:
    """Two controllers are equal if they give the same picture."""

    browser_lang: str = "en"
    lang: str | None = None  # if the visitor or their link chose one
    page: str = PAGES[0]
    lab: Lab = field(default_factory=Lab)
    lessons: Lessons = field(default_factory=Lessons)
    inspected: int | None = None  # the recorded step whose points are described on hover
    # By panel, the axis ranges that stay as they are during a drag.
    frozen_ranges: dict[str, list[float]] = field(default_factory=dict)
    # A slider or a point that is still being dragged. It is pictured, but changes nothing yet.
    preview: Action | None = field(default=None, compare=False)
    in_lesson: bool = field(default=False, compare=False)  # whether there is a step to go back to

    @classmethod
    def of(cls, course: Course, browser_lang: str = "en", **lab_options: Any) -> Controller:
        """It uses the browser's language only if the whole course is written in that."""
        lang = browser_lang if browser_lang in course.languages else course.languages[0]
        return cls(lang, lab=Lab(course=course, **lab_options), lessons=Lessons(course))

    @property
    def screen(self) -> Lab | Lessons:
        return self.lessons if self.page == "lessons" else self.lab

    @property
    def say(self) -> Language:
        return language(self.lang or self.browser_lang)

    # Links

    def open(self, page: str, query: Query) -> None:
        """Show what an address describes."""
        self.page, self.lang, self.preview, self.inspected = page, None, None, None
        self.in_lesson |= page == "lessons"
        for_screen = [(name, text) for name, text in query if name != "lang"]
        for_screen = [(name, text) for name, text in for_screen if not TRACKING.fullmatch(name)]
        if for_screen != self.screen.query():
            self.screen.open(for_screen)
        if code := dict(reversed(query)).get("lang"):
            try:
                self._set("lang", code)
            except InputError as refusal:
                self.screen.refusals.append(refusal)

    def query(self, page: str | None = None) -> Query:
        """The link to a page as it stands, by default the one on show."""
        screen = self.lessons if (page or self.page) == "lessons" else self.lab
        return screen.query() + ([("lang", self.lang)] if self.lang else [])

    @property
    def warning(self) -> str:
        """What could not be used of the link that opened the page."""
        causes = [refusal.message_in(self.say) for refusal in self.screen.refusals[:MAX_REFUSALS]]
        return " ".join([self.say("page.link_refused"), *causes]) if causes else ""

    # Controls and actions

    def controls(self) -> tuple[Control, Control]:
        """The page's header, and the row of controls under it."""
        say = self.say
        links = (
            Control("link", page, say(f"page.{page}"), "", disabled=True)
            if page == self.page
            else Control("link", page, say(f"page.{page}"), encode(self.query(page)))
            for page in PAGES
        )
        names = {code: language(code)("language.name") for code in languages()}
        lang = Control("segments", "lang", say("page.language"), say.code, names)
        if self.page == "lab":
            header = group("row", "header", [*links, presets(self.lab, say), lang])
            return header, group("row", "controls", lab_controls(self.lab, say))
        header = group("row", "header", [*links, lang])
        return header, group("row", "lesson_controls", self.lessons.controls(say))

    def guide(self) -> Control:
        """The line under the lab's header: what is on show, and the way into the lessons."""
        say, first = self.say, self.lessons.course.lessons[0].number
        if self.page != "lab":
            return group("row", "guide", [])
        if self.in_lesson:
            name, label = "way_back", say("page.way_back", step=self.lessons.place.step.label)
            query = self.query("lessons")
        else:
            name, label = "way_in", say("page.way_in", lesson=first)
            query = [("lesson", str(first)), *([("lang", self.lang)] if self.lang else [])]
        way = group("row", name, [Control("link", "lessons", label, encode(query))])
        return group("row", "guide", [Control("text", "about", say("page.about")), way])

    def act(self, action: Action) -> str:
        """Carry out what the visitor did. Returns a notice for them, such as a refusal, or ""."""
        if action["type"] == "inspect":
            self.inspected = int(action["index"])
            return ""
        self.inspected = None
        if action.get("live"):
            self.preview = action
            return ""
        # A slider reports its value late, and the hand may have moved it on since.
        if action["type"] != "set" or action["name"] != (self.preview or {}).get("name"):
            self.preview = None
        try:
            self._apply(action)
        except InputError as refusal:
            self.preview = None
            return refusal.message_in(self.say)
        notice, self.lab.notice = self.lab.notice, ""
        return self.say(notice) if notice else ""

    def _apply(self, action: Action) -> None:
        match action:
            case {"type": "set", "name": name, "value": value}:
                self._set(name, value)
            case {"type": "failed", "reason": reason}:
                raise InputError("export_failed", reason=reason)
            case _:
                self.screen.act(action)

    def _set(self, name: str, value: Any) -> None:
        if name == "lang":
            self.lang = Choice(languages()).read(name, value)
        elif setting := self.screen.fields.get(name):
            self.screen.set(name, value if isinstance(value, str) else setting.write(value))
        else:
            # A control that has gone, with the state that it belonged to, does nothing.
            for control in (control for row in self.controls() for control in row.walk()):
                if control.name == name and control.on_change:
                    control.on_change(value)

    # Pictures

    def scene(
        self, seconds: float = math.inf, carry_on: Callable[[], bool] = lambda: True
    ) -> Scene:
        """Long work gets `seconds`. See `Jobs.for_picture`."""
        jobs = self.screen.jobs.for_picture(seconds, carry_on)
        return self.screen.scene(
            self.say, jobs, inspected=self.inspected, frozen_ranges=self.frozen_ranges
        )

    def download(self, name: str, carry_on: Callable[[], bool] = lambda: True) -> str | bytes:
        """The file that a `download` control gives. It is of the whole run."""
        return DOWNLOADS[name][1](self._whole_run(carry_on), self.lab.display.view)

    def figure(self, step: int, carry_on: Callable[[], bool] = lambda: True) -> dict[str, Any]:
        """Only the player knows which step is on show, so it asks for that step's figure."""
        return svg_request(self._whole_run(carry_on), self.lab.display.view, step)

    def _whole_run(self, carry_on: Callable[[], bool]) -> Context:
        return self.lab.context(self.say, self.lab.jobs.for_picture(math.inf, carry_on))

    def snapshot(self) -> Controller:
        """A copy with the preview applied, which later actions leave alone. It shares the jobs."""
        shown = replace(self, lab=replace(self.lab), lessons=replace(self.lessons))
        if self.preview:
            shown.frozen_ranges = self.preview.get("held", {})
            with suppress(InputError):  # the refusal is shown when the drag ends
                shown._apply(self.preview)
        return shown


class Feed:
    """The scenes for one player. Long work comes in slices, and no finished scene comes twice."""

    def __init__(self) -> None:
        self._last: Controller | None = None
        self.unfinished = False

    def next_scene(self, shown: Controller, carry_on: Callable[[], bool]) -> Scene | None:
        """`shown` is a controller's snapshot."""
        if shown != self._last:
            seconds = LIVE_SLICE if shown.preview else FIRST_SLICE
        elif self.unfinished:
            seconds = LATER_SLICE
        else:
            return None
        scene = shown.scene(seconds, carry_on)
        self._last, self.unfinished = shown, scene["progress"] is not None
        return scene
