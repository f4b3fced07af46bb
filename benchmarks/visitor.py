"""A visitor with no browser: it speaks Streamlit's protocol, and makes the player's requests."""

import json
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE = 60


class Visitor:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query = url, query
        self.http = requests.Session()
        self.http.trust_env = False
        # A browser tries again when an idle connection has just been closed, and this cannot.
        self.http.headers["Connection"] = "close"
        self.http.get(f"{url}/_stcore/health")
        self.socket = connect(
            url.replace("http", "ws") + "/_stcore/stream",
            max_size=None,
            proxy=None,
            compression=None,
        )
        self.widgets: dict[str, tuple[Any, str]] = {}  # by label, each with its fragment
        self.data: dict[str, Any] = {}
        self.session = self.page = ""
        self.rerun()

    def rerun(self, state: WidgetState | None = None, fragment: str = "") -> None:
        message = BackMsg()
        asked = message.rerun_script
        asked.query_string, asked.fragment_id, asked.page_script_hash = (
            self.query,
            fragment,
            self.page,
        )
        asked.context_info.url = self.url
        asked.widget_states.widgets.extend([state] if state else [])
        self.socket.send(message.SerializeToString())
        serial = self.data.get("serial")
        while (
            self._receive().WhichOneof("type") != "script_finished"
            or self.data.get("serial") == serial
        ):
            pass

    def slide(self, label: str, name: str, stop: int) -> float:
        """Seconds for a preview and then the rerun, as when a slider is moved and let go."""
        began, (slider, fragment) = time.perf_counter(), self.widgets[label]
        state = WidgetState(id=slider.id)
        state.string_array_value.data.append(slider.options[stop])
        assert self.picture({"type": "slide", "name": name, "value": slider.options[stop]})["scene"]
        self.rerun(state, fragment)
        return time.perf_counter() - began

    def picture(self, action: dict[str, Any], more: bool = False) -> Any:
        body = {"serial": self.data["serial"], "action": action, "more": more}
        headers = {"X-Visit": self.data["token"]}
        return self.http.post(
            f"{self.url}/lrviz/picture", json=body, headers=headers, timeout=PATIENCE
        ).json()

    def finish(self) -> None:
        while self.picture({"type": "look"}, more=True)["scene"]["progress"] is not None:
            pass

    def upload(self, content: bytes) -> None:
        message = BackMsg()
        message.file_urls_request.file_names.append("large.csv")
        message.file_urls_request.session_id = self.session
        self.socket.send(message.SerializeToString())
        while not (answer := self._receive()).HasField("file_urls_response"):
            pass
        (place,) = answer.file_urls_response.file_urls
        headers = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        self.http.put(
            self.url + place.upload_url, files={"file": ("large.csv", content)}, headers=headers
        ).raise_for_status()
        uploader, fragment = self.widgets["file_uploader"]
        state = WidgetState(id=uploader.id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name="large.csv", size=len(content), file_id=place.file_id, file_urls=place
        )
        self.rerun(state, fragment)
        assert "data=file" in self.data["state"]

    def _receive(self) -> ForwardMsg:
        message = ForwardMsg.FromString(self.socket.recv(PATIENCE))
        element = message.delta.new_element
        match element.WhichOneof("type") or message.WhichOneof("type"):
            case "new_session":
                self.session = message.new_session.initialize.session_id or self.session
            case "navigation":
                self.page = message.navigation.page_script_hash
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "slider":
                self.widgets[element.slider.label] = element.slider, message.delta.fragment_id
            case "file_uploader":
                self.widgets["file_uploader"] = element.file_uploader, message.delta.fragment_id
            case "bidi_component":
                self.data = json.loads(
                    element.bidi_component.json or element.bidi_component.mixed.json
                )
            case "exception":
                raise RuntimeError("the page failed")
        return message
