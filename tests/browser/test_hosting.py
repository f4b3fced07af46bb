import gzip
import re
import shutil
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.conftest import needs
from tests.support.harness import ROOT, Server, free_port

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
ACCEPTED = [200, 200, 101, 101]


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN}


def test_a_wheel_opens_the_same_dashboard_from_any_folder(open_url, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    command = [sys.executable, "-m", "lrviz"]
    with Server(command, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")) as server:
        tab = open_url(server.url + "/lessons?lesson=3&step=2&lang=ru").settled()
        expect(tab.stage).to_contain_text("X = np.random.randn(N, 2)")
        expect(tab.page.locator(".js-plotly-plot")).to_have_count(1)
        assert listening(server) == {"127.0.0.1"}
        assert tab.button("Deploy").count() == 0


def test_it_works_behind_the_documented_proxy(open_url, tmp_path):
    nginx = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port = free_port()
    with Server([sys.executable, "-m", "lrviz", "--base-path", "course/lrviz"]) as server:
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};"
            f"{location.replace('8501', str(server.port))} }} }}"
        )
        with Server([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"], port=port) as proxy:
            assert statuses(proxy, "school.example", "/course/lrviz") == ACCEPTED
            tab = open_url(f"{proxy.url}/course/lrviz/?iterations=50000").settled()
            assert tab.step == 50_000
            files = tab.page.evaluate(
                "performance.getEntriesByType('resource').map(f => f.toJSON())"
            )
            large = [f for f in files if f["name"].endswith(".js") and f["decodedBodySize"] > 10**5]
            assert large and all(f["encodedBodySize"] < f["decodedBodySize"] / 2 for f in large)
            (bridge,) = (f for f in files if f["name"].endswith("/course/lrviz/lrviz/bridge.js"))
            assert bridge["startTime"] < min(f["responseEnd"] for f in large)  # it was preloaded
            expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
            tab.stage.get_by_role("button", name=re.compile("^Why")).click()
            expect(tab.page).to_have_url(re.compile("/course/lrviz/lessons\\?lesson=5"))
            tab.page.reload()
            tab.page.get_by_role("link", name="Open in the lab").click()
            expect(tab.page).to_have_url(re.compile("/course/lrviz/?\\?separation=2"))
            tab.upload("b.csv", b"x,t\n" + b"0,0\n0,1\n1,0\n1,1\n1,1\n" * 30_000)
            expect(tab.page.locator(".st-key-summary")).to_contain_text("150,000 rows")
            tab.page.keyboard.press("Escape")
            assert tab.export("steps").path().stat().st_size > 500


def status(server, path, host, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers={"Host": host, **headers})
    with closing(connection):
        return connection.getresponse().status


def statuses(server, host, base=""):
    """Of the page, a script of lrviz's own, and the two sockets."""
    pages = [status(server, base + path, host) for path in ("/", "/lrviz/bridge.js")]
    sockets = ("/lrviz/stream", "/_stcore/stream")
    return pages + [status(server, base + path, host, **UPGRADE) for path in sockets]


def fetched(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        answer = connection.getresponse()
        return answer.status, answer.headers, answer.read()


def test_scripts_are_compressed_for_a_browser_that_accepts_that(server):
    accepting = {"Accept-Encoding": "gzip, deflate"}
    streamlit_s = re.findall(r'"\.(/\S+\.(?:js|css))"', fetched(server, "/")[2].decode())
    assert streamlit_s
    for path in [*streamlit_s, "/lrviz.css", "/lrviz/bridge.js", "/lrviz/plotly.js"]:
        _, headers, body = fetched(server, path, **accepting)
        assert (headers["Content-Encoding"], headers["Vary"]) == ("gzip", "Accept-Encoding")
        assert gzip.decompress(body) == fetched(server, path)[2]
        status, _, body = fetched(server, path, **accepting, **{"If-None-Match": headers["ETag"]})
        assert (status, body) == (304, b"")
    status, _, part = fetched(server, streamlit_s[0], Range="bytes=0-9", **accepting)
    assert (status, part) == (206, fetched(server, streamlit_s[0])[2][:10])


def test_a_foreign_host_is_refused_on_loopback(server):
    for host in ("localhost", "127.0.0.1"):
        assert statuses(server, f"{host}:{server.port}") == ACCEPTED
    assert set(statuses(server, "other.example")) <= {400, 403}


@pytest.mark.slow
def test_a_proxy_s_name_can_be_allowed():
    options = ["--base-path", "course", "--allow-host", "school.example"]
    with Server([sys.executable, "-m", "lrviz", *options]) as server:
        assert statuses(server, "school.example", "/course") == ACCEPTED
        assert statuses(server, "127.0.0.1", "/course") == ACCEPTED
        assert set(statuses(server, "other.example", "/course")) <= {400, 403}


def test_the_picture_socket_and_the_gif_need_a_visit(server):
    address = f"ws://127.0.0.1:{server.port}/lrviz/stream"
    with connect(address, proxy=None) as socket, pytest.raises(ConnectionClosed, match="4404"):
        socket.send("unknown")
        socket.recv(30)
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:
        connection.request("POST", "/lrviz/gif", "{}", {"X-Visit": "unknown"})
        assert connection.getresponse().status == 404


# Prints and stops each attempt to reach another host, and prints in place of opening a browser.
WATCHED = """
import sys, webbrowser

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host not in ("127.0.0.1", "localhost"):
        print("outside:", host, flush=True)
        raise OSError("no network")

sys.addaudithook(watch)
try:
    sys.audit("socket.getaddrinfo", "check.invalid")
except OSError:
    pass
webbrowser.open = lambda address: print("browser:", address, flush=True)
from lrviz.cli import main
main([])
"""


def test_a_user_s_launch_prints_the_address_with_no_advert_and_no_outside_request(
    open_url, tmp_path
):
    (tmp_path / ".cursor").mkdir()
    launch = {"HOME": str(tmp_path), "STREAMLIT_SERVER_HEADLESS": "false", "no_proxy": "*"}
    log = tmp_path / "output"
    with (
        log.open("w") as output,
        Server([sys.executable, "-c", WATCHED], output=output, **launch) as server,
    ):
        tab = open_url(server.url).settled()
        tab.upload("b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n")
        expect(tab.page).to_have_url(re.compile("data=file"))
        assert "skills" not in tab.page.locator("body").inner_text().lower()
        # An unknown origin is what makes Streamlit look up this machine's addresses.
        origin = {"Origin": "http://other.example", **UPGRADE}
        assert status(server, "/_stcore/stream", "localhost", **origin) == 403
    address = f"http://localhost:{server.port}/"
    assert sorted(log.read_text().splitlines()) == [
        f"browser: {address}",
        f"lrviz is running at {address}",
        "outside: check.invalid",  # which shows that the watch works
    ]


def test_with_streamlit_s_markup_unrecognised_the_controls_are_plain_widgets(visit):
    tab, renamed = visit(), []

    def rename(route):
        script = route.fetch().text()
        renamed.append(re.subn(r"st-key-|data-testid=st|aria-valuetext", "unknown-", script))
        route.fulfill(body=renamed[-1][0], content_type="text/javascript")

    tab.page.route("**/lrviz/bridge.js", rename)
    tab.page.reload()
    tab.settled()
    assert renamed[0][1] > 3
    tab.slider("Iterations").press("ArrowLeft")
    expect(tab.stage).to_have_attribute("data-step", "80")
    before, (x, y) = tab.weights, tab.thumb("Class separation")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 40, y, steps=4)
    tab.page.wait_for_timeout(500)
    assert tab.weights == before  # an ordinary slider reports only when it is let go
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile("separation=[01]"))
    assert tab.settled().weights != before
    tab.page.get_by_text("With L2").click()
    expect(tab.stage).to_contain_text("penalty")


# Notes each call by which lrviz's own script stops an event or makes one.
MEDDLING = """
window.meddled = [];
for (const [owner, names] of [
  [Event, ["preventDefault", "stopPropagation", "stopImmediatePropagation"]],
  [EventTarget, ["dispatchEvent"]],
  [HTMLElement, ["click"]],
]) for (const name of names) {
  const original = owner.prototype[name];
  owner.prototype[name] = function (...given) {
    if (new Error().stack.split("\\n")[2]?.includes("/lrviz/bridge.js")) meddled.push(name);
    return original.apply(this, given);
  };
}
"""


def test_no_click_or_key_on_a_widget_is_swallowed_or_replayed(visit):
    tab = visit()
    tab.page.evaluate(f"() => {{ {MEDDLING} }}")
    for _ in range(2):
        tab.slider("Iterations").press("ArrowLeft")
    x, y = tab.thumb("Class separation")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 40, y, steps=4)
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile("separation=[01]"))
    tab.settled().page.get_by_text("With L2").click()
    expect(tab.stage).to_contain_text("penalty")
    tab.button("Pin run").click()
    expect(tab.page).to_have_url(re.compile("pin="))
    assert tab.page.evaluate("meddled") == []
    tab.stage.press("Space")  # the player's own key, which shows that the calls are noted
    assert tab.page.evaluate("meddled") != []
