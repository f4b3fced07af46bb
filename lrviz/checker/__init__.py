"""A student's own functions against the right answers.

A mistake is recognised by what a function returns, and never by its text.
"""

import re

import numpy as np

from lrviz.checker.calling import Failure, Function, load
from lrviz.checker.findings import Finding, failed, text
from lrviz.checker.path import lecture_path
from lrviz.checker.report import Report
from lrviz.checker.review import review
from lrviz.checker.ways import FUNCTIONS
from lrviz.content import Language, languages
from lrviz.errors import InputError
from lrviz.runs.fields import Choice

__all__ = ["Finding", "Report", "blank_exercise", "check", "check_source"]


def check(
    sigmoid: Function | None = None,
    cross_entropy: Function | None = None,
    gradient: Function | None = None,
    descend: Function | None = None,
    *,
    lang: str = "en",
) -> Report:
    """Try your own functions, and name their mistakes. Any of them may be left out.

    They are `sigmoid(a)`, `cross_entropy(X, t, w)`, `gradient(X, t, w)` and
    `descend(X, t, w, learning_rate, iterations)`, which returns the last w or every w.
    As in the lecture, X has its column of ones.
    """
    lang = Choice(languages()).read("lang", lang)
    given = zip(FUNCTIONS, (sigmoid, cross_entropy, gradient, descend), strict=True)
    functions = {name: function for name, function in given if function is not None}
    if not functions:
        raise InputError("nothing_to_check")
    for name, function in functions.items():
        if not callable(function):
            raise InputError("not_a_function", name=name, type=type(function).__name__)
    return Report(review(functions), tuple(functions), lecture_path(functions), lang)


def check_source(source: str, name: str, *, with_path: bool = True) -> Report:
    """Run a file's text, and check the functions that it defines."""
    source = source.removeprefix("\ufeff")
    try:
        scope = load(source, name)
    except Failure as failure:
        inside = next((f for f in reversed(failure.functions) if f in FUNCTIONS), None)
        return Report([failed(inside, failure)])
    # `from numpy import *` brings a gradient that is not theirs.
    functions = {
        f: scope[f] for f in FUNCTIONS if callable(scope.get(f)) and scope[f] is not np.gradient
    }
    overwritten = [
        Finding(f, "error", (text("overwritten", name=f),))
        for f in FUNCTIONS
        if f in scope and f not in functions and re.search(rf"^def {f}\b", source, re.MULTILINE)
    ]
    if overwritten:
        return Report(overwritten)
    if not functions:
        raise InputError("no_functions", path=name)
    findings = review(functions)
    return Report(findings, tuple(functions), lecture_path(functions) if with_path else None)


def blank_exercise(say: Language) -> str:
    return say("checker.exercise")
