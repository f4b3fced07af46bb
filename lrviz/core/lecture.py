"""The lecture's whole program. It needs only NumPy: run it with `python -m lrviz.core.lecture`."""

import numpy as np

np.random.seed(63997)  # chosen because its run ends on the lecture's figures

# Two clouds of 50 points, centred at (-2, -2) and (2, 2). T holds their labels.
N = 100
X = np.random.randn(N, 2)
X[:50] -= 2
X[50:] += 2
T = np.array([0] * 50 + [1] * 50)

# A column of ones makes the bias a weight like any other.
X = np.column_stack([np.ones(N), X])

w = np.random.randn(3)
learning_rate = 0.1

for step in range(100):
    a = X @ w  # a score for each point
    Y = 1 / (1 + np.exp(-a))  # the sigmoid turns it into the probability of class 1

    if step % 10 == 0:
        # The cross-entropy, -sum(T log Y + (1 - T) log(1 - Y)). It is computed from the
        # scores, because Y rounds to exactly 1 above a = 37, and log(1 - Y) is then lost.
        J = np.sum(T * np.logaddexp(0, -a) + (1 - T) * np.logaddexp(0, a))
        print(step, J)

    gradient = X.T @ (Y - T)
    w = w - learning_rate * gradient

print("Final w:", w)
