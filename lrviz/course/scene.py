"""A step as the player shows it: its demo's scene, with the text beside it."""

from typing import Any

import numpy as np

from lrviz.content import Language, language
from lrviz.course.demos import DEMOS
from lrviz.course.outline import Course, Place, Step, in_language
from lrviz.course.typeset import Typesetter
from lrviz.course.values import Quote
from lrviz.errors import InputError
from lrviz.figures import marks
from lrviz.figures.marks import Mark
from lrviz.figures.scene import Scene
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE, Settings

# Which handles a step's `drags` setting keeps.
HANDLES = {"edits": "point", "start": "start"}


def lesson_scene(course: Course, place: Place, say: Language, jobs: Jobs, **asked: Any) -> Scene:
    step = place.step
    pins = tuple(link.applied(place.settings, link.decode(pin))[0] for pin in step.pins)
    asked = {"controls": step.controls, "pins": pins} | asked
    demo = DEMOS[step.demo](place.settings, say, jobs, **asked)
    shown = demo.scene(step.panels)
    # Its numbers are spelt in the language that it is written in.
    code = say.code if say.code in step.wordings else next(iter(step.wordings))
    typeset = Typesetter(step.wordings[code], demo, language(code))
    for panel in shown["panels"]:
        if "marks" in panel:
            panel |= {"marks": _own_marks(step, panel["marks"]), "edits": False}
    order = course.steps
    neighbours = [None, *(other.number for other in order), None][order.index(step) :]
    lesson: dict[str, Any] = {
        "at": step.number,
        "previous": neighbours[0],
        "next": neighbours[2],
        "lessons": [[each.number, in_language(each.titles, say.code)] for each in course.lessons],
        "steps": [
            in_language(other.wordings, say.code).title
            for other in course.lesson(step.number[0]).steps
        ],
        "opening": "suspense" if step.guess else step.opening,
        **{part: typeset.part(part) for part in ("text", "question", "answer", "hint")},
    }
    if step.guess:
        with step.block.blamed("right"):
            lesson["guess"] = _guess(step, typeset, shown["panels"][0])
    identity = f"{step.number} {shown['identity']}"
    return shown | {"lesson": lesson, "identity": identity, "progress": jobs.progress}


def _own_marks(step: Step, drawn: list[Mark]) -> list[Mark]:
    return [
        mark | {"spoiler": True} if mark.get("role") in step.spoilers else mark
        for mark in drawn
        if mark.get("role") not in step.hide and mark.get("name") in (None, HANDLES.get(step.drags))
    ]


def _guess(step: Step, typeset: Typesetter, first_panel: dict[str, Any]) -> dict[str, Any]:
    """What the student commits to, and the result. A click's result is also marked in the panel."""
    quote, choices = Quote.read(step.right), typeset.wording.lists.get("choices", {})
    right = quote.value_in(typeset.demo)
    result = typeset.spelt(quote, inline=True)
    if step.guess == "choice":
        if str(right) not in choices:
            raise InputError("course.choice_missing", name=str(right))
        result = typeset.item(choices[str(right)])
    if step.guess == "click":
        if np.shape(right) != (2,) or "marks" not in first_panel:
            raise InputError("course.not_a_place", name=quote.name)
        ring = marks.dot(*right, color="run", shape="ring", size=0.8) | {"spoiler": True}
        first_panel["marks"].append(ring)
    return {
        "kind": step.guess,
        "choices": list(map(typeset.item, choices.values())),
        "result": result,
    }


def lab_settings(place: Place) -> Settings:
    """The same state in the lab. A demo that the lab cannot show leads to the lecture's run."""
    return place.settings if isinstance(place.settings, Settings) else LECTURE


def cases(place: Place, say: Language) -> list[tuple[str, Place]]:
    """The step's prepared cases, each named by the value of its controls."""
    queries = [link.decode(case) for case in place.step.cases]
    places = [link.applied(place, query)[0] for query in queries]
    return [
        (say("language.list").join(_case_label(case, name, say) for name, _ in query), case)
        for query, case in zip(queries, places, strict=True)
    ]


def _case_label(place: Place, name: str, say: Language) -> str:
    value = getattr(place.settings, name)
    if isinstance(value, str | bool):
        return say(f"option.{name}.{place.text(name)}")
    if value is None:
        return say("controls.automatic_rate")
    if name == "terms":
        terms = [say(f"option.terms.{term}") for term in value]
        return f"{say(place.label(name))}: {say('language.list').join(terms) or say('data.none')}"
    text = str(value) if name == "seed" else say.format_field(value, "exact")
    return f"{say(place.label(name))} {text}"
