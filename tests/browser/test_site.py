"""The exported site once Python has started. The tests share one page, since that takes seconds."""

import csv
import io
import re
import subprocess
import sys

import av
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lrviz.content import language, languages
from lrviz.controller import Controller
from lrviz.course.folder import built_in
from lrviz.figures.views import VIEWS
from lrviz.runs.link import decode
from lrviz.runs.settings import LECTURE, PRESETS, Settings
from tests.browser.test_exports import assert_the_boundary_swings, run_pixels
from tests.browser.test_lab import FINAL, query, run_of, verdict
from tests.browser.test_lessons import at
from tests.support.harness import STAGE, Tab
from tests.support.scenes import final_weights

LIVE = f"{STAGE}[data-live=true]"
SAY = language("en")


def once_live(tab):
    tab.page.wait_for_selector(LIVE, timeout=90_000)
    return tab.settled()


def weights_of(address):
    controller = Controller()
    controller.open("lab", decode(address))
    return final_weights(controller.scene())


def menu(tab, name):
    if not tab.page.locator(f"[data-name={name}_menu] :popover-open").count():
        tab.page.keyboard.press("Escape")
        tab.page.click(f"[data-name={name}_menu] > button")
    return tab.page.locator(":popover-open")


def exported(tab, kind):
    with tab.page.expect_download(timeout=120_000) as download:
        menu(tab, "export").locator(f"[data-name=export_{kind}]").click()
    return download.value.path()


def choose(tab, name):
    tab.page.get_by_role("radio", name=name, exact=True).click()


def has_url(tab, pattern):
    expect(tab.page).to_have_url(re.compile(pattern))


@pytest.fixture(scope="module")
def shared(browser, site):
    tab = Tab(browser, site)
    yield once_live(tab)
    tab.context.close()


@pytest.fixture
def go(shared, site):
    """Takes the shared page to an address as Back would, which keeps its Python."""

    def gone(address="", size=(1366, 768)):
        shared.page.keyboard.press("Escape")
        shared.page.set_viewport_size({"width": size[0], "height": size[1]})
        # By way of the other page, so that it is plain when this one has arrived.
        in_lessons = address.startswith("lessons")
        stops = [("", "lab") if in_lessons else ("lessons/?lesson=7", "lessons")]
        for path, page in [*stops, (address, "lessons" if in_lessons else "lab")]:
            shared.page.evaluate(
                "url => { history.pushState(null, '', url); dispatchEvent(new Event('popstate')) }",
                site + path,
            )
            expect(shared.page.locator("body")).to_have_attribute("data-page", page)
            expect(shared.page.locator(".lrviz-teaching")).to_have_count(int(page == "lessons"))
        return shared.settled()

    yield gone
    errors, shared.errors[:] = list(shared.errors), []
    assert errors == []
    assert [url for url in shared.requests if not url.startswith((site, "blob:", "data:"))] == []
    assert shared.page.locator(LIVE).count() == 1, shared.page.inner_text(".lrviz-warning")


def test_a_slider_changes_the_run_and_its_link_and_back_undoes_that(go):
    tab = go()
    assert tab.weights == pytest.approx(FINAL, abs=1e-8)
    tab.slider("Class separation").press("ArrowLeft")
    has_url(tab, "separation=1.95")
    tab.wait_for_weights(changed := run_of(Settings(separation=1.95)).weights[-1])
    tab.page.get_by_role("link", name="Lessons").click()
    has_url(tab, r"/lessons/\?lesson=")
    expect(tab.page.locator(".lrviz-lesson")).to_be_visible()
    tab.page.go_back()
    tab.wait_for_weights(changed)
    tab.page.go_back()
    tab.wait_for_weights(FINAL)
    expect(tab.slider("Class separation")).to_have_attribute("aria-valuetext", "2")
    tab.page.go_forward()
    tab.wait_for_weights(changed)


def test_the_picture_follows_a_held_slider(go):
    tab = go()
    box = tab.slider("Class separation").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] / 2, y := box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"] + box["width"] / 4, y, steps=4)
    verdict(tab).to_contain_text("best fit")
    assert query(tab) == {}
    tab.page.mouse.up()
    has_url(tab, "separation=")
    tab.wait_for_weights(run_of(Settings(separation=float(query(tab)["separation"]))).weights[-1])


def test_each_preset_shows_its_run(go):
    tab = go()
    for name in ("small_steps", "overlapping", "too_large", "l2", "lecture"):
        choose(tab, SAY(f"preset.{name}"))
        tab.wait_for_weights(run_of(PRESETS[name]).weights[-1])


