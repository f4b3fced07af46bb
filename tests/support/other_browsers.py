"""Firefox and WebKitGTK, whose ordinary builds Playwright cannot drive.

Firefox speaks WebDriver BiDi itself, and WebKitGTK comes with a WebDriver server.
"""

import base64
import json
import shutil
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from urllib.parse import urljoin

import psutil
from websockets.sync.client import connect

from tests.support.harness import Server, free_port

WIDTH, HEIGHT = 1366, 768
PATIENCE = 90  # seconds
ARROW_LEFT, ESCAPE, PAGE_DOWN = "\ue012", "\ue00c", "\ue00f"  # as WebDriver writes them

# Under remote control, Firefox turns off its updates and telemetry. These stop all that is left.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


class Window:
    """What a visitor does, in terms of each protocol's `open`, `evaluate` and `perform`."""

    def run(self, function, *arguments):
        """The result of a JavaScript function, which may be asynchronous."""
        call = f"(async () => ({function})(...{json.dumps(arguments)}))()"
        return json.loads(self.evaluate(f"{call}.then((value) => JSON.stringify(value ?? null))"))

    def wait_until(self, condition, what=""):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, f"waited for {what}; errors: {self.errors()}"
            time.sleep(0.05)
        return result

    def wait_for(self, function, *arguments):
        return self.wait_until(lambda: self.run(function, *arguments), (function, arguments))

    def find(self, selector, text=""):
        """The middle of the first match with this text, once that is in view and uncovered."""
        return self.wait_for(
            """(selector, text) => {
              for (const found of document.querySelectorAll(selector)) {
                const box = found.getBoundingClientRect();
                const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
                const seen = found.contains(document.elementFromPoint(x, y));
                if (seen && found.textContent.includes(text)) return { x, y };
              }
            }""",
            selector,
            text,
        )

    def click(self, selector, text=""):
        actions = [{"type": "pointerMove", **self.find(selector, text)}]
        actions += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.perform(mouse | {"actions": actions})

    def press(self, key):
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})


class FirefoxWindow(Window):
    def __init__(self, socket):
        self.socket, self.sent, self.logged = socket, 0, []
        self.command("session.new", capabilities={})
        self.command("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.command("browsingContext.create", type="tab")["context"]}
        size = {"width": WIDTH, "height": HEIGHT}
        self.command("browsingContext.setViewport", **self.tab, viewport=size)

    def command(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE)))["type"] == "event":
            self.logged.append(message["params"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.command("browsingContext.navigate", **self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self.command(
            "script.evaluate", expression=expression, target=self.tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]["value"]

    def perform(self, device):
        self.command("input.performActions", **self.tab, actions=[device])

    def screenshot(self):
        return base64.b64decode(
            self.command("browsingContext.captureScreenshot", **self.tab)["data"]
        )

    def errors(self):
        self.run("() => {}")  # takes in the entries that are on their way
        return [entry["text"] for entry in self.logged if entry["level"] == "error"]


class WebKitWindow(Window):
    def __init__(self, port):
        self.port, self.session = port, "/session"
        options = {"args": ["--automation", "--javascript-can-open-windows-automatically=true"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}
        self.session += "/" + self.command("", capabilities=wanted)["sessionId"]

    def command(self, path, **body):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            method, content = ("POST", json.dumps(body)) if body else ("GET", None)
            connection.request(method, self.session + path, content)
            answer = connection.getresponse()
            value = json.load(answer)["value"]
        assert answer.status == 200, value
        return value

    def open(self, url):
        """WebDriver gives no console, so a page of the same origin opens this one and listens.

        Listeners on a new, empty window outlive its first load, and so hear the first script.
        """
        self.command("/url", url=urljoin(url, "/media/absent"))  # an error page, with no script
        opener = self.command("/window")
        self.run(
            """(url) => {
              const page = window.open(url), errors = (page.scriptErrors = []);
              page.addEventListener("error", ({ message }) => errors.push(message));
              page.addEventListener("unhandledrejection", ({ reason }) => errors.push(`${reason}`));
            }""",
            url,
        )
        (opened,) = self.wait_until(lambda: set(self.command("/window/handles")) - {opener})
        self.command("/window", handle=opened)
        self.command("/window/rect", width=WIDTH, height=HEIGHT)

    def evaluate(self, expression):
        return self.command("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, device):
        self.command("/actions", actions=[device])

    def screenshot(self):
        return base64.b64decode(self.command("/screenshot"))

    def errors(self):
        return self.run("() => window.scriptErrors")


def firefox_path():
    return shutil.which("firefox-esr") or shutil.which("firefox")


def webkit_path():
    return shutil.which("xvfb-run") and shutil.which("WebKitWebDriver")


@contextmanager
def started(command, port, folder):
    """Runs a browser with `folder` as its home, and afterwards ends every process that it began."""
    homes = ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    environment = dict.fromkeys(homes, str(folder))
    with Server(command, folder, port, **environment) as server:
        try:
            yield
        finally:
            for child in psutil.Process(server.process.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.terminate()


@contextmanager
def firefox(folder):
    lines = (
        f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_OFFLINE.items()
    )
    (folder / "user.js").write_text("".join(lines))
    port = free_port()
    command = [firefox_path(), "--headless", "--no-remote", "--profile", folder]
    with (
        started([*command, f"--remote-debugging-port={port}"], port, folder),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
    ):
        yield FirefoxWindow(socket)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
    with started([*screen, webkit_path(), f"--port={port}"], port, folder):
        yield WebKitWindow(port)
