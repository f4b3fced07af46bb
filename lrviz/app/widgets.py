"""Streamlit widgets that show a value held elsewhere, and report a change to it."""

import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

import streamlit as st

from lrviz.app.visit import visit
from lrviz.content import Language
from lrviz.errors import InputError
from lrviz.fields import Adjustable, Choice, Number
from lrviz.settings import LECTURE

# Each page's fragments. A change reruns only those that show it.
PICTURE = ("stage", "presets")
EVERYTHING = (*PICTURE, "controls")


def then(fragments: Sequence[str], change: Callable[..., object]) -> Callable[..., None]:
    """A callback that makes a change, or has it refused, and shows the result."""

    def callback(*value: object) -> None:
        try:
            change(*value)
        except InputError as refusal:
            visit().request["refusal"] = refusal
            st.rerun(list(EVERYTHING))
        st.rerun(list(fragments))

    return callback


def setter(record: Adjustable, name: str, fragments: Sequence[str] = EVERYTHING) -> Callable[..., None]:
    write = record.fields[name].write
    return then(fragments, lambda value: visit().screen.set(name, write(value)))


def bound(name: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that tie a widget to a value.

    When the value has changed elsewhere, the widget is replaced and not updated: the browser may
    still report the old one, which would count as the visitor changing it back. The key also holds
    the language, because Streamlit remembers a choice by its label.
    """
    here = visit()
    key = f"{name}-{here.say.code}-{here.generations.get(name, 0)}"
    if key not in st.session_state or st.session_state[key] != value:
        here.generations[name] = here.generations.get(name, 0) + 1
        key = f"{name}-{here.say.code}-{here.generations[name]}"
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def slider(
    record: Adjustable, name: str, value: float, fragments: Sequence[str] = PICTURE, **options: Any
) -> None:
    """A slider that the picture follows while it is held: `bridge.js` knows it by its key."""
    say, field = visit().say, record.fields[name]
    assert isinstance(field, Number)
    st.select_slider(
        say(record.label(name)),
        sorted({*field.stops, value}),  # a link may hold a value between two stops
        format_func=lambda stop: _spelt(say, stop),
        **bound(f"live-{name}", value, setter(record, name, fragments)),
        **options,
    )


@lru_cache(maxsize=4096, typed=True)
def _spelt(say: Language, stop: float) -> str:
    return say.format_field(stop, "exact")


def choice(
    widget: Callable[..., object],
    record: Adjustable,
    name: str,
    value: str,
    offered: Sequence[str] | None = None,
    **options: Any,
) -> None:
    say, field = visit().say, record.fields[name]
    assert isinstance(field, Choice)
    widget(
        say(record.label(name)),
        offered or field.options,
        format_func=lambda option: say(f"option.{name}.{option}"),
        **bound(name, value, setter(record, name)),
        **options,
    )


def seed_box(value: int) -> None:
    say, field = visit().say, LECTURE.fields["seed"]
    assert isinstance(field, Number)
    with st.container(horizontal=True, vertical_alignment="bottom", key="seed_box"):
        limits = int(field.low), int(field.high)
        st.number_input(say("setting.seed"), *limits, **bound("seed", value, setter(LECTURE, "seed")))
        resample = then(EVERYTHING, lambda: visit().screen.set("seed", str(secrets.randbelow(100_000))))
        st.button(say("controls.new_sample"), key="resample", on_click=resample)


def as_code(text: str) -> str:
    """Markdown that shows a text as it is, whatever it holds."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def told(refusal: InputError) -> str:
    return as_code(refusal.told_in(visit().say))
