"""A course's lessons and steps, and a reader's place among them."""

from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from lrviz.course.demos import DEMOS
from lrviz.course.source import Source
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number, Parameters, Several
from lrviz.runs.settings import Settings

# The figure opens at its "end" or its "start", or in "suspense": it plays with the answer.
OPENINGS = ("end", "start", "suspense")
GUESSES = ("choice", "number", "click")
Translated = TypeVar("Translated")


def in_language(versions: dict[str, Translated], code: str) -> Translated:
    """A course needs only one language, which stands in for the others."""
    return versions.get(code) or next(iter(versions.values()))


@dataclass(frozen=True)
class Wording:
    """A step's words in one language."""

    title: str
    parts: dict[str, Source]  # its text, question, answer and hint
    # Its choices, and for a value that is a word, the sentence that stands for each such word.
    lists: dict[str, dict[str, Source]]


@dataclass(frozen=True, eq=False)
class Step:
    block: Source  # where the rest is written
    demo: str = "run"
    settings: str = ""
    panels: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    only: dict[str, list[Any]] = field(default_factory=dict)  # a control's options, or its range
    drags: str = ""  # the setting that can be changed in the figure
    cases: list[str] = field(default_factory=list)  # stand in for the controls, with no Python
    pins: list[str] = field(default_factory=list)  # how each run that races it differs
    hide: list[str] = field(default_factory=list)  # marks that the step is not about
    spoilers: list[str] = field(default_factory=list)  # marks that wait for the answer
    opening: str = "end"
    guess: str = ""  # how the student commits to an answer
    right: str = ""  # the value that is the right answer
    wordings: dict[str, Wording] = field(default_factory=dict)  # by language
    number: tuple[int, int] = (0, 0)  # of the lesson, and of the step in it from 1


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str  # of its file
    number: int
    titles: dict[str, str]  # by language
    steps: list[Step]


@dataclass(frozen=True, eq=False)
class Course:
    lessons: list[Lesson]

    @property
    def steps(self) -> list[Step]:
        return [step for lesson in self.lessons for step in lesson.steps]

    def lesson(self, number: int) -> Lesson:
        return self.lessons[number - self.lessons[0].number]

    def place(self, lesson: int, step: int = 1) -> "Place":
        return Place.opening(self.lesson(lesson).steps[step - 1])

    def read(self, query: link.Query) -> tuple["Place", list[InputError]]:
        """The place that a link describes, and what was refused of it."""
        numbers = ("lesson", "step")
        # A link that has settings and no lesson is to lesson 1.
        first = self.lessons[0].number
        start = _Numbers(self, min(max(first, 1), self.lessons[-1].number) if query else first)
        asked, refusals = link.applied(start, (pair for pair in query if pair[0] in numbers))
        rest = (pair for pair in query if pair[0] not in numbers)
        place, more = link.applied(self.place(asked.lesson, asked.step), rest)
        return place, refusals + more


@dataclass(frozen=True)
class Place(Parameters):
    """A step, with its demo's settings as the step's own controls have left them."""

    step: Step
    settings: Any

    @classmethod
    def opening(cls, step: Step) -> "Place":
        settings, refusals = link.applied(DEMOS[step.demo].defaults, link.decode(step.settings))
        if refusals:
            raise refusals[0]
        return cls(step, settings)

    def query(self) -> link.Query:
        lesson, step = self.step.number
        own = link.changes(self, Place.opening(self.step))
        return [("lesson", str(lesson)), *([("step", str(step))] if step > 1 else []), *own]

    @property
    def fields(self) -> dict[str, Field]:
        names = (*self.step.controls, self.step.drags)
        return {n: self._narrowed(n, f) for n, f in self.settings.fields.items() if n in names}

    def changed(self, name: str, text: str) -> Self:
        if name not in self.fields:
            raise InputError("unknown", name=name)
        self.fields[name].read(name, text)
        new, opening = self.settings.changed(name, text), Place.opening(self.step).settings
        # One change can reset other settings. Those that the step has fixed are put back.
        fixed = {other for other, _ in link.decode(self.step.settings)} - {*self.fields}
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
    course: Course
    lesson: int
    step: int = 1

    @property
    def fields(self) -> dict[str, Field]:
        lessons = self.course.lessons
        return {
            "lesson": Number(lessons[0].number, lessons[-1].number, whole=True),
            "step": Number(1, len(self.course.lesson(self.lesson).steps), whole=True),
        }
