import numpy as np
import pytest
from firthmodels import FirthLogisticRegression

import lrviz
from lrviz.runs.settings import LECTURE, Settings


def test_reference_values():
    assert lrviz.firth([1, 2, 3, 4], [0, 0, 1, 1]) == pytest.approx([-3.274757, 1.309903], abs=1e-6)
    expected = [0.724177, 1.243982, 1.538657]
    assert lrviz.firth(*LECTURE.sample()[:2]) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("points", "degree"), [(100, 1), (100, 3), (100, 8), (20_000, 1)])
def test_it_agrees_with_firthmodels(points, degree):
    X, t, _ = Settings(points=points, degree=degree, separation=1.0).sample()
    theirs = FirthLogisticRegression(max_iter=2000, gtol=1e-7, xtol=1e-7)
    theirs.fit(X / X.std(axis=0), t)
    w = lrviz.firth(X, t)
    assert w[0] + X @ w[1:] == pytest.approx(theirs.decision_function(X / X.std(axis=0)), abs=1e-3)


def test_a_quasi_separated_table_gains_half_a_case_in_each_cell_in_any_units():
    x, t = np.array([0, 0, 0, 0, 1, 1, 1]), [0, 0, 0, 1, 1, 1, 1]
    low, high = np.log(1.5 / 3.5), np.log(3.5 / 0.5)
    for unit in (1e-30, 1, 1e30):
        assert lrviz.firth(x * unit, t) * [1, unit] == pytest.approx([low, high - low])


def test_collinear_features_have_no_estimate():
    assert lrviz.firth([[1, 2], [2, 4], [3, 6], [4, 8]], [0, 0, 1, 1]) is None
