"""Timing, and one line of the table."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few tries."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def row(what: str, measured: str, target: str = "", met: bool = True) -> None:
    print(f"| {what} | {measured} | {target}{'' if met else ' **missed**'} |", flush=True)


def ratio(what: str, ours: float, theirs: float, target: float | None = None) -> None:
    measured = f"{theirs / ours:.1f}× ({1000 * ours:,.0f} ms against {1000 * theirs:,.0f} ms)"
    row(what, measured, f"{target}×" if target else "", theirs / ours >= (target or 0))


def cost(what: str, ours: float, base: float, target: float | None = None) -> None:
    """For work that takes longer than what it is compared with."""
    measured = f"{ours / base:.1f}× the time ({1000 * ours:,.1f} ms against {1000 * base:,.1f} ms)"
    met = target is None or ours <= target * base
    row(what, measured, f"{target}× or less" if target else "", met)


def at_least(what: str, value: float, unit: str, target: float) -> None:
    row(what, f"{value:,.0f} {unit}", f"{target:,} or more", value >= target)


def at_most(what: str, value: float, unit: str, target: float | None = None) -> None:
    row(
        what,
        f"{value:,.0f} {unit}",
        f"{target:,} or less" if target else "",
        value <= (target or value),
    )
