"""How playback spends its time: by how much the picture changes, not by steps.

The first step of the lecture's run makes nearly all of its movement, and the boundary does nearly
all of its turning in the first tenth of that step.
"""

from typing import Any

import numpy as np

from lrviz.core import Array

PARTS = 16  # each step is measured in this many pieces
KEYFRAMES = 200


def clock(W: Array) -> dict[str, Any]:
    """The playing time, and the position among the recorded steps at even moments of it."""
    count = len(W)
    positions = np.linspace(0, count - 1, (count - 1) * PARTS + 1)
    path = np.column_stack([np.interp(positions, np.arange(count), w) for w in W.T])

    extent = np.linalg.norm(np.ptp(W, axis=0)) or 1
    travel = np.linalg.norm(np.diff(path, axis=0), axis=1) / extent
    direction = path / (np.linalg.norm(path, axis=1, keepdims=True) + 1e-300)
    turn = np.linalg.norm(np.diff(direction, axis=0), axis=1) / 2
    change = travel + turn
    # Steps that change nothing still pass in view, since that they do nothing is the lesson.
    idle = max(0.9, change.sum() / 4) / max(len(change), 1)
    elapsed = np.r_[0, np.cumsum(change + idle)]

    moments = np.linspace(0, elapsed[-1], KEYFRAMES)
    return {
        "seconds": float(np.clip(3 * elapsed[-1], 3, max(10, min(30, count / 3)))),
        "positions": np.interp(moments, elapsed, positions).astype("f4"),
    }
