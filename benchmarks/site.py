"""The exported site in Chromium, from a plain file server and an empty cache."""

import gzip
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks import report
from benchmarks.browser import answer_time, key_presses, pictures_while_dragging
from benchmarks.lab import baseline_key_time
from lrviz.runs.settings import LECTURE
from tests.support.harness import STAGE, Tab, chromium
from tests.support.site import RIGHT_CODE, serving

LIVE = f"{STAGE}[data-live]"
# The milliseconds from the start of navigation to the first picture, and to Python's first.
MILESTONES = f"""
  window.reached = {{}};
  new MutationObserver(() => {{
    if (document.querySelector("{STAGE}[data-weights]")) reached.picture ??= performance.now();
    if (document.querySelector("{LIVE}")) reached.live ??= performance.now();
  }}).observe(document, {{ subtree: true, attributeFilter: ["data-weights", "data-live"] }});
"""
ARRIVED_BEFORE_PICTURE = """performance.getEntriesByType("resource")
  .filter((file) => file.responseEnd <= reached.picture).map((file) => file.name)"""
# The longest time for which the page could not have answered a click.
PAUSES = """() => {
  let last = performance.now();
  window.longestPause = 0;
  setInterval(() => {
    longestPause = Math.max(longestPause, performance.now() - last);
    last = performance.now();
  });
}"""
# The milliseconds from a press of Run until the findings and the new race are drawn.
RUN_TO_RACE = f"""async () => {{
  const shown = () => document.querySelector("{STAGE}")?.dataset.weights;
  const [before, began] = [shown(), performance.now()];
  document.querySelector("[data-name=run]").click();
  while (shown() === before) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}}"""


def run() -> None:
    with exported_site() as (url, folder), chromium() as browser:
        _start(browser, url, folder)
        _changes(browser, url, baseline_key_time(browser))
        _million_steps(browser, url)
        _exercise(browser, url)


@contextmanager
def exported_site() -> Iterator[tuple[str, Path]]:
    """The address at which a newly exported site is served, and its folder."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "site"
        command = [sys.executable, "-m", "lrviz", "export", "--site", str(folder)]
        subprocess.run(command, check=True, capture_output=True)
        with serving(folder) as url:
            yield url, folder


def _start(browser: Browser, url: str, folder: Path) -> None:
    def gzipped(addresses: Iterable[str]) -> int:
        paths = (
            urlsplit(each.removeprefix(url)).path for each in addresses if each.startswith(url)
        )
        files = {folder / (path or "index.html") for path in paths}
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)

    tab, requests = Tab(browser, "about:blank"), []
    tab.context.on("request", lambda request: requests.append(request.url))  # the workers' too
    tab.page.add_init_script(MILESTONES)
    tab.page.goto(url)
    tab.page.wait_for_selector(LIVE, timeout=120_000)
    _wait_for_offline_copy(tab)
    reached, early = tab.page.evaluate("reached"), tab.page.evaluate(ARRIVED_BEFORE_PICTURE)
    tab.context.close()
    report.at_most("Site: first picture", reached["picture"], "ms", 300)
    report.at_most("Site: gzipped before it", gzipped([url, *early]) / 1000, "kB", 150)
    report.at_most("Site: live", reached["live"], "ms", 2500)
    report.at_most("Site: gzipped in all", gzipped(requests) / 1000, "kB", 11_500)


def _changes(browser: Browser, url: str, baseline: float) -> None:
    with _lab(browser, url) as tab:
        ours, _ = key_presses(tab, "Class separation")
    report.ratio("Site: slider change to new picture, against the baseline", ours, baseline, 20)
    for name, reach in (("Class separation", -130), ("Learning rate", -150), ("Iterations", -80)):
        with _lab(browser, url) as tab:
            rate = pictures_while_dragging(tab, _thumb(tab, name), (reach, 0))
        report.at_least(f"Site: {name} slider held", rate, "pictures/s", 50)
    X, _, w = LECTURE.sample()
    for what, panel, place in (("point", "boundary", X[0]), ("start", "trajectory", w[1:])):
        with _lab(browser, url) as tab:
            rate = pictures_while_dragging(tab, tab.place(panel, *place), (150, -150))
        report.at_least(f"Site: a {what} dragged", rate, "pictures/s", 50)


def _million_steps(browser: Browser, url: str) -> None:
    with _lab(browser, url) as tab:
        tab.page.evaluate(PAUSES)
        began = time.perf_counter()
        first = answer_time(tab, tab.page.get_by_text("A million steps").click)
        tab.page.wait_for_selector(f"{STAGE}[data-step='1000000']", timeout=120_000)
        whole, pause = time.perf_counter() - began, tab.page.evaluate("longestPause")
        # A run that Python has not made yet, which a key then interrupts.
        tab.slider("Class separation").press("ArrowLeft")
        tab.page.wait_for_selector(f"{STAGE}[aria-busy=true]")
        tab.slider("Iterations").focus()
        finished = f"document.querySelector('{STAGE}').ariaBusy"
        answer = answer_time(tab, lambda: tab.page.keyboard.press("Home"), finished)
    report.at_most("Site: a million steps, first picture", 1000 * first, "ms", 500)
    report.at_most("Site: a million steps, whole run", 1000 * whole, "ms", 7000)
    report.at_most("Site: the page's longest pause in that run", pause, "ms", 200)
    report.at_most("Site: key to picture during such a run", 1000 * answer, "ms", 100)


def _exercise(browser: Browser, url: str) -> None:
    tab = Tab(browser, f"{url}exercise/")
    tab.page.wait_for_selector(".lrviz-exercise[data-live=true]", timeout=120_000)
    _wait_for_offline_copy(tab)
    tab.page.wait_for_function("window.lrvizPlotly")
    wrong = RIGHT_CODE.replace("w - learning_rate", "w + learning_rate")
    for what, code in (("right", RIGHT_CODE), ("wrong", wrong)):
        tab.page.fill("textarea", code)
        taken = tab.page.evaluate(RUN_TO_RACE)
        tab.page.wait_for_timeout(1000)
        report.at_most(f"Site: Run to findings and race, {what} code", taken, "ms", 1000)
    tab.context.close()


@contextmanager
def _lab(browser: Browser, url: str) -> Iterator[Tab]:
    tab = Tab(browser, url)
    tab.page.wait_for_selector(LIVE, timeout=120_000)
    tab.page.wait_for_selector(".js-plotly-plot")
    _wait_for_offline_copy(tab)
    tab.page.wait_for_timeout(1000)
    yield tab
    tab.context.close()


def _wait_for_offline_copy(tab: Tab) -> None:
    tab.page.wait_for_function("navigator.serviceWorker.controller")


def _thumb(tab: Tab, name: str) -> tuple[float, float]:
    """The middle of a native slider's thumb, taken to be 16 pixels wide."""
    x, y = tab.slider(name).evaluate(
        """(input) => {
          const { x, y, width, height } = input.getBoundingClientRect();
          return [x + 8 + (width - 16) * input.value / input.max, y + height / 2];
        }"""
    )
    return x, y
