"""The page's longest task for a visitor who plays or drags while plotly.js is arriving."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import report
from tests.support.harness import STAGE, Server, Tab, chromium
from tests.support.site import serving

# Chromium reports the tasks of 50 ms or more.
LONG_TASKS = """
  window.tasks = [];
  new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({ type: "longtask" });
"""
LONGEST_SINCE = """(since) =>
  Math.max(0, ...tasks.filter((task) => task.startTime > since).map((task) => task.duration))"""


def run() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        page, site = Path(name) / "run.html", Path(name) / "site"
        for arguments in ([page], ["--site", site]):
            command = [sys.executable, "-m", "lrviz", "export", *arguments]
            subprocess.run(command, check=True, capture_output=True)
        with Server() as server, serving(site) as url:
            hosts = {"Dashboard": server.url, "Site": url, "Offline page": page.as_uri()}
            for host, address in hosts.items():
                for what, act in (("playback", _play), ("a drag", _drag)):
                    during, after = _longest_tasks(browser, address, act)
                    measured = f"{during:,.0f} ms" if during else "under 50 ms"
                    measured += f", against {after:,.0f} ms at rest"
                    report.row(f"{host}: longest task in {what}, as plotly.js arrives", measured)


def _longest_tasks(browser: Browser, url: str, act: Callable[[Tab], None]) -> tuple[float, float]:
    """While the visitor acts, and afterwards, when plotly.js starts."""
    tab = Tab(browser, "about:blank")
    tab.page.add_init_script(LONG_TASKS)
    tab.page.goto(url, wait_until="commit")
    first_picture = f"document.querySelector('{STAGE}[data-step]') && performance.now()"
    began = tab.page.wait_for_function(first_picture).json_value()
    act(tab)
    during = tab.page.evaluate(LONGEST_SINCE, began)
    ended = tab.page.evaluate("performance.now()")
    tab.page.mouse.up()
    tab.page.wait_for_selector(".js-plotly-plot", timeout=120_000)
    after = tab.page.evaluate(LONGEST_SINCE, ended)
    tab.context.close()
    return during, after


def _play(tab: Tab) -> None:
    tab.page.keyboard.press("Space")
    tab.page.wait_for_timeout(4000)


def _drag(tab: Tab) -> None:
    """The scrubber, which every page has."""
    box = tab.stage.get_by_role("slider").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] - 8, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for left in range(100, 0, -1):
        tab.page.mouse.move(box["x"] + box["width"] * left / 100, box["y"] + box["height"] / 2)
        tab.page.wait_for_timeout(25)
