"""Files to upload."""

import io

import numpy as np


def large_csv(rows: int, features: int, *, separable: bool = False) -> bytes:
    random = np.random.default_rng(rows)
    X = (random.normal(size=(rows, features)) * random.uniform(0.1, 30, features)).round(2)
    score = (X / X.std(axis=0)) @ random.normal(size=features)
    t = score + (0 if separable else random.logistic(size=rows)) > 0
    header = ",".join([*(f"f{i}" for i in range(features)), "outcome"])
    text = io.BytesIO()
    np.savetxt(text, np.column_stack([X, t]), "%g", ",", header=header, comments="")
    return text.getvalue()
