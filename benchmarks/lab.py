"""The lab in Chromium, beside the baseline app."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import report
from benchmarks.browser import answer_time, frames_in_playback, key_presses, pictures_while_dragging
from lrviz.figures.views import VIEWS
from lrviz.runs.settings import LECTURE
from tests.support.harness import ROOT, STAGE, Server, Tab, chromium, streamlit


def run() -> None:
    with chromium() as browser:
        baseline = baseline_key_time(browser)
        with Server() as server:

            @contextmanager
            def lab(query: str = "") -> Iterator[Tab]:
                tab = Tab(browser, f"{server.url}/?{query}").settled()
                tab.page.wait_for_selector(".js-plotly-plot")  # the page has finished loading
                tab.page.wait_for_timeout(1000)
                yield tab
                tab.context.close()

            with lab() as tab:
                ours, size = key_presses(tab, "Class separation")
            report.ratio("Slider change to new picture, against the baseline", ours, baseline, 7)
            report.at_most("Sent for that change", size / 1000, "kB", 60)
            for name, reach in (
                ("Class separation", -130),
                ("Learning rate", -150),
                ("Iterations", -80),
            ):
                with lab() as tab:
                    rate = pictures_while_dragging(tab, tab.thumb(name), (reach, 0))
                report.at_least(f"{name} slider held", rate, "pictures/s", 30)
            X, _, w = LECTURE.sample()
            for what, panel, place in (("point", "boundary", X[0]), ("start", "trajectory", w[1:])):
                with lab() as tab:
                    rate = pictures_while_dragging(tab, tab.place(panel, *place), (150, -150))
                report.at_least(f"A {what} dragged", rate, "pictures/s", 30)
            queries = [
                "points=100",
                "points=5000",
                "points=5000&separation=0.25",
                "data=donut&terms=radius",
            ]
            for query in queries + [f"view={view}" for view in list(VIEWS)[1:]]:
                with lab(query) as tab:
                    report.at_least(f"Playback, `{query}`", frames_in_playback(tab), "frames/s", 59)
            with lab() as tab:
                began = time.perf_counter()
                first = answer_time(tab, tab.page.get_by_text("A million steps").click)
                tab.page.wait_for_selector(f"{STAGE}[data-step='1000000']")
                report.at_most("A million steps: first picture", 1000 * first, "ms", 500)
                report.at_most(
                    "A million steps: whole run", 1000 * (time.perf_counter() - began), "ms", 5500
                )


def baseline_key_time(browser: Browser) -> float:
    """It runs from another folder, so that it has Streamlit's defaults and not lrviz's config."""
    with tempfile.TemporaryDirectory() as folder:
        script = shutil.copy(Path(__file__).with_name("baseline_app.py"), folder)
        command = streamlit(
            script, "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
        )
        with Server(command, cwd=folder, PYTHONPATH=str(ROOT)) as server:
            tab = Tab(browser, server.url)
            tab.page.wait_for_selector(".gtitle")
            seconds, size = key_presses(
                tab, "Class separation", "document.querySelector('.gtitle')?.textContent"
            )
            tab.context.close()
    report.at_most("Sent by the baseline for a change", size / 1000, "kB")
    return seconds
