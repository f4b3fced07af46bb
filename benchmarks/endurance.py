"""The browser's memory over ten minutes of playback."""

import time

from benchmarks import report
from tests.support.harness import Server, Tab, chromium

MINUTES = 10


def run() -> None:
    with chromium() as browser, Server() as server:
        tab = Tab(browser, server.url).settled()
        tools = tab.context.new_cdp_session(tab.page)
        sizes = []
        for minutes in (1, MINUTES - 1):
            end = time.perf_counter() + 60 * minutes
            while time.perf_counter() < end:
                tab.button("Play").click()
                tab.button("Pause").wait_for()
            tools.send("HeapProfiler.collectGarbage")
            usage = tools.send("Runtime.getHeapUsage")
            sizes.append(
                (usage["usedSize"] + usage["embedderHeapUsedSize"] + usage["backingStorageSize"])
                / 1e6
            )
    measured = "{:.1f} MB, {:.1f} MB".format(*sizes)
    report.row(
        "The page's memory after 1 and 10 minutes of playback",
        measured,
        "flat",
        sizes[1] < 1.1 * sizes[0],
    )
