"""No text in any step is cut off, overlapped, struck through or tiny."""

from collections import defaultdict

import pytest
from playwright.sync_api import expect

from lrviz.content import languages
from lrviz.course.folder import built_in
from tests.support.harness import ROOT

SIZES = [(1024, 768), (1366, 768), (390, 844)]


@pytest.fixture
def watched(open_url, server):
    """Without Plotly, the canvas draws the same ticks, so they are checked with its labels."""

    def opened(query, **options):
        tab = open_url("about:blank", reduced_motion="reduce", **options)
        tab.page.add_init_script(path=ROOT / "tests/support/legibility.js")
        tab.page.route("**/plotly.js", lambda r: r.fulfill(content_type="text/javascript"))
        tab.page.goto(f"{server.url}/lessons?{query}")
        return tab.settled()

    return opened


def findings(tab):
    return tab.page.evaluate("illegible()")


@pytest.mark.parametrize("code", languages())
def test_every_step_is_legible_at_every_size(watched, code):
    # A touch screen has the least room, since each caption there has a Zoom button.
    tab = watched(f"lesson={built_in().lessons[0].number}&lang={code}", has_touch=True)
    page, sizes, found = tab.page, SIZES.copy(), defaultdict(list)
    for step in built_in().steps:
        lesson, number = step.number
        expect(page.locator(".lrviz-lesson")).to_have_attribute("data-at", f"{lesson},{number}")
        tab.settled()
        for state in ("waiting", "answered"):
            for width, height in sizes:
                page.set_viewport_size({"width": width, "height": height})
                for finding in findings(tab):
                    found[f"{lesson}.{number} {finding}"].append(f"{width} {state}")
            sizes.reverse()  # which saves a resize
            page.keyboard.press("PageDown")
    report = [f"{finding} ({', '.join(where)})" for finding, where in found.items()]
    if report:
        pytest.fail("\n".join(report), pytrace=False)


@pytest.mark.parametrize("number", ["lesson=5&step=2", "lesson=8"])
def test_long_captions_fit_in_presenter_mode(watched, number):
    tab = watched(f"{number}&lang=ru", size=SIZES[0], has_touch=True)
    tab.page.keyboard.press("f")
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()
    assert findings(tab) == []


def test_planted_faults_are_found(watched):
    tab = watched("lesson=1")
    assert findings(tab) == []
    tab.page.evaluate(
        """() => {
          const context = document.querySelector("canvas.lrviz-marks").getContext("2d");
          context.fillText("one", 300, 50);
          context.fillText("other", 305, 52);
          context.fillText("outside", -10, 5);
          context.fillText("ruled", 400, 50);
          context.beginPath();
          context.moveTo(410, 20);
          context.lineTo(410, 80);
          context.lineWidth = 2;
          context.stroke();
          const note = document.querySelector(".lrviz-note");
          note.textContent = "caption";
          note.style.cssText = "flex: none; width: 1em";
          const text = document.querySelector(".lrviz-text");
          text.innerHTML = '<p>upper</p><p style="margin-top: -1.5em">lower</p>';
          text.innerHTML += '<p style="font-size: 8px">small</p>';
        }"""
    )
    assert set(findings(tab)) == {
        "hill: “one” overlaps “other”",
        "hill: “outside” is cut off",
        "hill: “ruled” is struck through",
        "hill: “caption” is cut off",
        "“upper” overlaps “lower”",
        "page: “small” is tiny",
    }
