"""Choosing the points that are held out of the fit, to judge it by."""

import numpy as np

from lrviz.core import Array, Mask


def held_out_rows(t: Array, share: float, seed: int) -> Mask:
    """A stratified sample. Each class keeps a point to train on, and holds one out if it can.

    Links depend on this choice, so it uses the random stream that NumPy never changes.
    """
    held = np.zeros(len(t), dtype=bool)
    if not share:
        return held
    order = np.random.RandomState([seed, 3]).permutation(len(t))
    for side in (0, 1):
        rows = order[t[order] == side]
        count = min(max(1, round(share * len(rows))), len(rows) - 1)
        held[rows[:count]] = True
    return held
