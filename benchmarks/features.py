"""Every control, from the click to its picture, in Chromium."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from benchmarks import report
from benchmarks.browser import DRAWN, WEIGHTS, answer_time
from benchmarks.tables import large_csv
from lrviz.content import language
from lrviz.course.folder import built_in
from lrviz.data.examples import EXAMPLES
from lrviz.data.shapes import SHAPES
from lrviz.data.terms import TERMS
from lrviz.engine.methods import OPTIMIZERS
from lrviz.figures.views import VIEWS
from lrviz.runs.settings import PRESETS
from tests.support.harness import Server, Tab, chromium

say = language("en")
PROMPT_MS = 100
ROUNDS = 3


Times = dict[str, dict[str, list[float]]]  # milliseconds, by kind of control and then by control
Acts = dict[str, Callable[[], object]]


def run() -> None:
    """Each round has a new server, so that no control finds its work done already."""
    times: Times = defaultdict(lambda: defaultdict(list))
    with chromium() as browser:
        for round_ in range(ROUNDS):
            began = time.perf_counter()
            with Server() as server:
                for what in ("Cold start to first picture", "A new visitor's first picture"):
                    tab = Tab(browser, server.url)
                    tab.page.wait_for_function(WEIGHTS)
                    report.at_most(what, 1000 * (time.perf_counter() - began), "ms")
                    tab.page.wait_for_function("window.lrvizPlotly !== undefined")
                    report.at_most(
                        "  and to hover and zoom", 1000 * (time.perf_counter() - began), "ms"
                    )
                    tab.page.wait_for_timeout(2000)
                    tab.context.close()
                    began = time.perf_counter()
                for path, visit in (("", _lab), ("", _model), ("lessons", _lessons)):
                    tab = Tab(browser, f"{server.url}/{path}")
                    tab.page.wait_for_selector(".js-plotly-plot")
                    visit(tab, partial(_each, times, tab))
                    tab.context.close()
                if not round_:
                    tab = Tab(browser, server.url).settled()
                    _files(tab)
                    tab.context.close()
    for what, controls in times.items():
        usual = {name: statistics.median(tries) for name, tries in controls.items()}
        slowest = max(usual, key=usual.__getitem__)
        measured = (
            f"{statistics.median(usual.values()):.0f} ms; slowest {usual[slowest]:.0f} ms "
            f"({slowest}); worst single try {max(map(max, controls.values())):.0f} ms"
        )
        report.row(what, measured, f"{PROMPT_MS} or less", usual[slowest] <= PROMPT_MS)


def _each(
    times: Times, tab: Tab, what: str, acts: Acts, before: Callable[[], object] = int
) -> None:
    for name, act in acts.items():
        tab.settled().page.wait_for_timeout(900)
        before()
        times[what][name].append(1000 * answer_time(tab, act, DRAWN))


def _clicks(tab: Tab, *keys: str) -> Acts:
    return {say(key): tab.page.get_by_text(say(key), exact=True).last.click for key in keys}


def _round_trip(prefix: str, names: Iterable[str]) -> list[str]:
    """The first is on show already, so it comes last."""
    first, *others = (f"{prefix}.{name}" for name in names)
    return [*others, first]


def _lab(tab: Tab, each: Callable[..., None]) -> None:
    page = tab.page

    def options(name: str, names: Iterable[str]) -> Acts:
        labels = map(say, _round_trip(f"option.{name}", names))
        return {text: page.get_by_role("option", name=text, exact=True).click for text in labels}

    def open_list() -> None:
        page.get_by_test_id("stSelectbox").first.get_by_role("button").click()
        page.wait_for_timeout(300)

    each("A preset", _clicks(tab, *_round_trip("preset", PRESETS)))
    tab.button("Panels").click()
    each("A set of panels", _clicks(tab, *_round_trip("option.view", VIEWS)))
    tab.button("Model").click()
    each("An optimiser", options("optimizer", OPTIMIZERS), open_list)
    tab.button("Data").click()
    each("A data set", options("data", [*SHAPES, *EXAMPLES]), open_list)
    each("A button", _clicks(tab, "controls.new_sample", "controls.pin"))
    each("A button", {"Unpin": tab.button("Remove A").click})
    each("The language", {code: page.get_by_text(code, exact=True).click for code in ("RU", "EN")})
    links = {name: page.get_by_role("link", name=name, exact=True) for name in ("Lessons", "Lab")}
    each("The other page", {name: link.click for name, link in links.items()})


def _model(tab: Tab, each: Callable[..., None]) -> None:
    def nudges(*names: str) -> Acts:
        return {name: partial(tab.slider(name).press, "ArrowRight") for name in names}

    each("A key on a slider", nudges("Class separation", "Learning rate", "Iterations"))
    tab.button("Data").click()
    each("A key on a slider", nudges("Number of points"))
    tab.button("Model").click()
    each("A key on a slider", nudges("L2 penalty λ", "L1 penalty λ"))
    switches = ("setting.standardize", "setting.penalize_bias", "controls.automatic_rate")
    terms = (f"option.terms.{term}" for term in TERMS)
    each("A switch or an extra feature", _clicks(tab, *switches, "option.loss.mean", *terms))


def _files(tab: Tab) -> None:
    for rows, features, separable in ((300, 4, False), (100_000, 20, False), (100_001, 20, True)):
        content = large_csv(rows, features, separable=separable)
        seconds = answer_time(tab, lambda content=content: tab.upload("table.csv", content), DRAWN)
        what = f"Upload to first picture, {rows:,} × {features}{', separable' * separable}"
        report.at_most(what, 1000 * seconds, "ms", 3000)
        tab.settled()


def _lessons(tab: Tab, each: Callable[..., None]) -> None:
    steps = {step.label: tab.button("Next").click for step in built_in().steps[1:]}
    each("The next step of a lesson", steps)
    tab.page.goto(tab.page.url.partition("?")[0] + "?lesson=4&learning_rate=0.01")
    tab.page.wait_for_selector(".js-plotly-plot")
    tab.page.keyboard.press("End")  # which shows the answer, and so the run's last step
    each("A key on a slider", {"Lesson 4": partial(tab.slider("Learning rate").press, "ArrowLeft")})
