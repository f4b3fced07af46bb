"""What a Python caller may pass as X and t."""

import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lrviz.data import inputs
from lrviz.data.dataset import Choices
from lrviz.errors import InputError

X = [[1.0, 2.0], [3.0, 5.0], [4.0, 1.0]]


def test_an_array_is_not_copied():
    array = np.array(X)
    data = inputs.dataset(array, [0, 1, 0])
    assert np.shares_memory(data.X, array)
    assert data.choices == Choices("t", ("x1", "x2"), "1", "0")


def test_numbers_need_neither_pandas_nor_arrow():
    code = (
        "import sys, lrviz.data.inputs; lrviz.data.inputs.dataset([1, 2], [0, 1]);"
        "print({'pandas', 'pyarrow', 'lrviz.tables'} & set(sys.modules))"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"set()"


@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.DataFrame, pd.Categorical])
@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        (0, 1),
        (-1, 1),
        (1, 2),
        (2.5, 7.5),
        (False, True),
        ("нет", "да"),
        ("cat", "Dog"),
        ("9", "10"),
    ],
)
def test_any_two_labels(kind, negative, positive):
    data = inputs.dataset(X, kind([positive, negative, positive]))
    assert data.t.tolist() == [1, 0, 1]
    assert data.positive == positive and type(data.positive) is type(positive)


def test_labels_that_differ_in_case_or_spaces():
    assert inputs.dataset(X, ["Yes", "no", " yes"]).t.tolist() == [1, 0, 1]


def test_no_word_is_missing_in_a_plain_list():
    assert inputs.dataset(X, ["NA", "EU", "NA"]).t.tolist() == [1, 0, 1]


@pytest.mark.parametrize("kind", [list, np.array, pd.Series])
@pytest.mark.parametrize("values", [[1, 2, 3], ["1", "2", "3"], [Decimal(1), 2, 3.0]])
def test_a_flat_x_is_one_feature(kind, values):
    assert inputs.dataset(kind(values), [0, 1, 0]).X.tolist() == [[1], [2], [3]]


def test_text_in_a_list():
    data = inputs.dataset([[1, "m"], [2.5, "f"], [3, "M "]], [0, 1, 0])
    assert (data.names, data.X.tolist()) == (("x1", "x2=m"), [[1, 1], [2.5, 0], [3, 1]])


def test_every_column_of_a_frame_is_a_feature():
    columns = {"id": [1, 2, 3], "one": 1, 7: [True, False, True], "c": pd.Categorical([1, 2, 3])}
    data = inputs.dataset(pd.DataFrame(columns), pd.Series([0, 1, 0], name="sold"))
    assert data.names == ("id", "one", "7", "c=2", "c=3")
    assert data.choices == Choices("sold", ("id", "one", "7", "c"), "1", "0")


@pytest.mark.parametrize(
    "column",
    [
        [1, np.nan, 2, 3],
        pd.array([1, None, 2, 3], "Int64"),
        pd.array([True, None, False, True], "boolean"),
        [True, None, False, True],
        ["a", None, "b", "a"],
        pd.Categorical(["a", None, "b", "a"]),
    ],
)
def test_a_frame_s_incomplete_rows_are_skipped(column):
    with pytest.warns(UserWarning, match="Skipped 2 rows of 4"):
        data = inputs.dataset(pd.DataFrame({"x": column}), pd.Series([0, 0, 1, None]))
    assert (data.X.shape, data.t.tolist(), data.rows_skipped) == ((2, 1), [0, 1], 2)


@pytest.mark.parametrize("label", [0, 1, False, True])
def test_one_class_where_both_are_not_needed(label):
    assert inputs.dataset(X, [label] * 3, both_needed=False).t.tolist() == [label] * 3


@pytest.mark.parametrize(
    ("X", "t", "words"),
    [
        ([[1, 2], [3, np.nan]], [0, 1], "X[1, 1] is nan"),
        ([1, np.inf], [0, 1], "X[1] is inf"),
        ([[1, "a"], [None, "b"]], [0, 1], "X[1, 0] is missing"),
        ([[1, "a"], [np.nan, "b"]], [0, 1], "X[1, 0] is missing"),
        (np.ma.array([1, 2], mask=[0, 1]), [0, 1], "X[1] is missing"),
        (X, [0, np.nan, 1], "t[1] is missing"),
        (X, ["a", "b", None], "t[2] is missing"),
        (X, [0, 1, np.inf], "t[2]"),
        ([1, 2, "x"], [0, 1, 0], "Row 2, column “x1”: “x”"),
        (pd.DataFrame({"a": [1, np.inf]}), [0, 1], "Row 1, column “a”: “inf”"),
        (pd.DataFrame({"a": pd.date_range("2024-01-01", periods=2)}), [0, 1], "dates"),
        (pd.DataFrame({"a": [[1], [2]]}), [0, 1], "one real number"),
        (pd.DataFrame({"a": [1, np.nan]}), [0, 1], "only one class"),
        ([1j, 2], [0, 1], "real numbers"),
        ([[1, 2], [3]], [0, 1], "equal length"),
        ([], [], "shape is (0,)"),
        (None, [0, 1], "shape is ()"),
        (np.zeros((2, 2, 2)), [0, 1], "shape is (2, 2, 2)"),
        (X, [0, 1], "3 rows"),
        (X, [0, 1, 2], "it has 3"),
        (X, [1, 1, 1], "every label is 1"),
    ],
)
@pytest.mark.filterwarnings("ignore:Skipped")
def test_refusals_name_the_cause(X, t, words):
    with pytest.raises(InputError) as caught:
        inputs.dataset(X, t)
    assert words in str(caught.value)
