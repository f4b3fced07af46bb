"""A course's lessons and steps, and a reader's place among them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from lrviz.content import Language
from lrviz.course.demos import DEMOS
from lrviz.course.source import Passage
from lrviz.data.dataset import Dataset
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number, Parameters, Several, Switch
from lrviz.runs.settings import Settings

# The figure opens at its "end" or its "start", or in "suspense": it plays with the answer.
OPENINGS = ("end", "start", "suspense")
GUESSES = ("choice", "number", "click")
# The settings of a run that can be dragged, each with the name of its handles in a figure.
HANDLES = {"edits": "point", "start": "start", "threshold": "threshold"}


def in_language[Translated](versions: dict[str, Translated], code: str) -> Translated:
    """A course needs only one language, which stands in for the others."""
    return versions.get(code) or next(iter(versions.values()))


def data_title(titles: Mapping[str, dict[str, str]], name: str, say: Language) -> str:
    """`titles` are those of a course's own data."""
    return in_language(titles[name], say.code) if name in titles else say(f"option.data.{name}")


@dataclass(frozen=True)
class Wording:
    """A step's words in one language."""

    title: str
    parts: dict[str, Passage]  # its text, question, answer and hint
    # Its choices, and for a value that is a word, the sentence that stands for each such word.
    lists: dict[str, dict[str, Passage]]


@dataclass(frozen=True, eq=False)
class Step:
    block: Passage  # the block of TOML in which the fields below are written
    demo: str = "run"
    settings: str = ""
    panels: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    only: dict[str, list[Any]] = field(default_factory=dict)  # a control's options, or its range
    drags: str = ""  # the setting that can be changed in the figure
    cases: list[str] = field(default_factory=list)  # offered where a page has no Python
    pins: list[str] = field(default_factory=list)  # how each run that races it differs
    hide: list[str] = field(default_factory=list)  # marks that the step is not about
    spoilers: list[str] = field(default_factory=list)  # marks that wait for the answer
    opening: str = "end"
    guess: str = ""  # how the student commits to an answer
    right: str = ""  # the value that is the right answer
    wordings: dict[str, Wording] = field(default_factory=dict)  # by language
    number: tuple[int, int] = (0, 0)  # of the lesson, and of the step in it from 1
    tables: Mapping[str, Dataset] = field(default_factory=dict)  # its course's own data
    table_titles: Mapping[str, dict[str, str]] = field(default_factory=dict)

    @property
    def defaults(self) -> Any:
        """Its demo's settings, before any are changed."""
        own = DEMOS[self.demo].defaults
        return replace(own, tables=self.tables) if isinstance(own, Settings) else own

    @property
    def label(self) -> str:
        return "{}.{}".format(*self.number)


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str  # of its file
    number: int
    titles: dict[str, str]  # by language
    steps: list[Step]


@dataclass(frozen=True)
class Preset:
    titles: dict[str, str]  # by language
    settings: Settings


@dataclass(frozen=True, eq=False)
class Course:
    lessons: list[Lesson]
    languages: tuple[str, ...]  # those that all of it is written in, its own first
    route: list[Step]  # the steps of a lecture, for a clicker to follow
    presets: dict[str, Preset]
    tables: dict[str, Dataset]
    table_titles: dict[str, dict[str, str]]
    texts: list[Path]  # course.toml, and the lessons' files that it names
    data_files: list[Path]

    @property
    def steps(self) -> list[Step]:
        return [step for lesson in self.lessons for step in lesson.steps]

    def lesson(self, number: int) -> Lesson:
        return self.lessons[number - self.lessons[0].number]

    def place(self, lesson: int, step: int = 1) -> Place:
        return Place.opening(self.lesson(lesson).steps[step - 1])

    @property
    def unnamed_lesson(self) -> int:
        """A link that has settings and no lesson is to lesson 1."""
        return min(1, self.lessons[-1].number)

    def read(self, query: link.Query) -> tuple[Place, list[InputError]]:
        """The place that a link describes, and what was refused of it."""
        names = ("lesson", "step", "route")
        start = _Numbers(self, self.unnamed_lesson if query else self.lessons[0].number)
        numbers, refusals = link.applied(start, (pair for pair in query if pair[0] in names))
        opening = self.place(numbers.lesson, numbers.step)
        if numbers.route and len(query) == 1:
            opening = Place.opening(self.route[0])
        rest = (pair for pair in query if pair[0] not in names)
        place, more = link.applied(replace(opening, on_route=numbers.route), rest)
        return place, refusals + more


@dataclass(frozen=True)
class Place(Parameters):
    """A step, with its demo's settings as the step's own controls have left them."""

    step: Step
    settings: Any
    on_route: bool = False  # whether the reader is following the course's route

    @classmethod
    def opening(cls, step: Step) -> Place:
        settings, refusals = link.applied(step.defaults, link.decode(step.settings))
        if refusals:
            raise refusals[0]
        return cls(step, settings)

    def query(self) -> link.Query:
        lesson, step = self.step.number
        query = [("lesson", str(lesson))]
        if step > 1:
            query.append(("step", str(step)))
        query += link.changes(self, Place.opening(self.step))
        if self.on_route:
            query.append(("route", "true"))
        return query

    @property
    def fields(self) -> dict[str, Field]:
        names = (*self.step.controls, self.step.drags)
        return {n: self._narrowed(n, f) for n, f in self.settings.fields.items() if n in names}

    def changed(self, name: str, text: str) -> Self:
        if name not in self.fields:
            raise InputError("unknown", name=name)
        self.fields[name].read(name, text)
        new, opening = self.settings.changed(name, text), Place.opening(self.step).settings
        # One change can reset other settings. Those that the step has fixed are put back, and
        # with other data so is all that the step sets.
        free = {name} if name == "data" else {*self.fields}
        fixed = {other for other, _ in link.decode(self.step.settings)} - free
        reset = [(other, opening.text(other)) for other in fixed & {*new.differences(opening)}]
        new = link.applied(new, reset)[0]
        return replace(self, settings=new.affordable() if isinstance(new, Settings) else new)

    def text(self, name: str) -> str:
        return str(self.settings.text(name))

    def label(self, name: str) -> str:
        return str(self.settings.label(name))

    def differences(self, other: Self) -> list[str]:
        return list(self.settings.differences(other.settings))

    def _narrowed(self, name: str, whole: Field) -> Field:
        if (only := self.step.only.get(name)) is None:
            return whole
        if isinstance(whole, Choice | Several):
            return replace(whole, options=tuple(only))
        assert isinstance(whole, Number)  # the loader has checked it
        low, high = only
        stops = tuple(stop for stop in whole.stops if low <= stop <= high)
        return replace(whole, low=low, high=high, stops=stops)


@dataclass(frozen=True)
class _Numbers(Parameters):
    """The part of a link that names a step."""

    course: Course
    lesson: int
    step: int = 1
    route: bool = False

    @property
    def fields(self) -> dict[str, Field]:
        lessons = self.course.lessons
        return {
            "lesson": Number(lessons[0].number, lessons[-1].number, whole=True),
            "step": Number(1, len(self.course.lesson(self.lesson).steps), whole=True),
            **({"route": Switch()} if self.course.route else {}),
        }
