"""Checking the block of settings with which a step begins."""

from dataclasses import replace
from typing import Any, get_args

from lrviz.course.demos import DEMOS, value_names
from lrviz.course.outline import GUESSES, HANDLES, OPENINGS, Place, Step
from lrviz.course.source import Passage
from lrviz.course.values import Quote
from lrviz.errors import InputError
from lrviz.figures.context import LETTERS
from lrviz.figures.marks import Role
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number, Parameters, Several, Switch
from lrviz.runs.settings import FILE, Settings


def check_block(step: Step) -> None:
    block = step.block
    block.check_name(step.demo, DEMOS, "demo")
    demo = DEMOS[step.demo]
    if not step.panels:
        raise block.error(InputError("course.no_panels"))
    for key in ("panels", "controls"):
        listed = getattr(step, key)
        if repeated := [name for name in listed if listed.count(name) > 1]:
            raise block.at_key(key).error(InputError("course.repeated", name=repeated[0]))
    for panel in step.panels:
        block.at_key("panels").check_name(panel, demo.panel_names, "panel")
    for role in (*step.hide, *step.spoilers):
        block.check_name(role, get_args(Role), "option")
    block.check_name(step.opening, OPENINGS, "option")
    if step.guess or step.right:
        block.at_key("guess").check_name(step.guess, GUESSES, "option")
        if not step.right:
            raise block.at_key("guess").error(InputError("course.no_right"))
        with block.locating_errors("right"):
            block.check_name(Quote.read(step.right).name, value_names(demo), "value")

    settings = checked_settings(step.defaults, step.settings, block, "settings")
    _check_controls(step, settings)
    for name, only in step.only.items():
        block.at_key("only").check_name(name, step.controls, "control")
        _check_only(name, only, settings, block.at_key("only"))
    for case in step.cases:
        for name, _ in link.decode(case):
            block.at_key("cases").check_name(name, Place(step, settings).fields, "control")
        checked_settings(Place(step, settings), case, block, "cases")
    if len(step.pins) > len(LETTERS):
        raise block.at_key("pins").error(InputError("many_pins", limit=len(LETTERS)))
    for pin in step.pins:
        checked_settings(settings, pin, block, "pins")


def checked_settings(base: Parameters, text: str, source: Passage, key: str) -> Any:
    """`base`, changed by settings that are written under this key in the way of a link."""
    query = link.decode(text)
    for name, _ in query:
        source.at_key(key).check_name(name, base.fields, "setting")
    changed, refusals = link.applied(base, query)
    if isinstance(changed, Settings):
        refusals = link.within_limit(changed, refusals)[1]
    source.check_accepted(refusals, key)
    return changed


def _check_controls(step: Step, settings: Parameters) -> None:
    fields, source = settings.fields, step.block.at_key("controls")
    for name in step.controls:
        source.check_name(name, fields, "setting")
        if not (name == "seed" or _has_widget(fields[name])):
            raise source.error(InputError("course.no_widget", name=name), name)
    if step.drags:
        own = fields if hasattr(settings, "dragged") else [n for n in HANDLES if n in fields]
        step.block.at_key("drags").check_name(step.drags, own, "drag")


def _has_widget(field: Field) -> bool:
    is_slider = isinstance(field, Number) and bool(field.stops)
    return is_slider or isinstance(field, Choice | Several | Switch)


def _is_two_numbers(values: list[Any]) -> bool:
    return len(values) == 2 and all(type(value) in (int, float) for value in values)


def _check_only(name: str, only: Any, settings: Parameters, source: Passage) -> None:
    field, value = settings.fields[name], getattr(settings, name)
    wrong = source.error(InputError("course.bad_only", name=name), name)
    if not (isinstance(only, list) and only):
        raise wrong
    narrowed: Field
    if isinstance(field, Choice | Several):
        for option in only:
            source.check_name(str(option), set(field.options) - {FILE}, "option")
        if len(set(only)) < len(only):
            raise wrong
        narrowed = replace(field, options=tuple(only))
    elif isinstance(field, Number) and _is_two_numbers(only):
        with source.locating_errors(name):
            low, high = (field.read(name, str(end)) for end in only)
        if sum(low <= stop <= high for stop in field.stops) < 2:
            raise wrong
        narrowed = replace(field, low=low, high=high)
    else:
        raise wrong
    with source.locating_errors(name):  # the step must open on a value that its control can show
        narrowed.read(name, field.write(value))
