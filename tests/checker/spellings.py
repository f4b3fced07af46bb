"""Bodies of the four functions, as students write them. A bar starts a new line."""

SIGNATURES = {
    "sigmoid": "a",
    "cross_entropy": "X, t, w",
    "gradient": "X, t, w",
    "descend": "X, t, w, learning_rate, iterations",
}
Y = "y = sigmoid(X @ w)|"
COLUMN = "y = sigmoid(X @ w.reshape(-1, 1))|"
TERMS = "t * np.log(y) + (1 - t) * np.log(1 - y)"
LOOP = "for _ in range(iterations):|    "
STEP = "w = w - learning_rate * gradient(X, t, w)|"
LONGHAND = "y = 1 / (1 + math.exp(-sum(X[n][d] * w[d] for d in range(len(w)))))|"

RIGHT = {
    "sigmoid": [
        "return 1 / (1 + np.exp(-a))",
        "return np.exp(a) / (1 + np.exp(a))",
        "return 0.5 * (1 + np.tanh(a / 2))",
        "return np.exp(-np.logaddexp(0, -a))",
        "return 1 / (1 + math.exp(-a))",
        "if a >= 0:|    return 1 / (1 + np.exp(-a))|return np.exp(a) / (1 + np.exp(a))",
        "return [1 / (1 + math.e ** -x) for x in a]",
        "return 1 / (1 + np.exp(-np.asarray(a, np.float32)))",
        "return 1 / (1 + np.exp(-np.clip(a, -30, 30)))",
        "return np.clip(1 / (1 + np.exp(-a)), 1e-7, 1 - 1e-7)",
        "return (1 / (1 + np.exp(-a))).reshape(-1, 1)",
        "from scipy.special import expit|return expit(a)",
    ],
    "cross_entropy": [
        f"{Y}return -np.sum({TERMS})",
        "a = X @ w|return np.sum(np.logaddexp(0, a) - t * a)",
        "return np.log1p(np.exp(-(2 * t - 1) * (X @ w))).sum()",
        f"J = 0|for n in range(len(t)):|    {LONGHAND}"
        "    J -= math.log(y) if t[n] == 1 else math.log(1 - y)|return J",
        f"{COLUMN}t = t.reshape(-1, 1)|return -(t.T @ np.log(y) + (1 - t).T @ np.log(1 - y))",
        *(
            f"{Y}return -np.sum(t * np.log(y + {e}) + (1 - t) * np.log(1 - y + {e}))"
            for e in (1e-4, 1e-9, 1e-300)
        ),
        f"{Y}y = np.clip(y, 1e-15, 1 - 1e-15)|return -np.sum({TERMS})",
        f"{Y}y = y.astype(np.float32)|return -np.sum({TERMS})",
        f"{Y}return -np.sum(np.nan_to_num({TERMS}))",
        f"{Y}return -np.log(np.c_[1 - y, y][np.arange(len(t)), t]).sum()",
        f"{Y}return -np.log(y[t == 1]).sum() - np.log(1 - y[t == 0]).sum()",
    ],
    "gradient": [
        f"{Y}return X.T @ (y - t)",
        f"{Y}return ((y - t)[:, None] * X).sum(axis=0).tolist()",
        f"{COLUMN}return X.T.dot(y - t[:, None])",
        "s = 2 * t - 1|return -(s * sigmoid(-s * (X @ w))) @ X",
        f"g = [0] * len(w)|for n in range(len(t)):|    {LONGHAND}"
        "    for d in range(len(w)):|        g[d] += (y - t[n]) * X[n][d]|return g",
        "X, t, w = (np.float32(v) for v in (X, t, w))|return X.T @ (sigmoid(X @ w) - t)",
        f"{Y}return np.matrix(y - t) * np.matrix(X)",
        "e = sigmoid(w[0] + X[:, 1:] @ w[1:]) - t|return np.r_[e.sum(), e @ X[:, 1:]]",
    ],
    "descend": [
        f"{LOOP}{STEP}return w",
        f"w = w.copy()|{LOOP}w -= learning_rate * gradient(X, t, w)|    print(w)|return list(w)",
        f"W = [w]|{LOOP}{STEP}    W.append(w)|return W",
        f"W = []|{LOOP}{STEP}    W.append(w)|return np.array(W)",
        f"{LOOP}{STEP}    yield w",
        f"w, t = w[:, None], t[:, None]|{LOOP}{STEP}return w",
        f"w = np.float32(w)|{LOOP}w -= learning_rate * gradient(X, t, w)|return w",
        f"{LOOP}w = w + learning_rate * (t - sigmoid(X @ w)) @ X|return w",
        f"while iterations:|    iterations -= 1|    {STEP}return tuple(w)",
        f"{LOOP}g = gradient(X, t, w)|    if abs(g).max() < 1e-9:|        break|    {STEP}return w",
    ],
}

