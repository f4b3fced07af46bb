"""Seeded tables, written in every style, and then damaged."""

import csv
import io

import numpy as np
import pandas as pd
import pytest

from lrviz.data import inputs, tables
from lrviz.errors import InputError

LABELS = [("0", "1"), ("no", "yes"), ("нет", "да"), ("Class A", "Class B"), ("n", "y")]


def generated(rng):
    """A file in a random style, its X and its t."""

    def pick(*options):
        return options[rng.integers(len(options))]

    size, width = rng.integers(6, 40), rng.integers(1, 5)
    X = np.round(rng.normal(0, 10.0 ** rng.integers(0, 4, width), (size, width)), 2)
    t, towns = (rng.permutation(size) % k for k in (2, 3))
    labels, separator = pick(*LABELS), pick(*",;\t| ")
    mark, with_towns = "." if separator == "," else pick(*".,"), pick(False, True)
    rows = [
        [["Omsk", "Oslo, old", "Saint Paul"][town]] * with_towns
        + [str(number).replace(".", mark) for number in x]
        + [pick(str.lower, str.upper)(labels[label])]
        for x, town, label in zip(X.tolist(), towns, t, strict=True)
    ]
    if pick(False, True):
        rows.insert(0, ["town"] * with_towns + [f"мера {j}" for j in range(width)] + ["y"])
    rows.insert(rng.integers(len(rows)), [])
    rows[:0] = pick([], [["Survey"]], [["Итоги года"], []])
    file = io.StringIO()
    style = {"quoting": pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL), "delimiter": separator}
    csv.writer(file, lineterminator=pick("\n", "\r\n", "\r"), **style).writerows(rows)
    content = file.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1251"))
    return content, np.c_[towns == 1, towns == 2, X] if with_towns else X, t


@pytest.mark.sweep
@pytest.mark.parametrize("batch", range(10))
def test_any_style_gives_back_the_numbers(batch):
    for seed in range(batch, 200, 10):
        content, X, t = generated(np.random.default_rng(seed))
        table = tables.read(content)
        data = tables.dataset(table)
        assert (data.X.tolist(), data.t.tolist()) == (X.tolist(), t.tolist()), seed
        again = tables.dataset(table, data.choices)
        assert (again.names, again.choices) == (data.names, data.choices), seed


@pytest.mark.sweep
@pytest.mark.parametrize("batch", range(10))
def test_damage_gives_a_dataset_or_a_message(batch):
    pieces = [b"", *(bytes([c]) for c in b'\n,;" \t\0\xff-.e'), b"NA", b"1e999", b"\n\n", b"sep=,"]
    for seed in range(batch, 300, 10):
        rng = np.random.default_rng(seed)
        content = generated(rng)[0][: rng.choice([10, 30, 100, 10_000])]
        for _ in range(rng.integers(1, 6)):
            at, piece = rng.integers(len(content) + 1), pieces[rng.integers(len(pieces))]
            content = content[:at] + piece + content[at + rng.integers(4) :]
        try:
            data = tables.dataset(tables.read(content))
        except InputError as error:
            assert str(error), seed
        else:
            assert data.X.shape == (len(data.t), len(data.names)), seed
            assert np.isfinite(data.X).all() and set(data.t) == {0, 1}, seed


@pytest.mark.parametrize("seed", range(10))
def test_a_frame_and_its_file_agree(seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(
        {
            "x": np.where(rng.permutation(30) < 3, np.nan, rng.normal(size=30)),
            "town": rng.choice(["Omsk", " omsk", "Oslo", "NA", "Rome"], 30),
            "y": rng.choice(LABELS[seed % len(LABELS)], 30),
        }
    )
    from_file = tables.dataset(tables.read(frame.to_csv().encode()))
    with pytest.warns(UserWarning, match=f"Skipped {from_file.rows_skipped} rows"):
        from_frame = inputs.dataset(frame[["x", "town"]], frame["y"])
    assert (from_frame.names, from_frame.choices) == (from_file.names, from_file.choices)
    assert np.array_equal(from_frame.X, from_file.X) and np.array_equal(from_frame.t, from_file.t)
