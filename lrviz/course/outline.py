"""The lessons' steps, as `content/lessons.toml` lists them, and a reader's place among them."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self

from lrviz.content import FOLDER
from lrviz.course.demos import DEMOS
from lrviz.errors import InputError
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number, Parameters


@dataclass(frozen=True, eq=False)
class Step:
    lesson: str
    name: str
    number: tuple[int, int]  # of the lesson and of the step in it, from 1
    panels: list[str]
    controls: list[str]
    cases: list[str]  # what stands in for the controls where there is no Python
    demo: str = "run"
    settings: str = ""
    drags: str = ""  # the setting that can be changed in the figure
    only: dict[str, list[Any]] = field(default_factory=dict)  # a control's options, or its range
    claim: str = ""  # the fact that picks one of the text's `when` sentences
    # The figure opens at its "end" or its "start", or in "suspense": it plays with the answer.
    opening: str = "end"

    @property
    def lesson_title(self) -> str:
        """Its text's key."""
        return f"lesson.{self.lesson}.title"

    def key(self, part: str) -> str:
        return f"lesson.{self.lesson}.{self.name}.{part}"


@cache
def lessons() -> list[list[Step]]:
    outline = tomllib.loads((FOLDER / "lessons.toml").read_text(encoding="utf-8"))
    return [
        [Step(lesson, name, (i, j), **step) for j, (name, step) in enumerate(steps.items(), 1)]
        for i, (lesson, steps) in enumerate(outline.items(), 1)
    ]


def all_steps() -> list[Step]:
    return [step for steps in lessons() for step in steps]


@dataclass(frozen=True)
class Place(Parameters):
    """A step, with its demo's settings as the step's own controls have left them."""

    step: Step
    settings: Any

    @classmethod
    def at(cls, lesson: int, number: int = 1) -> "Place":
        step = lessons()[lesson - 1][number - 1]
        settings, refusals = link.applied(DEMOS[step.demo].defaults, link.decode(step.settings))
        if refusals:
            raise refusals[0]
        return cls(step, settings)

    @classmethod
    def read(cls, query: link.Query) -> tuple["Place", list[InputError]]:
        asked, refusals = link.applied(_Number(), (p for p in query if p[0] in ("lesson", "step")))
        rest = (pair for pair in query if pair[0] not in ("lesson", "step"))
        place, more = link.applied(cls.at(asked.lesson, asked.step), rest)
        return place, refusals + more

    def query(self) -> link.Query:
        lesson, step = self.step.number
        own = link.changes(self, Place.at(lesson, step))
        return [("lesson", str(lesson)), *([("step", str(step))] if step > 1 else []), *own]

    @property
    def fields(self) -> dict[str, Field]:
        names = (*self.step.controls, self.step.drags)
        return {n: self._narrowed(n, f) for n, f in self.settings.fields.items() if n in names}

    def changed(self, name: str, text: str) -> Self:
        if name not in self.fields:
            raise InputError("unknown", name=name)
        self.fields[name].read(name, text)
        return replace(self, settings=self.settings.changed(name, text))

    def text(self, name: str) -> str:
        return str(self.settings.text(name))

    def label(self, name: str) -> str:
        return str(self.settings.label(name))

    def differences(self, other: Self) -> list[str]:
        return list(self.settings.differences(other.settings))

    def _narrowed(self, name: str, whole: Field) -> Field:
        if (only := self.step.only.get(name)) is None:
            return whole
        if not isinstance(whole, Number):
            return Choice(tuple(only))
        low, high = only
        return Number(low, high, tuple(s for s in whole.stops if low <= s <= high), whole.whole)


@dataclass(frozen=True)
class _Number(Parameters):
    lesson: int = 1
    step: int = 1

    @property
    def fields(self) -> dict[str, Field]:
        return {
            "lesson": Number(1, len(lessons()), whole=True),
            "step": Number(1, len(lessons()[self.lesson - 1]), whole=True),
        }
