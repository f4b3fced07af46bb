"""Run with `streamlit run dashboard.py`, or with `lrviz`."""

import streamlit as st

from lrviz.app import page, server


def main() -> None:
    page.show()


if __name__ == "__main__":  # as under AppTest, which runs a page with no server
    main()
else:
    app = st.App(main, routes=server.routes(), lifespan=server.lifespan)
