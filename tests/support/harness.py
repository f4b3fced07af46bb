"""A server and a browser on loopback, for the browser tests and the benchmarks."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
STAGE = "[data-testid=stage]"


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """Runs a command that serves on the port in STREAMLIT_SERVER_PORT."""

    def __init__(self, command=None, cwd=ROOT, port=None, output=subprocess.DEVNULL, **environment):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command, self.cwd = command or streamlit("dashboard.py"), cwd
        self.output = output
        self.environment = os.environ | {
            "STREAMLIT_SERVER_PORT": str(self.port),
            "STREAMLIT_SERVER_HEADLESS": "true",
            "STREAMLIT_LOGGER_LEVEL": "warning",
            **environment,
        }

    def __enter__(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.cwd, env=self.environment, stdout=self.output
        )
        for _ in range(3000):
            assert self.process.poll() is None, "the server stopped"
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.process.kill()
        raise TimeoutError("the server did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def streamlit(script, *options):
    return [sys.executable, "-m", "streamlit", "run", str(script), *options]


class Tab:
    """One visitor's page."""

    def __init__(self, browser, url, size=(1366, 768), **options):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, **options
        )
        self.page = page = self.context.new_page()
        self.stage = page.locator(STAGE)
        self.errors, self.requests, self.received = [], [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on(
            "websocket", lambda s: s.on("framereceived", lambda f: self.received.append(len(f)))
        )
        page.goto(url)

    def settled(self):
        """Wait for a finished scene."""
        self.page.wait_for_selector(f"{STAGE}[data-step][aria-busy=false]", timeout=60_000)
        self.page.wait_for_selector("[data-test-script-state=running]", state="detached")
        return self

    @property
    def step(self):
        return int(self.stage.get_attribute("data-step"))

    @property
    def weights(self):
        return json.loads(self.stage.get_attribute("data-weights"))

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def panel(self, name):
        return self.page.locator(f"[data-panel={name}]")

    def thumb(self, name):
        box = self.slider(name).locator("xpath=../..").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place(self, panel, x, y):
        """Where a point of a panel's data is on the screen, according to Plotly."""
        graph = self.page.locator(f"[data-panel={panel}]:not(.lrviz-behind) .js-plotly-plot")
        return graph.evaluate(
            """(graph, [x, y]) => {
              const { xaxis, yaxis } = graph._fullLayout, box = graph.getBoundingClientRect();
              return [box.x + xaxis._offset + xaxis.d2p(x), box.y + yaxis._offset + yaxis.d2p(y)];
            }""",
            [float(x), float(y)],
        )

    def colour(self, panel, x, y):
        """Of the panel's marks, at a point of its data."""
        place, canvas = self.place(panel, x, y), self.panel(panel).locator("canvas")
        return canvas.evaluate(
            """(canvas, [x, y]) => {
              const box = canvas.getBoundingClientRect();
              return [...canvas.getContext("2d").getImageData(x - box.x, y - box.y, 1, 1).data];
            }""",
            place,
        )[:3]

    def wait_for_weights(self, expected):
        self.page.wait_for_function(
            """([stage, expected]) => {
              const shown = JSON.parse(document.querySelector(stage)?.dataset.weights ?? "[]");
              return expected.every((w, i) => Math.abs(w - shown[i]) < 1e-7);
            }""",
            arg=[STAGE, list(map(float, expected))],
        )

    def overflowing(self):
        """The parts of the page whose content is cut off or has to be scrolled to."""
        return self.page.evaluate(
            """async (parts) => {
              for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
              return [...document.querySelectorAll(parts)]
                .filter((e) => e.scrollWidth > e.clientWidth + 2 || e.scrollHeight > e.clientHeight + 2)
                .map((e) => `${e.className}: ${e.textContent.slice(0, 50)}`);
            }""",
            "[data-testid=stMain], .lrviz-page, .lrviz-page pre, .lrviz-verdict, .lrviz-note, "
            ".lrviz-readouts, .lrviz-scroller",
        )

    def upload(self, name, content):
        if not self.page.get_by_test_id("stFileUploader").is_visible():
            self.page.locator(".st-key-data_menu button").last.click()
        file = {"name": name, "mimeType": "text/csv", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def export(self, kind):
        """The file that an item of the Export menu gives."""
        if not self.page.locator(f".st-key-export_{kind}").is_visible():
            self.page.locator(".st-key-export_menu button").last.click()
        with self.page.expect_download(timeout=120_000) as download:
            self.page.locator(f".st-key-export_{kind} button").last.click()
        return download.value
