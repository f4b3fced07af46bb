import re

import pytest
from playwright.sync_api import expect

from lrviz.content import languages
from lrviz.course.folder import built_in


def at(tab, lesson, step):
    expect(tab.page.locator(".lrviz-lesson")).to_have_attribute("data-at", f"{lesson},{step}")


@pytest.mark.parametrize("code", languages())
def test_a_clicker_goes_through_every_step(visit, code):
    tab = visit(f"lessons?lesson={built_in().lessons[0].number}&lang={code}")
    answer = tab.page.locator(".lrviz-answer")
    for step in built_in().steps:
        at(tab, *step.number)
        expect(tab.page.locator(".lrviz-heading")).to_have_text(step.wordings[code].title)
        expect(answer).to_be_hidden()
        tab.settled().page.keyboard.press("PageDown")
        expect(answer).to_be_visible()
        assert not re.search(r"[{}\\$]|@@|\bnan\b", tab.page.locator(".lrviz-page").inner_text())
        expect(tab.page.get_by_test_id("stToast")).to_have_count(0)
        tab.page.keyboard.press("PageDown")


def test_the_clicker_works_after_a_slider_and_leaves_it_alone(visit):
    tab = visit("lessons?lesson=1&step=3")
    tab.slider("Learning rate").focus()
    for _ in range(6):
        tab.page.keyboard.press("ArrowRight")
    expect(tab.stage).to_contain_text("gains nothing")
    tab.page.keyboard.press("PageDown")
    expect(tab.page.locator(".lrviz-answer")).to_be_visible()
    expect(tab.slider("Learning rate")).to_have_attribute("aria-valuetext", "4")
    tab.page.keyboard.press("PageUp")
    at(tab, 1, 2)


def test_space_plays_after_page_down(visit):
    tab = visit("lessons?lesson=2&step=2", reduced_motion="reduce")
    tab.page.keyboard.press("PageDown")
    expect(tab.page.locator(".lrviz-answer")).to_be_visible()
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    at(tab, 2, 2)


def test_on_a_phone_the_next_step_opens_at_its_top(visit):
    tab = visit("lessons?lesson=2&step=2", size=(390, 600), has_touch=True, is_mobile=True)
    heading = tab.page.locator(".lrviz-heading")
    tab.button("Next").evaluate("e => e.scrollIntoView()")
    expect(heading).not_to_be_in_viewport()
    tab.button("Next").tap()
    at(tab, 2, 3)
    expect(tab.settled().page.locator(".lrviz-heading")).to_be_in_viewport(ratio=1)


def test_the_figure_waits_for_the_answer(visit):
    tab = visit("lessons?lesson=1")
    assert (tab.step, tab.weights) == (0, [-2])
    tab.button("Show the answer").click()
    expect(tab.stage).to_have_attribute("data-weights", "[-1]", timeout=15_000)


def test_the_numbers_keep_their_size_between_two_steps(visit):
    tab = visit("lessons?lesson=1")
    readouts = tab.page.locator(".lrviz-readouts")
    assert tab.overflowing() == []
    before = readouts.get_attribute("style")
    tab.page.keyboard.press("PageDown")
    expect(readouts).to_contain_text("−2.00 → −1.00", use_inner_text=True)
    assert (tab.overflowing(), readouts.get_attribute("style")) == ([], before)


def test_with_reduced_motion_the_answer_comes_without_an_animation(visit):
    tab = visit("lessons?lesson=5", reduced_motion="reduce")
    tab.button("Show the answer").click()
    expect(tab.stage).to_have_attribute("data-step", "100", timeout=1500)
    expect(tab.button("Play")).to_be_visible()


def test_the_start_can_be_dragged_along_the_curve(visit):
    tab = visit("lessons?lesson=1")
    tab.page.mouse.move(*tab.place("hill", -2, 1))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.place("hill", 3, 2), steps=5)
    tab.page.mouse.up()
    expect(tab.slider("Start")).to_have_attribute("aria-valuetext", "3")


def test_a_step_opens_in_the_lab_and_the_lab_leads_back(visit):
    tab = visit("lessons?lesson=4&step=1&learning_rate=0.6", reduced_motion="reduce")
    tab.button("Show the answer").click()
    expect(tab.stage).not_to_have_attribute("data-step", "0")
    before = tab.weights
    link = tab.page.get_by_role("link", name="Open in the lab")
    assert visit(link.get_attribute("href")).weights == before
    link.click()
    expect(tab.page).to_have_url(re.compile(r"/\?.*learning_rate=0.6"))
    expect(tab.panel("boundary")).to_be_visible()
    assert tab.weights == before
    tab.page.get_by_role("radio", name="The lecture").click()
    tab.button("Why 14? →").click()
    at(tab, 5, 1)


def test_presenter_mode_hides_the_chrome_and_enlarges_the_type(visit):
    tab = visit("lessons?lesson=2&lang=ru")
    size = "e => parseFloat(getComputedStyle(e).fontSize)"
    before = tab.stage.evaluate(size)
    tab.page.keyboard.press("f")
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_hidden()
    assert tab.stage.evaluate(size) > 1.1 * before
    assert tab.overflowing() == []
    tab.page.keyboard.press("Escape")
    expect(tab.page.get_by_role("heading", name="lrviz")).to_be_visible()
