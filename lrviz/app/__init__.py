"""The dashboard: a host for the controller, with Streamlit's widgets for its controls."""
