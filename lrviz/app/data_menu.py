"""The lab's Data menu: built-in data, or a file and the choices about it."""

from collections.abc import Iterable
from functools import partial
from html import escape
from itertools import groupby
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lrviz.app.visit import visit
from lrviz.app.widgets import EVERYTHING, bound, choice, seed_box, slider, then, told
from lrviz.content import shortened
from lrviz.controller.pickers import Picker, picked, pickers
from lrviz.controller.upload import Upload
from lrviz.data.examples import EXAMPLES
from lrviz.data.shapes import SHAPES
from lrviz.errors import InputError
from lrviz.runs.report import left_out
from lrviz.runs.settings import FILE, LECTURE

PREVIEW_ROWS = 4
IN_A_ROW = ("target", "positive", "negative")


def data_menu() -> None:
    lab, say = visit().lab, visit().say
    settings = lab.settings
    offered = [*SHAPES, *EXAMPLES, *([FILE] if lab.file else [])]
    choice(st.selectbox, settings, "data", settings.data, offered)
    _uploader()
    if lab.waiting:
        with st.container(border=True, key="waiting"):
            st.text(say("data.waiting", name=shortened(lab.waiting.name)))
            _choices(lab.waiting, "waiting")
            st.button(say("data.dismiss"), key="dismiss", on_click=then(EVERYTHING, lab.dismiss))
    if lab.on_show:
        if lab.waiting:
            st.text(say("data.on_show", name=shortened(lab.on_show.name)))
        _choices(lab.on_show, "shown")
    if not settings.table:
        seed_box(settings.seed)
        st.caption(say("controls.seed_note", seed=str(LECTURE.seed)))
        slider(settings, "points", settings.points, EVERYTHING)
        st.caption(say("controls.edit_hint"))
        if settings.edits:
            clear = then(EVERYTHING, lambda: lab.set("edits", ""))
            st.button(say("controls.clear_edits"), key="clear_edits", on_click=clear)
    if settings.table and len(settings.names) > 2:
        _pair()


def _pair() -> None:
    lab, say = visit().lab, visit().say
    names, shown = lab.settings.names, lab.plotted()

    def choose(side: int, column: int) -> None:
        pair = [*shown]
        pair[side] = column
        lab.set("pair", ",".join(map(str, pair if pair[0] != pair[1] else shown[::-1])))

    with st.container(horizontal=True):
        for side, key in enumerate(("across", "up")):
            bound(
                st.selectbox,
                key,
                say(f"data.{key}"),
                shown[side],
                then(EVERYTHING, partial(choose, side)),
                options=range(1, len(names) + 1),
                format_func=lambda column: names[column - 1],
            )


def _uploader() -> None:
    here = visit()
    key = f"upload-{here.uploads}"

    def receive() -> None:
        if (file := st.session_state[key]) is None or key != f"upload-{here.uploads}":
            return
        # An empty uploader takes this one's place. Streamlit would keep every file till the end.
        here.uploads += 1
        run = get_script_run_ctx()
        if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
        try:
            here.lab.receive(Upload.read(file.name, file.getvalue()))
        except InputError as refusal:
            st.session_state["unread"] = refusal

    st.file_uploader(here.say("data.upload"), key=key, on_change=then(EVERYTHING, receive))
    if refusal := st.session_state.pop("unread", None):
        st.error(told(refusal))


def _choices(upload: Upload, place: str) -> None:
    """`place` tells apart the widgets of the two files that the menu can hold."""
    lab, say = visit().lab, visit().say

    def draw(picker: Picker) -> None:
        several = isinstance(picker.value, tuple)
        widget: Any = st.multiselect if several else st.selectbox
        bound(
            widget,
            f"{place}_{picker.name}",
            say(f"data.{picker.name}"),
            list(picker.value or ()) if several else picker.value,
            then(
                EVERYTHING, lambda new: lab.use(upload.choosing(picked(upload, picker.name, new)))
            ),
            options=list(picker.options),
            format_func=picker.options.get,
            placeholder=say("data.choose"),
        )

    if upload.refusal:
        st.error(told(upload.refusal))
    offered = pickers(upload, say)
    for in_row, group in groupby(
        (p for p in offered if not p.folded), lambda p: p.name in IN_A_ROW
    ):
        with st.container(horizontal=in_row, key=f"classes_{place}" if in_row else None):
            for picker in group:
                draw(picker)
    if upload.dataset and upload.dataset.left_out:
        st.text(left_out(upload.dataset, say).strip())
    if folded := [picker for picker in offered if picker.folded]:
        with st.expander(say("data.more"), expanded=any(picker.value for picker in folded)):
            for picker in folded:
                draw(picker)
    if upload.table:
        st.html(_preview(upload.table.preview(PREVIEW_ROWS)))


def _preview(columns: dict[str, list[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(shortened(cell))}</{tag}>" for cell in cells)

    body = "".join(row("td", cells) for cells in zip(*columns.values(), strict=True))
    table = f'<table class="lrviz-table">{row("th", columns)}{body}</table>'
    return f'<div class="lrviz-preview">{table}</div>'
