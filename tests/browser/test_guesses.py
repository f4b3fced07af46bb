"""Predict, then check: the player alone, with the steps of a small course."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from lrviz import player
from lrviz.content import language
from lrviz.course.folder import read_course
from lrviz.course.scene import lesson_scene
from lrviz.export.page import document, json_script, styles
from lrviz.runs.jobs import Jobs

STEP = """
## A step
```toml
{}
```
$w \\leftarrow w - \\eta \\sum_n g_n$
### question
Where does it go?
### answer
Downhill.
"""
HILL = 'demo = "hill"\npanels = ["hill"]\ndrags = "start"\n'
STEPS = {
    "choice": STEP.format(HILL + 'guess = "choice"\nright = "direction"')
    + "### choices\n- left: To the left, towards ever smaller weights\n- right: Right\n",
    "number": STEP.format(HILL + 'guess = "number"\nright = "end:2f"'),
    "click": STEP.format(HILL + 'guess = "click"\nright = "landing:2f"'),
}
START = """
const scene = unpack(JSON.parse(document.getElementById("scene").textContent));
window.sent = [];
window.stage = new Stage(document.querySelector("main"), scene, (action) => sent.push(action));
stage.takeKeys();
"""
PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


@pytest.fixture
def ask(open_url, tmp_path, monkeypatch):
    landing = property(lambda demo: (demo.w[1], demo.J[1]))
    monkeypatch.setattr("lrviz.course.demos.hill.HillDemo.landing", landing, raising=False)
    monkeypatch.setattr(
        "lrviz.course.lesson_file.value_names", lambda _: ("direction", "end", "landing")
    )
    (tmp_path / "course.toml").write_text('format = 1\nlessons = ["own"]')
    (tmp_path / "lrviz").mkdir()
    shutil.copy(player.FONT, tmp_path / "lrviz")

    def opened(kind, **options):
        (tmp_path / "own.md").write_text("# Guesses\n" + STEPS[kind] * 2, encoding="utf-8")
        course, say = read_course(tmp_path), language("en")
        scene = player.packed(lesson_scene(course, course.place(1), say, Jobs()))
        script = player.bundle(player.FOLDER / "stage.js") + START
        body = f'<main></main>{json_script("scene", scene)}<script type="module">{script}</script>'
        body += f"<script>{player.plotly_script()} lrvizStartPlotly();</script>"
        page = tmp_path / "page.html"
        page.write_text(document(say, "", f"<style>{styles()}</style>", body), encoding="utf-8")
        tab = open_url(page.as_uri(), **options).settled()
        tab.page.evaluate("document.fonts.ready")
        tab.place("hill", 0, 0)
        return tab

    return opened


def outcome(tab):
    expect(tab.page.locator(".lrviz-answer")).to_be_visible()
    return " ".join(tab.page.locator(".lrviz-outcome").inner_text().split())


def still_waits(tab):
    assert tab.overflowing() == []
    expect(tab.page.locator(".lrviz-answer")).to_be_hidden()
    return tab.step == 0


def guessed_place(tab):
    found = re.search(r"Your guess: \((.*), (.*)\)", outcome(tab).replace("−", "-"))
    return float(found[1]), float(found[2])


def test_a_choice_says_in_words_whether_it_matched_and_the_figure_plays(ask):
    tab = ask("choice")
    assert still_waits(tab)
    tab.button("Right").click()
    expect(tab.button("Pause")).to_be_visible()
    assert outcome(tab) == "Result: Right Your guess: Right ✓ That matches."
    expect(tab.stage).to_have_attribute("data-weights", "[-1]")

    tab = ask("choice")
    tab.page.get_by_role("button", name="To the left").press("Space")
    assert outcome(tab).endswith("smaller weights ✗ That does not match.")


def test_a_number_is_shown_beside_the_result_and_words_are_refused(ask):
    tab = ask("number")
    box = tab.page.get_by_role("textbox")
    box.press_sequentially("ok, <b>")  # K and the comma are also keys of the player
    box.press("Enter")
    assert still_waits(tab)
    assert box.evaluate("e => e.validationMessage") == "Type a number."
    box.fill("-1,5")
    box.press("Enter")
    assert outcome(tab) == "Result: −1.00 Your guess: -1,5"


def test_a_click_is_a_guess_but_not_a_drag_or_a_click_outside_the_axes(ask):
    tab = ask("click")
    mouse = tab.page.mouse
    for start in ((-2, 1), (1, 3)):  # on the handle, and on nothing
        mouse.move(*tab.place("hill", *start))
        mouse.down()
        mouse.move(*tab.place("hill", 3, 2), steps=3)
        mouse.up()
    mouse.click(*tab.place("hill", -4.7, 1))
    assert still_waits(tab)
    assert tab.page.evaluate("sent.at(-1).x") == pytest.approx(3, abs=0.05)
    mouse.click(*tab.place("hill", 1, 2))
    assert guessed_place(tab) == pytest.approx((1, 2), abs=0.03)
    mouse.click(*tab.place("hill", 3, 3))
    assert guessed_place(tab) == pytest.approx((1, 2), abs=0.03)
    assert tab.colour("hill", 1, 2) == [0xC2, 0x3F, 0x9B]


def test_the_keyboard_can_aim_a_click(ask):
    tab = ask("click")
    tab.page.get_by_role("combobox", name="Lesson").focus()
    for key in ("Tab", "ArrowRight", "Shift+ArrowRight"):
        tab.page.keyboard.press(key)
    expect(tab.page.get_by_text("Aim with the arrow keys")).to_be_visible()
    assert still_waits(tab)
    tab.page.keyboard.press("Enter")
    assert 0.2 < guessed_place(tab)[0] < 1


@pytest.mark.parametrize("kind", STEPS)
def test_on_a_phone_the_question_and_the_figure_are_seen_together_and_take_a_tap(ask, kind):
    tab = ask(kind, **PHONE)
    tab.page.locator(".lrviz-quiz").evaluate("e => e.scrollIntoView()")
    for part in (tab.page.locator(".lrviz-quiz"), tab.panel("hill")):
        expect(part).to_be_in_viewport(ratio=0.99)
    if kind == "click":
        tab.page.touchscreen.tap(*tab.place("hill", 1, 2))
        assert guessed_place(tab) == pytest.approx((1, 2), abs=0.05)
        return
    if kind == "number":
        tab.page.get_by_role("textbox").fill("7")
    tab.button("Right" if kind == "choice" else "Check").tap()
    assert re.search("Your guess: (Right|7)", outcome(tab))


@pytest.mark.parametrize("kind", STEPS)
def test_a_clicker_reveals_with_one_press_and_nothing_moves(ask, kind):
    tab = ask(kind, size=(1024, 768))
    parts = tab.page.locator(".lrviz-text, .lrviz-quiz, .lrviz-answer, .lrviz-way, .lrviz-frame")
    boxes = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"
    assert still_waits(tab)
    before = parts.evaluate_all(boxes)
    tab.page.keyboard.press("PageDown")
    assert outcome(tab).endswith("Your guess: —")
    assert (tab.overflowing(), parts.evaluate_all(boxes)) == ([], before)
    longest = {"choice": 0, "number": "888888888", "click": [-4.44, 4.44]}[kind]
    tab.page.evaluate("given => stage.lesson.guess.commit(given)", longest)
    assert (tab.overflowing(), parts.evaluate_all(boxes)) == ([], before)


@pytest.mark.parametrize("way", ["Space", "End", "ArrowRight", "play", "forward", "scrubber"])
def test_to_move_a_waiting_figure_is_to_ask_for_the_answer(ask, way):
    tab = ask("number")
    if way == "scrubber":
        scrubber = tab.slider("Position in the run")
        scrubber.click(position={"x": 0.8 * scrubber.bounding_box()["width"], "y": 10})
    elif way.islower():
        tab.page.locator(f".lrviz-{way}").click()
    else:
        tab.page.keyboard.press(way)
    assert outcome(tab).startswith("Result: −1.00")


def test_hover_and_the_text_alternative_wait_for_the_answer(ask):
    tab = ask("number", reduced_motion="reduce")
    picture, label = tab.panel("hill").get_by_role("img"), tab.page.locator(".hovertext")
    tab.page.mouse.move(*tab.place("hill", -1, 0.25))
    expect(label).to_be_attached()
    expect(label).to_be_hidden()
    expect(picture).not_to_have_accessible_name(re.compile("−1"))
    tab.page.keyboard.press("PageDown")
    expect(picture).to_have_accessible_name(re.compile("−1"))
    expect(label).to_be_visible()


def test_a_run_that_grows_while_it_waits_stays_at_its_start(ask):
    tab = ask("number")
    tab.page.evaluate(
        """async () => {
          const whole = stage.scene;
          stage.show({ ...whole, steps: [0] });
          await new Promise(requestAnimationFrame);
          stage.show(whole);
        }"""
    )
    assert still_waits(tab)
