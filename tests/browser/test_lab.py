"""What only a browser shows of the lab."""

import io
import json
import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import lrviz
from benchmarks.tables import large_csv
from lrviz.content import language
from lrviz.controller.lab import Lab
from lrviz.figures.views import VIEWS
from lrviz.runs.settings import LECTURE, PRESETS, Settings
from tests.support.harness import STAGE

FINAL = [0.0440995511732, 14.042615324, 14.2176534668]


def run_of(settings):
    X, t, w = settings.sample()
    return lrviz.fit(X, t, settings.learning_rate, settings.iterations, w, settings.l2)


def query(tab):
    return {name: values[0] for name, values in parse_qs(urlsplit(tab.page.url).query).items()}


def verdict(tab):
    return expect(tab.stage.get_by_role("status"))


def test_it_opens_on_the_finished_lecture_run(visit):
    tab = visit()
    assert tab.step == 100
    assert tab.weights == pytest.approx(FINAL, abs=1e-8)
    expect(tab.stage).to_contain_text("y = σ(0.04 + 14.04 x₁ + 14.22 x₂)")
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
    verdict(tab).to_contain_text("3.5 times the true ones")


@pytest.mark.parametrize(
    ("size", "lang", "scheme"),
    [((1366, 768), "en", "light"), ((1366, 768), "ru", "dark"), ((1920, 1080), "ru", "light")],
)
def test_every_view_fits_one_screen(visit, size, lang, scheme):
    tab = visit(f"?lang={lang}&pin=learning_rate%3D0.005", size=size, color_scheme=scheme)
    assert tab.page.locator("body.lrviz-dark").count() == (scheme == "dark")
    for index, view in enumerate(VIEWS.values()):
        if index:
            tab.page.locator(".st-key-view_menu button").last.click()
            tab.page.get_by_test_id("stPopoverBody").locator("label:has(input)").nth(index).click()
            tab.page.keyboard.press("Escape")
            expect(tab.page).to_have_url(re.compile(f"view={list(VIEWS)[index]}"))
        expect(tab.page.locator("[data-panel]")).to_have_count(len(view.panels_for(LECTURE)))
        assert tab.settled().overflowing() == []


def test_a_phone_scrolls_only_downwards(visit):
    tab = visit(size=(390, 844), has_touch=True, is_mobile=True)
    main = tab.page.get_by_test_id("stMain")
    assert main.evaluate("e => e.scrollWidth <= e.clientWidth")
    assert tab.panel("boundary").bounding_box()["width"] > 340
    tab.button("Step back").tap()
    expect(tab.stage).to_have_attribute("data-step", "99")


def test_playback_needs_no_server_and_prints_the_real_steps_that_it_is_between(visit):
    tab, run = visit(), run_of(LECTURE)
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
    ranges = (
        "() => [...document.querySelectorAll('.js-plotly-plot')].map(g => g.layout.yaxis.range)"
    )
    before = tab.page.evaluate(ranges)
    tab.stage.evaluate(
        """stage => { window.seen = [];
        const readouts = [...stage.querySelectorAll(".lrviz-readout")];
        const look = () => {
          const boxes = readouts.map((e) => [e.offsetLeft, e.offsetWidth]);
          seen.push([{ ...stage.dataset }, readouts.map((e) => e.innerText), String(boxes)]);
          requestAnimationFrame(look);
        };
        requestAnimationFrame(look); }"""
    )
    tab.received.clear()
    tab.button("Play").click()
    expect(tab.button("Pause")).to_be_visible()
    expect(tab.button("Play")).to_be_visible(timeout=20_000)
    seen, spans = tab.page.evaluate("seen"), []
    for data, (steps, _, losses, wrong), _ in seen:
        step, span = int(data["step"]), [int(n) for n in re.findall(r"\d+", steps)]
        assert json.loads(data["weights"]) == pytest.approx(run.weights[step])
        assert float(data["loss"]) == pytest.approx(run.losses[step])
        assert span[0] <= step <= span[-1]
        printed = [float(n) for n in re.findall(r"[\d.]+", losses)]
        ends = run.losses[[span[0], span[-1]]]
        assert [printed[0], printed[-1]] == pytest.approx(ends, rel=0.02)
        counts = dict.fromkeys(str(run.wrong[i]) for i in span)  # equal ends are printed once
        assert wrong.split("of")[0].strip() == " → ".join(counts)
        spans.append(span)
    assert spans.count([0, 1]) > 10 > spans.count([0])  # the first step is most of the movement
    assert spans[-1] == [100]
    assert len({boxes for *_, boxes in seen}) == 1
    assert max(tab.received, default=0) < 10  # only heartbeats
    assert tab.page.evaluate(ranges) == before


