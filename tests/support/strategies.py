"""Links to runs, with many values at the ends of their ranges."""

from hypothesis import strategies as st

from lrviz.data.examples import EXAMPLES
from lrviz.data.shapes import SHAPES
from lrviz.data.terms import TERMS
from lrviz.engine.methods import OPTIMIZERS
from lrviz.figures.views import VIEWS

VALUES = {
    "data": [*SHAPES, *EXAMPLES],
    "separation": ["0", "0.25", "1", "1.45", "4"],
    "learning_rate": ["0.0001", "0.005", "0.3", "2", "10", "auto"],
    "iterations": ["1", "2", "7", "201", "1500"],
    "seed": ["0", "1", "7", "4294967295"],
    "points": ["2", "3", "5", "30", "700"],
    "terms": [*TERMS, ",".join(TERMS)],
    "start": ["0,0,0", "10000,-10000,10000", "-1,2,0", "1e-300,0,0"],
    "loss": ["mean"],
    "optimizer": list(OPTIMIZERS),
    "batch": ["1", "1000"],
    "l2": ["1e-300", "0.001", "1", "100"],
    "l1": ["0.001", "5", "100"],
    "penalize_bias": ["true"],
    "standardize": ["true", "false"],
    "edits": ["m0_100_-100", "r0", "a0_1_1,a1_1_1", "m0_0_0,m1_0_0"],
    "degree": ["2", "8"],
    "holdout": ["0.05", "0.9"],
    "threshold": ["0.001", "0.999"],
    "decay": ["0.01", "10"],
    "view": list(VIEWS),
    "pin": [
        "l2=100&learning_rate=10",
        "data=xor&terms=x1x2",
        "data=iris_separable",
        "iterations=900",
    ],
}


def links():
    return st.fixed_dictionaries({}, optional={n: st.sampled_from(v) for n, v in VALUES.items()})
