"""The site's exercise page. The tests that need Python share one page, since that takes seconds."""

import json

import pytest
from playwright.sync_api import expect

from lrviz.checker import blank_exercise, check_source
from lrviz.content import language
from tests.browser.test_lab import FINAL
from tests.support.harness import Tab
from tests.support.site import RIGHT_CODE

EN, RU = language("en"), language("ru")
KEY = "lrviz.exercise"
CLIMBS = RIGHT_CODE.replace("w - learning_rate", "w + learning_rate")
UNSTOPPABLE = """
def sigmoid(a):
    while True:
        try:
            while True:
                a = a + 0
        except:
            pass
"""


def press(page, name):
    page.click(f".lrviz-exercise [data-name={name}]")


def run(page, code):
    page.fill("textarea", code)
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".lrviz-exercise[data-busy=false]", timeout=90_000)
    return page.locator(".lrviz-result")


def stored(page):
    return json.loads(page.evaluate("(key) => localStorage.getItem(key)", KEY))


def store(page, text):
    """As a tab would whose change this one has not heard of."""
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def has_code(page, code):
    expect(page.locator("textarea")).to_have_value(code)


def says(page, key):
    expect(page.get_by_role("alert")).to_contain_text(EN(f"exercise_page.{key}"))


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


@pytest.fixture(scope="module")
def live(browser, site):
    tab = Tab(browser, f"{site}?lang=en")
    tab.page.get_by_role("link", name="Exercise").click()
    tab.page.wait_for_selector(".lrviz-exercise[data-live=true]", timeout=90_000)
    yield tab
    tab.context.close()
    assert tab.errors == []


@pytest.fixture
def page(open_url, site_folder):
    """From disk, where all but Run works and no Python is started."""
    return open_url((site_folder / "exercise/index.html").as_uri()).page


def test_right_code_passes_ends_on_the_lectures_weights_and_is_sent_nowhere(live, site):
    sent = []
    live.context.on("request", lambda request: sent.append((request.url, request.post_data)))
    expect(run(live.page, RIGHT_CODE).locator("[data-ok=true]")).to_be_visible()
    assert live.settled().weights == pytest.approx(FINAL, abs=1e-3)
    assert live.page.url == f"{site}exercise/?lang=en"
    assert not [url for url, body in sent if body or "sigmoid" in url or not url.startswith(site)]


def test_a_mistake_is_named_and_raced_in_either_language(live):
    (finding,) = [each for each in check_source(CLIMBS, "exercise.py").findings if each.is_mistake]
    shown = run(live.page, CLIMBS).locator("[data-mistake=true]")
    for name, say in (("RU", RU), ("EN", EN)):
        choose(live.page, name)
        expect(shown).to_contain_text(finding.message_in(say).splitlines()[0])
        expect(live.stage).to_have_attribute("lang", say.code)
        has_code(live.page, CLIMBS)
    assert live.weights != pytest.approx(FINAL, abs=1)
    press(live.page, "watch")
    expect(live.button("Pause")).to_be_in_viewport()


def test_a_run_inherits_nothing_from_the_one_before(live):
    result = run(live.page, "import numpy as np\nleft_over = 1\nnp.logaddexp = None\n")
    expect(result).to_contain_text(EN("error.no_functions", path="exercise.py"))
    expect(run(live.page, RIGHT_CODE + "left_over\n")).to_contain_text("left_over")
    expect(live.stage).to_have_count(0)
    expect(run(live.page, RIGHT_CODE).locator("[data-ok=true]")).to_be_visible()


@pytest.mark.parametrize(
    ("line", "name"),
    [("from scipy.special import expit", "scipy"), ("import matplotlib.pyplot", "matplotlib")],
)
def test_a_library_that_the_browser_lacks_is_named_with_its_line(live, line, name):
    result = run(live.page, f"import numpy\n{line}\n{RIGHT_CODE}")
    expect(result).to_contain_text(EN("error.not_in_browser", name=name))
    live.button("line 2").click()
    selected = "(area) => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert live.page.locator("textarea").evaluate(selected) == line


def test_a_students_text_stays_text(live):
    result = run(live.page, "raise ValueError('<img src=x>')")
    expect(result).to_contain_text("<img src=x>")
    expect(result.locator("img")).to_have_count(0)


