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
from lrviz.figures.subject import Subject


def export_menu() -> None:
    here = visit()
    lab, say = here.lab, here.say

    def download(kind: str, name: str, make: Callable[[Subject], str | bytes]) -> None:
        st.download_button(
            say(f"export.{kind}"),
            # Called on the click, so it holds what is on screen then.
            lambda: make(pictures.finished(here)),
            name,
            key=f"export_{kind}",
            on_click="ignore",
            width="stretch",
        )

    download("page", "lrviz.html", lambda subject: run_page(subject, lab.showing.view))
    for kind in ("video", "gif", "png"):
        film = then(["stage"], partial(command, kind, gif=GIF))
        st.button(say(f"export.{kind}"), key=f"export_{kind}", on_click=film, width="stretch")
    download("data", "lrviz-data.csv", lambda subject: sheets.data_csv(subject.trial))
    download("steps", "lrviz-steps.csv", lambda subject: sheets.steps_csv(subject.trial))
    download("script", "descent.py", lambda subject: script(subject.trial))
