"""Every step at both ends of each control, in every language. `claims.py` says what must hold."""

import html
import re
import tomllib
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lrviz.analysis.closed_form import closed_form
from lrviz.content import language, languages
from lrviz.core.model import with_ones
from lrviz.course.demos import DEMOS
from lrviz.course.demos.hill import OBJECTIVES
from lrviz.course.folder import built_in
from lrviz.course.scene import cases, lesson_scene
from lrviz.course.values import quoted_names
from lrviz.data.shapes import SHAPES
from lrviz.runs import link
from lrviz.runs.fields import Number
from lrviz.runs.jobs import Jobs
from tests.course.claims import CLAIMS, Shown
from tests.figures.test_scenes import assert_sound

COURSE, EN = built_in(), language("en")
EACH_STEP = pytest.mark.parametrize("step", COURSE.steps, ids=lambda s: "{}.{}".format(*s.number))


def place_at(lesson, step, **controls):
    place, refusals = COURSE.read([("lesson", str(lesson)), ("step", str(step)), *controls.items()])
    assert refusals == []
    return place


def words(scene):
    parts = " ".join(scene["lesson"][part] for part in ("text", "question", "answer"))
    return " ".join(html.unescape(re.sub("<.*?>", "", parts)).split())


def places(step):
    """Its prepared cases, and every combination of its controls' ends."""
    opening = COURSE.place(*step.number)
    yield from (case for _, case in cases(opening, EN))
    for ends in product((0, -1), repeat=len(step.controls)):
        place = opening
        for name, end in zip(step.controls, ends, strict=True):
            field = place.fields[name]
            values = (field.low, field.high) if isinstance(field, Number) else field.options
            place = place.changed(name, field.write(values[end]))
        yield place


def demo_at(place, jobs):
    pins = tuple(link.applied(place.settings, link.decode(pin))[0] for pin in place.step.pins)
    return DEMOS[place.step.demo](place.settings, EN, jobs, pins=pins)


@EACH_STEP
def test_a_steps_claims_hold_at_both_ends_of_each_control(step):
    jobs = Jobs()
    for place in places(step):
        assert COURSE.read(place.query()) == (place, [])
        demo = demo_at(place, jobs)
        for code in languages():
            scene = lesson_scene(COURSE, place, language(code), jobs)
            assert_sound(scene)
            assert all(scene["lesson"][part] for part in ("text", "question", "answer"))
            assert not re.search(r"[{}\\$*]", words(scene))
            for name, sentences in step.wordings[code].lists.items():
                assert name == "choices" or str(getattr(demo, name)) in sentences, place.query()
            if step.number[0] <= 8:  # test_later_lessons.py has the claims of the rest
                CLAIMS[step.number](demo, Shown(scene, place.settings))


@EACH_STEP
def test_a_translation_makes_the_same_claims(step):
    def claims(wording):
        items = [item for each in wording.lists.values() for item in each.values()]
        quoted = {name for s in (*wording.parts.values(), *items) for name in quoted_names(s.text)}
        return quoted - {"tails"}, {name: list(each) for name, each in wording.lists.items()}

    assert [*step.wordings] == [*languages()]
    assert all(claims(each) == claims(step.wordings["en"]) for each in step.wordings.values())


@EACH_STEP
def test_a_step_holds_its_figure_back_and_has_a_case_for_how_it_opens(step):
    opening = COURSE.place(*step.number)
    assert [case for _, case in cases(opening, EN)].count(opening) == 1
    assert step.guess or step.opening == "suspense"


def test_no_step_argues_with_the_lecture():
    for step in COURSE.steps:
        texts = [part.text for wording in step.wordings.values() for part in wording.parts.values()]
        assert not re.search("the lecture|лекци", " ".join(texts), re.IGNORECASE), step.number


@pytest.mark.parametrize(
    ("at", "controls", "expected"),
    [
        ((0, 4), {"w1": "0", "w2": "0"}, "no arrow to turn"),
        ((0, 5), {"w1": "0", "w2": "0"}, "one half everywhere"),
        ((1, 1), {}, "(−1.00)=−1.00"),
        ((1, 1), {"start": "3"}, "to the left"),
        ((1, 2), {"start": "0"}, "every step has no length"),
        ((1, 3), {"learning_rate": "4.2"}, "diverges"),
        ((1, 4), {"start": "-1"}, "That is the lowest point"),
        ((3, 1), {}, "(0.0, 14.0, 14.2)"),
        ((3, 1), {"seed": "5"}, "Seed 63997 is the one"),
        ((4, 3), {"learning_rate": "0.08"}, "between the limits"),
        ((5, 1), {}, "11.8 times the safe one"),
        ((5, 1), {"learning_rate": "0.008"}, "too short"),
        ((5, 1), {"start": "1,2,2"}, "get no point wrong"),
        ((5, 3), {"separation": "1"}, "has a minimum"),
        ((5, 4), {}, "to 6.99"),
        ((7, 1), {"heads": "10"}, "very edge"),
        ((8, 1), {}, "(1.68, 2.11, 2.77)"),
        ((8, 1), {"l2": "0"}, "no minimum"),
        ((8, 2), {"l2": "10"}, "near λ=0.05"),
    ],
)
def test_the_words_follow_the_controls(at, controls, expected):
    assert expected in words(lesson_scene(COURSE, place_at(*at, **controls), EN, Jobs()))


RELEASED = tomllib.loads(Path(__file__).with_name("links_1.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("number", "released"), RELEASED.items())
def test_a_stored_link_opens_the_same_settings(number, released):
    place = place_at(*number.split("."))
    assert set(released["names"]) <= place.fields.keys()
    same, _ = link.applied(DEMOS[place.step.demo].defaults, link.decode(released["settings"]))
    assert place.settings == same


def test_a_link_to_a_lesson_names_what_it_cannot_use():
    place, refusals = COURSE.read([("lesson", "12"), ("l2", "1")])
    assert place == COURSE.place(1)
    assert "from 0 to 11" in str(refusals[0]) and "l2" in str(refusals[1])


@pytest.mark.parametrize("objective", OBJECTIVES.values())
def test_each_curves_slope_is_its_derivative(objective):
    w = np.linspace(-4, 4, 17)
    assert objective.slope(w) == pytest.approx(
        (objective.J(w + 1e-6) - objective.J(w - 1e-6)) / 2e-6, abs=1e-6
    )


def test_the_closed_form_is_linear_discriminant_analysis():
    X, t, _ = SHAPES["imbalanced"].draw(300, 1, seed=0)
    theirs = LinearDiscriminantAnalysis(solver="lsqr").fit(X, t)
    assert closed_form(with_ones(X), t) == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])
