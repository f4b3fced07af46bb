"""The verdict is a fact about the data: no change of units or repeated column may alter it."""

import numpy as np
import pytest
from scipy.optimize import linprog, lsq_linear, minimize

import lrviz
from lrviz.analysis.landscape import Landscape
from lrviz.analysis.margin import angles, max_margin
from lrviz.analysis.nnls import nnls
from lrviz.analysis.separation import certificate
from lrviz.core.model import with_ones
from lrviz.engine.problem import Problem

KINDS = ["none", "quasi-complete", "complete"]


def by_counting(X, t):
    """Konis's programme, with one variable to a row. Small whole numbers keep it reliable."""
    Z = np.unique(with_ones(X) * (2 * t - 1)[:, None], axis=0)
    N, D = Z.shape
    bounds = [(None, None)] * D + [(0, 1)] * N
    programme = np.r_[np.zeros(D), -np.ones(N)], np.c_[-Z, np.eye(N)], np.zeros(N)
    # HiGHS gives up on about one table in a few thousand, and then another of its methods serves.
    tries = (
        linprog(*programme, bounds=bounds, method=method, options={"presolve": presolve})
        for presolve in (True, False)
        for method in ("highs-ds", "highs-ipm")
    )
    best = next(found for found in tries if found.success)
    cleared = round(-best.fun)
    return KINDS[(cleared > 0) + (cleared == N)]


def on_a_grid(random):
    """Whole numbers split by a whole-number hyperplane, so that many points lie exactly on it."""
    while True:
        N, D = random.choice([2, 5, 12, 40, 300, 1500]), random.integers(1, 7)
        X = random.integers(-2, 3, (N, D)).astype(float)
        if random.random() < 0.3:
            X[:, 0] = random.random(N) < 2 / N
        a = X @ random.integers(-2, 3, D) + random.integers(-1, 2)
        t = np.where(a == 0, random.random(N) < 0.5, a > 0)
        t[random.integers(N)] ^= random.random() < 0.4
        if t.any() and not t.all():
            return X, t.astype(float)


def disguises(X, random):
    N, D = X.shape
    yield "as it is", X
    yield "scale", X * 10 ** random.uniform(-12, 12, D) * random.choice([-1, 1], D)
    yield "extreme scale", X * 10 ** random.uniform(-250, 95, D)
    yield "offset", X + random.integers(-(10**12), 10**12, D)
    yield "scale and offset", (X + random.uniform(-1e6, 1e6, D)) * 10 ** random.uniform(-9, 9, D)
    yield "collinear", np.c_[X, X @ random.normal(size=D) + 3]
    yield "nearly collinear", np.c_[X[:, :1], X[:, :1] + 1e-6 * X[:, 1:]]
    yield "duplicate and constant", np.c_[X, X[:, 0], np.full(N, 0.1), np.zeros(N)]
    yield "constant but for rounding", np.c_[X, random.choice([0.3, 0.1 + 0.2], N)]
    yield "mixed", X @ random.normal(size=(D, D + 2)) + 100 * random.normal(size=D + 2)


def assert_proved(X, t, error=1e-9):
    """Check the certificate by plain arithmetic in the data's own units, and return its verdict."""
    X = with_ones(X)
    Z, found = X * (2 * t - 1)[:, None], certificate(X, t)
    assert (found.weights is None) == (found.verdict == "none")
    assert (found.multipliers is None) == (found.verdict == "complete")
    overlapping = np.zeros(len(X), bool)
    if found.multipliers is not None:
        overlapping = found.multipliers > 0
        assert found.multipliers.min() >= 0 and found.multipliers.sum() == pytest.approx(1)
        assert (np.abs(found.multipliers @ Z) <= error * np.abs(Z).max(axis=0)).all()
    if found.weights is None:
        assert overlapping.all() or np.linalg.matrix_rank(Z[overlapping]) == Z.shape[1]
    else:
        scores, rounding = Z @ found.weights, error * (np.abs(Z) @ np.abs(found.weights)).max()
        assert scores[~overlapping].min() == pytest.approx(1, abs=min(0.1, rounding))
        assert (np.abs(scores[overlapping]) <= rounding).all()
    return found.verdict


