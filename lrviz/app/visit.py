"""What is kept for one visitor, and how it stays in step with the address bar."""

from dataclasses import dataclass, field

import streamlit as st

from lrviz.app.lab_state import LabState
from lrviz.content import Language, language
from lrviz.link import Query


@dataclass
class Visit:
    lab: LabState = field(default_factory=LabState)
    say: Language = field(default_factory=lambda: language("en"))
    address: Query | None = None  # the query as last read or written

    def new_address(self) -> Query | None:
        """The query, if the visitor has just arrived with it or gone back to it."""
        query = [(name, text) for name in st.query_params for text in st.query_params.get_all(name)]
        if query == self.address:
            return None
        self.address = query
        return query

    def write_address(self, query: Query) -> None:
        if query != self.address:
            self.address = query
            names = dict.fromkeys(name for name, _ in query)
            st.query_params.from_dict(
                {n: [text for name, text in query if name == n] for n in names}
            )


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state["visit"] = Visit()
    found: Visit = st.session_state["visit"]
    return found
