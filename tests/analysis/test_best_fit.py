"""The best fit against statsmodels, scikit-learn, mpmath and the conditions for a minimum."""

import mpmath
import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from statsmodels.api import Logit

import lrviz
from lrviz.core.model import with_ones


def sample(seed, N=200, D=4):
    random = np.random.default_rng(seed)
    X = random.normal(size=(N, D)) + random.normal(size=(N, 1))
    w = random.normal(size=D) * (np.arange(D) % 2 == 0)
    return X, (X @ w + 0.5 + random.logistic(size=N) > 0).astype(float)


def unbalanced(X, t, w, l2=0, l1=0, penalize_bias=False):
    """The largest share of the pulls on a weight that is left over. It is 0 only at a minimum."""
    X, pays = with_ones(X), np.r_[penalize_bias, np.ones(len(w) - 1)]
    errors = np.where(t, -expit(-X @ w), expit(X @ w))
    slope = X.T @ errors + l2 * pays * w
    left = np.where(w, np.abs(slope + l1 * pays * np.sign(w)), np.abs(slope) - l1 * pays)
    return (left / (np.abs(X).T @ np.abs(errors) + l1 + 1e-300)).max()


@pytest.mark.parametrize("N", [40, 200, 30_000])
@pytest.mark.parametrize("seed", range(4))
def test_against_statsmodels(seed, N):
    X, t = sample(seed, N)
    theirs = Logit(t, with_ones(X)).fit(disp=False, tol=1e-12).params
    assert lrviz.best_fit(X, t) == pytest.approx(theirs, rel=1e-8, abs=1e-9)


def test_against_mpmath():
    X, t = sample(0, 30, 2)
    with mpmath.workdps(40):

        def slopes(*w):
            errors = [mpmath.sigmoid(mpmath.fdot(x, w)) for x in with_ones(X)] - t
            return [mpmath.fdot(column, errors) for column in with_ones(X).T]

        exact = [float(w) for w in mpmath.findroot(slopes, (0, 0, 0))]
    assert lrviz.best_fit(X, t) == pytest.approx(exact, rel=1e-13, abs=0)