def test_the_keyboard_drives_playback(visit):
    tab = visit()
    for key, step in [("Home", 0), ("ArrowRight", 1), (".", 2), ("ArrowLeft", 1), ("End", 100)]:
        tab.page.keyboard.press(key)
        expect(tab.stage).to_have_attribute("data-step", str(step))
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()


def test_a_slider_changes_the_run_and_its_link_reproduces_it(visit):
    tab = visit()
    tab.slider("Class separation").focus()
    for _ in range(3):
        tab.page.keyboard.press("ArrowLeft")
    expect(tab.page).to_have_url(re.compile("separation=1.85"))
    expected = run_of(Settings(separation=1.85)).weights[-1]
    tab.wait_for_weights(expected)
    assert visit("?" + urlsplit(tab.page.url).query).weights == pytest.approx(expected)


def test_the_picture_follows_a_held_slider_and_a_return_changes_nothing(visit):
    tab = visit()
    x, y = tab.thumb("Class separation")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 70, y, steps=4)
    verdict(tab).to_contain_text("best fit")
    assert query(tab) == {}
    tab.page.mouse.move(x, y, steps=4)
    tab.page.mouse.up()
    tab.wait_for_weights(FINAL)


def test_each_preset_shows_its_run(visit):
    tab = visit()
    names = ["Small steps", "Overlapping", "Step too large", "With L2", "The lecture"]
    for name, preset in zip(
        names, ["small_steps", "overlapping", "too_large", "l2", "lecture"], strict=True
    ):
        tab.page.get_by_text(name, exact=True).click()
        tab.wait_for_weights(run_of(PRESETS[preset]).weights[-1])
    expect(tab.page).to_have_url(re.compile("separation=2&.*iterations=100&"))


def test_a_million_steps_show_progress_and_can_be_abandoned(visit):
    tab = visit()
    tab.page.get_by_text("A million steps").click()
    expect(tab.stage.get_by_role("progressbar")).to_be_visible()
    tab.page.get_by_text("Overlapping").click()
    verdict(tab).to_contain_text("best fit")
    tab.page.get_by_text("A million steps").click()
    tab.page.wait_for_selector(f"{STAGE}[data-step='1000000']", timeout=90_000)
    assert tab.weights == pytest.approx([6.515596, 13.678462, 16.729135], abs=1e-6)
    assert max(tab.received) < 60_000


def test_dragging_a_point_across_makes_a_minimum_and_undo_removes_it(visit):
    tab = visit()
    tab.page.mouse.move(*tab.place("boundary", *LECTURE.sample()[0][0]))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.place("boundary", 3, 2.5), steps=6)
    verdict(tab).to_contain_text(re.compile("minimum exists|best fit"))
    verdict(tab).not_to_contain_text("No minimum")
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile("edits=m0_"))
    edited = LECTURE.changed("edits", query(tab)["edits"])
    assert edited.edits[0].place == pytest.approx((3, 2.5), abs=0.1)
    tab.wait_for_weights(run_of(edited).weights[-1])
    tooltip = "class 0 at ({:g}, {:g})".format(*edited.edits[0].place)
    expect(tab.panel("boundary").locator(".hovertext")).to_contain_text(tooltip)
    tab.button("↶ Undo").click()
    tab.wait_for_weights(FINAL)


def test_the_start_can_be_dragged(visit):
    tab = visit()
    tab.page.mouse.move(*tab.place("trajectory", *LECTURE.sample()[2][1:]))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.place("trajectory", 5, 6), steps=6)
    tab.page.mouse.up()
    expect(tab.page).to_have_url(re.compile("start="))
    assert LECTURE.changed("start", query(tab)["start"]).start[1:] == pytest.approx((5, 6), abs=0.2)


def test_points_can_be_added_relabelled_and_removed(visit):
    tab = visit()
    for choice, edit in [
        ("Add class 1", "a1_"),
        ("Change class", "r100"),
        ("Remove point", "d100"),
    ]:
        tab.page.mouse.click(*tab.place("boundary", -4, 3))
        tab.button(choice).click()
        expect(tab.page).to_have_url(re.compile(edit))
        tab.settled().page.wait_for_timeout(500)  # or the next click would make a double one
    tab.wait_for_weights(FINAL)


