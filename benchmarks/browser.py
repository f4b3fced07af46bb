"""Stopwatches that run inside the page."""

import statistics
import time
from collections.abc import Callable
from typing import Any

from tests.support.harness import STAGE, Tab

# From the last key or click until the probe changes and that frame has been painted.
STOPWATCH = """(probe) => {
  const read = new Function(`return ${probe}`), before = read();
  let began = null;
  for (const type of ["keydown", "pointerup", "change"]) {
    addEventListener(type, (event) => { began ??= event.timeStamp; }, { capture: true, once: true });
  }
  window.stopwatch = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const now = read();
      if (began === null || !now || now === before) return;
      observer.disconnect();
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now() - began);
      channel.port2.postMessage(0);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    setTimeout(() => resolve(Infinity), 30000);
  });
}"""
WEIGHTS = f"document.querySelector('{STAGE}')?.dataset.weights"
DRAWN = f"(s => s?.dataset.weights && s.dataset.weights + [...s.querySelectorAll('h2, .lrviz-pins')].map(h => h.textContent))(document.querySelector('{STAGE}'))"

# Counts the browser's frames in which a canvas of the stage was painted afresh, and how many of
# them showed new weights.
COUNTER = f"""() => {{
  const stage = document.querySelector("{STAGE}"), count = {{ frames: 0, pictures: 0 }};
  const began = performance.now();
  let shown = stage.dataset.weights, painted = false;
  for (const canvas of stage.querySelectorAll("canvas.lrviz-marks")) {{
    const context = canvas.getContext("2d"), reset = context.reset.bind(context);
    context.reset = () => ((painted = true), reset());
  }}
  requestAnimationFrame(function look() {{
    count.frames += painted;
    count.pictures += painted && stage.dataset.weights !== shown;
    [shown, painted] = [stage.dataset.weights, false];
    requestAnimationFrame(look);
  }});
  window.counted = (what) => 1000 * count[what] / (performance.now() - began);
}}"""


def answer_time(tab: Tab, act: Callable[[], object], probe: str = WEIGHTS) -> float:
    """Seconds from an action to its picture."""
    tab.page.evaluate(STOPWATCH, probe)
    act()
    return float(tab.page.evaluate("stopwatch")) / 1000


def key_presses(tab: Tab, slider: str, probe: str = WEIGHTS) -> tuple[float, float]:
    """The median seconds and the most bytes from a key press on a slider to its picture."""
    tab.slider(slider).focus()
    times, sizes = [], []
    for _ in range(14):
        tab.page.wait_for_timeout(500)
        tab.received.clear()
        times.append(answer_time(tab, lambda: tab.page.keyboard.press("ArrowLeft"), probe))
        tab.page.wait_for_timeout(100)
        sizes.append(sum(tab.received))
    return statistics.median(times[2:]), max(sizes)


def pictures_while_dragging(
    tab: Tab, origin: tuple[float, float], reach: tuple[float, float]
) -> float:
    """New pictures a second, with the mouse going back and forth and reporting at 60 Hz."""
    page = tab.page
    page.mouse.move(*origin)
    page.mouse.down()
    page.evaluate(COUNTER)
    mouse: Any = tab.context.new_cdp_session(page)
    began = time.perf_counter()
    while (elapsed := time.perf_counter() - began) < 4:
        share = 1 - abs(elapsed * 1.6 % 2 - 1)
        x, y = (start + share * far for start, far in zip(origin, reach, strict=True))
        mouse.send(
            "Input.dispatchMouseEvent",
            {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1},
        )
        time.sleep(max(0, began + elapsed + 1 / 60 - time.perf_counter()))
    rate = page.evaluate("counted('pictures')")
    page.mouse.up()
    return float(rate)


def frames_in_playback(tab: Tab) -> float:
    tab.page.wait_for_timeout(600)
    tab.button("Play").click()
    tab.page.evaluate(COUNTER)
    tab.page.wait_for_timeout(2800)
    return float(tab.page.evaluate("counted('frames')"))
