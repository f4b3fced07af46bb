"""The lecture's maths. Read in order: data, model, penalties, problem, optimizers, training.

The lecture needs neither `scaling`, which is for real data, nor `fast`.

The letters are the lecture's: points X (N×D), labels t (N), weights w, scores a, probabilities y
and the cross-entropy J. The bias comes first in w.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.intp]
