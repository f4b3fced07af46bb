"""A visitor's choices about a file, without a page around them."""

import pytest

from lrviz.content import language
from lrviz.controller.lab import Lab
from lrviz.controller.pickers import picked, pickers
from lrviz.controller.upload import Upload
from lrviz.runs import link
from tests.support.table_files import placed, workbook

GRADED = b"age,smoker,severity\n41,0,0\n47,1,0\n52,0,1\n55,1,2\n58,0,0\n60,1,3\n63,0,2\n"
COUNTS = b"dose,well,Freq\n1,yes,10\n1,no,30\n2,yes,20\n2,no,20\n3,yes,30\n3,no,10\n"
TRIALS = b"dose,tested,died\n1,40,10\n2,40,20\n3,40,30\n"
DATA = placed([["x", "y"], [1, 0], [2, 1], [3, 0], [5, 1]])
CODEBOOK = placed([["name", "meaning"], ["x", "the dose"], ["y", "cured"], ["z", "unused"]])
BROKEN = {(0, 0): "x", (0, 1): "y", (1, 0): 1, (1, 1): 0} | {(2, j): j for j in range(210)}


def received(content, query=()):
    lab = Lab()
    lab.open(list(query))
    lab.receive(Upload.read("file", content))
    return lab


def pick(lab, name, value):
    options = offered(lab)[name].options
    assert set(value if isinstance(value, list) else [value]) <= set(options)
    lab.use(lab.upload.with_choices(picked(lab.upload, name, value)))


def offered(lab):
    return {picker.name: picker for picker in pickers(lab.upload, language("en"))}


def test_a_question_about_the_target_comes_alone_and_unanswered():
    lab = received(GRADED)
    (picker,) = offered(lab).values()
    assert (list(picker.options)[:2], picker.value) == (["severity", "smoker"], None)
    assert lab.file is None


@pytest.mark.parametrize(("content", "name"), [(COUNTS, "counts"), (TRIALS, "trials")])
def test_a_rare_picker_is_unfolded_only_when_it_is_asked_for(content, name):
    assert offered(received(b"x,y\n1,0\n2,1\n4,1\n"))[name].folded
    picker = offered(received(content))[name]
    assert (picker.folded, picker.value) == (False, None)


@pytest.mark.parametrize(
    ("content", "picks", "rows", "positives"),
    [
        (GRADED, {"target": "severity", "negative": "0"}, 7, 4),
        (GRADED, {"target": "severity", "negative": "0", "positive": "2"}, 5, 2),
        (COUNTS, {"counts": "Freq", "categorical": ["dose"], "positive": "no"}, 120, 60),
        (COUNTS, {"counts": ""}, 6, 3),
        (TRIALS, {"trials": "tested"}, 120, 60),
        (workbook(CODEBOOK, DATA), {"sheet": "Sheet2"}, 4, 2),
        (workbook(BROKEN, DATA), {"sheet": "Sheet2"}, 4, 2),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_picks_are_fitted_and_their_link_gives_the_same_run(content, picks, rows, positives):
    lab = received(content)
    for name, value in picks.items():
        pick(lab, name, value)
    lab.set("l2", "2")
    assert (len(lab.file.t), lab.file.t.sum()) == (rows, positives)
    again = received(content, link.decode(link.encode(lab.query())))
    assert (again.file.choices, again.settings.l2, again.refusals) == (lab.file.choices, 2, [])


def test_a_link_names_its_target_and_so_spares_another_file():
    lab = received(b"x,y\n1,0\n2,1\n4,1\n")
    lab.set("l2", "2")
    other = received(b"x,passed\n1,0\n2,1\n4,1\n", lab.query())
    assert (other.settings.l2, [r.key for r in other.refusals]) == (0, ["other_file"])
    other.open(lab.query())  # as the browser's Back button does
    assert (other.settings.l2, [r.key for r in other.refusals]) == (0, ["other_file"])


def test_a_link_without_a_target_takes_effect_once_the_question_is_answered():
    lab = received(GRADED, [("data", "file"), ("l2", "2")])
    pick(lab, "target", "smoker")
    assert (lab.file.choices.target, lab.settings.l2, lab.refusals) == ("smoker", 2, [])