# SciPy's `nnls` leads to a wrong verdict on the first, and HiGHS's simplex fails on the second.
HARD_SEEDS = [808, 4202]


@pytest.mark.parametrize("seed", [*range(100), *HARD_SEEDS])
def test_every_verdict_carries_its_proof(seed):
    random = np.random.default_rng(seed)
    X, t = on_a_grid(random)
    expected = by_counting(X, t)
    assert assert_proved(X, t) == expected
    assert assert_proved(np.c_[X, X[:, 0] + 7] * 10 ** random.uniform(-2, 2), t) == expected


@pytest.mark.parametrize("seed", range(6))
def test_many_rare_levels_are_all_cleared(seed):
    random = np.random.default_rng(seed)
    level, t = random.integers(60, size=200), random.integers(2, size=200).astype(float)
    X = (level[:, None] == np.arange(1, 60)).astype(float)
    assert assert_proved(X, t) == "quasi-complete"
    pure = [len(set(t[level == one])) == 1 for one in level]
    assert (certificate(with_ones(X), t).multipliers == 0).tolist() == pure


@pytest.mark.parametrize("gap", np.geomspace(1e-11, 1e-5, 25))
@pytest.mark.parametrize("side", [-1, 1])
def test_a_gap_near_the_tolerance_still_gets_a_proof(gap, side):
    X = np.random.default_rng(0).normal(size=(30, 3))
    X[1:8:2] = X[:8:2]  # four pairs, each with a point of either class
    t = np.r_[np.arange(8) % 2, X[8:, 0] > 0].astype(float)
    X[:8, 0] = side * gap * (2 * t[:8] - 1)
    assert assert_proved(X, t, 1e-5) in ("quasi-complete", "complete" if side > 0 else "none")


