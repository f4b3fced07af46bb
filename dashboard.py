"""Run with `streamlit run dashboard.py`, or with `lrviz`."""

import streamlit as st

from lrviz.app import lab, stage
from lrviz.app.visit import visit

st.set_page_config(page_title=visit().say("page.title"), page_icon="📉", layout="wide")
stage.load_styles()
lab.page()
stage.load_library()
