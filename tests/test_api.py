"""The public functions' defaults, and their choice of classes and rows."""

import inspect
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import sparse
from scipy.special import expit

import lrviz
from lrviz.data import inputs
from lrviz.errors import InputError

x, t = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]


def test_with_no_rate_it_descends_as_the_command_does(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"score": rng.integers(200, 800, 80), "y": rng.integers(0, 2, 80)})
    frame.to_csv(tmp_path / "scores.csv", index=False)
    command = [sys.executable, "-m", "lrviz", "fit", tmp_path / "scores.csv", "--json"]
    printed = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[1]))
    run = lrviz.fit(frame[["score"]], frame["y"])
    assert (run.weights[-1].tolist(), run.steps[-1]) == (printed["weights"], 1000)
    oracle = sm.Logit(frame["y"], sm.add_constant(frame["score"])).fit(disp=0)
    assert run.weights[-1] == pytest.approx(oracle.params.to_numpy())


@pytest.mark.parametrize(
    ("given", "iterations", "standardize"),
    [
        ({"learning_rate": 0.1}, 100, False),
        ({"learning_rate": 0.1, "standardize": True}, 100, True),
        ({"iterations": 0}, 0, True),
        ({"standardize": False}, 1000, False),
    ],
)
def test_what_is_given_wins(given, iterations, standardize):
    settings = lrviz.fit(x, t, **given).settings
    assert (settings.iterations, settings.standardize) == (iterations, standardize)


def test_counts_are_frequency_weights():
    counts = [3, 0, 2, 5, 1, 4]
    oracle = sm.GLM(t, sm.add_constant(x), sm.families.Binomial(), freq_weights=counts).fit()
    assert lrviz.best_fit(x, t, counts=counts) == pytest.approx(oracle.params)
    assert lrviz.fit(x, t, counts=counts).weights[-1] == pytest.approx(oracle.params, rel=1e-4)
    assert lrviz.cross_entropy(x, t, oracle.params, counts=counts) == pytest.approx(-oracle.llf)
    assert lrviz.best_fit(x, t, counts=[1, 1, 0, 1, 1, 1]) is None


def test_a_level_with_no_cases_has_no_indicator():
    data = inputs.dataset(list("abbcc"), [0, 0, 1, 0, 1], counts=[0, 1, 2, 1, 1])
    assert (data.names, data.t.tolist(), data.rows_skipped) == (("x1=c",), [0, 1, 1, 0, 1], 0)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [([0, 1, 1], 0), ([False, True, True], False), ([2.0, 1, 3], 2), (["No", "a", "b"], "no")],
)
def test_positive_is_set_against_the_rest(labels, positive):
    data = inputs.dataset([1, 2, 3], labels, positive)
    assert (data.t.tolist(), data.positive) == ([1, 0, 0], labels[0])


def test_positive_flips_the_fit():
    assert lrviz.best_fit(x, t, positive=0) == pytest.approx(-lrviz.best_fit(x, t))
    assert lrviz.fit(x, t, positive=0).positive == 0


@pytest.mark.parametrize("kind", [pd.Categorical, pd.Series, pd.DataFrame])
@pytest.mark.parametrize("order", [["control", "case"], [2, 1], [True, False]])
def test_a_declared_order_decides_the_positive_class(kind, order):
    labels = pd.Categorical([order[i] for i in t], order, ordered=True)
    data = inputs.dataset(x, kind(labels))
    assert (data.t.tolist(), data.positive) == (t, order[1])


def test_categories_as_levels():
    def names(ordered):
        levels = pd.Categorical(["low", "NA", "high"] * 2, ["none", "low", "high", "NA"], ordered)
        return inputs.dataset(pd.DataFrame({"c": levels}), t).names

    assert (names(True), names(False)) == (("c=high", "c=NA"), ("c=low", "c=NA"))


@pytest.mark.parametrize("function", [lrviz.fit, lrviz.best_fit])
def test_a_column_of_ones_is_named(function):
    with pytest.warns(UserWarning, match="“const” of X is all ones") as caught:
        function(sm.add_constant(pd.DataFrame({"x": x})), t)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"X": pd.Series(x)[::-1], "t": pd.Series(t)}, "X and t have different indexes"),
        ({"X": pd.Series(x), "counts": pd.Series(x)[::-1]}, "X and counts have different"),
        ({"X": sparse.csr_array(np.c_[x])}, "X is a sparse matrix"),
        ({"X": {"x": x}}, "X is a dict"),
        ({"X": Path("exam.csv")}, "X is a path"),
        ({"t": "passed"}, "t is a path or a name"),
        ({"t": x}, "positive="),
        ({"positive": "yes"}, "no such label"),
        ({"counts": [1, 2]}, "each of the 6 rows"),
        ({"counts": [1, 1, -1, 1, 1, 1]}, "whole number"),
        ({"counts": [1, 1, 0.5, 1, 1, 1]}, "whole number"),
        ({"counts": [10**9] * 6}, "limit"),
        ({"counts": [0] * 6}, "count of zero"),
        ({"counts": t}, "only one class, “1”"),
    ],
)
def test_refusals_name_the_cause(given, words):
    with pytest.raises(InputError, match=words):
        lrviz.fit(**{"X": x, "t": t} | given)


@pytest.mark.parametrize(
    "given", [{"learning_rate": 50}, {"l2": 1000}, {"l1": 1000}, {"start": [0, 50_000]}]
)
def test_fit_is_not_limited_by_a_sliders_range(given):
    options = {"learning_rate": 1e-4, "l2": 0, "l1": 0, "start": [0.1, 0.2]} | given
    rate, l2, l1, w = (np.array(value, dtype=float) for value in options.values())
    X = np.c_[np.ones(6), x]
    w = w - rate * (X.T @ (expit(X @ w) - t) + l2 * w * [0, 1])
    w[1] = np.sign(w[1]) * max(0, abs(w[1]) - rate * l1)
    assert lrviz.fit(x, t, iterations=1, **options).weights[-1] == pytest.approx(w)


def test_a_batch_can_be_larger_than_its_slider_allows():
    random = np.random.default_rng(0)
    X, labels = random.normal(size=5000), random.integers(0, 2, 5000)
    whole, fifth = (
        lrviz.fit(X, labels, 1e-4, 3, optimizer="minibatch", batch=batch) for batch in (5000, 1000)
    )
    assert whole.weights == pytest.approx(lrviz.fit(X, labels, 1e-4, 3).weights)
    assert whole.weights != pytest.approx(fifth.weights)


def test_a_runs_methods_have_signatures_that_tools_can_read():
    assert list(inspect.signature(lrviz.Run.figure).parameters) == ["self", "view", "lang"]
    for name, method in inspect.getmembers(lrviz.Run, inspect.isfunction):
        assert name.startswith("_") or "self" in inspect.signature(method).parameters