def test_arrow_keys_move_a_point_and_quick_presses_all_count(visit):
    tab, home = visit(), LECTURE.sample()[0][0, 0]

    def moved():
        return LECTURE.changed("edits", query(tab).get("edits", "")).sample()[0][0, 0] - home

    frame = tab.panel("boundary").get_by_role("group")
    frame.press("Enter")
    frame.press("ArrowRight")
    expect(tab.page).to_have_url(re.compile("edits=m0_"))
    one = moved()
    frame.evaluate(
        """frame => { for (let i = 0; i < 7; i++)
          frame.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" })); }"""
    )
    for _ in range(100):
        if moved() > 7.5 * one:
            break
        tab.page.wait_for_timeout(100)
    assert moved() / one == pytest.approx(8, abs=0.4)


def test_hover_tells_what_a_point_does_at_the_step_on_show(visit):
    tab = visit()
    X, _, w = LECTURE.sample()
    tab.page.keyboard.press("Home")
    x, y = tab.place("boundary", *X[0])
    tab.page.mouse.move(x + 1, y)
    tab.page.mouse.move(x, y)
    score = f"{w[0] + X[0] @ w[1:]:.4g}".replace("-", "−")
    expect(tab.panel("boundary").locator(".hovertext")).to_contain_text(f"score a = {score}")


def test_a_panel_zooms_and_resets(visit):
    tab = visit()
    tab.page.mouse.move(*tab.place("trajectory", 10, 17))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.place("trajectory", 18, 11), steps=5)
    tab.page.mouse.up()
    ticks = expect(tab.panel("trajectory").locator(".xaxislayer-above"))
    ticks.to_contain_text("121416")
    tab.button("Reset zoom").click()
    ticks.to_contain_text("051015")


def test_pinned_runs_are_named_by_what_differs_and_travel_in_the_link(visit):
    tab = visit()
    tab.button("Pin run").click()
    expect(tab.stage).to_contain_text("A: this run")
    tab.page.get_by_text("Overlapping").click()
    expect(tab.stage).to_contain_text("A: separation 2")
    expect(tab.stage).to_contain_text("This run: separation 1")
    expect(tab.page).to_have_url(re.compile("separation=1&.*pin="))
    expect(visit("?" + urlsplit(tab.page.url).query).stage).to_contain_text("A: separation 2")
    tab.button("Remove A").click()
    expect(tab.stage).not_to_contain_text("A: ")


def test_a_click_on_one_of_many_runs_opens_it(visit):
    tab = visit("?view=many")
    end = run_of(Settings(separation=3)).weights[-1]
    x, y = tab.place("by_separation", 3, end[1:].mean())
    tab.page.mouse.move(x + 1, y)
    expect(tab.page.locator(".hovertext")).to_contain_text("Click to open")
    tab.page.mouse.click(x, y)
    tab.wait_for_weights(end)
    expect(tab.panel("boundary")).to_be_visible()


def test_the_boundary_is_drawn_where_the_score_is_zero(visit):
    """With w₂ = 0 it is the upright line x₁ = 0.5, and with no slopes there is none."""

    def run_colour_at(start, x, y):
        tab = visit(f"?start={start}&separation=4")
        tab.page.keyboard.press("Home")
        expect(tab.stage).to_have_attribute("data-step", "0")
        return tab.colour("boundary", x, y) == [122, 44, 155]

    assert run_colour_at("-1,2,0", 0.5, 3)
    assert not run_colour_at("-1,2,0", 0.75, 3)
    assert not run_colour_at("-1,0,0", 0.5, 3)


def test_a_curved_boundary_is_drawn_where_the_score_is_zero(visit):
    tab = visit("?data=donut&terms=radius&start=-3,0,0,1")
    tab.page.keyboard.press("Home")
    expect(tab.stage).to_have_attribute("data-step", "0")
    assert tab.colour("boundary", 0, 3) == tab.colour("boundary", -3, 0) == [122, 44, 155]


def test_the_language_follows_the_browser_and_a_switch_keeps_the_run(visit):
    tab = visit("?separation=1", locale="ru-RU")
    before = tab.weights
    expect(tab.slider("Коэффициент обучения")).to_be_attached()
    tab.page.get_by_text("EN", exact=True).click()
    expect(tab.button("Play")).to_be_visible()
    expect(tab.page).to_have_url(re.compile("separation=1&.*lang=en"))
    assert tab.weights == before


