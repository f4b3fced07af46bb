"""The lab's Data menu: built-in data, or a file and the choices about it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lrviz.app.upload import Upload
from lrviz.app.visit import visit
from lrviz.app.widgets import EVERYTHING, bound, choice, seed_box, slider, then, told
from lrviz.content import shortened
from lrviz.dataset import Choices
from lrviz.errors import InputError
from lrviz.examples import EXAMPLES
from lrviz.report import left_out
from lrviz.settings import FILE, LECTURE
from lrviz.shapes import SHAPES

PREVIEW_ROWS = 4


def data_menu() -> None:
    lab, say = visit().lab, visit().say
    settings = lab.settings
    offered = [*SHAPES, *EXAMPLES, *([FILE] if lab.file else [])]
    choice(st.selectbox, settings, "data", settings.data, offered)
    _uploader()
    if lab.upload and (settings.file or lab.upload.refusal):
        _choices(lab.upload)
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


def _choices(upload: Upload) -> None:
    lab, say, table = visit().lab, visit().say, upload.table
    asked = upload.choices
    used = upload.dataset.choices if upload.dataset else asked
    targets = list(table.targets())
    # A link's choices may name what this file lacks.
    target = next((name for name in targets if used.target in (name, None)), None)
    labels = list(table.labels(target)) if target else []
    positive, negative = (
        name if name in labels else None for name in (used.positive, used.negative)
    )

    def choosing(
        name: str, value: object, options: list[str], change: Callable[[Any], Choices]
    ) -> None:
        widget: Any = st.multiselect if isinstance(value, list) else st.selectbox
        bound(
            widget,
            name,
            say(f"data.{name}"),
            value,
            then(EVERYTHING, lambda new: lab.use(upload.choosing(change(new)))),
            options=options,
            format_func=lambda option: option or say("mark.rest"),
            placeholder=say("data.choose"),
        )

    def with_positive(label: str) -> Choices:
        other = positive if label == negative else negative
        if target and positive is None:
            other = table.rival(target, label)
        return replace(asked, target=target, positive=label, negative=other)

    if upload.refusal:
        st.error(told(upload.refusal))
    with st.container(horizontal=True, key="classes"):
        choosing("target", target, targets, Choices)
        choosing("positive", positive, labels, with_positive)
        if len(labels) > 2 and positive is not None:
            others = ["", *(label for label in labels if label != positive)]
            choosing(
                "negative",
                negative if negative in others else "",
                others,
                lambda n: replace(asked, negative=n or None),
            )
    columns = [name for name in table.names if name != target]
    choosing(
        "features",
        [name for name in used.features or () if name in columns],
        columns,
        lambda new: replace(asked, features=tuple(new)),
    )
    if upload.dataset and upload.dataset.left_out:
        st.text(left_out(upload.dataset, say).strip())
    st.html(_preview(table.preview(PREVIEW_ROWS)))


def _preview(columns: dict[str, list[str]]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(shortened(cell))}</{tag}>" for cell in cells)

    body = "".join(row("td", cells) for cells in zip(*columns.values(), strict=True))
    table = f'<table class="lrviz-table">{row("th", columns)}{body}</table>'
    return f'<div class="lrviz-preview">{table}</div>'
