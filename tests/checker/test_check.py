import pickle
from functools import partial

import numpy as np
import pytest
from scipy.special import expit

import lrviz
from lrviz.checker import blank_exercise, calling, check_source
from lrviz.content import language, languages
from lrviz.runs.run import Descent
from lrviz.runs.settings import LECTURE
from tests.checker.spellings import LOOP, RIGHT, STEP, TERMS, WRONG, Y, source

MEAN_J, MEAN_GRADIENT = f"{Y}return -np.mean({TERMS})", f"{Y}return X.T @ (y - t) / len(t)"
STABLE_J = RIGHT["cross_entropy"][1]


def checked(text):
    report = check_source(text, "mine.py", with_path=False)
    for code in languages():  # every sentence can be filled in
        assert "{" not in report.text_in(language(code))
    return report


def mistakes(report):
    return [(f.function, f.kind) for f in report.findings if f.is_mistake]


def remarks(report):
    return [(f.function, f.kind) for f in report.findings if not f.is_mistake]


@pytest.mark.parametrize(("name", "body"), [(n, b) for n in RIGHT for b in RIGHT[n]])
def test_right_code_passes(name, body):
    # Not every spelling suits the default callers: a list cannot be multiplied by the rate.
    names = list(RIGHT)
    report = checked(source(names[: names.index(name) + 1], **{name: body}))
    assert report.ok, report
    assert "code is right" in repr(report)


@pytest.mark.parametrize(
    ("name", "kind", "body"), [(n, k, b) for n in WRONG for k in WRONG[n] for b in WRONG[n][k]]
)
def test_a_mistake_is_named_once_where_it_starts(name, kind, body):
    report = checked(source(**{name: body}))
    assert mistakes(report) == [(name, kind)] and not report.ok


def test_separate_mistakes_are_each_found():
    bodies = {name: WRONG[name]["sign"][0] for name in WRONG}
    assert mistakes(checked(source(**bodies))) == [(name, "sign") for name in WRONG]


def test_a_function_that_makes_up_for_an_earlier_one_is_not_blamed():
    gradient = f"{Y}return X.T @ (1 - y - t)"
    text = source(["sigmoid", "gradient"], sigmoid=WRONG["sigmoid"]["sign"][0], gradient=gradient)
    assert mistakes(checked(text)) == [("sigmoid", "sign")]


def test_closures_and_defaults_inherit_a_mistake_and_are_left_as_they_were():
    def sigmoid(a):
        return expit(-a)

    def gradient(X, t, w):
        return X.T @ (sigmoid(X @ w) - t)

    def cross_entropy(X, t, w, f=sigmoid):
        return -np.log(np.where(t, f(X @ w), 1 - f(X @ w))).sum()

    original = sigmoid
    assert mistakes(lrviz.check(sigmoid, cross_entropy, gradient)) == [("sigmoid", "sign")]
    assert sigmoid is original and cross_entropy.__defaults__ == (original,)


@pytest.mark.parametrize("sigmoid", [expit, partial(expit), np.vectorize(expit)])
def test_any_callable_will_do(sigmoid):
    assert lrviz.check(sigmoid).findings == []


def test_the_mean_throughout_is_a_remark_with_the_matching_rate():
    report = checked(source(cross_entropy=MEAN_J, gradient=MEAN_GRADIENT))
    (remark,) = (f for f in report.findings if f.kind == "mean")
    assert report.ok and "10 in place of the lecture's 0.1" in remark.message


def test_dividing_twice_is_a_mistake_of_the_loop():
    twice = f"learning_rate /= len(t)|{LOOP}{STEP}return w"
    text = source(cross_entropy=MEAN_J, gradient=MEAN_GRADIENT, descend=twice)
    assert mistakes(checked(text)) == [("descend", "scale")]


def test_remarks_are_made_once_and_only_where_due():
    assert checked(source(cross_entropy=STABLE_J)).findings == []
    assert remarks(checked(source())) == [("cross_entropy", "unstable")]
    text = source(sigmoid="e = np.exp(np.float32(a))|return e / (1 + e)", cross_entropy=STABLE_J)
    assert remarks(checked(text)) == [("sigmoid", "unstable")]
    in_place = f"{LOOP}w -= learning_rate * gradient(X, t, w)|return w"
    text = source(cross_entropy=STABLE_J, descend=in_place)
    assert remarks(checked(text)) == [("descend", "mutates")]


