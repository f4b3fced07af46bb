"""The player as a Streamlit component, showing whichever screen the visitor is on."""

import base64
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from lrviz import player
from lrviz.app import turns
from lrviz.app.editing import Action
from lrviz.app.offers import WHY_LESSON
from lrviz.app.visit import Visit, visit
from lrviz.app.widgets import EVERYTHING, told
from lrviz.errors import InputError

FOLDER = Path(__file__).parent
# Seconds of descent in one picture: little while a hand is moving, more while it waits.
LIVE_SLICE, FIRST_SLICE, LATER_SLICE = 0.008, 0.04, 0.2
MOST_TOLD = 8  # refusals of one link

CALL = """
export default async (component) => {
  if (!globalThis.lrvizRender) await new Promise((go) => addEventListener("lrviz-loaded", go));
  return lrvizRender(component);
};
"""


@st.cache_resource(show_spinner=False)
def _components(runtime: int) -> dict[str, Callable[..., object]]:
    """Registered once with each Streamlit runtime."""
    scripts = {
        "player": player.bundle(FOLDER / "bridge.js"),
        "plotly": player.plotly_script() + "\nexport default () => {};",
        "stage": CALL,
    }
    return {
        name: st.components.v2.component(f"lrviz_{name}", js=script, isolate_styles=False)
        for name, script in scripts.items()
    }


def _component(name: str, **options: Any) -> None:
    _components(id(st.runtime.get_instance()))[name](key=name, **options)


def load_styles() -> None:
    st.html(f"<style>{player.styles()}{(FOLDER / 'page.css').read_text(encoding='utf-8')}</style>")


def load_scripts() -> None:
    """The player, and last of all plotly.js, which the first picture does not wait for."""
    with st.container(key="scripts"):
        _component("player")
        _component("plotly")


def command(kind: str, **details: object) -> None:
    """Have the player do something with the next picture."""
    visit().request["command"] = {"type": kind, "id": secrets.token_hex(4), **details}


@st.fragment(key="stage")
def stage() -> None:
    here = visit()
    screen, say, request, here.request = here.screen, here.say, here.request, {}
    if "switch" in request:
        st.switch_page(here.pages[request["switch"]])
    with st.empty():
        if screen.refusals:
            st.warning(" ".join([say("page.link_refused"), *map(told, screen.refusals[:MOST_TOLD])]))

    with turns.drawing():
        screen.bench.allow(request.get("slice", FIRST_SLICE), turns.in_turn)
        scene = screen.scene(say, inspected=request.get("index"), held=request.get("held", {}))
        status = {
            "answered": here.answered,
            "unfinished": scene["progress"] is not None,
            "command": request.get("command"),
        }
        _component("stage", data=player.packed(scene) | status, on_request_change=_answer)

    if "refusal" in request:
        st.toast(told(request["refusal"]), duration="long")
    if not request.get("live"):
        here.write_address()


def _answer() -> None:
    """Carry out what the viewer did in the player. With no actions, it asks for more of long work."""
    here = visit()
    if not (asked := st.session_state["stage"].get("request")):
        return
    here.answered, request = asked["id"], here.request
    request.setdefault("slice", LATER_SLICE)
    for action in asked["actions"]:
        live = action.get("live", False)
        request |= {"live": live, "held": action.get("held", {})}
        request["slice"] = LIVE_SLICE if live else FIRST_SLICE
        try:
            _act(here, action)
        except InputError as refusal:
            if not live:
                request["refusal"] = refusal
    if any(not action.get("live") and action["type"] != "inspect" for action in asked["actions"]):
        st.rerun(list(EVERYTHING))


def _act(here: Visit, action: Action) -> None:
    match action:
        case {"type": "inspect", "index": index}:
            here.request["index"] = index
        case {"type": "slide", "name": name, "value": value}:
            here.screen.set(name, here.say.plain(value))
        case {"type": "lab"}:
            here.lab.open(here.lessons.lab_query())
            here.request["switch"] = "lab"
        case {"type": "offer"} if here.lab.offer and not here.lab.offer.setting:
            here.lessons.open([("lesson", str(WHY_LESSON))])
            here.request["switch"] = "lessons"
        case {"type": "gif", "frames": frames, "seconds": seconds}:
            from lrviz.export.gif import gif

            command("save", name="lrviz.gif", content=base64.b64encode(gif(frames, seconds)).decode())
        case _:
            here.screen.act(action)
