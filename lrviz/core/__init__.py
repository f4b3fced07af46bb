"""The lecture's maths. Read in order: data, model, penalties, problem, optimizers.

The rest can wait. `training` takes an optimiser's steps and records them, `fast` gives the sums of
`model` sooner, `scaling` is for real data, and `newton` is one more optimiser.

The letters are the lecture's: points X (N×D), labels t (N), weights w, scores a, probabilities y
and the cross-entropy J. The bias comes first in w.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.intp]
