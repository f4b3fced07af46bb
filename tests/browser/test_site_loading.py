"""The exported site before Python has started, without it, and without a network."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from lrviz.cli import main
from lrviz.course.folder import built_in
from lrviz.runs.settings import PRESETS, Settings
from tests.browser.test_lab import FINAL, run_of
from tests.browser.test_lessons import at
from tests.browser.test_site import choose, has_url, once_live, weights_of
from tests.support.harness import STAGE
from tests.support.site import serving

# Notes every set of weights that the page shows.
WATCH = """window.seen = new Set();
new MutationObserver((changes) => changes.forEach(({ target }) => seen.add(target.dataset.weights)))
  .observe(document, { subtree: true, attributeFilter: ["data-weights"] });"""
# Holds the worker's messages back until `release()` is called.
HOLD = """window.held = [];
window.Worker = class extends Worker {
  set onmessage(receive) {
    super.onmessage = (event) => (window.held ? held.push(event) : receive(event));
    window.release = () => { const events = held; window.held = null; events.forEach(receive); };
  }
};"""


@pytest.fixture
def loading(open_url, site):
    """A page that has not heard from Python yet."""

    def opened(address=""):
        tab = open_url("about:blank", service_workers="block")
        tab.page.add_init_script(WATCH + HOLD)
        tab.page.goto(site + address)
        return tab

    return opened


def test_the_prepared_run_plays_and_a_control_moved_meanwhile_takes_effect(loading):
    tab = loading().settled()
    assert tab.weights == pytest.approx(FINAL, abs=1e-8)
    expect(tab.page.get_by_role("progressbar", name="Python is starting")).to_be_visible()
    tab.button("Play").click()
    expect(tab.button("Pause")).to_be_visible()
    choose(tab, "Overlapping")
    tab.wait_for_weights(run_of(PRESETS["overlapping"]).weights[-1])
    tab.slider("Class separation").press("ArrowRight")
    expect(tab.page.locator(".lrviz-cover")).to_contain_text("Python is starting")
    tab.page.evaluate("release()")
    has_url(once_live(tab), "separation=1.05")
    tab.wait_for_weights(weights_of(tab.page.url.partition("?")[2]))
    expect(tab.page.locator(".lrviz-cover")).to_be_hidden()


def test_an_unprepared_link_shows_no_other_run_nor_does_a_click_that_overtakes_it(loading):
    tab = loading("?separation=1.3")
    expect(tab.page.locator(".lrviz-cover")).to_contain_text("Python is starting")
    expect(tab.slider("Class separation")).to_be_hidden()
    tab.page.wait_for_function("held.some(({ data }) => data.surroundings)", timeout=90_000)
    assert tab.page.evaluate("seen.size") == 0
    # Python's answer to the first address is now on its way.
    tab.page.get_by_role("link", name="Lessons").click()
    at(tab, 0, 1)
    entries = tab.page.evaluate("release(), history.length")
    once_live(tab).page.wait_for_timeout(300)
    assert tab.page.evaluate("[[...seen], history.length]") == [["[-4,1]"], entries]
    tab.page.go_back()
    tab.wait_for_weights(run_of(Settings(separation=1.3)).weights[-1])


@pytest.mark.parametrize("blocked", ["", "worker.js", "pyodide.asm.wasm", "libraries.bin"])
def test_without_python_the_page_says_why_and_its_cases_work(
    open_url, site_folder, tmp_path, blocked
):
    folder = shutil.copytree(site_folder, tmp_path / "site", ignore=lambda *_: [blocked])
    with serving(folder) as url:
        start = url if blocked else (folder / "index.html").as_uri()
        tab = open_url(f"{start}?separation=1.3")
        why = "Python could not start" if blocked else "opened from disk"
        expect(tab.page.get_by_role("alert")).to_contain_text(why)
        expect(tab.page.locator(".lrviz-cover")).to_contain_text("This link needs Python")
        expect(tab.page.locator(STAGE)).to_have_count(0)
        tab.button("With L2").click()
        tab.wait_for_weights(run_of(PRESETS["l2"]).weights[-1])
        expect(tab.slider("Class separation")).to_be_hidden()
        tab.page.get_by_role("link", name="Lessons").click()
        at(tab, 0, 1)
        expect(tab.page.get_by_role("alert")).to_contain_text(why)


def test_one_visit_is_enough_for_offline_and_a_new_export_is_picked_up(
    open_url, site_folder, tmp_path
):
    def kept(version):
        names = ""
        for _ in range(300):
            names = tab.page.evaluate("async () => String(await caches.keys())")
            if names.endswith(version) and "," not in names:
                return tab.page.wait_for_function("navigator.serviceWorker.controller")
            tab.page.wait_for_timeout(100)
        pytest.fail(f"the caches are {names}")

    folder = shutil.copytree(site_folder, tmp_path / "site")
    old = re.search(r"site\.js\?(\w+)", (folder / "index.html").read_text("utf-8"))[1]
    with serving(folder) as url:
        tab = once_live(open_url(url))
        kept(old)
        # As a new export would be: a changed file, and another version wherever one is named.
        with (folder / "site.js").open("a") as script:
            script.write("window.isNew = true;")
        for path in [*folder.rglob("*.html"), folder / "offline.js"]:
            path.write_bytes(path.read_bytes().replace(old.encode(), b"new"))
        tab.page.reload()
        assert tab.page.evaluate("window.isNew")
        once_live(tab)
        kept("new")
    tab.context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.goto(f"{url}lessons?lesson=4&step=2")
    at(once_live(tab), 4, 2)
    assert tab.page.evaluate("window.isNew")
    tab.page.get_by_role("link", name="Lab", exact=True).click()
    choose(tab, "Overlapping")
    tab.wait_for_weights(run_of(PRESETS["overlapping"]).weights[-1])
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    """The address on disk of what `--lessons` writes."""
    main(["export", "--lessons", str(folder := tmp_path_factory.mktemp("lessons"))])
    return folder.as_uri()


def test_the_lessons_alone_go_through_every_step_from_disk(open_url, lessons):
    tab = open_url(f"{lessons}/index.html", offline=True).settled()
    cases = tab.page.locator(".lrviz-cases button")
    for step in built_in().steps:
        at(tab, *step.number)
        expect(cases).to_have_count(sum(map(bool, step.cases)))
        if any(step.cases):
            cases.last.click()
            expect(cases.last).to_have_attribute("aria-pressed", "true")
        assert tab.overflowing() == [], step.label
        for _ in range(1 + tab.page.locator(".lrviz-quiz").is_visible()):
            tab.page.keyboard.press("PageDown")
    choose(tab, "RU")
    expect(tab.page.locator(".lrviz-heading")).to_have_text(step.wordings["ru"].title)


@pytest.mark.parametrize("address", ["en/5.html#2", "en/5.html?utm_source=mail#2"])
def test_a_link_to_a_step_opens_it_and_back_returns_to_it(open_url, lessons, address):
    tab = open_url(f"{lessons}/{address}", locale="ru-RU").settled()
    at(tab, 5, 2)
    expect(tab.button("Show the answer")).to_be_visible()
    tab.page.keyboard.press("f")
    tab.page.locator(".lrviz-chooser").select_option("2")
    at(tab, 2, 1)
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()  # still presenting
    tab.page.go_back()
    at(tab, 5, 2)
    assert tab.page.locator(".lrviz-chooser").input_value() == "5"


def test_the_lessons_alone_offer_no_click_that_needs_python(open_url, lessons):
    tab = open_url(f"{lessons}/en/5.html#2").settled()
    tab.button("Show the answer").click()
    graph = tab.page.locator("[data-panel=by_start] .js-plotly-plot")
    dot = graph.evaluate("g => g._fullData.filter(t => t.meta?.opens).map(t => [t.x[0], t.y[0]])")
    x, y = tab.place("by_start", *dot[0])
    tab.page.mouse.move(x + 1, y)
    tab.page.mouse.move(x, y)
    expect(tab.page.locator(".hovertext")).to_contain_text("ends at")
    expect(tab.stage).not_to_contain_text("Click", use_inner_text=True)
    expect(tab.page.locator(".hovertext")).not_to_contain_text("Click")
    expect(tab.page.get_by_role("link")).to_have_count(0)
