"""What both pages have: a header, a row of controls, and the stage."""

from collections.abc import Callable
from functools import partial

import segno
import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lrviz.app.server import address, shared
from lrviz.app.stage import stage
from lrviz.app.visit import visit
from lrviz.app.widgets import bound
from lrviz.content import language, languages

Pages = dict[str, StreamlitPage]


def screen(pages: Pages, presets: Callable[[], None], controls: Callable[[], None]) -> None:
    # The stage is last on the page and first in the script, so that no menu holds up the picture.
    above = st.container(gap="xxsmall")
    stage()
    with above:
        _header(pages, presets)
        controls()


def _header(pages: Pages, middle: Callable[[], None]) -> None:
    here = visit()
    say = here.say
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title("lrviz", anchor=False, width="content")
        for name, page in pages.items():
            current = here.teaching == (name == "lessons")
            label, query = say(f"page.{name}"), here.query_of(name)
            st.page_link(page, label=label, query_params=query, disabled=current)
        middle()
        if shared():
            with st.popover(say("page.join"), key="join"):
                _invitation()
        names = {code: language(code)("language.name") for code in languages()}
        bound(
            st.segmented_control,
            "language",
            say("page.language"),
            say.code,
            partial(here.set, "lang"),
            {name: ("lang", code) for code, name in names.items()},
            options=list(names),
            format_func=names.get,
            required=True,
            label_visibility="collapsed",
        )


def _invitation() -> None:
    st.image(segno.make(address(), micro=False).png_data_uri(scale=12), width="stretch")
    with st.container(key="address"):
        st.text(address())
