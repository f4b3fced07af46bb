"""Run with `streamlit run dashboard.py`, or with `lrviz`."""

import streamlit as st

from lrviz.app import lab, lessons, server, stage
from lrviz.app.frame import Pages
from lrviz.app.visit import visit


def main() -> None:
    here = visit()
    pages: Pages = {
        "lab": st.Page(lambda: lab.page(pages), title="lrviz", url_path="lab", default=True),
        "lessons": st.Page(lambda: lessons.page(pages), title="lrviz", url_path="lessons"),
    }
    page = st.navigation(list(pages.values()), position="hidden")
    here.arrive(teaching=page.url_path == "lessons")
    st.set_page_config(page_title=here.say("page.title"), page_icon="📉", layout="wide")
    stage.load_styles()
    page.run()


if __name__ == "__main__":  # as under AppTest, which runs a page with no server
    main()
else:
    app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
