"""Standard errors against statsmodels, and the columns that cause a separation."""

import numpy as np
import pytest
from statsmodels.api import Logit

import lrviz
from lrviz.analysis.inference import MAX_PRUNED
from lrviz.analysis.landscape import Landscape
from lrviz.core.model import with_ones
from lrviz.core.penalties import Penalty
from lrviz.engine.problem import Problem
from tests.analysis.test_best_fit import sample
from tests.analysis.test_separation import by_counting, on_a_grid


def landscape_of(X, t, **options):
    return Landscape(Problem(with_ones(np.array(X, float)), np.array(t, float), **options))


def from_statsmodels(X, t):
    return Logit(t, with_ones(X)).fit(disp=False, tol=1e-12).bse


@pytest.mark.parametrize("N", [40, 200, 20_000])
@pytest.mark.parametrize("mean", [False, True])
def test_standard_errors_against_statsmodels(N, mean):
    X, t = sample(0, N)
    errors = landscape_of(X, t, scale=1 / N if mean else 1).standard_errors
    assert errors == pytest.approx(from_statsmodels(X, t), rel=1e-8)


def test_standard_errors_of_a_two_by_two_table():
    """Woolf's formula: the variance of a log odds is the sum of 1 over its counts."""
    errors = landscape_of([[0]] * 4 + [[1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1]).standard_errors
    assert errors**2 == pytest.approx([1 + 1 / 3, 2 + 2 / 3], rel=1e-12)


def test_standard_errors_follow_the_units():
    (X, t), scale = sample(1), np.array([1e-200, 1e-6, 1e6, 1e80])
    errors = landscape_of((X + np.array([0, 1e8, -1e4, 3])) * scale, t).standard_errors
    assert errors[1:] * scale == pytest.approx(from_statsmodels(X, t)[1:], rel=1e-6)


@pytest.mark.parametrize("offset", [0, 1e5])
@pytest.mark.parametrize(
    ("extra", "undetermined"),
    [
        (lambda X: X[:, 0], [1, 5]),
        (lambda X: 1e6 * X[:, 0], [1, 5]),
        (lambda X: X[:, 0] - 3 * X[:, 2], [1, 3, 5]),
        (lambda X: 1.8 * X[:, 1] + 32, [0, 2, 5]),
        (lambda X: np.full(len(X), 1e-9), [0, 5]),
        (lambda X: np.zeros(len(X)), [5]),
    ],
)
def test_only_the_weights_caught_in_a_collinearity_have_none(extra, undetermined, offset):
    X, t = sample(2)
    expected = np.append(landscape_of(X + offset, t).standard_errors, np.nan)
    expected[undetermined] = np.nan
    errors = landscape_of(np.c_[X + offset, extra(X + offset)], t).standard_errors
    assert errors == pytest.approx(expected, rel=1e-6, nan_ok=True)


def test_there_are_none_where_they_would_mislead():
    assert landscape_of(*sample(0), penalty=Penalty(1)).standard_errors is None
    assert landscape_of([[1], [2]], [0, 1]).standard_errors is None
    assert landscape_of([[5], [5]], [0, 1]).standard_errors is None


def test_every_column_that_separates_alone_is_named():
    t = [0, 0, 0, 1, 1, 1]
    columns = [
        [1, 5, 3, 2, 4, 6],
        [9, 8, 7, 3, 2, 1],
        [7, 7, 7, 7, 7, 7],
        [0, 0, 0, 0, 0, 1e-30],
        [1, 2, 3, 3, 4, 5],
    ]
    assert list(landscape_of(np.transpose(columns), t).separating_columns) == [2, 4, 5]


def test_overlapping_data_has_no_separating_columns():
    assert list(landscape_of(*sample(0)).separating_columns) == []


def test_separating_columns_are_shared_between_landscapes_of_the_same_data():
    plain = landscape_of([[1], [2]], [0, 1])
    penalised = Landscape(Problem(plain.problem.X, plain.problem.t, Penalty(1)), same_data=plain)
    assert penalised.separating_columns is plain.separating_columns


@pytest.mark.parametrize("N", [300, 20_000])
def test_columns_that_separate_together_are_found_among_noise(N):
    X = np.random.default_rng(0).normal(size=(N, 20))
    t = X[:, 3] - X[:, 11] + X[:, 17] / 2 > 0
    assert list(landscape_of(X * np.geomspace(1e-9, 1e9, 20), t).separating_columns) == [4, 12, 18]


def test_a_reference_level_is_blamed_on_all_the_other_levels():
    X, t = sample(0, 3000)
    level = 1 + np.arange(3000) % 3
    level[np.flatnonzero(t)[:2]] = 0
    assert list(landscape_of(np.c_[X, level[:, None] == [1, 2, 3]], t).separating_columns) == [
        5,
        6,
        7,
    ]


def test_a_long_list_of_separating_columns_still_separates():
    X = np.random.default_rng(0).normal(size=(1000, 50))
    t = X[:, : MAX_PRUNED + 5].sum(axis=1) > 0
    found = np.array(list(landscape_of(X, t).separating_columns)) - 1
    assert lrviz.separation(X[:, found], t) == "complete"
    assert len(found) < 40


@pytest.mark.parametrize("seed", range(40))
def test_separating_columns_separate_and_none_is_spare(seed):
    X, t = on_a_grid(np.random.default_rng(seed))
    found = {column - 1 for column in landscape_of(X, t).separating_columns}

    def separate(columns):
        return by_counting(X[:, sorted(columns)], t) != "none"

    if alone := {column for column in range(X.shape[1]) if separate([column])}:
        assert found == alone
    else:
        assert separate(found) == (lrviz.separation(X, t) != "none")
        assert not any(separate(found - {column}) for column in found)
