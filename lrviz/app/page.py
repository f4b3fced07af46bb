"""The page: the controller's controls, and under them the player."""

import secrets
from collections.abc import Callable

import segno
import streamlit as st

from lrviz.app import widgets
from lrviz.app.server import address, shared
from lrviz.app.visit import Visit, browser_lang, visit
from lrviz.content import Language, language, languages
from lrviz.controller.controller import PAGES
from lrviz.errors import InputError
from lrviz.runs.link import Query

# Streamlit's own script shows where the dashboard is, whatever path a proxy has put it under.
# The styles come as a file, since Streamlit shows those of `st.html` later than all else.
LOADER = """
const own = document.querySelector("script[type=module][src]").src;
const address = new URL("../../lrviz/bridge.js", own);
const sheet = { rel: "stylesheet", href: new URL("../../lrviz.css", own) };
document.body.append(Object.assign(document.createElement("link"), sheet));
export default async (component) => (await import(address)).render(component);
"""


def show() -> None:
    path = st.navigation(list(widgets.pages().values()), position="hidden").url_path
    try:
        visitor = visit()
    except InputError as mistake:
        _show_mistake(mistake)
        return
    _open_address(visitor, path)
    say = visitor.controller.say
    st.set_page_config(page_title=say("page.title"), page_icon="📉", layout="wide")
    st.html(f'<style>:root {{ --lrviz-browse: "{say("data.browse")}" }}</style>')

    with visitor.lock:
        header, controls = visitor.controller.controls()
        guide = visitor.controller.guide()
    visitor.parts = widgets.parts_of(header, guide, controls)
    # The stage is last on the page and first in the script, so that no menu holds up the picture.
    above = st.container(gap="xxsmall")
    _stage()
    with above:
        with st.container(horizontal=True, vertical_alignment="center", key=header.name):
            st.title("lrviz", anchor=False, width="content")
            *leading, lang = header.children
            for control in leading[: len(PAGES)]:
                widgets.part(control.name)
            _exercise_pointer(say)
            for control in leading[len(PAGES) :]:
                widgets.part(control.name)
            if shared():
                _invitation(say("page.join"))
            widgets.part(lang.name)
        for row in (guide, controls) if guide.children else (controls,):
            with st.container(horizontal=True, vertical_alignment="center", key=row.name):
                for control in row.children:
                    widgets.part(control.name)


def _show_mistake(mistake: InputError) -> None:
    asked = st.query_params.get("lang", "")
    say = language(asked if asked in languages() else browser_lang())
    st.title("lrviz", anchor=False)
    st.error(say("page.course_mistake"))
    st.text(mistake.message_in(say))


def _exercise_pointer(say: Language) -> None:
    """Only words and commands, since the server never runs a visitor's code."""
    with st.popover(say("pointer.exercise"), type="tertiary", key="exercise"):
        st.text(say("pointer.purpose"))
        st.text(say("pointer.command"))
        st.code("lrviz new exercise exercise.py\nlrviz check exercise.py", language=None)
        st.text(say("pointer.site"))
        st.code("lrviz export --site site", language=None)


def _invitation(label: str) -> None:
    with st.popover(label, key="join"):
        st.image(segno.make(address(), micro=False).png_data_uri(scale=12), width="stretch")
        st.container(key="address").text(address())


@st.cache_resource(show_spinner=False)
def _component(runtime: int) -> Callable[..., object]:
    """Registered once with each Streamlit runtime."""
    return st.components.v2.component("lrviz_stage", js=LOADER, isolate_styles=False)


@st.fragment(key=widgets.STAGE)
def _stage() -> None:
    """It reruns after every change, so it also keeps the notices and the address up to date."""
    visitor = visit()
    with visitor.lock:
        warning, query = visitor.controller.warning, visitor.controller.query()
    with st.empty():
        if warning:
            st.warning(widgets.as_code(warning))
    status_texts = {name: visitor.controller.say(f"page.{name}") for name in ("offline", "lost")}
    _component(id(st.runtime.get_instance()))(
        key="stage",
        data={"token": visitor.token, "rerun": secrets.token_hex(4), **status_texts},
        on_changed_change=widgets.rerun_changed_parts,
    )
    while visitor.notices:
        st.toast(widgets.as_code(visitor.notices.pop(0)), duration="long")
    # The address follows only a change, so that Back works and a refused link can be corrected.
    if query != visitor.canonical_query:
        visitor.address = visitor.controller.page, _by_name(query)
        visitor.canonical_query = query
        st.query_params.from_dict(widgets.grouped(query))


def _open_address(visitor: Visit, path: str) -> None:
    """Opens the browser's address, if the visitor has just arrived at it or gone back to it."""
    query = [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]
    if (arrived := (path or "lab", _by_name(query))) != visitor.address:
        with visitor.lock:
            visitor.controller.open(arrived[0], query)
            visitor.address, visitor.canonical_query = arrived, visitor.controller.query()
        visitor.send_picture()


def _by_name(query: Query) -> Query:
    """Streamlit keeps the values of one name together."""
    return sorted(query, key=lambda pair: pair[0])
