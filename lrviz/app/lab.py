"""The lab: one run, its controls and its panels."""

from typing import Any

import streamlit as st

from lrviz.app import lab_controls, stage
from lrviz.app.visit import visit
from lrviz.app.widgets import refusal_notice
from lrviz.errors import InputError
from lrviz.figures.scene import scene
from lrviz.figures.subject import Subject
from lrviz.figures.views import VIEWS

# Seconds of descent in one picture: little while a hand is moving, more while it waits.
LIVE_SLICE, FIRST_SLICE, LATER_SLICE = 0.008, 0.06, 0.2


def page() -> None:
    here = visit()
    if (query := here.new_address()) is not None:
        here.lab.open(query)
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title("lrviz", anchor=False, width="content")
        lab_controls.presets()
    lab_controls.controls()
    _stage()


@st.fragment(key="stage")
def _stage() -> None:
    here = visit()
    lab, say = here.lab, here.say
    request: dict[str, Any] = st.session_state.pop("request", {})
    notice = st.empty()
    if lab.refusals:
        with notice:
            refusal_notice(say("page.link_refused"), lab.refusals)

    lab.bench.allow(request.get("slice", FIRST_SLICE))
    subject = Subject(
        lab.settings, say, lab.pins, lab.bench, request.get("index"), request.get("held", {})
    )
    panels = [panel(subject) for panel in VIEWS[lab.view]]
    stage.show(scene(subject, panels) | {"undoable": bool(lab.history)}, _act)

    if "refusal" in request:
        st.toast(request["refusal"].told_in(say))
    # A refused link stays in the address bar, where it can be mended.
    if not request.get("live") and not lab.refusals:
        here.write_address(lab.query())


def _act(actions: list[stage.Action]) -> None:
    here = visit()
    request = st.session_state["request"] = {"slice": LATER_SLICE}
    for action in actions:
        live = action.get("live", False)
        request |= {
            "live": live,
            "held": action.get("held", {}),
            "slice": LIVE_SLICE if live else FIRST_SLICE,
        }
        try:
            if action["type"] == "inspect":
                request["index"] = action["index"]
            elif action["type"] == "slide":
                here.lab.set(action["name"], here.say.plain(action["value"]))
            else:
                here.lab.act(action)
        except InputError as refusal:
            request["refusal"] = refusal
    if any(not action.get("live") and action["type"] != "inspect" for action in actions):
        st.rerun(list(lab_controls.EVERYTHING))
