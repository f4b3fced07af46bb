"""The player as a Streamlit component."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from lrviz import player
from lrviz.figures.scene import Scene

FOLDER = Path(__file__).parent
Action = dict[str, Any]

CALL = """
export default async (component) => {
  if (!globalThis.lrvizRender) await new Promise((go) => addEventListener("lrviz-loaded", go));
  return lrvizRender(component);
};
"""


@cache
def _script() -> str:
    # plotly.js is not written as a module, and expects `this` to be the window.
    return f"(function () {{{player.plotly_script()}\n}}).call(window);\n{player.bundle(FOLDER / 'bridge.js')}"


@st.cache_resource(show_spinner=False)
def _components(runtime: int) -> tuple[Callable[..., object], Callable[..., object]]:
    """Registered once with each Streamlit runtime."""
    return (
        st.components.v2.component("lrviz_library", js=_script(), isolate_styles=False),
        st.components.v2.component("lrviz_stage", js=CALL, isolate_styles=False),
    )


def _component(index: int) -> Callable[..., object]:
    return _components(id(st.runtime.get_instance()))[index]


def load_styles() -> None:
    st.html(f"<style>{player.styles()}{(FOLDER / 'page.css').read_text(encoding='utf-8')}</style>")


def load_library() -> None:
    """Send plotly.js and the player. This is outside every fragment, so it is sent once."""
    _component(0)(key="library")


def show(scene: Scene, act: Callable[[list[Action]], None]) -> None:
    """Draw a scene. Before the next one is made, `act` is given what the viewer did to it."""

    def answer() -> None:
        if request := st.session_state["stage"].get("request"):
            st.session_state["answered"] = request["id"]
            act(request["actions"])

    status = {
        "answered": st.session_state.get("answered"),
        "unfinished": scene["progress"] is not None,
    }
    _component(1)(key="stage", data=player.packed(scene) | status, on_request_change=answer)
