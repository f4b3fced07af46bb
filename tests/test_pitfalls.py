"""Faults that other tools shipped, and the answers that textbooks publish."""

import json
from math import log
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lrviz
from lrviz.analysis.inference import separating_columns
from lrviz.core import model

DATA = Path(__file__).parents[2] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is not there")
PUBLISHED = json.loads((DATA / "published.json").read_text()) if DATA.is_dir() else []

# A quarter of the points at 0 are of class 1, and three quarters of those at 1.
X, T = np.array([0, 0, 0, 0, 1, 1, 1, 1]), np.array([0, 0, 0, 1, 0, 1, 1, 1])
BEST = np.array([-log(3), 2 * log(3)])


def read(case):
    path = DATA / case["file"]
    text = {"sep": "\t" if "\t" in path.read_text() else ","}
    if "target" not in case:
        table = pd.read_csv(path, header=None, **text).to_numpy()
        return table[:, :-1], table[:, -1]
    table = pd.read_csv(path, dtype={case["target"]: str}, **text)
    table = table[[*case["features"], case["target"]]].dropna()
    if "negative" in case:
        table = table[table[case["target"]].isin([case["positive"], case["negative"]])]
    features = pd.get_dummies(table[case["features"]], drop_first=True).to_numpy(float)
    return features, (table[case["target"]] == case["positive"]).to_numpy(float)


def named(file):
    return read(next(case for case in PUBLISHED if case["file"] == file))


def test_the_plain_table():
    assert lrviz.best_fit(X, T) == pytest.approx(BEST, rel=1e-14)
    assert lrviz.cross_entropy(X, T, BEST) == pytest.approx(4.4986811570, abs=5e-11)


def test_a_saturated_sigmoid_gives_no_nan():
    J = lrviz.cross_entropy([40], [1], [0, 1])
    assert pytest.approx(4.248354255291589e-18, rel=1e-15, abs=0) == J


def test_the_loss_neither_overflows_nor_is_clipped():
    assert lrviz.cross_entropy([-800], [1], [0, 1]) == 800
    assert model.gradient(np.ones((1, 1)), np.ones(1), np.array([-800.0])) == -1


def test_separated_data_never_converges():
    x, t = [1, 2, 3, 4], [0, 0, 1, 1]
    assert lrviz.separation(x, t) == "complete"
    assert lrviz.best_fit(x, t) is None
    assert lrviz.fit(x, t, start=[-2500, 1000]).outcome == "growing"


def test_quasi_complete_separation_is_not_missed():
    x, t = [0, 0, 0, 1, 1], [0, 0, 1, 1, 1]
    assert lrviz.separation(x, t) == "quasi-complete"
    assert lrviz.best_fit(x, t) is None
    run = lrviz.fit(x, t, 1, 10_000)
    assert run.outcome == "growing"
    assert 0 < run.losses[-1] - log(27 / 4) < 1e-3


@needs_data
def test_large_weights_are_not_taken_for_separation():
    x, t = named("near_separation.csv")
    assert lrviz.separation(x, t) == "none"
    assert lrviz.best_fit(x, t).round(3).tolist() == [-82.930, 1.395, 10.255]


@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), (2, 3)])
def test_other_labels_fake_no_blow_up(labels):
    t = np.array(labels)[T]
    assert lrviz.best_fit(X, t) == pytest.approx(BEST)
    assert lrviz.fit(X, t, 0.5, 200).weights[-1] == pytest.approx(BEST)


def test_an_unscaled_feature():
    assert lrviz.separation(X * 1e6, T) == "none"
    assert lrviz.best_fit(X * 1e6, T) == pytest.approx(BEST / [1, 1e6], rel=1e-13, abs=0)


def test_lambda_is_on_the_summed_loss():
    summed = pytest.approx([-0.3343602, 0.6687204], abs=5e-8)
    assert lrviz.best_fit(X, T, l2=1) == summed
    assert lrviz.fit(X, T, 0.2, 500, l2=1).weights[-1] == summed
    assert lrviz.best_fit(X, T, l2=1 / 8, mean=True) == summed


def test_the_bias_is_penalised_only_when_asked():
    asked = pytest.approx([-0.1991883, 0.6022795], abs=5e-8)
    assert lrviz.best_fit(X, T, l2=1, penalize_bias=True) == asked
    assert lrviz.best_fit(X, T, l2=1) != asked


@pytest.mark.parametrize("iterations", [100, 10_000])
def test_l2_with_a_large_step_diverges_without_nan(iterations):
    run = lrviz.fit(X, T, 0.3, iterations, l2=10)
    assert (run.outcome, run.landscape.separation) == ("diverged", "none")
    assert np.isfinite(run.weights).all() and np.isfinite(run.losses).all()


@needs_data
@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["file"])
def test_published_fits_to_the_last_digit(case):
    x, t = read(case)
    assert (len(t), lrviz.separation(x, t)) == (case["rows"], case["separation"])
    w = lrviz.best_fit(x, t)
    assert (w is None) == (case["published"] is None)
    for i, text in enumerate(case["published"] or []):
        assert f"{w[i]:.{len(text.partition('.')[2])}f}" == text


@needs_data
@pytest.mark.parametrize("file", ["endometrial.csv", "ucla_complete.csv", "ucla_quasi.csv"])
def test_published_separating_columns(file):
    x, t = named(file)
    assert separating_columns(model.with_ones(x), t) == [1]  # NV, and X1
