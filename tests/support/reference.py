"""A run's problem written out from the manual's formulas, with SciPy, to check lrviz against."""

import numpy as np
from scipy.optimize import linprog
from scipy.special import expit, logit


class Reference:
    def __init__(self, settings):
        (X, t, self.start), held = settings.sample(), settings.held_out()
        X, self.t, self.threshold = X[~held], t[~held], settings.threshold
        self.decay = settings.decay
        self.X = X = np.column_stack([np.ones(len(X)), X])
        self.scale = 1 / len(X) if settings.loss == "mean" else 1
        pays = np.r_[settings.penalize_bias, np.ones(X.shape[1] - 1)]
        self.l2, self.l1 = settings.l2 * pays, settings.l1 * pays
        # The optimiser works on v, where w = A v.
        self.A = np.eye(X.shape[1])
        if settings.standardize:
            centre = np.r_[0, X[:, 1:].mean(axis=0)] * (self.l2[0] == self.l1[0] == 0)
            size = np.sqrt(((X - centre) ** 2).mean(axis=0) + 4 * self.l2 / self.scale / len(X))
            self.A = np.diag(1 / np.r_[1, np.where(size > 0, size, 1)[1:]])
            self.A[0] -= centre * np.diag(self.A)

    def margins(self, W):
        return (W @ self.X.T) * (2 * self.t - 1)

    def wrong(self, w):
        return ((self.X @ w > logit(self.threshold)) != self.t).sum()

    def loss(self, W):
        return self.scale * np.logaddexp(0, -self.margins(W)).sum(axis=-1)

    def loss_of_guessing(self):
        odds = self.t.mean() / (1 - self.t.mean())
        return self.loss(np.log(odds) * np.eye(len(self.start))[0])

    def objective(self, W):
        return self.loss(W) + W**2 @ self.l2 / 2 + np.abs(W) @ self.l1

    def gradient(self, W):
        return self.scale * (expit(-self.margins(W)) * (1 - 2 * self.t)) @ self.X + self.l2 * W

    def pull(self, W):
        """The step in w at a rate of 1."""
        return self.gradient(W) @ self.A @ self.A.T

    def plain_steps(self, first_rate, count, start=None):
        v = np.linalg.solve(self.A, self.start if start is None else start)
        path = [self.A @ v]
        for rate in first_rate / (1 + self.decay * np.arange(count)):
            v = v - rate * self.gradient(path[-1]) @ self.A
            v = np.sign(v) * np.maximum(np.abs(v) - rate * self.l1 * np.diag(self.A), 0)
            path.append(self.A @ v)
        return np.array(path)

    def l2_on_working_weights(self):
        return self.l2 * np.diag(self.A) ** 2

    def _hessian(self, w):
        a, Z = self.X @ w, self.X @ self.A
        curvature = self.scale * (Z.T * expit(a) * expit(-a)) @ Z
        return curvature + np.diag(self.l2_on_working_weights())

    def safe_rate(self):
        return 2 / np.linalg.eigvalsh(self._hessian(0 * self.start)).max()

    def stable_rate(self, best):
        moving = (best != 0) | (self.l1 == 0)
        return 2 / np.linalg.eigvalsh(self._hessian(best)[moving][:, moving]).max()

    def is_minimum(self, w):
        """Whether the slope is zero, or for a weight at zero, within the corner that L1 makes."""
        slope = self.gradient(w) + self.l1 * np.sign(w)
        allowed = self.l1 * (w == 0) + 1e-6 * self.scale * np.abs(self.X).sum(axis=0)
        return (np.abs(slope) <= allowed).all()

    def separation(self, X=None):
        """By a linear programme that clears as many rows as it can."""
        X = self.X if X is None else X
        Z = X / (np.abs(X).max(axis=0) + 1e-300) * (2 * self.t - 1)[:, None]
        N, D = Z.shape
        cost, bounds = np.r_[np.zeros(D), -np.ones(N)], [(None, None)] * D + [(0, 1)] * N
        cleared = round(-linprog(cost, np.c_[-Z, np.eye(N)], np.zeros(N), bounds=bounds).fun)
        return "none" if cleared == 0 else "complete" if cleared == N else "quasi-complete"
