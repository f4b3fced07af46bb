"""The player as a Streamlit component, showing whichever screen the visitor is on."""

import secrets
import time
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from lrviz import player
from lrviz.app import pictures
from lrviz.app.visit import Visit, visit
from lrviz.app.widgets import EVERYTHING, told
from lrviz.controller.editing import Action
from lrviz.controller.offers import accepted
from lrviz.errors import InputError

MAX_TOLD = 8  # refusals of one link
HEAD_START = 0.06  # seconds

# This goes with every scene, so it only calls the player. Streamlit's own script shows where the
# dashboard is, whatever path a proxy has put it under.
LOADER = """
const own = document.querySelector("script[type=module][src]").src;
const address = new URL("../../lrviz/bridge.js", own);
export default async (component) => (await import(address)).render(component);
"""


@st.cache_resource(show_spinner=False)
def _component(runtime: int) -> Callable[..., object]:
    """Registered once with each Streamlit runtime."""
    return st.components.v2.component("lrviz_stage", js=LOADER, isolate_styles=False)


def load_styles() -> None:
    own = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    words = f':root {{ --lrviz-browse: "{visit().say("data.browse")}" }}'
    st.html(f"<style>{player.styles()}{own}{words}</style>")


def command(kind: str, **details: object) -> None:
    """Have the player do something with the next picture."""
    visit().request["command"] = {"type": kind, "id": secrets.token_hex(4), **details}


@st.fragment(key="stage")
def stage() -> None:
    here = visit()
    refusals, request, here.request = here.screen.refusals, here.request, {}
    with st.empty():
        if refusals:
            st.warning(" ".join([here.say("page.link_refused"), *map(told, refusals[:MAX_TOLD])]))
    data = pictures.for_rerun(here) | {"answered": here.answered, "command": request.get("command")}
    _component(id(st.runtime.get_instance()))(key="stage", data=data, on_request_change=_answer)
    if "notice" in request:
        st.toast(request["notice"], duration="long")
    here.write_address()
    if "scene" in data and here.serial > 1:
        # The browser renders whatever has come in one go, so let the picture arrive alone.
        time.sleep(HEAD_START)


def _answer() -> None:
    """Carry out what the viewer did in the player."""
    here = visit()
    if asked := st.session_state["stage"].get("request"):
        here.answered = asked["id"]
        for action in asked["actions"]:
            try:
                _act(here, action)
            except InputError as refusal:
                here.request["notice"] = told(refusal)
        st.rerun(list(EVERYTHING))


def _act(here: Visit, action: Action) -> None:
    if action["type"] == "failed":
        raise InputError("export_failed", reason=action["reason"])
    if action["type"] != "offer":
        pictures.carry_out(here, action)
    else:
        here.lab.change(accepted(here.lab.jobs.run(here.lab.settings)))