def test_back_returns_to_the_run_before(visit):
    tab = visit()
    tab.page.get_by_text("Overlapping").click()
    expect(tab.page).to_have_url(re.compile("separation=1"))
    tab.page.get_by_role("link", name="Lessons").click()
    expect(tab.page.locator(".lrviz-lesson")).to_be_visible()
    tab.settled().page.go_back()
    tab.wait_for_weights(run_of(PRESETS["overlapping"]).weights[-1])
    expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)
    tab.page.go_back()
    tab.wait_for_weights(FINAL)
    tab.button("Why 14? →").click()
    expect(tab.page.locator(".lrviz-lesson")).to_be_visible()
    tab.settled().page.go_back()
    expect(tab.panel("boundary")).to_be_visible()
    expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_menu_that_was_closed_shows_and_keeps_the_settings(visit):
    tab = visit("?seed=5&points=40&l2=2&penalize_bias=true&optimizer=adam&terms=radius")
    tab.button("Pin run").click()
    expect(tab.page).to_have_url(re.compile("pin="))
    before = query(tab)
    tab.button("Data").click()
    expect(tab.page.get_by_label("Seed")).to_have_value("5")
    tab.page.keyboard.press("Escape")
    tab.button("Model").click()
    expect(tab.slider("L2 penalty λ")).to_have_attribute("aria-valuetext", "2")
    tab.page.get_by_text("Mean loss").click()
    expect(tab.page).to_have_url(re.compile("loss=mean"))
    assert query(tab) == before | {"loss": "mean"}


def test_the_widgets_get_every_click_key_and_pointer_move(visit):
    tab = visit()
    tab.page.evaluate(
        """() => { window.meddled = [];
        for (const name of ["stopPropagation", "stopImmediatePropagation", "preventDefault"]) {
          const original = Event.prototype[name];
          Event.prototype[name] = function () {
            if (new Error().stack.includes("bridge.js")) meddled.push(this.type);
            original.call(this);
          };
        }
        for (const type of ["click", "keydown", "pointermove"])
          addEventListener(type, (e) => e.isTrusted || meddled.push(`replayed ${type}`), true); }"""
    )
    x, y = tab.thumb("Class separation")
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x - 70, y, steps=4)
    tab.page.mouse.up()
    for key in ("ArrowLeft", "PageDown", "Home", "End", "Tab"):
        tab.page.keyboard.press(key)
    expect(tab.page).to_have_url(re.compile("separation=4"))
    tab.button("Pin run").focus()
    tab.page.keyboard.press("Space")
    expect(tab.page).to_have_url(re.compile("pin="))
    tab.button("Model").click()
    expect(tab.page.get_by_text("Mean loss")).to_be_visible()
    assert tab.page.evaluate("meddled") == []
    tab.page.keyboard.press("k")  # this one is the player's, which shows that the spy works
    assert tab.page.evaluate("meddled") == ["keydown"]


def test_a_slow_rerun_shows_a_bar(visit):
    tab = visit()
    tab.upload("large.csv", large_csv(100_000, 20))
    tab.page.wait_for_function(
        "document.getAnimations().some(a => a.animationName == 'lrviz-working')"
    )
    expect(tab.page.locator(".st-key-summary")).to_contain_text("100,000 rows")
    assert "lrviz-working" not in tab.settled().page.evaluate(
        "document.getAnimations().map(a => a.animationName)"
    )


def test_two_keys_that_cancel_out_leave_the_picture_as_it_was(visit):
    tab = visit()
    tab.slider("Iterations").focus()
    for _ in range(3):
        tab.page.keyboard.press("ArrowRight")
        tab.page.keyboard.press("ArrowLeft")
        tab.page.wait_for_timeout(500)
        expect(tab.stage).to_have_attribute("data-step", "100")


@pytest.mark.parametrize("clicked", ["Step too large", "Pin run", "Panels"])
def test_space_plays_after_a_click_and_does_not_repeat_it(visit, clicked):
    tab = visit()
    tab.page.get_by_text(clicked, exact=True).last.click()
    if clicked != "Panels":
        expect(tab.page).to_have_url(re.compile("separation=0.25|pin="))
    tab.settled().page.wait_for_timeout(300)
    before = tab.page.url, tab.page.get_by_test_id("stPopoverBody").count()
    tab.page.keyboard.press("Space")
    expect(tab.button("Pause")).to_be_visible()
    tab.page.wait_for_timeout(500)
    assert (tab.page.url, tab.page.get_by_test_id("stPopoverBody").count()) == before


