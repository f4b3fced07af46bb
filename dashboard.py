"""Run with `streamlit run dashboard.py`, or with `lrviz`."""

import streamlit as st

from lrviz.app import page, server

if __name__ == "__main__":  # Streamlit runs this file again for each page
    page.show()
else:
    app = st.App(
        __file__, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan
    )
