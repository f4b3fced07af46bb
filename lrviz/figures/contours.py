"""The outlines of the regions in which a function is below given levels."""

from collections.abc import Iterable

import contourpy
import numpy as np

from lrviz.core import Array


def outlines(x: Array, y: Array, z: Array, levels: Iterable[float]) -> list[tuple[float, Array]]:
    """Each with its level. `z` has a row for each y and a column for each x."""
    generator = contourpy.contour_generator(x, y, z, fill_type="OuterOffset")
    return [
        (float(level), _simplified(np.asarray(outline), x, y))
        for level in levels
        for outline in generator.filled(z.min() - 1, level + 1e-9)[0]
    ]


def _simplified(outline: Array, x: Array, y: Array) -> Array:
    """The outline without the vertices that merely run along the grid's edge."""
    on_edge = np.column_stack([outline == (x[0], y[0]), outline == (x[-1], y[-1])])
    redundant = (on_edge[:-2] & on_edge[1:-1] & on_edge[2:]).any(axis=1)
    return outline[np.r_[True, ~redundant, True]]