WRONG = {
    "sigmoid": {
        "sign": ["return 1 / (1 + np.exp(a))", "return 1 - 1 / (1 + math.exp(-a))"],
        "scale": ["return 2 / (1 + np.exp(-a))"],
        "not_sigmoid": [
            "return 1 / 1 + np.exp(-a)",
            "return np.exp(a) / np.exp(1 + a)",
            "return math.exp(a) / 1 + math.exp(a)",
            "return 1 / (1 - np.exp(-a))",
            "return a",
        ],
        "shape": ["return np.sum(1 / (1 + np.exp(-a)))", "return 'half'"],
        "error": ["return 1 / (1 + exp(-a))", "pass", "raise SystemExit", "return input()"],
        "unknown": [
            "return 1 / (1 + np.exp(-2 * a))",
            "return 1 / (1 + 2.7 ** -a)",
            "return np.round(1 / (1 + np.exp(-a)), 3)",
            "return np.where(a > 20, 0, 1 / (1 + np.exp(-a)))",
            "return a * np.nan",
        ],
    },
    "cross_entropy": {
        "sign": [f"{Y}return np.sum({TERMS})", f"{Y}return np.mean({TERMS})"],
        "scale": [
            f"{Y}return -np.sum({TERMS}) / 2",
            f"{Y}return -np.mean({TERMS}) / 2",
            f"{Y}return -np.sum({TERMS}) / len(w)",
            f"{Y}return -np.sum({TERMS.replace('log', 'log2')})",
            f"{Y}return -np.sum(t * np.log10(y + 1e-5) + (1 - t) * np.log10(1 - y + 1e-5))",
            f"{Y}return -np.mean({TERMS})",
        ],
        "squared_error": [
            f"{Y}return ((y - t) ** 2).sum()",
            f"{Y}return ((y - t) ** 2).mean() / 2",
        ],
        "one_term": [
            f"{Y}return -t @ np.log(y)",
            f"{Y}return -np.mean(t * np.log(y + 1e-5))",
            f"{Y}return -np.sum(t * np.log(y) - (1 - t) * np.log(1 - y))",
            f"{Y}return np.sum(-t * np.log(y + 1e-4) + (1 - t) * np.log(1 - y + 1e-4))",
        ],
        "broadcast": [
            f"{COLUMN}return -np.sum({TERMS})",
            f"{Y}t = t[:, None]|return -np.mean({TERMS})",
            f"{COLUMN}return -({TERMS})",
            f"{COLUMN}return -sum({TERMS})",
        ],
        "some_points": [
            f"{Y}for y, t in zip(y, t):|    J = -({TERMS})|return J",
            f"{Y}return -np.sum(({TERMS})[1:])",
            f"{Y}return -np.mean(({TERMS})[:-1])",
        ],
        "shape": [f"{Y}return -({TERMS})"],
        "unknown": [
            f"{Y}return -np.sum({TERMS}) + 0.001",
            f"{Y}return -np.sum({TERMS}) - 0.001",
            f"{Y}return -np.sum({TERMS}) + 1e-3 * w @ w",
            f"{Y}return -np.sum(({TERMS})[:100])",
            f"y = X @ w|return -np.sum({TERMS})",
        ],
    },
    "gradient": {
        "sign": [f"{Y}return X.T @ (t - y)", f"{Y}return list((t - y) @ X / len(t))"],
        "scale": [
            f"{Y}return 2 * X.T @ (y - t)",
            f"{Y}return X.T @ (y - t) / X.shape[1]",
            f"{Y}return X.T @ (y - t) / 100",
            f"{Y}return X.T @ (y - t) / (len(t) + 1)",
            f"{Y}return X.T @ (y - t) / len(t)",
        ],
        "not_sigmoid": ["return X.T @ (X @ w - t)", "return X.T @ (1 / 1 + np.exp(-X @ w) - t)"],
        "rounded": [
            f"{Y}return X.T @ (y.round() - t)",
            f"{Y}return X.T @ ((y >= 0.5) - t) / len(t)",
        ],
        "squared_error": [f"{Y}return 2 * X.T @ ((y - t) * y * (1 - y))"],
        "bias": [
            f"{Y}g = X.T @ (y - t)|g[0] = 0|return g",
            f"{Y}g = X.T @ (y - t)|g[0] *= -1|return g",
            f"{Y}return X[:, 1:].T @ (y - t)",
            "return X.T @ (sigmoid(X[:, 1:] @ w[1:]) - t)",
        ],
        "broadcast": [
            f"{COLUMN}return X.T @ (y - t)",
            f"{COLUMN}return (y - t) @ X",
            f"{COLUMN}return (X.T @ (y - t)).sum(axis=1)",
            f"{Y}return (X.T @ (y - t[:, None])).mean(axis=1)",
        ],
        "some_points": [f"{Y}return (y - t)[-1] * X[-1]", f"{Y}return X[1:].T @ (y - t)[1:]"],
        "shape": [
            f"{Y}return np.sum(X.T @ (y - t))",
            f"{Y}return X.T * (y - t)",
            f"{Y}return y - t",
        ],
        "error": [f"{Y}return X @ (y - t)", f"{Y}return [X[:, d] @ (y - t) for d in range(3)]"],
        "unknown": [f"{Y}return np.clip(X.T @ (y - t), -5, 5)", f"{Y}return X.T @ abs(y - t)"],
    },
    "descend": {
        "sign": [f"{LOOP}w += learning_rate * gradient(X, t, w)|return w"],
        "scale": [
            f"learning_rate *= 2|{LOOP}{STEP}return w",
            f"learning_rate /= len(t)|{LOOP}{STEP}return w",
        ],
        "bias": [f"{LOOP}w[1:] -= learning_rate * gradient(X, t, w)[1:]|return w"],
        "stale": [
            f"g = gradient(X, t, w)|{LOOP}w = w - learning_rate * g|return w",
            f"{Y}W = [w]|{LOOP}W.append(W[-1] - learning_rate * X.T @ (y - t))|return W",
        ],
        "one_by_one": [
            f"{LOOP}for d in range(len(w)):|"
            "        w[d] -= learning_rate * gradient(X, t, w)[d]|return w"
        ],
        "ignores_argument": [
            *(
                f"{change}|{LOOP}{STEP}return w"
                for change in (
                    "learning_rate = 0.1",
                    "learning_rate = 0.4",
                    "iterations = 100",
                    "iterations = 2",
                    "iterations += 1",
                    "iterations -= 1",
                    "w = np.zeros(len(w))",
                    "w = np.random.randn(len(w))",
                )
            ),
            f"{LOOP}{STEP}    return w",
            f"W = []|{LOOP}W.append(w)|    {STEP}return W",
            f"{LOOP}w = w - gradient(X, t, w)|return w",
        ],
        "shape": [f"J = []|{LOOP}{STEP}    J.append(cross_entropy(X, t, w))|return w, J"],
        "unknown": [
            f"W = []|{LOOP}w -= learning_rate * gradient(X, t, w)|    W.append(w)|return W",
            f"{LOOP}{STEP}    learning_rate *= 0.999|return w",
            f"iterations = min(iterations, 100)|{LOOP}{STEP}return w",
        ],
    },
}


def source(only=None, **bodies):
    """A file with these bodies, and the first right one for each other function."""
    parts = ["import math\nimport numpy as np\n"]
    for name in only or SIGNATURES:
        body = bodies.get(name, RIGHT[name][0]).replace("|", "\n    ")
        parts.append(f"def {name}({SIGNATURES[name]}):\n    {body}\n")
    return "\n".join(parts)