@pytest.mark.parametrize("penalize_bias", [False, True])
@pytest.mark.parametrize(("l2", "l1"), [(0.01, 0), (30, 0), (0, 0.5), (0, 4), (3, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_against_scikit_learn(seed, l2, l1, penalize_bias):
    X, t = sample(seed)
    theirs = LogisticRegression(
        alpha=l1 + l2,
        l1_ratio=l1 / (l1 + l2),
        solver="saga" if l1 else "newton-cholesky",
        fit_intercept=not penalize_bias,
        tol=1e-11,
        max_iter=10_000,
        random_state=0,
    ).fit(with_ones(X) if penalize_bias else X, t)
    expected = theirs.coef_[0] if penalize_bias else np.r_[theirs.intercept_, theirs.coef_[0]]
    w = lrviz.best_fit(X, t, l2, l1=l1, penalize_bias=penalize_bias)
    assert w == pytest.approx(expected, abs=1e-8)
    assert ((w == 0) == (expected == 0)).all()


def test_l1_gives_exact_zeros_as_statsmodels_does():
    X, t = sample(0)
    alpha = np.r_[0, np.full(4, 12)]
    theirs = Logit(t, with_ones(X)).fit_regularized(alpha=alpha, acc=1e-13, disp=False).params
    assert 0 < (theirs == 0).sum() < 4
    for w in (lrviz.best_fit(X, t, l1=12), lrviz.fit(X, t, 0.005, 500, l1=12).weights[-1]):
        assert w == pytest.approx(theirs, abs=1e-5)
        assert ((w == 0) == (theirs == 0)).all()


def test_a_heavy_l1_leaves_only_a_free_bias():
    X, t = sample(0)
    w = lrviz.best_fit(X, t, l1=1e4)
    assert w[0] == pytest.approx(np.log(t.mean() / (1 - t.mean())))
    assert not w[1:].any()
    assert not lrviz.best_fit(X, t, l1=1e4, penalize_bias=True).any()


@pytest.mark.parametrize("seed", range(10))
def test_units_change_the_weights_and_nothing_else(seed):
    (X, t), random = sample(seed), np.random.default_rng(seed)
    w = lrviz.best_fit(X, t)
    scale, offset = 10 ** random.uniform(-200, 90, 4), 10 ** random.uniform(0, 6, 4)
    expected = np.r_[w[0] - w[1:] @ offset, w[1:] / scale]
    assert lrviz.best_fit((X + offset) * scale, t) == pytest.approx(expected, rel=1e-7, abs=0)


@pytest.mark.parametrize("N", [200, 20_000])
def test_repeated_columns_change_no_score(N):
    X, t = sample(0, N)
    wide = np.c_[X, X[:, 0], X @ [1, 2, 3, 4] + 1e6, np.full(N, 0.1), np.zeros(N)]
    w = lrviz.best_fit(wide, t)
    assert with_ones(wide) @ w == pytest.approx(with_ones(X) @ lrviz.best_fit(X, t), abs=1e-7)
    assert w[1] == pytest.approx(w[5])
    assert not w[-2:].any()


def test_nearly_collinear_columns_are_still_told_apart():
    X, t = sample(0)
    close = np.c_[X[:, 1], X[:, 1] + 1e-9 * X[:, 0]]
    expected = with_ones(X[:, :2]) @ lrviz.best_fit(X[:, :2], t)
    assert with_ones(close) @ lrviz.best_fit(close, t) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("options", [{}, {"l2": 1}, {"l1": 1}])
@pytest.mark.parametrize("N", [200, 5000])
@pytest.mark.parametrize("far", [1e3, 1e7, 1e11])
def test_an_outlier_on_its_own_side_changes_nothing(far, N, options):
    X, t = sample(0, N)
    w = lrviz.best_fit(X, t, **options)
    X, t = np.r_[X, [[far * np.sign(w[1]), 0, 0, 0]]], np.r_[t, 1]
    assert lrviz.best_fit(X, t, **options) == pytest.approx(w, rel=1e-7)


def test_a_rare_level_on_large_data():
    X, t = sample(0, 20_000)
    X[:, 3] = 0
    X[[0, 1, 2, 17, 34], 3], t[[0, 1, 2, 17, 34]] = 1, [1, 0, 0, 1, 1]
    assert unbalanced(X, t, lrviz.best_fit(X, t)) < 1e-8


@pytest.mark.parametrize("seed", range(30))
def test_a_penalised_fit_balances_on_awkward_data(seed):
    random = np.random.default_rng(seed)
    X, t = sample(seed, N=random.choice([6, 30, 300, 6000]), D=random.integers(1, 9))
    (N, D), t[:2], strength = X.shape, (0, 1), 10 ** random.uniform(-3, 1.5)
    for data in (
        X * 10 ** random.uniform(-5, 5, D),
        X + 10 ** random.uniform(0, 3, D),
        np.c_[X, X[:, 0], X @ random.normal(size=D), np.full(N, 0.1), np.zeros(N)],
        np.c_[X, 2 * t - 1],
    ):
        for l2, l1 in ((strength, 0), (0, strength), (strength, strength)):
            options = {"l2": l2, "l1": l1, "penalize_bias": seed % 2 == 1}
            assert unbalanced(data, t, lrviz.best_fit(data, t, **options), **options) < 1e-6


@pytest.mark.parametrize("strength", [1e-3, 1e-12, 1e-60])
@pytest.mark.parametrize("name", ["l2", "l1"])
def test_any_penalty_brings_the_minimum_in_from_infinity(name, strength):
    X, t = np.array([[1.0], [2], [3], [4]]), np.array([0, 0, 1, 1])
    assert unbalanced(X, t, lrviz.best_fit(X, t, **{name: strength}), **{name: strength}) < 1e-9
