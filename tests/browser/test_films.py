"""The video, the GIF and the still, on the dashboard and on the site."""

import re
from contextlib import closing
from fractions import Fraction
from http.client import HTTPConnection
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.tables import large_csv
from lrviz.content import language
from lrviz.controller import Controller
from tests.browser.test_exports import assert_the_boundary_swings
from tests.support.exports import ask_for, exported, once_ready
from tests.support.harness import Server, Tab, chromium_path, streamlit

SAY = language("en")
SPEED = 4
HELD_FRAMES = 72  # 0.6 s at the start and 1.8 s at the end
# What a browser does to a tab in the background, at its worst.
STOP_THE_CLOCKS = "() => { requestAnimationFrame = setTimeout = () => 0 }"
# Keeps each word that is drawn whole on a frame of a film.
NOTE_WORDS = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (word, x, y) {
    const end = this.getTransform().transformPoint({ x: x + this.measureText(word).width, y });
    if (this.canvas.width === 1920 && end.x < 1880 && end.y < 920) written.push(word);
    fillText.call(this, word, x, y);
  };
}"""


@pytest.fixture(params=["dashboard", "site"])
def lab(request, open_url):
    on_site = request.param == "site"
    url = request.getfixturevalue("site") if on_site else request.getfixturevalue("server").url
    return hurried(once_ready(open_url(url)))


@pytest.fixture
def plain_http(browser):
    """Opens a loopback address under another name, which the browser distrusts as it does a LAN."""
    flags = ["--host-resolver-rules=MAP class.test 127.0.0.1", "--no-proxy-server"]
    with closing(browser.browser_type.launch(executable_path=chromium_path(), args=flags)) as other:
        yield lambda url: once_ready(Tab(other, url.replace("127.0.0.1", "class.test")))


def hurried(tab):
    tab.page.locator(".lrviz-speed").select_option(str(SPEED))
    return tab


def top_boxes(content):
    while content:
        yield content[4:8].decode()
        content = content[int.from_bytes(content[:4]) :]


def small(image):
    return np.asarray(image.convert("RGB").resize((480, 270), Image.Resampling.BOX)).astype(int)


def share_unlike(one, other):
    """Compression changes many pixels a little, and a step changes some pixels a lot."""
    return (np.abs(one - other).max(axis=2) > 30).mean()


def checked_frames(path):
    """The frames of the lecture's video, once its file has been found to be a plain MP4."""
    count = round(30 * Controller().scene()["clock"]["seconds"] / SPEED) + HELD_FRAMES
    assert list(top_boxes(path.read_bytes())) == ["ftyp", "moov", "mdat"]
    with av.open(str(path)) as video:
        (stream,) = video.streams
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt) == ("h264", "yuv420p")
        assert (codec.width, codec.height, stream.frames) == (1920, 1080, count)
        assert stream.duration * stream.time_base == Fraction(count, 30)
        assert video.duration / av.time_base == pytest.approx(count / 30, abs=1e-5)
        times, frames = [], []
        for frame in video.decode(stream):
            times.append(frame.pts * frame.time_base)
            frames.append(small(frame.to_image()))
        assert times == [Fraction(i, 30) for i in range(count)]
        video.seek(int(2.1 / stream.time_base), stream=stream)
        sought = next(video.decode(stream))
        assert sought.time == 2
        assert np.array_equal(small(sought.to_image()), frames[60])
    return frames


def assert_it_runs_from_the_first_step_to_the_last(frames, tab):
    last = small(Image.open(exported(tab, "png")))
    tab.page.locator(".lrviz-scrubber").press("Home")
    first = small(Image.open(exported(tab, "png")))
    assert share_unlike(first, last) > 0.05
    for frame, still in ((frames[0], first), (frames[-1], last)):
        assert share_unlike(frame, still) < 0.005
        assert np.abs(frame - still).mean() < 2  # the colours are true


def test_the_video_is_a_plain_mp4_of_the_whole_run(lab):
    assert_it_runs_from_the_first_step_to_the_last(checked_frames(exported(lab, "video")), lab)


