"""Fifty visitors on one server, over loopback."""

import random
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

import numpy as np
import psutil

from benchmarks import report
from benchmarks.tables import large_csv
from benchmarks.visitor import Visitor
from tests.support.harness import Server

VISITORS, PERIOD, ROUNDS = 50, 3, 8
SLIDER = "Class separation"
CHANGES = 1000, 4000


def run() -> None:
    with Server() as server:
        process = psutil.Process(server.process.pid)
        # Each has a seed of their own, so that they share no cached work.
        visitors = [Visitor(server.url, f"seed={n}") for n in range(VISITORS)]
        content = large_csv(100_000, 20)

        def million(visitor: Visitor) -> None:
            visitor.query = f"iterations=1000000&seed={random.randrange(10**6)}"
            before = visitor.scene
            visitor.rerun()
            visitor.finish(before)

        def upload(visitor: Visitor) -> None:
            assert visitor.upload(content)

        peak = _Peak(process)
        _lesson("50 visitors, a change every 3 s", visitors, None, 250)
        _lesson("With 3 running a million steps", visitors, million, 500)
        _lesson("With 3 uploading 100,000 × 20", visitors, upload, 500)
        report.at_most("Most memory in all that", peak.stop() / 1e6, "MB", 1000)

        sizes = []
        for count in CHANGES:
            for n in range(count):
                visitors[3 + n % (VISITORS - 3)].slide(
                    SLIDER, _other_stop(visitors[3 + n % (VISITORS - 3)])
                )
            sizes.append(process.memory_info().rss / 1e6)
        report.row(
            "Memory after 1,000 and 5,000 more changes",
            "{:.0f} MB, {:.0f} MB".format(*sizes),
            "flat",
            sizes[1] < 1.1 * sizes[0],
        )

        visitors[0].query = "iterations=1000000&seed=1"
        visitors[0].rerun()
        for visitor in visitors:
            visitor.leave()
        time.sleep(1)
        report.at_most("Processor use after they leave in mid-run", process.cpu_percent(2), "%", 5)
    uploads()


def uploads() -> None:
    """Ten of the largest files at once, of each kind, and a small one among them."""
    draw = np.random.default_rng(0).integers
    header = ",".join([*(f"f{i}" for i in range(49)), "outcome\n"]).encode()
    digits = np.full((200_000, 100), ord(","), np.uint8)
    digits[:, ::2] = ord("0") + draw([10] * 49 + [2], size=(200_000, 50))
    digits[:, -1] = ord("\n")
    levels = b"".join(b"g%d,%d\n" % (g, t) for g, t in draw([201, 2], size=(200_000, 2)))
    _ten_at_once("20 MB of single digits", header + digits.tobytes())
    _ten_at_once("200,000 rows of 201 levels", b"level,outcome\n" + levels)


def _ten_at_once(what: str, content: bytes) -> None:
    with Server() as server, ThreadPoolExecutor(10) as pool:
        process = psutil.Process(server.process.pid)
        first, alone, small, *visitors = (Visitor(server.url, "") for _ in range(13))
        _small_upload(first)  # which waits for the server's imports
        usual = _small_upload(alone)
        peak, taken = _Peak(process), pool.map(lambda visitor: visitor.upload(content), visitors)
        time.sleep(2)
        times = f"{_small_upload(small):.1f} s, against {usual:.1f} s alone"
        report.row("A 50-row upload among ten large ones", times)
        what = f"Ten uploads of {what}, {sum(taken)} taken"
        report.at_most(f"{what}: most memory", peak.stop() / 1e6, "MB", 2000)
        for visitor in visitors:
            visitor.leave()
        time.sleep(6)
        report.at_most("Memory after they leave", process.memory_info().rss / 1e6, "MB")


def _small_upload(visitor: Visitor) -> float:
    began = time.perf_counter()
    assert visitor.upload(large_csv(50, 2))
    return time.perf_counter() - began


def _other_stop(visitor: Visitor) -> int:
    options = visitor.widgets[SLIDER][0].options
    now = dict(parse_qsl(visitor.query)).get("separation", "2")
    return random.choice([i for i, label in enumerate(options) if label != now])


def _lesson(
    what: str, visitors: list[Visitor], heavy: Callable[[Visitor], None] | None, target: int
) -> None:
    began = time.perf_counter()

    def take_part(n: int) -> list[float]:
        if heavy and n < 3:
            while time.perf_counter() < began + PERIOD * ROUNDS:
                heavy(visitors[n])
            return []
        times, phase = [], random.uniform(0, PERIOD)
        for turn in range(ROUNDS):
            time.sleep(max(0, began + phase + turn * PERIOD - time.perf_counter()))
            times.append(visitors[n].slide(SLIDER, _other_stop(visitors[n])))
        return times

    with ThreadPoolExecutor(len(visitors)) as pool:  # a visitor who fails raises here
        times = np.concatenate(list(pool.map(take_part, range(len(visitors)))))
    report.at_most(f"{what}: 95% answered within", 1000 * np.quantile(times, 0.95), "ms", target)


class _Peak(threading.Thread):
    def __init__(self, process: psutil.Process) -> None:
        super().__init__(daemon=True)
        self.process, self.most, self.stopped = process, 0, threading.Event()
        self.start()

    def run(self) -> None:
        while not self.stopped.wait(0.02):
            self.most = max(self.most, self.process.memory_info().rss)

    def stop(self) -> int:
        self.stopped.set()
        return self.most
