"""Which columns and classes of a table are fitted."""

import numpy as np
import pytest

from lrviz import best_fit
from lrviz.data import tables
from tests.support.table_files import load, refusal, table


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


VALUES = {
    "b": lambda i: i % 2,
    "c": lambda i: i // 3 % 2,
    "d": lambda i: i // 5 % 2,
    "g": lambda i: i % 4,
    "w": lambda i: "uvw"[i % 3],
    "x": lambda i: i * 7 % 23 + 0.5,
    "n": lambda i: {3: "was ill", 9: "resit"}.get(i, ""),
    "k": lambda i: 20 + i * i % 17,
}


def shaped(header, kinds):
    """A table whose columns are of the kinds in VALUES."""
    rows = [",".join(str(VALUES[kind](i)) for kind in kinds) for i in range(24)]
    return "\n".join([header, *rows] if header else rows)


@pytest.mark.parametrize(
    ("header", "kinds", "target"),
    [
        ("Survived,Sex,Age", "bcx", "Survived"),
        ("name,survived,vip,age,class", "xbcxw", "survived"),
        ("low,age", "bx", "low"),
        ("hours,ok,notes", "xbn", "ok"),
        ("NV,PI,HG", "bxc", "HG"),
        ("male,female,age,bought", "bcxd", "bought"),
        ("x,y,inside", "xxb", "inside"),
        ("default,housing,age,y", "bcxd", "y"),
    ],
)
def test_an_evident_target_is_taken(header, kinds, target):
    data = load(shaped(header, kinds))
    assert (data.choices.target, len(data.t)) == (target, 24)


@pytest.mark.parametrize(
    ("header", "kinds", "candidates"),
    [
        ("age,urban,severity", "xbg", "severity, urban"),
        ("default,student,income", "bcx", "default, student"),
        ("low,ht,age,ui", "bcxd", "ui, low, ht"),
        ("chd,age,smoker", "bxc", "smoker, chd"),
        ("age,sex,charges", "xbx", "sex"),
        ("age,urban,target", "xbx", "target, urban"),
        ("outcome,age,died", "bxc", "died, outcome"),
        ("urban,dose,total,r", "bxkg", "r, urban, total"),
        ("drug,cured,not cured", "bkk", "not cured, drug, cured"),
        ("", "xbg", "x2, y"),
    ],
)
def test_any_other_target_is_asked_for(header, kinds, candidates):
    error = refusal(shaped(header, kinds))
    assert (error.key, error.values["columns"]) == ("ask_target", candidates)


def test_mistyped_labels_are_named_and_do_not_move_the_target():
    labels = ["yes", "no", "no"] * 10
    labels[3], labels[7] = "Y", "N"
    error = refusal(table(urban="ab" * 15, age=[i * i for i in range(30)], bought=labels))
    assert "“Y”, in row 5; “N”, in row 9." in str(error)


COUNTS = "dose,well,{}\n1,yes,10\n1,no,30\n2,yes,20\n2,no,20\n3,yes,30\n3,no,10\n"
TRIALS = "dose,tested,died\n1,40,10\n2,40,20\n3,40,30\n"


@pytest.mark.parametrize(
    ("content", "choices"),
    [
        (COUNTS.format("Freq") + "9,no,0\n9,no,\n", {"counts": "freq"}),
        (TRIALS, {"target": "died", "trials": "tested"}),
    ],
)
def test_counts_and_trials_become_rows(content, choices):
    data = load(content, **choices)
    # The odds are 1/3, 1 and 3, so the fit is exact.
    assert best_fit(data.X, data.t) == pytest.approx([-np.log(9), np.log(3)])
    assert (data.names, len(data.t)) == (("dose",), 120)
    assert tables.dataset(tables.read(content.encode()), data.choices).choices == data.choices


@pytest.mark.parametrize("name", ["Freq", "people"])
@pytest.mark.parametrize("features", [None, ("dose",)])
def test_a_table_of_counts_is_not_fitted_as_plain_rows_unasked(name, features):
    content, chosen = COUNTS.format(name), {"target": "well", "features": features}
    error = refusal(content, **chosen)
    assert (error.key, error.values["column"]) == ("ask_counts", name)
    assert len(load(content, **chosen, counts="").t) == 6
    assert load(content, target="well", features=("dose", name)).names == ("dose", name)


@pytest.mark.parametrize(
    ("content", "choices", "words"),
    [
        (TRIALS, {}, "successes out of the trials in “tested”"),
        (TRIALS + "4,5,6", {"trials": "tested"}, "Row 5: “died” is 6, but “tested” is only 5."),
        (TRIALS + "4,5,-1", {"target": "died", "trials": "tested"}, "Row 5, column “died”"),
        (TRIALS, {"trials": "tested", "positive": "10"}, "no classes"),
        (TRIALS, {"trials": "tested", "counts": "dose"}, "not both"),
        (TRIALS, {"target": "died", "trials": "died"}, "is the target"),
        (TRIALS, {"trials": "tested", "features": ("tested",)}, "cannot also be a feature"),
        ("x,n,y\n1,5,0\n2,7,0", {"trials": "n"}, "has no cases"),
        (COUNTS.format("n") + "4,no,1.5", {"counts": "n"}, "Row 8, column “n”"),
        (COUNTS.format("n") + "4,no,1e9", {"counts": "n"}, "limit of 200,000 rows"),
        ("x,y,n\n1,0,a\n2,1,b", {"counts": "n"}, "not “a”"),
    ],
)
def test_bad_counts(content, choices, words):
    assert words in str(refusal(content, **choices))


def test_counts_cannot_stand_for_more_numbers_than_a_file_holds():
    content = table(g=range(100), y=[0, 1] * 50, n=[2000] * 100)
    assert refusal(content, counts="n", categorical=("g",)).key == "many_cells"


def test_numbers_as_categories():
    data = load(table(rank=[10, 2, 1, 2, 10], y="01011"), categorical=("RANK",))
    assert (data.names, data.X[:3].tolist()) == (("rank=2", "rank=10"), [[0, 1], [1, 0], [0, 0]])


def test_a_genotype_is_chosen_by_its_exact_spelling():
    content = table(x=[3, 1, 4, 1, 5, 9], y=["AA", "Aa", "aa"] * 2)
    assert load(content, positive="aa").t.tolist() == [0, 0, 1, 0, 0, 1]


def test_the_rest_against_one():
    data = load(table(x=[3, 1, 4, 1, 5], y=[0, 2, 1, 0, ""]), negative="0")
    assert (data.t.tolist(), data.choices.positive, data.rows_skipped) == ([0, 1, 1, 0], None, 1)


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
        ({"target": "kind"}, "3 classes: a, B, c."),
        ({"target": "z"}, "“z”. The columns are: x, g, kind."),
        ({"target": "kind", "positive": "z"}, "“z”. Its classes are: a, B, c."),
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
