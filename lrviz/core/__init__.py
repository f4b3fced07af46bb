"""The lecture's maths. Start with `lecture`, which is the whole program on one page.

`data`, `model`, `optimizers` and `penalties` hold the same steps as functions that the lab can use.

The letters are the lecture's: points X (N×D), labels t (N), weights w, scores a, probabilities y
and the cross-entropy J. The bias comes first in w.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]
Gradient = Callable[[Array], Array]  # from the weights w to ∂J/∂w
