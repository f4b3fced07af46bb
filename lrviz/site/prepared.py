"""Runs that are computed at export: shown while Python loads, and all there is without it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from lrviz import player
from lrviz.content import Language
from lrviz.controller import Controller
from lrviz.controller.controller import PAGES
from lrviz.controller.lab_controls import presets_of
from lrviz.course.outline import Course, Place
from lrviz.course.scene import cases
from lrviz.runs import link
from lrviz.site.host import surroundings


@dataclass(frozen=True)
class Case:
    """A link to one of the pages, and the button that leads to it."""

    page: str
    query: str
    label: str = ""
    preset: str = ""


def case_groups(course: Course, page: str, say: Language) -> Iterator[list[Case]]:
    """The cases that are offered side by side: the lab's presets, or those of a lesson's step."""
    if page == "lab":
        yield [
            Case(page, link.encode(link.write(settings)), title, name)
            for name, (title, settings) in presets_of(course, say).items()
        ]
        return
    for step in course.steps:
        opening = Place.opening(step)
        named = cases(opening, say) or [("", opening)]
        yield [Case(page, link.encode(place.query()), label) for label, place in named]


def script(case: Case, group: list[Case], say: Language, controller: Controller) -> str:
    """A script and not JSON, since a page that is opened from disk cannot fetch."""
    for page in PAGES:  # or the link to the other page would lead to an earlier case
        controller.open(page, [])
    controller.in_lesson = False
    controller.open(case.page, [*link.decode(case.query), ("lang", say.code)])
    # With no Python to ask, hover describes the points at the last step.
    controller.inspected = len(controller.scene()["steps"]) - 1
    prepared = {
        "picture": player.packed(controller.scene()),
        "surroundings": surroundings(controller),
        "cases": [vars(other) | {"shown": other == case} for other in group],
    }
    encoded = json.dumps(prepared, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return f"document.currentScript.prepared = {encoded};\n"
