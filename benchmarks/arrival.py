"""A new visitor's first picture on a slow network.

`python -m benchmarks.arrival FOLDER` compares it with that of another copy of lrviz.
"""

import sys
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks import report
from tests.support.harness import ROOT, STAGE, Server, Tab, chromium

ROUNDS = 5
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,  # ms
    "downloadThroughput": 5_000_000 / 8,
    "uploadThroughput": 5_000_000 / 8,
}
# The seconds from the start of navigation to the first picture, and the files' bytes by then.
FIRST_PICTURE = f"""new MutationObserver(() => {{
  if (!document.querySelector("{STAGE}[data-weights]")) return;
  const files = performance.getEntriesByType("resource");
  window.arrived ??= [performance.now() / 1000, files.reduce((sum, f) => sum + f.transferSize, 0)];
}}).observe(document, {{ subtree: true, attributeFilter: ["data-weights"] }});"""


def run(other: Path | None = None) -> None:
    """The copies take turns, so that a busy spell slows both. Each one's best time counts."""
    with chromium() as browser, ExitStack() as stack:
        folders = [ROOT, other] if other else [ROOT]
        servers = [stack.enter_context(Server(cwd=f, PYTHONPATH=str(f))) for f in folders]
        rounds = [[_visit(browser, each.url) for each in servers] for _ in range(1 + ROUNDS)]
    # The first round only warms the servers up.
    visits = list(zip(*rounds[1:], strict=True))
    times = [min(seconds for seconds, _ in each) for each in visits]
    what = "A new visitor's first picture at 150 ms and 5 Mbit/s"
    if other:
        report.ratio(f"{what}, against the other copy", *times, 2)
    else:
        report.at_most(what, 1000 * times[0], "ms")
    for whose, each in zip(("", ", by the other copy"), visits, strict=False):
        report.at_most(f"Downloaded before it{whose}", max(size for _, size in each) / 1000, "kB")


def _visit(browser: Browser, url: str) -> list[float]:
    tab = Tab(browser, "about:blank")
    network = tab.context.new_cdp_session(tab.page)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", SLOW_NETWORK)
    tab.page.add_init_script(FIRST_PICTURE)
    tab.page.goto(url)
    measured: list[float] = tab.page.wait_for_function("window.arrived", polling=200).json_value()
    tab.context.close()
    return measured


if __name__ == "__main__":
    run(*(Path(folder).resolve() for folder in sys.argv[1:]))
