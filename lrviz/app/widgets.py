"""The controller's controls as Streamlit widgets."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lrviz.app.visit import visit
from lrviz.controller import Control
from lrviz.controller.controller import PAGES
from lrviz.runs.link import Query, decode

STAGE = "stage"
MARKDOWN = re.compile(r"[\\`*_\[\]<>$~:#!&]")
UNLABELLED = ("preset", "lang", "view")  # their place says what they are


def pages() -> dict[str, StreamlitPage]:
    """They only give the addresses: `page.show` draws whichever one the controller is on."""
    return {
        name: st.Page(lambda: None, title="lrviz", url_path=name, default=name == PAGES[0])
        for name in PAGES
    }


# Reruns. Each child of a top row is a fragment, and a change reruns only those that it alters.


def parts_of(*rows: Control) -> dict[str, Control]:
    return {control.name: control for row in rows for control in row.children}


def part(name: str) -> None:
    st.fragment(lambda: draw(visit().parts[name]), key=name)()


def rerun_changed_parts(also: str = "") -> NoReturn:
    """`also` names a control whose widget must be drawn again in any case."""
    visitor = visit()
    with visitor.lock:
        header, controls = visitor.controller.controls()
        before, after = visitor.parts, parts_of(header, visitor.controller.guide(), controls)
    visitor.parts = after
    # Only a browser keeps the rest of the page. A client with none, like AppTest, gets it all.
    if list(before) != list(after) or before["lang"] != after["lang"] or not st.context.url:
        st.rerun()
    changed = [
        name
        for name, new in after.items()
        if new != before[name] or (also and any(inner.name == also for inner in new.walk()))
    ]
    st.rerun([STAGE, *changed])


def _report(name: str, value: object) -> NoReturn:
    visitor = visit()
    visitor.act({"type": "set", "name": name, "value": value})
    visitor.send_picture()
    rerun_changed_parts(also=name)


# Drawing


def draw(control: Control) -> None:
    # Streamlit keeps a widget's callback, which must not keep a file alive through this one.
    control = replace(control, on_change=None)
    name, label, value = control.name, control.label, control.value
    match control.kind:
        case "row" | "column" | "box" | "menu" | "fold":
            with _container(control):
                for child in control.children:
                    draw(child)
        case "text":
            (st.container(key=name) if name else st).text(label, help=control.help or None)
        case "caption":
            st.caption(label)
        case "error":
            st.error(as_code(label))
        case "table":
            st.html(_table(value))
        case "link":
            query = grouped(decode(value))
            st.page_link(pages()[name], label=label, query_params=query, disabled=control.disabled)
        case "button":
            press, hint = partial(_report, name, None), control.help or None
            st.button(label, name, hint, on_click=press, disabled=control.disabled)
        case "download":
            make = partial(visit().download, name)  # called on the click
            st.download_button(label, make, value, key=name, on_click="ignore", width="stretch")
        case "film":
            st.button(label, name, on_click=lambda: visit().wake(value), width="stretch")
        case "upload":
            _uploader(control)
        case _:
            _input(control)


def _container(control: Control) -> Any:
    match control.kind, control.name:
        case "menu", name:
            return st.popover(control.label, key=name)
        case "fold", _:
            return st.expander(control.label, expanded=control.value)
        case "row", "menus":
            return st.container(horizontal=True, width="content", gap="xsmall", key="menus")
        case kind, name:
            return st.container(horizontal=kind == "row", border=kind == "box", key=name)


def _table(rows: list[list[str]]) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)

    body = row("th", rows[0]) + "".join(row("td", cells) for cells in rows[1:])
    return f'<div class="lrviz-preview"><table class="lrviz-table">{body}</table></div>'


def _input(control: Control) -> None:
    name, several = control.name, isinstance(control.value, tuple)
    key = _key(control)
    shown = visit().widgets[name][1]

    def on_change() -> None:
        visitor, new = visit(), st.session_state[key]
        new = tuple(new) if several else new
        current, old = visitor.widgets.get(name, ("", control))
        if key != current or new == old.value:
            rerun_changed_parts()
        visitor.widgets[name] = key, replace(old, value=new)
        _report(name, new)

    options = list(shown.options)
    labels = shown.options
    if control.kind in ("radio", "pills"):  # their labels are read as Markdown
        labels = {option: MARKDOWN.sub(r"\\\g<0>", text) for option, text in labels.items()}
    listed: dict[str, Any] = {"options": options, "format_func": labels.get}
    index = None if several or control.value not in options else options.index(control.value)
    default = list(control.value) if several else control.value
    placeholder = visit().controller.say("data.choose")
    widget: Callable[..., object]
    match control.kind:
        case "slider":
            widget = partial(st.select_slider, value=control.value, **listed)
        case "number":
            step = 1 if isinstance(control.value, int) else 0.5
            widget = partial(
                st.number_input, value=control.value, step=step, format=None if step == 1 else "%g"
            )
        case "switch":
            widget = partial(st.checkbox, value=control.value, wrap=True)
        case "select" if several:
            widget = partial(st.multiselect, default=default, placeholder=placeholder, **listed)
        case "select":
            widget = partial(st.selectbox, index=index, placeholder=placeholder, **listed)
        case "radio":
            widget = partial(st.radio, index=index, horizontal=name not in UNLABELLED, **listed)
        case "pills":
            mode: Any = "multi" if several else "single"
            widget = partial(st.pills, default=default, selection_mode=mode, **listed)
        case _:
            widget = partial(st.segmented_control, default=default, required=True, **listed)
    # A box for a weight, or for a point to predict, may be named after a user's column.
    may_be_column = control.kind == "number" or name.startswith("typed_")
    needs_escaping = may_be_column and not control.label.isalnum()
    widget(
        as_code(control.label) if needs_escaping else control.label,
        key=key,
        on_change=on_change,
        disabled=control.disabled,
        label_visibility="collapsed" if name in UNLABELLED else "visible",
    )


def _key(control: Control) -> str:
    """When a value has changed elsewhere, its widget is replaced and not updated.

    The browser may go on reporting the old value for a moment, and that must not count as the
    visitor changing it back. New labels replace it too, since Streamlit reports a choice by label.
    """
    widgets = visit().widgets
    key, shown = widgets.get(control.name, ("", control))
    # A slider keeps a stop that it no longer needs, so that it is not replaced during a drag.
    has_options = control.options == shown.options or (
        control.kind == "slider" and control.options.items() <= shown.options.items()
    )
    same = has_options and all(
        getattr(control, name) == getattr(shown, name) for name in ("value", "label", "scope")
    )
    if not (key and key in st.session_state and same):
        key = f"{control.kind}-{control.name}-{secrets.token_hex(4)}"
        widgets[control.name] = key, control
    return key


def _uploader(control: Control) -> None:
    widgets = visit().widgets
    key, _ = widgets.setdefault(control.name, (f"upload-{secrets.token_hex(4)}", control))

    def receive() -> None:
        file = st.session_state[key]
        if file is None or widgets.get(control.name, ("",))[0] != key:
            rerun_changed_parts()
        # An empty uploader takes this one's place. Streamlit would keep every file till the end.
        del widgets[control.name]
        run = get_script_run_ctx()
        if run and isinstance(run.uploaded_file_mgr, MemoryUploadedFileManager):
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)
        visit().upload(file.name, file.getvalue())
        file.close()
        visit().send_picture()
        rerun_changed_parts(also=control.name)

    st.file_uploader(control.label, key=key, on_change=receive)


def grouped(query: Query) -> dict[str, list[str]]:
    return {name: [text for other, text in query if other == name] for name, _ in query}


def as_code(text: str) -> str:
    """Markdown that shows a text as it is, whatever it holds."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"
