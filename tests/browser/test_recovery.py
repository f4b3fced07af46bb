"""The page after a restart of the server, or a break in the network."""

import re
import socket
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.support.harness import Server

TROUBLE = ".lrviz-trouble"


class Network:
    """Relays a port to a server, and can break."""

    def __init__(self, server):
        self.server, self.pairs, self.blocked, self.silent = server, [], None, set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def cut(self, path=b"", tell_server=True, tell_browser=True):
        """Breaks the connections whose first request holds `path`, and refuses new ones."""
        self.blocked = path
        for request, near, far in list(self.pairs):
            if path in request:
                self.silent |= {near, far}
                for end in [near] * tell_browser + [far] * tell_server:
                    with suppress(OSError):
                        end.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.blocked = None
        for end in (near for _, near, _ in self.pairs if near in self.silent):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                threading.Thread(target=self._relay, args=[near], daemon=True).start()

    def _relay(self, near):
        with suppress(OSError):
            request = near.recv(65536)
            if self.blocked is not None and self.blocked in request:
                near.close()
                return
            far = socket.create_connection(("127.0.0.1", self.server.port))
            self.pairs.append((request, near, far))
            far.sendall(request)
            threading.Thread(target=self._copy, args=[far, near], daemon=True).start()
            self._copy(near, far)

    def _copy(self, source, sink):
        with suppress(OSError):
            while (chunk := source.recv(65536)) and source not in self.silent:
                sink.sendall(chunk)
            if source not in self.silent:
                sink.shutdown(socket.SHUT_WR)


def check_that_the_lab_answers(tab):
    """With a preset, which only Streamlit's own connection can carry."""
    expect(tab.page.locator(TROUBLE)).to_be_hidden(timeout=40_000)
    tab.settled().page.get_by_text("With L2").click()
    expect(tab.page).to_have_url(re.compile("l2=0.1"))
    expect(tab.stage).to_contain_text("penalty")


def test_the_lab_and_a_lesson_recover_from_a_restart(open_url):
    with Server() as server:
        lab = open_url(f"{server.url}/?iterations=50").settled()
        lesson = open_url(f"{server.url}/lessons?lesson=3").settled()
    for tab in (lab, lesson):
        expect(tab.page.locator(TROUBLE)).to_contain_text("connection to lrviz is lost")
    with Server(port=server.port):
        for tab in (lab, lesson):
            expect(tab.page.locator(TROUBLE)).to_be_hidden(timeout=40_000)
        assert lab.settled().step == 50
        check_that_the_lab_answers(lab)
        lesson.settled().button("Next").click()
        expect(lesson.page).to_have_url(re.compile("lesson=3.*step=2"))


def test_a_short_break_keeps_the_visitor_s_file(open_url, server):
    with Network(server) as network:
        tab = open_url(network.url).settled()
        tab.upload("b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n")
        expect(tab.page).to_have_url(re.compile("data=file"))
        tab.page.keyboard.press("Escape")
        network.cut()
        expect(tab.page.locator(TROUBLE)).to_be_visible()
        network.mend()
        expect(tab.page.locator(TROUBLE)).to_be_hidden()
        tab.slider("Iterations").press("ArrowLeft")
        expect(tab.page).to_have_url(re.compile("data=file.*iterations=|iterations=.*data=file"))
        assert len(tab.settled().weights) == 2


def test_a_slider_moved_on_a_silent_network_ends_up_agreeing_with_the_picture(open_url, server):
    with Network(server) as network:
        tab = open_url(network.url).settled()
        network.cut(tell_server=False, tell_browser=False)
        tab.slider("Iterations").press("ArrowLeft")
        expect(tab.page.locator(TROUBLE)).to_be_visible()
        network.mend()
        expect(tab.page.locator(TROUBLE)).to_be_hidden()
        shown = tab.settled().slider("Iterations").get_attribute("aria-valuetext")
        expect(tab.stage).to_have_attribute("data-step", shown)
        check_that_the_lab_answers(tab)


@pytest.mark.parametrize(
    "how",
    [{}, {"tell_server": False}, {"path": b"/_stcore/"}, {"path": b"/lrviz/stream"}],
    ids=["all", "unnoticed by the server", "widgets only", "pictures only"],
)
def test_the_lab_recovers_from_a_break_that_outlasts_its_session(open_url, how):
    brief = Server(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="1")
    with brief as server, Network(server) as network:
        tab = open_url(f"{network.url}/?iterations=50").settled()
        network.cut(**how)
        expect(tab.page.locator(TROUBLE)).to_be_visible()
        tab.page.wait_for_timeout(2000)
        network.mend()
        expect(tab.page.locator(TROUBLE)).to_be_hidden(timeout=40_000)
        assert tab.settled().step == 50
        check_that_the_lab_answers(tab)
