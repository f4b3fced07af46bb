"""The lab: one run, its controls and its panels."""

import streamlit as st

from lrviz.app.data_menu import data_menu
from lrviz.app.export_menu import export_menu
from lrviz.app.frame import Pages, screen
from lrviz.app.model_menu import model_menu
from lrviz.app.visit import visit
from lrviz.app.widgets import EVERYTHING, PICTURE, bound, choice, slider, then
from lrviz.content import shortened
from lrviz.figures.context import LETTERS
from lrviz.runs.landscapes import rate_of
from lrviz.runs.report import data_summary
from lrviz.runs.settings import PRESETS


def page(pages: Pages) -> None:
    screen(pages, _presets, _controls)


@st.fragment(key="presets")
def _presets() -> None:
    lab, say = visit().lab, visit().say
    current = next((name for name, preset in PRESETS.items() if preset == lab.settings), None)
    labels = {name: say(f"preset.{name}") for name in PRESETS}

    def choose(name: str | None) -> None:
        if name and lab.settings.file:
            visit().request["notice"] = say("data.kept")
        if name:
            lab.set("preset", name)

    bound(
        st.pills,
        "preset",
        say("preset.title"),
        current,
        then(EVERYTHING, choose),
        {label: ("preset", name) for name, label in labels.items()},
        options=list(labels),
        format_func=labels.get,
        label_visibility="collapsed",
    )


@st.fragment(key="controls")
def _controls() -> None:
    lab, say = visit().lab, visit().say
    settings = lab.settings
    # A rate that is worked out follows the other settings, and its slider has to show that.
    reruns = EVERYTHING if settings.learning_rate is None else PICTURE
    with st.container(horizontal=True, vertical_alignment="center", key="controls"):
        if settings.table:
            name = (
                shortened(lab.used.name)
                if lab.used and settings.file
                else say(f"option.data.{settings.data}")
            )
            with st.container(key="summary"):
                st.text(f"{name}: {data_summary(settings.table, say)}")
        else:
            slider(settings, "separation", settings.separation, reruns)
        unused = not settings.takes("learning_rate")
        slider(settings, "learning_rate", rate_of(settings), reruns, disabled=unused)
        slider(settings, "iterations", settings.iterations)
        with st.container(horizontal=True, width="content", gap="xsmall", key="menus"):
            with st.popover(say("controls.data"), key="data_menu"):
                data_menu()
            with st.popover(say("controls.model"), key="model_menu"):
                model_menu(reruns)
            with st.popover(say("setting.view"), key="view_menu"):
                choice(
                    st.radio, lab.showing, "view", lab.showing.view, label_visibility="collapsed"
                )
            full = len(lab.pins) == len(LETTERS)
            st.button(
                say("controls.pin"),
                key="pin",
                on_click=then(EVERYTHING, lab.pin),
                disabled=full,
                help=say("controls.pins_full") if full else None,
            )
            with st.popover(say("export.title"), key="export_menu"):
                export_menu()
