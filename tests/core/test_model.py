"""The loss and its derivatives, against mpmath and finite differences."""

import mpmath
import numpy as np
import pytest

import lrviz
from lrviz.core import model
from lrviz.core.penalties import Penalty, shrink
from lrviz.engine import fast
from lrviz.engine.problem import Problem

SCORES = [0, 1e-9, 0.5, 5, 36, 40, 100, 700, 800, 1e6, 1e100]
SCORES += [-a for a in SCORES[1:]]
# Either side of the sizes at which the sums change method and are split into blocks.
SIZES = [30, 1000, 2 * fast.BLOCK + 1]


def exactly(formula, a):
    """1 − σ(800) needs 350 digits."""
    with mpmath.workdps(400):
        return pytest.approx(float(formula(mpmath.mpf(a))), rel=1e-13, abs=1e-307)


def sample(N, seed=0):
    random = np.random.default_rng(seed)
    X = model.with_ones(random.normal(size=(N, 3)))
    return X, (random.random(N) < 0.4).astype(float), random.normal(size=4)


def differences(f, w, h=1e-5):
    return np.array([(f(w + d) - f(w - d)) / (2 * h) for d in h * np.eye(len(w))])


@pytest.mark.parametrize("a", SCORES)
def test_everything_is_exact_at_any_score(a):
    score = np.array([a], dtype=float)
    assert model.sigmoid(score)[0] == exactly(mpmath.sigmoid, a)
    variance = exactly(lambda a: mpmath.sigmoid(a) * mpmath.sigmoid(-a), a)
    assert fast.hessian(np.ones((1, 1)), score)[0, 0] == variance
    for t, sign in ((0, 1), (1, -1)):
        assert lrviz.cross_entropy([a], [t], [0, 1]) == exactly(
            lambda z: mpmath.log1p(mpmath.exp(z)), sign * a
        )
        assert sign * model.errors(score, np.array([t]))[0] == exactly(mpmath.sigmoid, sign * a)
        for N in SIZES:
            slope = fast.prepared_gradient(np.ones((N, 1)), np.full(N, float(t)))(score)
            assert sign * slope[0] / N == exactly(mpmath.sigmoid, sign * a)


def test_cross_entropy_is_the_lectures_formula():
    X, t, w = sample(30)
    with mpmath.workdps(50):
        Y = [mpmath.sigmoid(mpmath.fdot(x, w)) for x in X]
        J = -sum(mpmath.log(y if label else 1 - y) for y, label in zip(Y, t, strict=True))
    assert lrviz.cross_entropy(X[:, 1:], t, w) == pytest.approx(float(J), rel=1e-14)


@pytest.mark.parametrize("N", SIZES)
@pytest.mark.parametrize("penalty", [Penalty(), Penalty(3), Penalty(3, bias=True)])
@pytest.mark.parametrize("scale", [1, 0.01])
def test_derivatives_match_finite_differences(N, penalty, scale):
    X, t, w = sample(N)
    problem = Problem(X, t, penalty, scale, units=np.array([1, 2, 0.5, 3]))
    gradient = problem.gradient()
    slopes = differences(lambda w: problem.objective(w[None])[0], w)
    assert gradient(w) == pytest.approx(slopes, rel=1e-6)
    assert problem.hessian(w) == pytest.approx(differences(gradient, w), rel=1e-6, abs=1e-9 * N)


@pytest.mark.parametrize("N", SIZES)
def test_blocks_and_stacks_give_the_plain_sums(N):
    X, t, w = sample(N)
    W, problem = np.outer(np.linspace(-2, 2, 12), w), Problem(X, t)
    losses = [np.logaddexp(0, X @ w).sum() - t @ X @ w for w in W]
    assert problem.loss(W) == pytest.approx(losses, rel=1e-12)
    assert problem.mistakes(W).tolist() == [((X @ w > 0) != t).sum() for w in W]
    slopes = np.array([model.gradient(X, t, w) for w in W])
    assert problem.gradient()(W) == pytest.approx(slopes, rel=1e-10)


@pytest.mark.parametrize("N", SIZES)
def test_the_gradient_takes_a_stack_of_data_sets(N):
    X, t, w = sample(N)
    stack = np.array([X, 2 * X])
    slopes = fast.prepared_gradient(stack, t)(np.tile(w, (2, 1, 1)))
    assert slopes[:, 0] == pytest.approx(np.array([model.gradient(X, t, w) for X in stack]))


def test_batches_average_to_the_whole_gradient():
    X, t, w = sample(30)
    problem = Problem(X, t, Penalty(2))
    batches = np.arange(30).reshape(3, -1)
    estimates = np.array([problem.gradient_on(rows, w) for rows in batches])
    assert estimates.mean(axis=0) == pytest.approx(problem.gradient()(w))
    assert [problem.estimated_from(rows).gradient()(w) for rows in batches] == pytest.approx(
        estimates
    )


def test_the_penalty_leaves_out_the_bias_unless_asked():
    w = np.array([2.0, -3.0, 4.0])
    assert Penalty(l2=2, l1=10).value(w) == 25 + 70
    assert Penalty(l2=2, l1=10, bias=True).value(w) == 29 + 90
    assert Penalty(np.float64(1)) and not Penalty(np.float64(0), bias=True)


def test_shrinking_stops_at_zero():
    assert shrink(np.array([3, 0.5, -0.5, -3]), np.ones(4)).tolist() == [2, 0, 0, -2]