def test_play_carries_on_while_a_long_run_grows_and_a_phone_shows_its_progress(visit):
    tab = visit(size=(390, 844), has_touch=True, is_mobile=True)
    tab.page.get_by_text("A million steps").tap()
    progress = tab.stage.get_by_role("progressbar", name="Progress")
    expect(progress).to_be_in_viewport()
    tab.button("Play").tap()
    share = progress.evaluate("e => e.value")
    tab.page.wait_for_function("([e, v]) => e.value > v", arg=[progress.element_handle(), share])
    assert tab.button("Pause").is_visible()


def test_the_whole_surface_is_inside_its_panel(visit):
    tab = visit("?view=surface", size=(1280, 800))
    frame = tab.page.locator(".lrviz-solid:not(.lrviz-behind) .lrviz-frame")
    ink = np.asarray(Image.open(io.BytesIO(frame.screenshot())).convert("L")) < 250
    assert ink[8:-8, 8:-8].sum() == ink.sum() > 10_000


def test_without_webgl_a_sentence_stands_for_the_surface(visit):
    tab = visit()
    tab.page.add_init_script(
        """const original = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "2d" ? original.call(this, kind, ...rest) : null;
        };"""
    )
    tab.page.goto(tab.page.url + "?view=surface&lang=ru")
    expect(tab.panel("surface")).to_contain_text(language("ru")("player.no_webgl"))
    expect(tab.page.locator(".js-plotly-plot")).to_have_count(3)


def test_a_finger_scrolls_over_the_points_unless_it_rests_on_one(visit):
    tab = visit(size=(390, 844), has_touch=True, is_mobile=True)
    screen, main = tab.context.new_cdp_session(tab.page), tab.page.get_by_test_id("stMain")
    point = LECTURE.sample()[0][0]

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(rest):
        x, y = tab.place("boundary", *point)
        pressed = [{"x": x, "y": y - up} for up in range(0, 120, 20)]
        touch("touchStart", pressed[0])
        tab.page.wait_for_timeout(rest)
        for place in pressed[1:]:
            touch("touchMove", place)
        touch("touchEnd")

    swipe(rest=0)
    tab.page.wait_for_timeout(1200)
    assert (main.evaluate("e => e.scrollTop") > 50, query(tab)) == (True, {})
    expect(tab.page.get_by_test_id("stMainMenu")).to_be_hidden()
    main.evaluate("e => e.scrollTo(0, 0)")
    swipe(rest=500)
    expect(tab.page).to_have_url(re.compile("edits=m0_"))
    assert main.evaluate("e => e.scrollTop") == 0

    tab.page.touchscreen.tap(*tab.place("boundary", -4, 4))
    tab.button("Add class 1").tap()
    expect(tab.page).to_have_url(re.compile("a1_"))
    expect(tab.button("Reset zoom")).to_have_count(0)


def test_quick_clicks_all_count_and_the_picture_ends_on_them(visit):
    tab = visit()
    tab.page.get_by_text("Overlapping").click()
    expect(tab.page).to_have_url(re.compile("separation=1&"))
    tab.settled().button("Model").click()
    for label in ("Standardise the features", "Mean loss", "x₁x₂", "radius r"):
        tab.page.get_by_text(label, exact=True).click()
    tab.page.get_by_test_id("stSelectbox").get_by_role("button").click()
    tab.page.get_by_role("option", name="Adam").click()
    expect(tab.page).to_have_url(re.compile("optimizer=adam"))
    wanted = {"standardize": "true", "loss": "mean", "terms": "x1x2,radius"}
    assert wanted.items() <= query(tab).items()
    state = Lab()
    state.open(list(query(tab).items()))
    tab.wait_for_weights(state.jobs.run(state.settings).weights[-1])
    expect(tab.page.get_by_role("checkbox", name="Standardise the features")).to_be_checked()


def test_each_new_sample_is_new_and_is_the_one_in_the_link(visit):
    tab, seeds = visit(), ["63997"]
    tab.button("Data").click()
    for _ in range(3):
        tab.settled().button("New sample").click()
        expect(tab.page).to_have_url(re.compile(f"seed=(?!{seeds[-1]}$)"))
        seeds.append(query(tab)["seed"])
        tab.wait_for_weights(run_of(Settings(seed=int(seeds[-1]))).weights[-1])
