"""A visitor with no browser: it speaks Streamlit's protocol, and takes the player's pictures."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.sync.client import connect

PATIENCE = 300


class Visitor:
    def __init__(self, url: str, query: str) -> None:
        self.url, self.query = url, query
        self.http = requests.Session()
        self.http.trust_env = False
        # A browser tries again when an idle connection has just been closed, and this cannot.
        self.http.headers["Connection"] = "close"
        self.http.get(f"{url}/_stcore/health")
        self.socket, self.pictures = (
            connect(
                url.replace("http", "ws") + path,
                max_size=None,
                max_queue=None,
                proxy=None,
                compression=None,
            )
            for path in ("/_stcore/stream", "/lrviz/stream")
        )
        self.widgets: dict[str, tuple[Any, str]] = {}  # by label, each with its fragment
        self.data: dict[str, Any] = {}
        self.session = self.page = ""
        self.scene: Any = None  # the latest
        self.arrival = threading.Condition()
        self.rerun()
        self.pictures.send(self.data["token"])
        threading.Thread(target=self._watch, daemon=True).start()
        self.finish(None)

    def rerun(self, state: WidgetState | None = None, fragment: str = "") -> None:
        message = BackMsg()
        asked = message.rerun_script
        asked.query_string, asked.fragment_id = self.query, fragment
        asked.page_script_hash, asked.context_info.url = self.page, self.url
        asked.widget_states.widgets.extend([state] if state else [])
        self.socket.send(message.SerializeToString())
        last = self.data.get("rerun")
        while not self._receive().HasField("script_finished") or self.data.get("rerun") == last:
            pass

    def slide(self, label: str, stop: int) -> float:
        """Seconds for a preview and then the rerun, as when a slider is moved and let go."""
        began, (slider, fragment) = time.perf_counter(), self.widgets[label]
        state = WidgetState(id=slider.id)
        state.string_array_value.data.append(slider.options[stop])
        key, before = slider.id.split("-", 2)[2], self.scene
        self.pictures.send(json.dumps({"type": "slide", "key": key, "index": stop}))
        self.wait_for(lambda: self.scene is not before)
        self.rerun(state, fragment)
        return time.perf_counter() - began

    def wait_for(self, condition: Callable[[], object]) -> None:
        with self.arrival:
            if not self.arrival.wait_for(condition, PATIENCE):
                raise TimeoutError("no picture came")

    def finish(self, before: object) -> None:
        """Wait for a finished scene, later than `before`."""
        self.wait_for(lambda: self.scene is not before and self.scene["progress"] is None)

    def leave(self) -> None:
        self.pictures.close(CloseCode.GOING_AWAY)
        self.socket.close(CloseCode.GOING_AWAY)

    def _watch(self) -> None:
        with suppress(ConnectionClosed):
            for text in self.pictures:
                self.pictures.send(json.dumps({"type": "received"}))
                with self.arrival:
                    self.scene = json.loads(text).get("scene", self.scene)
                    self.arrival.notify_all()

    def upload(self, content: bytes) -> bool:
        """Whether the file was taken. If it was, this waits for its whole run."""
        before = self.scene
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
        if taken := "data=file" in self.query:
            self.finish(before)
        return taken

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
