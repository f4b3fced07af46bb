"""The lab's presets, sliders and menus."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from lrviz.app.visit import visit
from lrviz.app.widgets import bound, slider
from lrviz.figures.subject import LETTERS
from lrviz.figures.views import VIEWS
from lrviz.figures.weights import NAMES
from lrviz.settings import FIELDS, LECTURE, NUMBERS, PRESETS, Start

# The page's fragments. A change reruns only those that show it.
PICTURE = ("stage", "presets")
EVERYTHING = (*PICTURE, "controls")


def _then(fragments: tuple[str, ...], change: Callable[..., object]) -> Callable[..., None]:
    def callback(*value: object) -> None:
        change(*value)
        st.rerun(list(fragments))

    return callback


def _setter(name: str, fragments: tuple[str, ...] = EVERYTHING) -> Callable[[Any], None]:
    return _then(fragments, lambda value: visit().lab.set(name, FIELDS[name].write(value)))


def _slider(name: str, fragments: tuple[str, ...] = PICTURE) -> None:
    label, value = visit().say(f"setting.{name}"), getattr(visit().lab.settings, name)
    slider(name, label, NUMBERS[name].stops, value, _setter(name, fragments))


@st.fragment(key="presets")
def presets() -> None:
    lab, say = visit().lab, visit().say
    current = next((name for name, preset in PRESETS.items() if preset == lab.settings), None)
    choose = _then(EVERYTHING, lambda name: lab.change(PRESETS.get(name, lab.settings)))
    st.pills(
        say("preset.title"),
        list(PRESETS),
        format_func=lambda name: say(f"preset.{name}"),
        label_visibility="collapsed",
        **bound("preset", current, choose),
    )


@st.fragment(key="controls")
def controls() -> None:
    lab, say = visit().lab, visit().say
    with st.container(horizontal=True, vertical_alignment="center", key="controls"):
        for name in ("separation", "learning_rate", "iterations"):
            _slider(name)
        with st.container(horizontal=True, width="content", gap="xsmall", key="menus"):
            with st.popover(say("controls.data"), key="data_menu"):
                _data_menu()
            with st.popover(say("controls.model"), key="model_menu"):
                _model_menu()
            with st.popover(say("setting.view"), key="view_menu"):
                st.radio(
                    say("setting.view"),
                    list(VIEWS),
                    format_func=lambda view: say(f"option.view.{view}"),
                    label_visibility="collapsed",
                    **bound(
                        "view", lab.view, _then(PICTURE, lambda view: setattr(lab, "view", view))
                    ),
                )
            full = len(lab.pins) == len(LETTERS)
            st.button(
                say("controls.pin"),
                key="pin",
                on_click=_then(EVERYTHING, lab.pin),
                disabled=full,
                help=say("controls.pins_full") if full else None,
            )


def _data_menu() -> None:
    lab, say = visit().lab, visit().say
    seed = NUMBERS["seed"]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(
            say("setting.seed"),
            int(seed.low),
            int(seed.high),
            **bound("seed", lab.settings.seed, _setter("seed")),
        )
        resample = _then(EVERYTHING, lambda: lab.set("seed", str(secrets.randbelow(100_000))))
        st.button(say("controls.new_sample"), key="resample", on_click=resample)
    st.caption(say("controls.seed_note", seed=str(LECTURE.seed)))
    _slider("points", EVERYTHING)
    st.caption(say("controls.edit_hint"))
    if lab.settings.edits:
        clear = _then(EVERYTHING, lambda: lab.change(replace(lab.settings, edits=())))
        st.button(say("controls.clear_edits"), key="clear_edits", on_click=clear)


def _model_menu() -> None:
    lab, say = visit().lab, visit().say
    settings = lab.settings
    start = settings.sample()[2].tolist()

    def set_start(index: int) -> Callable[[float], None]:
        return lambda value: _setter("start")((*start[:index], value, *start[index + 1 :]))

    st.markdown(say("setting.start"), help=say("controls.start_hint"))
    with st.container(horizontal=True, key="start"):
        for index, name in enumerate(NAMES):
            limits = float(Start.weight.low), float(Start.weight.high)
            st.number_input(
                name, *limits, step=0.5, **bound(f"start{index}", start[index], set_start(index))
            )
    if settings.start:
        redraw = _then(EVERYTHING, lambda: lab.change(replace(lab.settings, start=())))
        st.button(say("controls.drawn_start"), key="drawn_start", on_click=redraw)
    st.radio(
        say("setting.loss"),
        ["sum", "mean"],
        format_func=lambda loss: say(f"option.loss.{loss}"),
        horizontal=True,
        **bound("loss", settings.loss, _setter("loss")),
    )
    _slider("l2")
    _slider("l1")
    st.checkbox(
        say("setting.penalize_bias"),
        **bound("bias", settings.penalize_bias, _setter("penalize_bias")),
    )
