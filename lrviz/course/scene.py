"""A step as the player shows it: its demo's scene, with the text beside it."""

import html
from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.content import Language, language
from lrviz.course.demos import DEMOS
from lrviz.course.outline import HANDLES, Course, Place, Step, data_title, in_language
from lrviz.course.typeset import Typesetter
from lrviz.course.values import UNSUITED_ERRORS, Quote
from lrviz.errors import InputError
from lrviz.figures import marks
from lrviz.figures.marks import Mark
from lrviz.figures.scene import Scene
from lrviz.figures.views import FIRST_VIEW, VIEWS, views_for
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import Settings


def lesson_scene(course: Course, place: Place, say: Language, jobs: Jobs, **options: Any) -> Scene:
    step = place.step
    options = {"controls": step.controls, "pins": _pins(place)} | options
    demo = DEMOS[step.demo](place.settings, say, jobs, **options)
    try:
        shown = demo.scene(step.panels)
    except UNSUITED_ERRORS as error:
        raise step.block.at_key("panels").error(InputError("course.cannot_draw")) from error
    # Its numbers are formatted in the language that it is written in.
    code = say.code if say.code in step.wordings else next(iter(step.wordings))
    typesetter = Typesetter(step.wordings[code], demo, language(code))
    for panel in shown["panels"]:
        if "marks" in panel:
            panel |= {"marks": _visible_marks(place, panel["marks"]), "edits": False}
            panel["note"] = "" if panel["note_role"] in step.hide else panel["note"]
    lesson: dict[str, Any] = {
        "at": step.number,
        **_neighbours(step, course.steps),
        "lessons": [[each.number, in_language(each.titles, say.code)] for each in course.lessons],
        "steps": [
            in_language(other.wordings, say.code).title
            for other in course.lesson(step.number[0]).steps
        ],
        "opening": "suspense" if step.guess else step.opening,
        **{part: typesetter.part(part) for part in ("text", "question", "answer", "hint")},
    }
    if course.route:
        lesson["route"] = _route(course, place, say)
    if step.guess:
        with step.block.locating_errors("right"):
            lesson["guess"] = _guess(step, typesetter, shown["panels"][0])
    identity = f"{step.number} {shown['identity']}"
    return shown | {"lesson": lesson, "identity": identity, "progress": jobs.progress}


def failed_scene(
    course: Course, place: Place, say: Language, jobs: Jobs, mistake: InputError
) -> Scene:
    """The mistake in place of the step's words and figure, with the way to the other steps."""
    words = {code: replace(each, parts={}) for code, each in place.step.wordings.items()}
    bare = replace(place.step, panels=[], pins=[], guess="", opening="end", wordings=words)
    scene = lesson_scene(course, replace(place, step=bare), say, jobs)
    scene["lesson"]["text"] = f"<p>{html.escape(mistake.message_in(say))}</p>"
    return scene


def _pins(place: Place) -> tuple[Any, ...]:
    return tuple(link.applied(place.settings, link.decode(pin))[0] for pin in place.step.pins)


def _neighbours(step: Step, order: list[Step]) -> dict[str, Any]:
    """The steps before and after it in `order`, or the nearest by number if it is not there."""
    numbers = [other.number for other in order]
    if step.number not in numbers:
        numbers = sorted([*numbers, step.number])
    index = numbers.index(step.number)
    return {
        "previous": numbers[index - 1] if index > 0 else None,
        "next": numbers[index + 1] if index + 1 < len(numbers) else None,
    }


def _route(course: Course, place: Place, say: Language) -> dict[str, Any]:
    """The route is sent even when it is not followed, since a page with no Python can join it."""
    numbers, here = [step.number for step in course.route], place.step.number
    position = say("route.aside")
    if here in numbers:
        position = say("route.position", place=numbers.index(here) + 1, count=len(numbers))
    return _neighbours(place.step, course.route) | {
        "followed": place.on_route,
        "entrance": here if here in numbers else numbers[0],
        "position": position,
    }


def _visible_marks(place: Place, drawn: list[Mark]) -> list[Mark]:
    """The marks without the hidden ones, and with only the handles that the step can drag."""
    step = place.step
    answers_drags = step.drags and hasattr(place.settings, "dragged")
    handles = "start" if answers_drags else HANDLES.get(step.drags)
    return [
        mark | {"spoiler": True} if mark.get("role") in step.spoilers else mark
        for mark in drawn
        if mark.get("role") not in step.hide and mark.get("name") in (None, handles)
    ]


def _guess(step: Step, typesetter: Typesetter, first_panel: dict[str, Any]) -> dict[str, Any]:
    """What the student commits to, and the result. A click's result is also marked in the panel."""
    quote, choices = Quote.read(step.right), typesetter.wording.lists.get("choices", {})
    right = quote.value_in(typesetter.demo)
    result = typesetter.formatted(quote, inline=True)
    if step.guess == "choice":
        if str(right) not in choices:
            raise InputError("course.choice_missing", name=str(right))
        result = typesetter.item(choices[str(right)])
    if step.guess == "click":
        if np.shape(right) != (2,) or "marks" not in first_panel:
            raise InputError("course.not_a_place", name=quote.name)
        label = typesetter.say("guess.result_mark")
        ring = marks.dot(*right, color="run", shape="ring", size=0.8, label=label)
        first_panel["marks"].append(ring | {"spoiler": True})
    return {
        "kind": step.guess,
        "choices": list(map(typesetter.item, choices.values())),
        "result": result,
    }


def lab_query(place: Place) -> link.Query | None:
    """The same runs in the lab, in the view with most of the step's panels. None if it has none."""
    if place.step.demo != "run":
        return None
    settings: Settings = place.settings

    def overlap(view: str) -> tuple[int, list[bool]]:
        names = [make.__name__ for make in VIEWS[view].panels_for(settings)]
        included = [panel in names for panel in place.step.panels]
        return sum(included), included  # a tie goes to the view that has the earlier panel

    view = max(views_for(settings), key=overlap)
    pins = [("pin", link.encode(link.write(pin))) for pin in _pins(place)]
    in_view = [] if view == FIRST_VIEW else [("view", view)]
    return [*link.write(settings), *in_view, *pins]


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
    if name == "data":
        return data_title(place.step.table_titles, value, say)
    if isinstance(value, str | bool):
        return say(f"option.{name}.{place.text(name)}")
    if value is None:
        return say("controls.automatic_rate")
    if name == "terms":
        terms = [say(f"option.terms.{term}") for term in value]
        return f"{say(place.label(name))}: {say('language.list').join(terms) or say('data.none')}"
    text = str(value) if name == "seed" else say.format_field(value, "exact")
    return f"{say(place.label(name))} {text}"
