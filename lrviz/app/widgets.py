"""Streamlit widgets that show a value held elsewhere, and report a change to it."""

import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NoReturn

import streamlit as st

from lrviz.app.visit import Clicks, visit
from lrviz.content import Language
from lrviz.errors import InputError
from lrviz.runs.fields import Adjustable, Choice, Number
from lrviz.runs.settings import LECTURE

# Each page's fragments. A change reruns only those that show it.
PICTURE = ("stage", "presets")
EVERYTHING = (*PICTURE, "controls")


def _rerun(fragments: Sequence[str]) -> NoReturn:
    """Only a browser keeps the rest of the page. A client with none, like AppTest, gets it all."""
    st.rerun(list(fragments) if st.context.url else "app")


def then(fragments: Sequence[str], change: Callable[..., object]) -> Callable[..., None]:
    """A callback that makes a change, or has it refused, and shows the result."""

    def callback(*value: object) -> None:
        try:
            change(*value)
        except InputError as refusal:
            visit().request["notice"] = told(refusal)
            _rerun(EVERYTHING)
        _rerun(fragments)

    return callback


def setter(
    record: Adjustable, name: str, fragments: Sequence[str] = EVERYTHING
) -> Callable[..., None]:
    write = record.fields[name].write
    return then(fragments, lambda value: visit().screen.set(name, write(value)))


def bound(
    widget: Callable[..., object],
    name: str,
    label: str,
    value: object,
    changed: Callable[[Any], None],
    clicks: Clicks | None = None,
    **arguments: Any,
) -> None:
    """Draw a widget that is tied to a value.

    When the value has changed elsewhere, the widget is replaced and not updated. The browser may
    go on reporting the old one for a moment, and that must not count as the visitor changing it
    back. The key also changes with the labels, because Streamlit remembers a choice by its label.

    With `clicks`, the picture does not wait for the widget: `clicks.js` knows it by its key.
    """
    here = visit()
    prefix = f"{name}-{here.say.code}-"
    if clicks:
        here.clicks[name], prefix = clicks, f"quick-{prefix}"
    if widget in (st.selectbox, st.multiselect):  # whose options can be a file's
        prefix += f"{hash(tuple(map(arguments['format_func'], arguments['options']))):x}-"
    key, shown = here.widgets.get(name, ("", None))
    if not key.startswith(prefix) or key not in st.session_state or shown != value:
        key = prefix + secrets.token_hex(4)
        here.widgets[name] = key, value

    def on_change() -> None:
        new, (current, old) = st.session_state[key], here.widgets[name]
        if key != current or new == old:
            _rerun(["stage"])
        here.widgets[name] = key, new
        changed(new)

    # As its default, since a widget in a closed menu would miss a value that was merely set.
    if widget in (st.radio, st.selectbox):
        arguments["index"] = None if value is None else list(arguments["options"]).index(value)
    else:
        picks = widget in (st.pills, st.segmented_control, st.multiselect)
        arguments["default" if picks else "value"] = value
    widget(label, key=key, on_change=on_change, **arguments)


def slider(
    record: Adjustable, name: str, value: float, fragments: Sequence[str] = PICTURE, **options: Any
) -> None:
    """A slider that the picture follows while it is held: `sliders.js` knows it by its key."""
    say, field = visit().say, record.fields[name]
    assert isinstance(field, Number)
    bound(
        st.select_slider,
        f"live-{name}",
        say(record.label(name)),
        value,
        setter(record, name, fragments),
        options=sorted({*field.stops, value}),  # a link may hold a value between two stops
        format_func=lambda stop: _spelt(say, stop),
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
    labels = {option: say(f"option.{name}.{option}") for option in offered or field.options}
    bound(
        widget,
        name,
        say(record.label(name)),
        value,
        setter(record, name, PICTURE if name == "view" else EVERYTHING),
        {label: (name, option) for option, label in labels.items()},
        options=list(labels),
        format_func=labels.get,
        **options,
    )


def seed_box(value: int) -> None:
    say, field = visit().say, LECTURE.fields["seed"]
    assert isinstance(field, Number)
    with st.container(horizontal=True, vertical_alignment="bottom", key="seed_box"):
        limits: dict[str, Any] = {"min_value": int(field.low), "max_value": int(field.high)}
        bound(
            st.number_input, "seed", say("setting.seed"), value, setter(LECTURE, "seed"), **limits
        )
        label, seed = say("controls.new_sample"), secrets.randbelow(100_000)
        visit().clicks["resample"] = {label: ("seed", str(seed))}
        st.button(label, key="quick-resample", on_click=setter(LECTURE, "seed"), args=(seed,))


def as_code(text: str) -> str:
    """Markdown that shows a text as it is, whatever it holds."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def told(refusal: InputError) -> str:
    return as_code(refusal.message_in(visit().say))
