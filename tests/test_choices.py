"""Which columns and classes of a table are fitted."""

import pytest

from lrviz import tables
from tests.table_files import load, refusal, table


def test_defaults_leave_out_what_is_no_feature():
    n = range(24)
    idle = {
        "line": [i + 1 for i in n],
        "PatientId": [i * 7 % 24 for i in n],
        "name": [f"person {i}" for i in n],
        "day": [f"2024-01-0{1 + i % 3}" for i in n],
        "site": [5] * 24,
        "note": ["see", "below", "please"] + [""] * 21,
    }
    content = table(**idle, paid=[i * i for i in n], y=[i % 2 for i in n])
    data = load(content)
    assert (data.names, data.left_out, len(data.t)) == (("paid",), tuple(idle), 24)
    assert load(content, features=("line", "site")).names == ("line", "site")
    assert refusal(content, features=("day",)).key == "date_feature"


def test_a_feature_may_count_from_one():
    assert load(table(x=range(1, 41), y=[0, 1] * 20)).names == ("x",)
    assert load(table(hours=[1, 2, 3, 4], sleep=[8, 5, 6, 7], y="0101")).left_out == ()


def test_bands_are_text():
    data = load(table(children=[0, 1, "2+", 0, "2+", 1], y="010101"))
    assert data.names == ("children=1", "children=2+")


def test_a_two_valued_feature_does_not_take_the_place_of_the_target():
    common = {"x": [3, 1, 4, 1, 5, 9], "sex": "fmfmfm"}
    assert refusal(table(**common, species="abcabc")).values["column"] == "species"
    error = refusal(table(**common, passed=["yes", "no", "yes", "no", "yse", "no"]))
    assert "“yse”, in row 6" in str(error)
    assert load(table(**common, deck="abcabc")).choices.target == "sex"


THREE = table(x=[1, 5, "", 4, "", 9, 2], g="uvwuvvw", kind=["a", "B", "c", "A", "b", "c", ""])


def test_two_of_three_classes():
    data = load(THREE, target="KIND", positive=" b", negative="A", features=("g", "x"))
    assert (data.names, data.X.tolist()) == (("g=v", "x"), [[0, 1], [1, 5], [0, 4]])
    assert (data.t.tolist(), data.rows_skipped) == ([0, 1, 0], 2)


def test_one_against_the_rest():
    data = load(THREE, positive="c")
    assert (data.t.tolist(), data.choices.negative, data.rows_skipped) == ([0, 0, 0, 1], None, 3)


def test_a_label_matches_as_a_number():
    content = table(x=[1, 5, 3], y=["1.0", "0", "1"])
    assert load(content, positive="0.0").t.tolist() == [0, 1, 0]
    assert load(content, negative="1").t.tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({}, "3 classes: a, B, c."),
        ({"target": "z"}, "“z”. The columns are: x, g, kind."),
        ({"positive": "z"}, "“z”. Its classes are: a, B, c."),
        ({"positive": "a", "negative": "A"}, "both"),
        ({"positive": "a", "features": ("kind",)}, "is the target"),
        ({"positive": "a", "features": ()}, "at least one"),
    ],
)
def test_bad_choices(choices, words):
    assert words in str(refusal(THREE, **choices))


def test_what_a_table_tells():
    read = tables.read(THREE.encode())
    assert read.targets() == ("kind", "g", "x")
    assert read.labels("x") == ("1", "2", "4", "5", "9")
    assert read.preview(2) == {"x": ["1", "5"], "g": ["u", "v"], "kind": ["a", "B"]}
