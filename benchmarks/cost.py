"""A line of the table for work that takes longer than what it is compared with."""

from benchmarks import report


def cost(what: str, ours: float, base: float, target: float | None = None) -> None:
    measured = f"{ours / base:.1f}× the time ({1000 * ours:,.1f} ms against {1000 * base:,.1f} ms)"
    met = target is None or ours <= target * base
    report.row(what, measured, f"{target}× or less" if target else "", met)
