"""The measures of a model, against scikit-learn's."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.calibration import calibration_curve

from lrviz.analysis import evaluation


@pytest.fixture(params=["distinct", "tied", "all equal"])
def sample(request):
    random = np.random.default_rng(0)
    scores = 2 * random.normal(size=300)
    t = (random.random(300) < expit(scores / 2 - 1)).astype(float)
    return {"distinct": scores, "tied": scores.round(), "all equal": 0 * scores}[request.param], t


def test_the_roc_curve_and_its_area(sample):
    scores, t = sample
    expected = metrics.roc_curve(t, scores, drop_intermediate=False)[:2]
    np.testing.assert_allclose(evaluation.roc_curve(scores, t), expected)
    assert evaluation.auc(scores, t) == pytest.approx(metrics.roc_auc_score(t, scores))


def test_one_class_has_no_area():
    assert evaluation.auc(np.arange(3.0), np.ones(3)) is None


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.8])
def test_confusion_counts(sample, threshold):
    scores, t = sample
    expected = metrics.confusion_matrix(t, expit(scores) > threshold)
    assert (evaluation.confusion(scores, t, threshold) == expected).all()
    assert (
        evaluation.confusion(np.array([-scores, scores]), t, threshold)[..., 1] == expected
    ).all()


def test_calibration(sample):
    scores, t = sample
    observed, predicted = calibration_curve(t, expit(scores), n_bins=10, strategy="uniform")
    np.testing.assert_allclose(evaluation.calibration(scores, t), (predicted, observed))


def test_thin_bins_are_joined_and_no_point_is_lost():
    y, t = np.array([0.05, 0.05, 0.35, 0.55, 0.95]), np.array([0.0, 0, 0, 1, 1])
    found = evaluation.calibration(np.log(y / (1 - y)), t, least=2)
    np.testing.assert_allclose(found, [[0.05, y[2:].mean()], [0, 2 / 3]])
