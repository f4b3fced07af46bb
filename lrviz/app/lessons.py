"""The lessons' page. The text is in the player, and the step's controls are above it."""

import streamlit as st

from lrviz.app.frame import Pages, screen
from lrviz.app.visit import visit
from lrviz.app.widgets import EVERYTHING, choice, seed_box, slider
from lrviz.runs.fields import Choice


def page(pages: Pages) -> None:
    screen(pages, _no_presets, _controls)


@st.fragment(key="presets")
def _no_presets() -> None:
    st.space("stretch")


@st.fragment(key="controls")
def _controls() -> None:
    place = visit().lessons.place
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_controls"):
        for name in place.step.controls:
            value = getattr(place.settings, name)
            if name == "seed":
                seed_box(value)
            elif isinstance(place.fields[name], Choice):
                choice(st.radio, place, name, value, horizontal=True)
            else:
                slider(place, name, value, EVERYTHING)
