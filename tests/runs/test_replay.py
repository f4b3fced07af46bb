"""A caller's own path, through lrviz.show."""

import json
import re

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, SGDClassifier

import lrviz
from lrviz import player
from lrviz.content import language
from lrviz.figures.context import Context
from lrviz.figures.scene import lab_scene

T = np.repeat([0, 1], 40)
NOISE = np.random.default_rng(0).normal(size=(80, 2))
OVERLAPPING, SEPARATED = NOISE + T[:, None], NOISE + 6 * T[:, None] - 3


def loss(X, w):
    a = w[0] + X @ w[1:]
    return np.sum(np.logaddexp(0, a) - T * a)


def gradient(X, w):
    return np.column_stack([np.ones(len(X)), X]).T @ (expit(w[0] + X @ w[1:]) - T)


def descent(X, rate, steps, l2=0, start=(0.0, 0.0, 0.0)):
    path = [np.array(start)]
    for _ in range(steps):
        path.append(path[-1] - rate * (gradient(X, path[-1]) + l2 * path[-1]))
    return path


PATHS = [
    ("converged", OVERLAPPING, descent(OVERLAPPING, 0.03, 300)),
    ("converging", OVERLAPPING, descent(OVERLAPPING, 0.03, 5)),
    ("converging", OVERLAPPING, descent(OVERLAPPING, 1e-9, 50)),
    ("converging", OVERLAPPING, descent(OVERLAPPING, 0.01, 1)),
    ("growing", SEPARATED, descent(SEPARATED, 0.005, 3000)),
    ("falling", SEPARATED, descent(SEPARATED, 1e-4, 10, start=(0, -5.0, -5.0))),
    ("rising", OVERLAPPING, descent(OVERLAPPING, -0.03, 50)),
    ("rising", SEPARATED, descent(SEPARATED, -0.03, 50)),
    ("oscillating", OVERLAPPING, descent(OVERLAPPING, 0.5, 100)),
    ("oscillating", OVERLAPPING, descent(OVERLAPPING, 0.2, 5001)),
    ("oscillating", OVERLAPPING, [[0, 1, 1], [0, 2, 2]] * 2),
    ("oscillating", OVERLAPPING, [[0, 2, 2], [0, 1, 1]] * 2),
    ("still", OVERLAPPING, [[0, 1, 1]] * 9),
    ("still", SEPARATED, [[0, 1, 1]]),
    ("still", SEPARATED, descent(SEPARATED, 0.005, 400, l2=5)),
    ("still", OVERLAPPING, descent(OVERLAPPING, 0.01, 200, l2=5)),
    ("diverged", OVERLAPPING, [[0, 0, 0], [0, 1, 1], [0, np.nan, 1], [0, 1, 1]]),
    ("diverged", OVERLAPPING, [[0, 0, 0], [np.inf, 1, 1]]),
]


@pytest.mark.parametrize(("outcome", "X", "path"), PATHS, ids=[p[0] for p in PATHS])
def test_a_path_is_judged_and_drawn_with_no_word_of_a_rate(outcome, X, path):
    run = lrviz.show(X, T, path)
    assert run.outcome == outcome
    assert np.array_equal(run.weights, np.array(path)[run.steps])
    assert run.losses[-1] == pytest.approx(loss(X, run.weights[-1]))
    scene = json.dumps(player.packed(lab_scene(Context.of(run, language("en")), "run")))
    assert not re.search(r"\b(rate|safe|Try|L2)\b", scene + str(run))
    assert lab_scene(Context.of(run, language("ru")), "run")["verdict"]["headline"]
    assert not hasattr(run, "rate")


def test_a_long_path_keeps_its_step_numbers():
    path = np.linspace(0, 0.5, 200_001)[:, None] * [-1, 1, 1]
    run = lrviz.show(OVERLAPPING, T, path)
    assert len(run.steps) < 1000 and run.steps[[0, -1]].tolist() == [0, 200_000]
    assert np.array_equal(run.weights, path[run.steps])


def test_a_broken_path_says_where_it_broke():
    run = lrviz.show(OVERLAPPING, T, PATHS[-2][2])
    assert run.steps[-1] == 1 and "breaks down at step 2" in str(run)


@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B", "CG", "Nelder-Mead"])
def test_scipy_reaches_the_best_fit(method):
    path = [np.ones(3)]
    minimize(
        lambda w: loss(OVERLAPPING, w),
        path[0],
        method=method,
        callback=lambda w: path.append(w.copy()),
        tol=1e-9,
    )
    assert lrviz.show(OVERLAPPING, T, path).outcome == "converged"


def test_it_predicts_as_the_scikit_learn_model_that_made_it(tmp_path):
    labels, model, path = np.array(["no", "yes"])[T], SGDClassifier("log_loss", random_state=0), []
    for _ in range(30):
        model.partial_fit(OVERLAPPING, labels, classes=["no", "yes"])
        path.append(np.r_[model.intercept_, model.coef_[0]])
    run = lrviz.show(OVERLAPPING, labels, path)
    assert run.predict_proba(NOISE) == pytest.approx(model.predict_proba(NOISE)[:, 1])
    assert run.predict(NOISE).tolist() == model.predict(NOISE).tolist()
    run.save(tmp_path / "run.html")
    assert "In 29 steps" in (tmp_path / "run.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("alpha", "outcome"), [(1e-12, "converged"), (1, "still")])
def test_a_penalised_fit_is_not_called_the_best_fit(alpha, outcome):
    model = LogisticRegression(alpha=alpha, tol=1e-10).fit(OVERLAPPING, T)
    assert lrviz.show(OVERLAPPING, T, np.r_[model.intercept_, model.coef_[0]]).outcome == outcome


class Tensor:
    def __init__(self, values, tracked=False):
        self.values, self.tracked = values, tracked

    def __array__(self, dtype=None, copy=None):
        if self.tracked:
            raise RuntimeError("It requires a gradient.")
        return np.array(self.values, dtype or "f4")


@pytest.mark.parametrize("shape", [(3,), (3, 1), (1, 3)])
def test_rows_can_be_tensors(shape):
    path = [[0, 0, 0], [0.5, 1, 2]]
    run = lrviz.show(OVERLAPPING, T, [Tensor(np.reshape(w, shape)) for w in path])
    assert run.weights.tolist() == path


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ([[1, 2], [3, 4]], "Put the bias first"),
        (np.zeros((3, 9)), r"\(3, 9\)"),
        (np.zeros((0, 3)), "a row to each step"),
        (np.zeros((2, 3, 3)), "a row to each step"),
        ([], "a row to each step"),
        ([[0, 0, 0], [1, 2]], "one length"),
        ([["a", "b", "c"]], "rows of numbers"),
        ([[1j, 0, 0]], "rows of numbers"),
        (None, "rows of numbers"),
        ([Tensor([0, 0, 0], tracked=True)], "detach"),
        ([[0, np.nan, 0], [0, 0, 0]], "nan"),
    ],
)
def test_a_bad_path_is_refused_with_its_cause(path, cause):
    with pytest.raises(lrviz.InputError, match=cause):
        lrviz.show(OVERLAPPING, T, path)
