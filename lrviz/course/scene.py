"""A step as the player shows it: its demo's scene, with the text beside it."""

from typing import Any

from lrviz.content import Language, language
from lrviz.course.demos import DEMOS
from lrviz.course.outline import Course, Place, in_language
from lrviz.course.typeset import Typesetter
from lrviz.figures.scene import Scene
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE, Settings

# Which handles a step's `drags` setting keeps.
HANDLES = {"edits": "point", "start": "start"}


def lesson_scene(course: Course, place: Place, say: Language, jobs: Jobs, **asked: Any) -> Scene:
    step = place.step
    demo = DEMOS[step.demo](place.settings, say, jobs, **{"controls": step.controls} | asked)
    shown = demo.scene(step.panels)
    # Its numbers are spelt in the language that it is written in.
    code = say.code if say.code in step.wordings else next(iter(step.wordings))
    typeset = Typesetter(step.wordings[code], demo, language(code))
    for panel in shown["panels"]:
        if "marks" in panel:
            kept = (None, HANDLES.get(step.drags))
            panel |= {"marks": [m for m in panel["marks"] if m.get("name") in kept], "edits": False}
    order = course.steps
    neighbours = [None, *(other.number for other in order), None][order.index(step) :]
    lesson = {
        "at": step.number,
        "previous": neighbours[0],
        "next": neighbours[2],
        "lessons": [[each.number, in_language(each.titles, say.code)] for each in course.lessons],
        "steps": [
            in_language(other.wordings, say.code).title
            for other in course.lesson(step.number[0]).steps
        ],
        "opening": step.opening,
        **{part: typeset.part(part) for part in ("text", "question", "answer", "hint")},
    }
    identity = f"{step.number} {shown['identity']}"
    return shown | {"lesson": lesson, "identity": identity, "progress": jobs.progress}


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
    if isinstance(value, str):
        return say(f"option.{name}.{value}")
    text = str(value) if name == "seed" else say.format_field(value, "exact")
    return f"{say(place.label(name))} {text}"
