"""Tables to fit and to upload."""

import io

import numpy as np
import pandas as pd


def large_csv(rows: int, features: int, *, separable: bool = False) -> bytes:
    random = np.random.default_rng(rows)
    X = (random.normal(size=(rows, features)) * random.uniform(0.1, 30, features)).round(2)
    score = (X / X.std(axis=0)) @ random.normal(size=features)
    t = score + (0 if separable else random.logistic(size=rows)) > 0
    header = ",".join([*(f"f{i}" for i in range(features)), "outcome"])
    text = io.BytesIO()
    np.savetxt(text, np.column_stack([X, t]), "%g", ",", header=header, comments="")
    return text.getvalue()


def survey(rows: int) -> pd.DataFrame:
    """Numbers beside text, some of which a CSV file has to quote."""
    random = np.random.default_rng(rows)
    age, bmi = random.integers(18, 90, rows), random.normal(26, 4, rows).round(1)
    score = (age - 50) / 25 + (bmi - 26) / 6 + random.logistic(size=rows)
    columns = {
        "age": age,
        "bmi": bmi,
        "stage": random.integers(1, 5, rows),
        "region": random.choice(["north", "south", "east", "west", "islands, outer"], rows),
        "smoker": random.choice(["never", "formerly", "daily"], rows),
        "outcome": np.where(score > 0, "yes", "no"),
    }
    return pd.DataFrame(columns)
