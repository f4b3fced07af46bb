"""A short pass over the site and the dashboard in Firefox and in WebKit, Safari's engine."""

import base64
import io
import json

import numpy as np
import pytest
from PIL import Image

import lrviz
from lrviz.content import language
from lrviz.course.folder import built_in
from lrviz.runs.settings import LECTURE, Settings
from tests.conftest import needs
from tests.support import other_browsers
from tests.support.harness import STAGE
from tests.support.other_browsers import ARROW_LEFT, ESCAPE, PAGE_DOWN
from tests.support.site import serving

pytestmark = pytest.mark.slow

# WebKitGTK would ask where to save a file, so the page keeps it instead.
KEEP_DOWNLOADS = """() => {
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader();
    reader.onload = () => (window.saved = [this.download, reader.result.split(",")[1]]);
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
}"""


@pytest.fixture(params=["firefox", "webkit"])
def window(request, tmp_path_factory):
    if request.param == "firefox":
        needs(other_browsers.firefox_path(), "Firefox")
    else:
        needs(other_browsers.webkit_path(), "WebKitWebDriver with xvfb-run")
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp("home")) as opened:
        yield opened


def final_weights(settings):
    X, t, w = settings.sample()
    run = lrviz.fit(X, t, settings.learning_rate, settings.iterations, w, settings.l2)
    return pytest.approx(run.weights[-1], abs=1e-7)


def stage_when(window, condition):
    """The stage's data attributes, once they meet a condition in JavaScript."""
    return window.wait_for(
        f"""(stage) => {{
          const data = document.querySelector(stage + "[data-step][aria-busy=false]")?.dataset;
          return data && ({condition}) && {{ ...data }};
        }}""",
        STAGE,
    )


def check_the_first_picture(window, url):
    window.open(url)
    assert json.loads(stage_when(window, "true")["weights"]) == final_weights(LECTURE)


def check_a_slider(window):
    before = stage_when(window, "true")["weights"]
    window.wait_for(
        """(slider) => {
          document.querySelector(slider)?.focus();
          return document.activeElement.matches(slider);
        }""",
        "input[aria-label='Class separation']",
    )
    window.press(ARROW_LEFT)
    after = stage_when(window, f"data.weights !== '{before}'")["weights"]
    assert json.loads(after) == final_weights(Settings(separation=1.95))
    window.wait_for("() => location.search.includes('separation=1.95')")


def check_playback(window):
    window.wait_for("() => document.querySelectorAll('.js-plotly-plot').length === 4")
    window.click(".lrviz-play")
    stage_when(window, "data.step > 0 && data.step < 100")
    stage_when(window, "data.step == 100")


def check_a_png_from_the_menu(window):
    say = language("en")
    window.run(KEEP_DOWNLOADS)
    window.click("button", say("export.title"))
    window.click("button", say("export.png"))
    name, content = window.wait_for("() => window.saved")
    picture = Image.open(io.BytesIO(base64.b64decode(content))).convert("RGB")
    assert (name, picture.size) == ("lrviz.png", (1920, 1080))
    coloured = np.ptp(np.asarray(picture), axis=2) > 60
    for half in np.hsplit(coloured, 2):
        assert 0.002 < half.mean() < 0.9
    window.press(ESCAPE)


def check_a_lesson(window):
    window.click("a", "Lessons")
    window.find(".lrviz-heading", built_in().steps[0].wordings["en"].title)
    stage_when(window, "true")
    window.press(PAGE_DOWN)
    window.find(".lrviz-answer")


def check_for_script_errors(window):
    """One error is made on purpose, to show that they are noticed."""
    window.run(
        """() => {
          const textContent = "throw Error('on purpose')";
          document.head.append(Object.assign(document.createElement("script"), { textContent }));
        }"""
    )
    window.wait_until(lambda: any("on purpose" in error for error in window.errors()))
    assert [error for error in window.errors() if "on purpose" not in error] == []


def check_the_rest(window):
    check_a_slider(window)
    check_playback(window)
    check_a_png_from_the_menu(window)
    check_a_lesson(window)
    check_for_script_errors(window)


def test_the_site(window, site):
    check_the_first_picture(window, site)
    stage_when(window, "data.live")
    check_the_rest(window)


def test_the_dashboard(window, server):
    check_the_first_picture(window, server.url)
    check_the_rest(window)


def test_the_offline_page(window, tmp_path):
    X, t, w = LECTURE.sample()
    lrviz.fit(X, t, LECTURE.learning_rate, LECTURE.iterations, w).save(tmp_path / "run.html")
    with serving(tmp_path) as url:  # in WebKit, `open` cannot reach a file on disk
        check_the_first_picture(window, f"{url}run.html")
        check_playback(window)