@pytest.mark.parametrize("shape", [(1, 3), (8, 8), (20, 40), (60, 30), (600, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_non_negative_least_squares_against_scipy(shape, seed):
    random = np.random.default_rng(seed)
    A, target = random.normal(size=shape) + 1.5, random.normal(size=shape[1])
    x, residual = nnls(A, target, 1e-12)
    theirs = lsq_linear(A.T, target, (0, np.inf), "bvls", tol=1e-14).x
    assert x.min() >= 0
    assert residual == pytest.approx(target - x @ A, abs=1e-10)
    assert residual == pytest.approx(target - theirs @ A, abs=1e-8)


@pytest.mark.parametrize("seed", [*range(100), *HARD_SEEDS])
def test_the_verdict_survives_any_disguise(seed):
    random = np.random.default_rng(seed)
    X, t = on_a_grid(random)
    expected = by_counting(X, t)
    for name, disguised in disguises(X, random):
        assert lrviz.separation(disguised, t) == expected, name
    assert lrviz.separation(X[::-1], 1 - t[::-1]) == expected


def test_the_grids_hold_every_verdict():
    found = [lrviz.separation(*on_a_grid(np.random.default_rng(seed))) for seed in range(100)]
    assert min(map(found.count, KINDS)) >= 15


@pytest.mark.parametrize(
    ("x", "t", "expected"),
    [
        ([0, 1], [0, 1], "complete"),
        ([5, 5], [0, 1], "none"),
        ([0, 0, 0], [0, 1, 1], "none"),
        ([0, 0, 1], [0, 1, 1], "quasi-complete"),
        ([0, 1, 2], [0, 1, 0], "none"),
        ([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1], "none"),
        ([0, 1, 1 + 1e-6, 2], [0, 0, 1, 1], "complete"),
        ([0, 1, 1 - 1e-6, 2], [0, 0, 1, 1], "none"),
        ([1, 2, 3, 4, 1e90], [0, 0, 1, 1, 1], "complete"),
        ([1, 2, 3, 4, 1e90], [0, 1, 0, 1, 1], "none"),
        ([1, 2, 3, 4, 1e90], [0, 0, 1, 1, 0], "none"),
        ([1e-300, 2e-300, 3e-300, 4e-300, 1e-210], [0, 1, 0, 1, 0], "none"),
    ],
)
def test_tiny_tables(x, t, expected):
    assert lrviz.separation(x, t) == expected


@pytest.mark.parametrize("shape", [(2, 50), (10, 10), (30, 200)])
def test_more_columns_than_rows(shape):
    X, t = np.random.default_rng(0).normal(size=shape), np.arange(shape[0]) % 2
    assert lrviz.separation(X, t) == "complete"
    assert lrviz.separation(np.r_[X, X[:1]], np.r_[t, 1]) == "quasi-complete"
    assert lrviz.separation(np.r_[X, X], np.r_[t, 1 - t]) == "none"


@pytest.mark.parametrize("N", [60, 3000, 100_000])
@pytest.mark.parametrize("rare", [0, 3], ids=["reference level", "own column"])
def test_a_rare_level_separates_until_it_holds_both_classes(N, rare):
    random = np.random.default_rng(N)
    level, t = random.choice(np.setdiff1d(range(4), rare), N), random.integers(2, size=N)
    level[[1, 11]], t[[1, 11]] = rare, 1
    seconds = 1.7e9 + random.integers(100, size=N)
    X = np.c_[level[:, None] == [1, 2, 3], seconds, random.normal(size=N)]
    assert lrviz.separation(X, t) == "quasi-complete"
    t[11] = 0
    assert lrviz.separation(X, t) == "none"


@pytest.mark.parametrize("shape", [(100_000, 2), (20_000, 12)])
def test_one_row_of_many_decides(shape):
    X = np.random.default_rng(0).normal(size=shape)
    X[[1, 3]] = 0
    t = X.sum(axis=1) > 0
    t[1] = True
    assert lrviz.separation(X[4:], t[4:]) == "complete"
    assert lrviz.separation(X, t) == "quasi-complete"
    t[7] ^= True
    assert lrviz.separation(X, t) == "none"


@pytest.mark.parametrize("N", [3, 50, 3000])
def test_the_maximum_margin_is_the_quadratic_programmes(N):
    X = with_ones(np.random.default_rng(N).normal(size=(N, 3)))
    t = (X[:, 1] + X[:, 2] > np.median(X[:, 1] + X[:, 2]) + 1e-3).astype(float)
    w, Z = max_margin(X, t), X * (2 * t - 1)[:, None]
    scale = np.linalg.norm(w)
    clear = {"type": "ineq", "fun": lambda v: Z @ v - 1 / scale, "jac": lambda v: Z}
    best = minimize(lambda v: (v @ v, 2 * v), np.zeros(4), jac=True, constraints=clear, tol=1e-14)
    assert w == pytest.approx(scale * best.x, rel=1e-5)
    assert (Z @ w).min() == pytest.approx(1)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1e6, 0), (1, 1e4), (1, 1e9), (1e-40, 0)])
def test_a_maximum_margin_on_offer_separates(scale, offset, standardize):
    X = np.random.default_rng(0).normal(size=(2000, 2))
    t = (X.sum(axis=1) > 0.5).astype(float)
    X = with_ones(X * scale + offset)
    w = Landscape(Problem(X, t), standardize).max_margin
    if w is None:
        assert not standardize and (offset > 1e6 or scale < 1e-12)
    else:
        assert (X @ w * (2 * t - 1)).min() == pytest.approx(1, abs=0.01)


def test_angles():
    W = np.array([[2.0, 0], [1, 1], [0, 3], [-1, 0], [0, 0]])
    assert angles(W, np.array([5.0, 0])) == pytest.approx([0, 45, 90, 180, 0])
