"""The Bayes classifier's weights, estimated as if the classes were Gaussian with one covariance."""

import numpy as np

from lrviz.core import Array


def closed_form(X: Array, t: Array) -> Array:
    """w = Σ⁻¹(μ₁ − μ₀), with the bias that puts the boundary midway plus the classes' log odds.

    X has its column of ones.
    """
    features = X[:, 1:]
    means = np.array([features[t == side].mean(axis=0) for side in (0, 1)])
    deviations = features - means[t.astype(int)]
    w = np.linalg.lstsq(deviations.T @ deviations / len(t), means[1] - means[0])[0]
    return np.append(np.log(t.mean() / (1 - t.mean())) - w @ means.mean(axis=0), w)
