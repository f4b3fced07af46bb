"""Starting plotly.js freezes the page, so it must not happen under the visitor's hand."""

import pytest
from playwright.sync_api import expect

import lrviz
from lrviz.core.data import two_gaussians
from tests.support.harness import STAGE

# Keeps plotly.js's script off the page until `arrive()`, as a slow network would.
DELAYED = """
const append = Element.prototype.append;
const arrival = new Promise((resume) => (window.arrive = resume));
Element.prototype.append = function (...nodes) {
  if (nodes[0] instanceof HTMLScriptElement && /plotly|^blob:/.test(nodes[0].src)) {
    arrival.then(() => append.apply(this, nodes));
  } else append.apply(this, nodes);
};
"""


def saved_page(folder, view="run"):
    run = lrviz.fit(*two_gaussians(100, 2, 0)[:2], 0.1, 100)
    run.save(folder / "run.html", view=view)
    return (folder / "run.html").as_uri()


@pytest.fixture
def before_plotly(open_url, request, tmp_path):
    def opened(host, view="run"):
        if host == "page":
            url = saved_page(tmp_path, view)
        else:
            served = request.getfixturevalue(host)
            url = f"{getattr(served, 'url', served)}?view={view}"
        tab = open_url("about:blank")
        tab.page.add_init_script(DELAYED)
        tab.page.goto(url)
        if host == "site":
            tab.page.wait_for_selector(f"{STAGE}[data-live]", timeout=120_000)
        return tab.settled()

    return opened


def play_slowly(tab):
    tab.stage.get_by_role("combobox").select_option(index=0)
    tab.button("Play").click()
    return tab.button("Pause").click


def hold_the_scrubber(tab):
    tab.stage.get_by_role("slider").hover()
    tab.page.mouse.down()
    return tab.page.mouse.up


def hold_a_slider(tab):
    tab.page.mouse.move(*tab.thumb("Class separation"))
    tab.page.mouse.down()
    return tab.page.mouse.up


def hold_a_key(tab):
    tab.page.keyboard.down("ArrowLeft")
    return lambda: tab.page.keyboard.up("ArrowLeft")


@pytest.mark.parametrize(
    ("host", "begin"),
    [
        ("server", play_slowly),
        ("server", hold_a_slider),
        ("site", play_slowly),
        ("page", play_slowly),
        ("page", hold_the_scrubber),
        ("page", hold_a_key),
    ],
)
def test_it_starts_only_once_the_visitor_has_stopped(before_plotly, browser, host, begin):
    tab = before_plotly(host)
    stop = begin(tab)
    tab.page.evaluate("arrive()")
    tab.page.wait_for_function("'lrvizStartPlotly' in window")
    tab.page.wait_for_timeout(1500)
    assert not tab.page.evaluate("'lrvizPlotly' in window")
    stop()
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)


def test_a_surface_appears_even_during_playback(before_plotly):
    tab = before_plotly("page", "surface")
    play_slowly(tab)
    tab.page.keyboard.down("Shift")  # so that no quiet moment comes, however long this takes
    tab.page.evaluate("arrive()")
    expect(tab.page.locator(".lrviz-solid:not(.lrviz-behind) .gl-container canvas")).to_be_visible()


def test_a_saved_page_zooms_with_no_network(open_url, tmp_path):
    tab = open_url(saved_page(tmp_path), offline=True).settled()
    tab.page.mouse.move(*tab.place("boundary", -1, -1))
    tab.page.mouse.down()
    tab.page.mouse.move(*(corner := tab.place("boundary", 1, 1)), steps=4)
    tab.page.mouse.up()
    expect(tab.panel("boundary").get_by_role("button")).to_be_visible()
    assert tab.place("boundary", 1, 1)[0] > corner[0] + 20
