"""The generated data, and what is known of fresh points from it."""

import numpy as np
import pytest

import lrviz
from lrviz.analysis.fresh import on_fresh_points
from lrviz.data.shapes import SHAPES
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE


@pytest.mark.parametrize("name", SHAPES)
def test_every_sample_has_both_classes(name):
    assert {len(set(SHAPES[name].draw(N, 1, 0)[1])) for N in range(2, 40)} == {2}


@pytest.mark.parametrize("name", [name for name, shape in SHAPES.items() if shape.blobs])
def test_fresh_points_agree_with_a_large_sample(name):
    X, t, _ = SHAPES[name].draw(400_000, 1, seed=3)
    W = np.array([[0.5, 2, 1], [-1, -9, 14], [0, 0, 0]])
    fresh = on_fresh_points(W, SHAPES[name].blobs, 1)
    for i, w in enumerate(W):
        assert fresh.loss[i] == pytest.approx(lrviz.cross_entropy(X, t, w) / len(t), rel=0.015)
        assert fresh.accuracy[i] == pytest.approx(np.mean((w[0] + X @ w[1:] > 0) == t), abs=0.003)


@pytest.mark.parametrize("name", ["gaussians", "imbalanced"])
def test_the_bayes_weights_are_what_a_large_sample_fits(name):
    X, t, _ = SHAPES[name].draw(200_000, 0.6, seed=1)
    assert lrviz.best_fit(X, t) == pytest.approx(SHAPES[name].bayes(0.6), abs=0.04)


@pytest.mark.parametrize("name", ["donut", "xor"])
def test_the_right_feature_solves_a_curved_shape(name):
    plain = LECTURE.with_data(name)
    cured = plain.changed("terms", SHAPES[name].needed_term)
    before, after = (Jobs().run(s).wrong[-1] for s in (plain, cured))
    assert before > 3 * after
