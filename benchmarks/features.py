"""Every control, from the click to its picture, in Chromium."""

import statistics
import time
from collections.abc import Callable

from benchmarks import report
from benchmarks.browser import DRAWN, answer_time, key_presses
from benchmarks.tables import large_csv
from lrviz.analysis.method import OPTIMIZERS
from lrviz.content import language
from lrviz.examples import EXAMPLES
from lrviz.figures.views import VIEWS
from lrviz.lessons.outline import all_steps
from lrviz.settings import PRESETS
from lrviz.shapes import SHAPES
from tests.harness import STAGE, Server, Tab, chromium

say = language("en")
PROMPT_MS = 150


def run() -> None:
    with chromium() as browser:
        began = time.perf_counter()
        with Server() as server:
            Tab(browser, server.url).page.wait_for_selector(f"{STAGE}[data-step]")
            report.at_most(
                "Cold start to first picture", 1000 * (time.perf_counter() - began), "ms"
            )
            browser.contexts[0].close()
            began = time.perf_counter()
            tab = Tab(browser, server.url)
            tab.page.wait_for_selector(f"{STAGE}[data-step]")
            report.at_most(
                "A new visitor's first picture", 1000 * (time.perf_counter() - began), "ms"
            )
            _lab(tab)
            _files(tab)
            tab.context.close()
            _lessons(Tab(browser, f"{server.url}/lessons"))


def _each(
    what: str, tab: Tab, acts: dict[str, Callable[[], object]], before: Callable[[], object] = int
) -> None:
    times = {}
    for name, act in acts.items():
        tab.settled().page.wait_for_timeout(900)
        before()
        times[name] = 1000 * answer_time(tab, act, DRAWN)
    slowest = max(times, key=times.__getitem__)
    measured = (
        f"{statistics.median(times.values()):.0f} ms; slowest {times[slowest]:.0f} ms ({slowest})"
    )
    report.row(what, measured, f"{PROMPT_MS} or less", times[slowest] <= PROMPT_MS)


def _lab(tab: Tab) -> None:
    page = tab.page

    def clicks(prefix: str, names: list[str], role: str = "") -> dict[str, Callable[[], object]]:
        labels = [say(f"{prefix}.{name}") for name in [*names[1:], names[0]]]
        if role:
            return {text: page.get_by_role(role, name=text, exact=True).click for text in labels}
        return {text: page.get_by_text(text, exact=True).last.click for text in labels}

    def open_list() -> None:
        page.get_by_test_id("stSelectbox").first.get_by_role("button").click()
        page.wait_for_timeout(300)

    _each("A preset", tab, clicks("preset", list(PRESETS)))
    tab.button("Panels").click()
    _each("A set of panels", tab, clicks("option.view", list(VIEWS)))
    tab.button("Model").click()
    _each("An optimiser", tab, clicks("option.optimizer", list(OPTIMIZERS), "option"), open_list)
    tab.button("Data").click()
    _each("A data set", tab, clicks("option.data", [*SHAPES, *EXAMPLES], "option"), open_list)
    page.keyboard.press("Escape")
    for kind in ("page", "steps", "script", "png", "gif", "video"):
        began = time.perf_counter()
        tab.export(kind)
        report.at_most(
            f"Export: {say(f'export.{kind}')}", 1000 * (time.perf_counter() - began), "ms"
        )
    page.keyboard.press("Escape")


def _files(tab: Tab) -> None:
    for rows, features, separable in ((300, 4, False), (100_000, 20, False), (100_001, 20, True)):
        content = large_csv(rows, features, separable=separable)
        seconds = answer_time(tab, lambda content=content: tab.upload("table.csv", content), DRAWN)
        what = f"Upload to first picture, {rows:,} × {features}{', separable' * separable}"
        report.at_most(what, 1000 * seconds, "ms", 3000)
        tab.settled()


def _lessons(tab: Tab) -> None:
    steps = {"{}.{}".format(*step.number): tab.button("Next").click for step in all_steps()[1:]}
    _each("The next step of a lesson", tab, steps)
    tab.page.goto(tab.page.url.partition("?")[0] + "?lesson=4&learning_rate=0.01")
    seconds, _ = key_presses(tab.settled(), "Learning rate", DRAWN)
    report.at_most("A lesson's slider", 1000 * seconds, "ms", PROMPT_MS)
