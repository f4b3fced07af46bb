"""Streamlit widgets that show a value held elsewhere, and report a change to it."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from lrviz.app.visit import visit
from lrviz.errors import InputError


def bound(name: str, value: object, changed: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that tie a widget to a value.

    The key holds the language, because Streamlit remembers a choice by its label.
    """
    key = f"{name}-{visit().say.code}"
    # Setting it needlessly would pull back a widget that the visitor has since moved on.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: changed(st.session_state[key])}


def slider(
    name: str, label: str, stops: Sequence[float], value: float, changed: Callable[[Any], None]
) -> None:
    """A slider that the picture follows while it is held: `bridge.js` knows it by its key."""
    say = visit().say
    st.select_slider(
        label,
        sorted({*stops, value}),  # a link may hold a value between two stops
        format_func=lambda stop: say.format_field(stop, "exact"),
        **bound(f"live-{name}", value, changed),
    )


def as_code(text: str) -> str:
    """Markdown that shows a text as it is, whatever it holds."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def refusal_notice(heading: str, refusals: Sequence[InputError]) -> None:
    say = visit().say
    st.warning(" ".join([heading, *(as_code(refusal.told_in(say)) for refusal in refusals[:8])]))
