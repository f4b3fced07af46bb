"""A lecturer's own course and its route, in the dashboard, the site and the static lessons."""

import gzip
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from lrviz.cli import main
from tests.conftest import needs
from tests.course.test_folders import edit
from tests.support.harness import STAGE, Server
from tests.support.site import serving

MARKUP = "<img src=x onerror=ran=1>![x](x.png)"
SEEDS = "".join(
    f'\n## Seed {i}\n\n```toml\npanels = ["length"]\ncontrols = ["seed"]\n```\n' for i in (1, 2)
)


def at(tab, lesson, step):
    expect(tab.page.locator(".lrviz-lesson")).to_have_attribute("data-at", f"{lesson},{step}")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("course")
    main(["new", "course", str(made)])
    for title in ("Exam results", "The exam"):
        edit(made / "course.toml", title, MARKUP)
    for title in ("Who passes the exam?", "A line between two classes"):
        edit(made / "exam.md", title, MARKUP)
    edit(made / "exam.md", 'use = "5.3"\n```\n', f'use = "5.3"\n```\n{SEEDS}')
    edit(made / "exam.csv", "study", "<a href=x>go</a>")
    edit(made / "course.toml", '["exam", 4]', '["exam", 7]')
    (made / "marks.txt").write_text("not for students")
    return made


@pytest.fixture(scope="module")
def dashboard(folder):
    with Server([sys.executable, "-m", "lrviz", "--course", folder]) as started:
        yield f"{started.url}/"


@pytest.fixture(scope="module")
def live(folder, tmp_path_factory):
    needs(shutil.which("npm"), "npm")
    out = tmp_path_factory.mktemp("live")
    main(["export", "--site", str(out), "--course", str(folder)])
    assert b"not for students" not in gzip.decompress((out / "lrviz.bin").read_bytes())
    assert not list(out.rglob("marks.txt"))
    with serving(out) as url:
        yield url


@pytest.fixture(scope="module")
def static(folder, tmp_path_factory):
    out = tmp_path_factory.mktemp("static")
    main(["export", "--lessons", str(out), "--course", str(folder)])
    return f"{out.as_uri()}/"


@pytest.fixture
def go(request, open_url):
    def opened(query, page="lessons"):
        path = {"dashboard": page, "live": page and f"{page}/", "static": "index.html"}
        tab = open_url(f"{request.getfixturevalue(request.param)}{path[request.param]}?{query}")
        if request.param == "live":
            tab.page.wait_for_selector(f"{STAGE}[data-live]", timeout=120_000)
        return tab.settled()

    return opened


everywhere = pytest.mark.parametrize("go", ["dashboard", "live", "static"], indirect=True)
with_python = pytest.mark.parametrize("go", ["dashboard", "live"], indirect=True)


@everywhere
def test_a_clicker_follows_the_route(go):
    tab = go("lesson=1&step=3")
    tab.button("Follow the route").click()
    at(tab, 1, 1)
    tab.page.keyboard.press("PageDown")  # this step has no answer to show first
    at(tab, 1, 2)
    expect(tab.page).to_have_url(re.compile("step=2&route=true"))
    tab.page.reload()
    expect(tab.settled().page.get_by_text("Route: 2 of 3")).to_be_visible()
    for key in ("f", "PageDown", "PageDown"):
        tab.page.keyboard.press(key)
    at(tab, 2, 1)
    expect(tab.button("Next")).to_be_disabled()
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()
    tab.page.keyboard.press("PageUp")
    at(tab, 1, 2)
    tab.button("Leave").click()
    expect(tab.button("Follow the route")).to_be_visible()
    tab.button("Next").click()
    at(tab, 1, 3)
    expect(go("route=true").page.get_by_text("Route: 1 of 3")).to_be_visible()


@everywhere
def test_the_menu_leaves_the_keys_alone_and_follows_back(go):
    tab = go("")
    menu = tab.page.locator(".lrviz-chooser")
    menu.dispatch_event("pointerdown")
    menu.focus()
    menu.select_option("2")
    at(tab, 2, 1)
    expect(tab.page).to_have_url(re.compile("lesson=2"))
    for key in ("ArrowRight", "f"):
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()
    tab.page.go_back()
    at(tab, 1, 1)
    expect(menu).to_have_value("1")


@with_python
def test_the_courses_words_stay_text_and_its_data_is_live(go):
    tab = go("", page="")
    tab.page.get_by_role("radio", name=MARKUP).click()
    expect(tab.page.get_by_text(f"{MARKUP}: 18 rows")).to_be_visible()
    tab.page.get_by_role("link", name="Start with lesson 1").click()
    expect(tab.page.locator(".lrviz-heading")).to_have_text(MARKUP)
    tab.slider("Iterations").press("ArrowRight")
    expect(tab.stage).to_have_attribute("data-step", "250")
    expect(tab.stage).to_contain_text("<a href=x>go</a>")
    tab.page.wait_for_selector(".js-plotly-plot")
    expect(tab.page.locator("img[src^=x], svg a")).to_have_count(0)
    assert tab.page.evaluate("window.ran") is None


@with_python
def test_a_presenter_comes_back_from_the_lab_to_the_same_step(go):
    tab = go("lesson=1&step=4&seed=5&route=true")
    tab.page.keyboard.press("f")
    tab.page.get_by_role("link", name="Open in the lab").click()
    expect(tab.panel("angle")).to_be_visible()
    tab.page.get_by_role("link", name="Back to the lesson, step 1.4").click()
    at(tab, 1, 4)
    expect(tab.page.get_by_role("spinbutton", name="Seed")).to_have_value("5")
    expect(tab.page.get_by_text("Off the route")).to_be_visible()


@with_python
def test_a_typed_seed_does_not_stay_for_the_next_step(go):
    tab = go("lesson=1&step=4")
    box = tab.page.get_by_role("spinbutton", name="Seed")
    box.click()
    box.press("End")
    box.press_sequentially("1")
    tab.page.keyboard.press("PageDown")
    at(tab, 1, 5)
    expect(box).to_have_value("63997")
    tab.page.locator(".lrviz-heading").click()
    expect(tab.settled().page).to_have_url(re.compile("step=5$"))


def test_a_saved_change_or_mistake_shows_on_reload(dashboard, folder, open_url):
    tab = open_url(f"{dashboard}lessons").settled()
    line = edit(folder / "exam.md", "{points} points", "{pionts} dots")
    try:
        tab.page.reload()
        expect(tab.page.get_by_text(re.compile(f"exam.md, line {line}.*“points”"))).to_be_visible()
    finally:
        edit(folder / "exam.md", "{pionts}", "{points}")
    tab.page.reload()
    expect(tab.page.locator(".lrviz-text")).to_contain_text("18 dots")
