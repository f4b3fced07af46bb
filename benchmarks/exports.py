"""Each item of the Export menu, from the click to the saved file, on both hosts."""

import time
from pathlib import Path

import av

from benchmarks import report
from benchmarks.site import exported_site
from lrviz.content import language
from lrviz.controller.exports import export_menu
from tests.support.exports import exported, once_ready
from tests.support.harness import Server, Tab, chromium


def run() -> None:
    with chromium() as browser:
        with Server() as server:
            tab = Tab(browser, server.url)
            _every_item("Dashboard", tab)
            tab.page.evaluate("delete window.VideoEncoder")  # as on plain HTTP
            _video("Dashboard, encoding on the server", tab)
            tab.context.close()
        with exported_site() as (url, _):
            _every_item("Site", Tab(browser, url))


def _every_item(host: str, tab: Tab) -> None:
    once_ready(tab).page.wait_for_selector(".js-plotly-plot")
    for item in export_menu(language("en")):
        kind = item.name.removeprefix("export_")
        if kind == "video":
            _video(host, tab)
        else:
            report.at_most(f"{host}: {item.label}", 1000 * _timed(tab, kind)[0], "ms")


def _video(host: str, tab: Tab) -> None:
    making, path = _timed(tab, "video")
    with av.open(str(path)) as video:
        playing = video.duration / av.time_base
    report.ratio(f"{host}: making the video, against playing it", making, playing, 1)


def _timed(tab: Tab, kind: str) -> tuple[float, Path]:
    began = time.perf_counter()
    path = exported(tab, kind)
    return time.perf_counter() - began, path