def test_the_page_answers_during_a_million_steps(go):
    tab = go()
    choose(tab, "A million steps")
    expect(tab.stage.get_by_role("progressbar")).to_be_visible()
    choose(tab, "RU")
    expect(tab.button("Пуск")).to_be_visible()
    assert tab.step < 1_000_000
    tab.page.wait_for_selector(f"{STAGE}[data-step='1000000']", timeout=120_000)
    assert tab.weights == pytest.approx([6.515596, 13.678462, 16.729135], abs=1e-6)


def test_the_same_actions_give_the_same_scenes_in_both_hosts(go, visit):
    def shown(tab):
        parts = ".lrviz-verdict, .lrviz-pins, .lrviz-note, .lrviz-readouts"
        panels = tab.page.locator("[data-panel]").evaluate_all("a => a.map(e => e.dataset.panel)")
        return query(tab), tab.step, panels, tab.stage.locator(parts).all_inner_texts()

    tabs = go(), visit()
    for act, pattern in [
        (lambda tab: tab.slider("Learning rate").press("ArrowLeft"), r"learning_rate=0\.0"),
        (lambda tab: tab.button("Pin run").click(), "pin="),
        (lambda tab: choose(tab, "Overlapping"), "separation=1&"),
        (lambda tab: tab.slider("Iterations").press("ArrowLeft"), r"\?[^%]*iterations=(?!100&)"),
        (lambda tab: choose(tab, "RU"), "lang=ru"),
    ]:
        for tab in tabs:
            act(tab)
            has_url(tab, pattern)
            tab.wait_for_weights(weights_of(tab.page.url.partition("?")[2]))
            tab.settled()
        assert shown(tabs[0]) == shown(tabs[1])


def test_the_data_and_model_menus_change_the_run(go):
    tab = go()
    data = menu(tab, "data")
    expect(data).to_contain_text("install lrviz")
    data.get_by_label("Seed").fill("-3")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".lrviz-notices")).to_contain_text("seed", ignore_case=True)
    expect(data.get_by_label("Seed")).to_have_value("63997")
    data.get_by_label("Seed").fill("5")
    tab.page.keyboard.press("Enter")
    tab.wait_for_weights(weights_of("seed=5"))
    tab.button("New sample").click()
    has_url(tab, "seed=(?!5$)")
    model = menu(tab, "model")
    for label in ("Standardise the features", "Mean loss", "x₁x₂"):
        model.get_by_label(label, exact=True).click()
    model.get_by_role("combobox").select_option(label="Adam")
    tab.slider("L2 penalty λ").press("ArrowRight")
    has_url(tab, "(?=.*optimizer=adam).*l2=(?!0&)")
    assert {"standardize": "true", "loss": "mean", "terms": "x1x2"}.items() <= query(tab).items()
    tab.wait_for_weights(weights_of(tab.page.url.partition("?")[2]))


@pytest.mark.parametrize(("name", "start"), [("data", ""), ("model", "?separation=1")])
def test_every_data_set_and_optimiser_runs(go, name, start):
    tab = go(start)
    select = menu(tab, name).get_by_role("combobox").first
    for index in reversed(range(select.locator("option").count())):
        before = tab.page.url
        select.select_option(index=index)
        expect(tab.page).not_to_have_url(before)
        wanted = weights_of(tab.page.url.partition("?")[2])
        assert tab.settled().weights == pytest.approx(wanted, rel=1e-5, abs=1e-7), tab.page.url


def test_every_view_is_drawn_and_fits(go):
    tab = go("?separation=1&pin=learning_rate%3D0.005")
    controller = Controller()
    for index, view in reversed(list(enumerate(VIEWS))):
        menu(tab, "view").get_by_role("radio").nth(index).click()
        controller.open("lab", [("separation", "1"), ("view", view)])
        for panel in controller.scene(seconds=0)["panels"]:
            expect(tab.panel(panel["name"]).first).to_be_visible()
        assert tab.settled().overflowing() == []


def test_a_point_is_dragged_undone_and_pinned(go):
    tab = go()
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
    tab.button("Pin run").click()
    expect(tab.stage).to_contain_text("A: this run")
    tab.page.mouse.move(*tab.place("boundary", *LECTURE.sample()[0][0]))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.place("boundary", 3, 2.5), steps=6)
    verdict(tab).to_contain_text(re.compile("minimum exists|best fit"))
    tab.page.mouse.up()
    has_url(tab, "edits=m0_")
    tab.wait_for_weights(run_of(LECTURE.changed("edits", query(tab)["edits"])).weights[-1])
    tab.button("↶ Undo").click()
    tab.wait_for_weights(FINAL)
    tab.button("Remove A").click()
    expect(tab.stage).not_to_contain_text("A: ")