def test_a_clipped_gradient_is_a_remark_that_the_loop_does_not_inherit():
    chain_rule = f"{Y}return X.T @ ((y - t) / (y * (1 - y) + 1e-12) * y * (1 - y))"
    report = checked(source(cross_entropy=STABLE_J, gradient=chain_rule))
    assert report.ok and remarks(report) == [("gradient", "unstable")]


def test_a_loop_may_log_a_j_that_fails_at_large_scores():
    logging = f"{LOOP}{STEP}    print(cross_entropy(X, t, w))|return w"
    report = checked(source(cross_entropy=RIGHT["cross_entropy"][3], descend=logging))
    assert report.ok and remarks(report) == [("cross_entropy", "unstable")]


def test_the_tiny_case_is_worked_both_ways():
    (finding,) = checked(
        source(["gradient"], gradient="return (t - 1 / (1 + np.exp(-X @ w))) @ X")
    ).findings
    X = np.array([[1, 2], [1, -1], [1, 1]])
    g = X.T @ (expit(X @ [0.5, -1]) - [1, 0, 0])
    *_, right, yours, hint = finding.message.replace("−", "-").split("\n")
    assert right.endswith(f"= ({g[0]:.3}, {g[1]:.3})") and hint.startswith("Hint")
    assert yours.endswith(f"= ({-g[0]:.3}, {-g[1]:.3})")


@pytest.mark.parametrize(
    ("text", "function", "line", "words"),
    [
        ("def sigmoid(a)\n    return a", None, 1, "SyntaxError"),
        ("def sigmoid(a):\nreturn a", None, 2, "IndentationError"),
        ("x = 1\nimport no_such_module", None, 2, "no_such_module"),
        ("import sys\nsys.exit(0)", None, 2, "ends the program"),
        ("name = input()", None, 1, "waits for input"),
        ("def sigmoid(a):\n    return b\nsigmoid(1)", "sigmoid", 2, "NameError"),
        ("def sigmoid(a):\n    return sigmoid(a)", "sigmoid", 2, "RecursionError"),
        ("def sigmoid(a):\n    while True: a = -a", "sigmoid", 2, "no answer in time"),
        ("def gradient(w):\n    return w", "gradient", None, "gradient(X, t, w)"),
        ("def gradient(X, t, w): ...\ngradient = 3", "gradient", None, "Rename"),
    ],
)
def test_an_error_has_the_students_line(text, function, line, words, monkeypatch):
    monkeypatch.setattr(calling, "CALL_SECONDS", 0.3)
    report = pickle.loads(pickle.dumps(check_source(text, "mine.py")))
    (finding,) = report.findings
    assert (finding.function, finding.kind, finding.line) == (function, "error", line)
    assert words in finding.message and report.path is None


@pytest.mark.parametrize("code", languages())
def test_the_blank_exercise_is_not_written_yet(code):
    report = check_source(blank_exercise(language(code)), "blank.py")
    assert [f.message for f in report.findings] == ["This function is not written yet."] * 4
    assert not report.ok and report.path is None


def test_bad_input():
    for refused, words in (
        (lrviz.check, "at least one"),
        (partial(lrviz.check, gradient=np.ones(3)), "gradient must be a function"),
        (partial(check_source, "from numpy import *", "mine.py"), "mine.py defines none"),
    ):
        with pytest.raises(lrviz.InputError, match=words):
            refused()


@pytest.mark.parametrize(
    "text",
    [
        source(["sigmoid"]),
        source(["sigmoid", "gradient"]),
        source(descend="raise NotImplementedError"),
        *(source(descend=body) for body in RIGHT["descend"][:4]),
    ],
)
def test_right_code_follows_the_lectures_run(text):
    right = Descent(LECTURE).finish().weights
    assert check_source(text, "mine.py").path == pytest.approx(right, abs=1e-6)


def test_the_path_shows_the_mistake():
    stale = check_source(source(descend=WRONG["descend"]["stale"][0]), "mine.py").path
    assert len(stale) == 101 and np.allclose(np.diff(stale, axis=0), stale[1] - stale[0])
    blown = check_source(source(gradient="return -1e9 * w"), "mine.py").path
    assert 1 < len(blown) < 101 and np.isfinite(blown).all()


def test_a_notebook_shows_escaped_findings_above_the_race(capsys):
    text = source(cross_entropy="print('noise')|raise ValueError('<b>')")
    page = check_source(text, "mine.py")._repr_html_()
    assert "<b>" not in page and page.index("&lt;b&gt;") < page.index("<iframe")
    assert capsys.readouterr().out == ""
