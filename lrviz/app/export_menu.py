"""The lab's Export menu."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from lrviz.app import pictures
from lrviz.app.stage import command
from lrviz.app.visit import visit
from lrviz.app.widgets import then
from lrviz.export import sheets
from lrviz.export.gif import GIF
from lrviz.export.page import run_page
from lrviz.export.script import script
from lrviz.figures.context import Context


def export_menu() -> None:
    here = visit()
    lab, say = here.lab, here.say

    def download(kind: str, name: str, make: Callable[[Context], str | bytes]) -> None:
        st.download_button(
            say(f"export.{kind}"),
            # Called on the click, so it holds what is on screen then.
            lambda: make(pictures.finished(here)),
            name,
            key=f"export_{kind}",
            on_click="ignore",
            width="stretch",
        )

    download("page", "lrviz.html", lambda context: run_page(context, lab.showing.view))
    for kind in ("video", "gif", "png"):
        film = then(["stage"], partial(command, kind, gif=GIF))
        st.button(say(f"export.{kind}"), key=f"export_{kind}", on_click=film, width="stretch")
    download("data", "lrviz-data.csv", lambda context: sheets.data_csv(context.run))
    download("steps", "lrviz-steps.csv", lambda context: sheets.steps_csv(context.run))
    download("script", "descent.py", lambda context: script(context.run))