def test_offers_change_the_run_or_lead_to_a_lesson_and_back(go):
    tab = go("?data=donut")
    tab.page.locator(".lrviz-verdict button").click()
    has_url(tab, "terms=radius")
    go().button("Why 14? →").click()
    at(tab, 5, 1)
    tab.page.get_by_role("link", name="Open in the lab").click()
    has_url(tab, r"/lab/\?separation=")
    expect(tab.slider("Iterations")).to_be_visible()


def test_a_refused_link_says_why_and_stays_in_the_address_bar(go):
    tab = go("?separation=1&iterations=<b>many</b>")
    expect(tab.page.get_by_role("alert")).to_contain_text("<b>many</b>")
    tab.wait_for_weights(weights_of("separation=1"))
    assert "many" in tab.page.url
    choose(tab, "With L2")
    expect(tab.page.get_by_role("alert")).to_be_hidden()


def test_the_theme_reaches_the_picture(go):
    tab = go("?start=-1,2,0&separation=4")
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
    tab.page.keyboard.press("Home")
    for dark in (1, 0):
        tab.button(SAY("site.theme")).click()
        expect(tab.page.locator("body.lrviz-dark")).to_have_count(dark)
        assert tab.overflowing() == []
        assert (tab.colour("boundary", 0.5, 3) != [122, 44, 155]) == dark


def test_the_exported_numbers_and_page_are_those_on_screen(go, open_url, tmp_path):
    tab = go("?separation=1")
    *_, last = csv.reader(io.StringIO(exported(tab, "steps").read_text("utf-8-sig")))
    assert list(map(float, last[3:])) == tab.weights
    assert len(exported(tab, "data").read_text("utf-8-sig").splitlines()) == 101
    printed = subprocess.check_output([sys.executable, exported(tab, "script")], text=True)
    final = printed.rpartition("[")[2].strip("]\n").split(",")
    assert list(map(float, final)) == pytest.approx(tab.weights)
    (path := tmp_path / "run.html").write_bytes(exported(tab, "page").read_bytes())
    page = open_url(path.as_uri(), offline=True).settled()
    assert page.weights == tab.weights
    expect(page.page.locator(".js-plotly-plot")).to_have_count(4)


def test_the_still_the_gif_and_the_video_show_the_run(go):
    tab = go()
    still = Image.open(exported(tab, "png"))
    assert still.size == (1920, 1080)
    assert np.corrcoef(np.nonzero(run_pixels(still)))[0, 1] > 0.95
    with Image.open(exported(tab, "gif")) as gif:
        assert_the_boundary_swings([gif.seek(i) or gif.convert("RGB") for i in range(gif.n_frames)])
    with av.open(str(exported(tab, "video"))) as video:
        frames = [frame.to_image(width=1024, height=576) for frame in video.decode(video=0)]
    assert_the_boundary_swings(frames)


@pytest.mark.parametrize("code", languages())
def test_a_clicker_goes_through_every_step_live(go, code):
    """This also shows that the trimmed Python has every module that a lesson needs."""
    tab = go(f"lessons/?lang={code}")
    for step in built_in().steps:
        at(tab, *step.number)
        expect(tab.page.locator(".lrviz-heading")).to_have_text(step.wordings[code].title)
        expect(tab.page.locator(".lrviz-inputs > *")).to_have_count(len(step.controls))
        if tab.settled().page.locator(".lrviz-quiz").is_visible():
            tab.page.keyboard.press("PageDown")
            expect(tab.page.locator(".lrviz-told")).to_be_visible()
        assert tab.overflowing() == [], step.label
        tab.page.keyboard.press("PageDown")


def test_presenter_mode_lasts_from_one_lesson_to_the_next(go):
    tab = go("lessons/?lesson=2")
    for key in ("f", "PageUp"):
        tab.page.keyboard.press(key)
    at(tab, *built_in().lesson(1).steps[-1].number)
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()
    assert tab.overflowing() == []
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_visible()


def test_on_a_phone_all_is_within_reach(go):
    tab = go(size=(390, 844))
    assert tab.panel("boundary").bounding_box()["width"] > 340
    tab.page.get_by_role("radio", name="With L2").click()
    tab.wait_for_weights(run_of(PRESETS["l2"]).weights[-1])
    for name in ("data", "model", "view", "export"):
        expect(menu(tab, name)).to_be_in_viewport(ratio=0.99)
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390
    go("lessons/?lesson=1&step=3", size=(390, 844)).slider("Learning rate").click()
    has_url(tab, "step=3&learning_rate=")
    expect(tab.page.locator("[data-panel]").first).to_be_in_viewport()
    expect(tab.slider("Learning rate")).to_be_in_viewport()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 390
