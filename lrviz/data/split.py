"""Choosing the points that are held out of the fit, to judge it by."""

import numpy as np
from numpy.typing import NDArray

from lrviz.core import Array

Mask = NDArray[np.bool_]


def held_out_rows(t: Array, share: float, seed: int) -> Mask:
    """The same share of each class, as nearly as leaves it a point on either side.

    Links depend on this choice, so it uses the random stream that NumPy never changes.
    """
    held = np.zeros(len(t), dtype=bool)
    if not share:
        return held
    order = np.random.RandomState([seed, 3]).permutation(len(t))
    for side in (0, 1):
        rows = order[t[order] == side]
        held[rows[: min(max(1, round(share * len(rows))), len(rows) - 1)]] = True
    return held