def test_a_hang_that_the_checker_cannot_stop_is_ended_and_the_next_run_works_offline(live):
    live.page.wait_for_function("navigator.serviceWorker.controller")
    live.context.set_offline(True)
    expect(run(live.page, UNSTOPPABLE).locator("[data-kind=hung]")).to_contain_text("restarted")
    live.page.reload()
    has_code(live.page, UNSTOPPABLE)
    live.page.wait_for_selector(".lrviz-exercise[data-live=true][data-busy=false]", timeout=90_000)
    expect(live.page.locator(".lrviz-findings li")).to_have_count(0)  # nothing ran on load
    press(live.page, "run")
    press(live.page, "stop")
    expect(live.page.locator("[data-kind=stopped]")).to_be_visible()
    expect(run(live.page, RIGHT_CODE).locator("[data-ok=true]")).to_be_visible()
    live.context.set_offline(False)


@pytest.mark.parametrize("size", [(390, 844), (1024, 768)])
def test_nothing_is_wider_than_the_window(live, size):
    live.page.set_viewport_size({"width": size[0], "height": size[1]})
    run(live.page, CLIMBS)
    live.settled()
    assert live.page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_from_disk_it_says_why_it_cannot_run_and_still_downloads(page):
    says(page, "from_disk")
    expect(page.locator("[data-name=run]")).to_be_disabled()
    has_code(page, blank_exercise(EN))
    choose(page, "RU")
    has_code(page, blank_exercise(RU))
    page.fill("textarea", "# σ, шаг\n")
    with page.expect_download() as download:
        press(page, "download")
    assert download.value.path().read_text("utf-8") == "# σ, шаг\n"


def test_the_editor_indents_keeps_undo_and_lets_the_keyboard_out(page):
    page.fill("textarea", "")
    page.keyboard.type("def f():\nif x:  # why\na\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("b")
    code = "def f():\n    if x:  # why\n        a\n    b"
    has_code(page, code)
    expect(page.locator(".lrviz-line-numbers")).to_have_text("1 2 3 4")
    page.keyboard.press("Control+a")
    page.keyboard.press("Tab")
    has_code(page, "    " + code.replace("\n", "\n    "))
    page.keyboard.press("Control+z")
    has_code(page, code)
    for keys in (["Escape", "Tab"], ["Shift+Tab", "Tab"]):
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator("[data-name=download]")).to_be_focused()
    has_code(page, code)


def test_starting_again_asks_and_can_be_taken_back_after_a_reload(page):
    page.fill("textarea", "mine")
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "start_again")
    assert stored(page) == {"version": 1, "code": "mine", "previous": None}
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "start_again")
    page.reload()
    has_code(page, blank_exercise(EN))
    press(page, "previous")
    has_code(page, "mine")


def test_two_tabs_lose_nothing(page):
    other = page.context.new_page()
    other.goto(page.url)
    other.fill("textarea", "theirs")
    has_code(page, "theirs")
    other.close()
    store(page, json.dumps({"version": 1, "code": "unheard"}))
    page.fill("textarea", "mine")
    says(page, "other_tab")
    press(page, "previous")
    has_code(page, "unheard")
    assert stored(page)["previous"] == "mine"


def test_records_of_other_versions_and_damaged_ones_are_not_lost(page):
    store(page, '{"version": 1, "code": "old", "later": 7}')
    page.reload()
    has_code(page, "old")
    page.fill("textarea", "new")
    assert stored(page)["later"] == 7
    store(page, '{"version": 1, "code": "cut sh')
    page.reload()
    has_code(page, '{"version": 1, "code": "cut sh')
    store(page, '{"version": 2, "files": []}')
    page.fill("textarea", "mine")
    says(page, "newer")
    assert stored(page) == {"version": 2, "files": []}


def test_storage_that_is_full_or_off_is_announced_and_leaving_asks(page):
    page.evaluate("""() => {
      for (let size = 2 ** 23, n = 0; size >= 1; ) {
        try { localStorage.setItem(n++, "x".repeat(size)) } catch { size /= 2 }
      }
    }""")
    page.click("textarea")
    page.keyboard.type("mine")
    says(page, "unsaved")
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw 0 } })")
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    assert asked == ["beforeunload"]
    says(page, "unsaved")
    page.click(".lrviz-theme")