def test_a_busy_machine_makes_the_same_video(visit):
    tab = hurried(visit())
    idle = checked_frames(exported(tab, "video"))
    tab.context.new_cdp_session(tab.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    busy = checked_frames(exported(tab, "video"))
    assert max(map(share_unlike, idle, busy, strict=True)) < 0.0001
    assert share_unlike(idle[25], idle[26]) > 0.002


def test_over_plain_http_the_server_encodes_the_video(plain_http):
    command = streamlit("dashboard.py", "--server.allowedHosts", "class.test")
    with Server(command) as server:
        tab = hurried(plain_http(server.url))
        assert tab.page.evaluate("[isSecureContext, 'VideoEncoder' in window]") == [False, False]
        assert_it_runs_from_the_first_step_to_the_last(checked_frames(exported(tab, "video")), tab)
        assert tab.errors == []


def test_the_server_refuses_what_is_not_a_visitors_frames(visit, server):
    tab = hurried(visit())
    tab.page.evaluate("delete window.VideoEncoder")
    with tab.page.expect_request("**/lrviz/video", timeout=60_000) as sent:
        ask_for(tab, "video")
    token = sent.value.headers["x-visit"]
    for visitor, body, status in (
        ("unknown", '{"frames": []}', 404),
        (token, '{"frames": []}', 400),
        (token, '{"frames": ["bm90IGEgSlBFRw=="]}', 400),
        (token, "[1]", 400),
    ):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
            connection.request("POST", "/lrviz/video", body, {"X-Visit": visitor})
            assert connection.getresponse().status == status


def test_the_site_says_why_a_browser_cannot_make_a_video(site, open_url, plain_http):
    without_codec = once_ready(open_url(site))
    without_codec.page.evaluate("() => { VideoEncoder.isConfigSupported = async () => ({}) }")
    for tab, cause in ((without_codec, "no_encoder"), (plain_http(site), "no_https")):
        ask_for(tab, "video")
        expect(tab.page.get_by_text(SAY(f"export.{cause}"))).to_be_visible()


def test_exports_asked_for_together_all_arrive(lab):
    arrived = []
    lab.page.on("download", lambda download: arrived.append(download))
    for kind in ("video", "gif", "png", "steps"):
        ask_for(lab, kind)
    lab.page.wait_for_selector(".lrviz-slide", state="attached")
    for kind in ("png", "script", "png"):
        ask_for(lab, kind)
    while len(arrived) < 7:
        lab.page.wait_for_event("download", timeout=120_000)
    names = sorted(download.suggested_filename for download in arrived)
    films = ["lrviz.gif", "lrviz.mp4", *["lrviz.png"] * 3]
    assert names == ["descent.py", "lrviz-steps.csv", *films]
    files = {download.suggested_filename: download.path() for download in arrived}
    checked_frames(files["lrviz.mp4"])
    with Image.open(files["lrviz.gif"]) as gif:
        assert_the_boundary_swings([gif.seek(i) or gif.convert("RGB") for i in range(gif.n_frames)])


def test_a_still_that_waits_its_turn_is_of_the_moment_when_it_was_asked_for(lab):
    wanted = small(Image.open(exported(lab, "png")))
    lab.page.locator(".lrviz-speed").select_option("1")
    with lab.page.expect_download(
        lambda d: d.suggested_filename == "lrviz.png", timeout=180_000
    ) as still:
        ask_for(lab, "gif")
        ask_for(lab, "png")
        lab.page.wait_for_function("document.querySelector('.lrviz-progress').value > 0.5")
        lab.page.keyboard.press("Escape")
        lab.page.get_by_role("link", name="Lessons", exact=True).click()
    assert share_unlike(small(Image.open(still.value.path())), wanted) == 0


def test_a_video_is_finished_in_a_background_tab(lab):
    with lab.page.expect_download(timeout=120_000) as download:
        ask_for(lab, "video")
        lab.page.wait_for_selector(".lrviz-slide", state="attached")
        lab.page.evaluate(STOP_THE_CLOCKS)
    checked_frames(download.value.path())


@pytest.mark.parametrize(("features", "name"), [(12, "f"), (60, "f"), (12, "long_" * 9 + "f")])
def test_a_still_of_a_table_shows_each_row_or_counts_it(visit, features, name):
    tab = visit("?view=table")
    header, _, rows = large_csv(2000, features).partition(b"\n")
    tab.upload("table.csv", header.replace(b"f", name.encode()) + b"\n" + rows)
    expect(tab.panel("coefficients").locator("tr")).to_have_count(features + 2)
    last_column = tab.settled().panel("coefficients").locator("td:last-child").all_inner_texts()
    tab.page.keyboard.press("Escape")
    tab.page.evaluate(NOTE_WORDS)
    exported(tab, "png")
    written = " ".join(tab.page.evaluate("written"))
    counted = re.search(rf"{SAY('player.more_rows')} (\d+)", written)
    omitted = int(counted[1]) if counted else 0
    assert omitted == 0 if name == "f" and features == 12 else omitted < features
    shown = re.findall(r"f(\d+) ", written.partition(SAY("coefficients.title"))[2])
    assert shown == [str(i) for i in range(features - omitted)]
    assert all(" ".join(cell.split()) in written for cell in last_column[: features + 1 - omitted])


@pytest.mark.parametrize("view", ["run", "surface", "table"])
def test_the_svg_is_the_plotly_figure_of_the_step_on_show(lab, view):
    lab.page.goto(f"{lab.page.url.partition('?')[0]}?view={view}&separation=1&iterations=30")
    once_ready(lab).page.locator(".lrviz-stage").first.focus()
    lab.page.keyboard.press("Home")
    for _ in range(3):
        lab.button("Step forward").click()
    expect(lab.stage).to_have_attribute("data-step", "3")
    picture = ElementTree.parse(exported(lab, "svg")).getroot()
    assert (picture.get("width"), picture.get("height")) == ("1280", "720")
    words = " ".join(picture.itertext())
    assert "step 3 " in words
    assert f"{lab.weights[1]:.2f} x₁" in words
    assert SAY(f"{'coefficients' if view == 'table' else 'loss'}.title") in words
    assert len(picture.findall(".//{*}path[@class='point']")) >= 100
    assert lab.errors == []
