"""The dashboard. Nothing outside this package uses Streamlit's interface."""
