"""One visitor's state, controls and actions. It knows nothing of Streamlit, HTTP or threads."""
