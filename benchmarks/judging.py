"""The controls that judge a model, on small and large data, on both hosts."""

import statistics
from functools import partial

from benchmarks import report
from benchmarks.browser import answer_time
from benchmarks.site import exported_site
from lrviz.content import language
from tests.support.exports import once_ready
from tests.support.harness import STAGE, Server, Tab, chromium

say = language("en")
SHOWN = f"(s => s.dataset.weights + s.textContent)(document.querySelector('{STAGE}'))"
# The menu, the slider, and the run on which a key nudges it.
CASES = [
    ("controls.data", "holdout", "data=noisy&holdout=0.5&view=confidence"),
    ("controls.data", "holdout", "data=noisy&holdout=0.5&view=confidence&points=5000"),
    ("setting.view", "threshold", "separation=0.25&learning_rate=auto&view=confidence&points=500"),
    ("setting.view", "threshold", "separation=0.25&learning_rate=auto&view=confidence&points=5000"),
    ("controls.model", "degree", "data=wave&degree=8&holdout=0.3"),
    ("controls.model", "degree", "data=wave&degree=8&holdout=0.3&points=2000"),
    ("controls.model", "degree", "data=donut&degree=8&view=table"),
    ("controls.model", "decay", "data=stretched&optimizer=minibatch&decay=1"),
]


def run() -> None:
    with chromium() as browser, Server() as server, exported_site() as (site, _):
        for menu, name, query in CASES:
            times = []
            for url in (f"{server.url}/", site):
                tab = once_ready(Tab(browser, f"{url}?{query}"))
                tab.page.wait_for_selector(".js-plotly-plot")
                tab.button(say(menu)).click()
                times.append(_key_time(tab, say(f"setting.{name}")))
                tab.context.close()
            measured = "{:.0f} ms in the dashboard, {:.0f} ms on the site".format(*times)
            report.row(f"A key on `{name}`, at `{query}`", measured)


def _key_time(tab: Tab, slider: str) -> float:
    """The median of three presses, in milliseconds."""
    times = []
    for _ in range(3):
        tab.settled().page.wait_for_timeout(800)
        times.append(answer_time(tab, partial(tab.slider(slider).press, "ArrowLeft"), SHOWN))
    return 1000 * statistics.median(times)
