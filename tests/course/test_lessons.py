import re

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from lrviz.analysis.closed_form import closed_form
from lrviz.content import language, languages
from lrviz.core.model import with_ones
from lrviz.course.demos.hill import OBJECTIVES
from lrviz.course.outline import Place, all_steps, lessons
from lrviz.course.scene import cases, lesson_scene
from lrviz.data.shapes import SHAPES
from lrviz.runs.fields import Number
from lrviz.runs.jobs import Jobs
from tests.figures.test_scenes import assert_sound


def scene_at(lesson, step, **controls):
    place, refusals = Place.read([("lesson", str(lesson)), ("step", str(step)), *controls.items()])
    assert refusals == []
    return lesson_scene(place, language("en"), Jobs())


def words(scene):
    return re.sub("<.*?>", "", " ".join(scene["lesson"][p] for p in ("text", "question", "answer")))


def somewhere(step, random):
    """The step with each control at an end of its range, or anywhere in it."""
    place = Place.at(*step.number)
    for name in step.controls:
        field = place.fields[name]
        if isinstance(field, Number):
            stops = [s for s in field.stops or range(200) if name != "iterations" or s <= 5000]
            value = field.write(
                [stops[0], stops[-1], *random.choice(stops, 2).tolist()][random.randint(4)]
            )
        else:
            value = random.choice(field.options)
        place = place.changed(name, str(value))
    return place


@pytest.mark.parametrize("step", all_steps(), ids=lambda step: f"{step.lesson}.{step.name}")
def test_a_step_has_its_text_wherever_its_controls_are(step):
    opening, random, jobs = Place.at(*step.number), np.random.RandomState(0), Jobs()
    prepared = [case for _, case in cases(opening, language("en"))]
    assert prepared.count(opening) == 1
    for place in prepared + [
        somewhere(step, random) for _ in range(8 if step.demo == "run" else 80)
    ]:
        assert Place.read(place.query()) == (place, [])
        for code in languages():
            scene = lesson_scene(place, language(code), jobs)
            assert_sound(scene)
            assert all(scene["lesson"][part] for part in ("text", "question", "answer"))
            assert not re.search(
                r"[{}\\$@*]", re.sub("(?s)<pre.*?</pre>", "", scene["lesson"]["answer"])
            )


def test_the_lessons_are_numbered_without_a_gap():
    assert sorted({step.number[0] for step in all_steps()}) == list(range(1, len(lessons()) + 1))


@pytest.mark.parametrize(
    ("at", "controls", "expected"),
    [
        ((1, 1), {}, "(−1.00)&#x0003D;−1.00"),
        ((1, 1), {"start": "3"}, "to the left"),
        ((1, 3), {"learning_rate": "4.5"}, "diverges"),
        ((1, 3), {"learning_rate": "4.2"}, "diverges"),
        ((1, 4), {"start": "-1"}, "That is the lowest point"),
        ((3, 1), {}, "We chose seed 63997"),
        ((3, 1), {"seed": "5"}, "This is seed 5"),
        ((3, 2), {}, "99.9%"),
        ((4, 1), {"learning_rate": "0.15"}, "Converged"),
        ((4, 1), {"learning_rate": "0.6"}, "oscillates"),
        ((4, 3), {"learning_rate": "0.08"}, "between the limits"),
        ((5, 1), {}, "At 12 times the safe rate"),
        ((5, 1), {"learning_rate": "0.008"}, "too short"),
        ((5, 3), {}, "falls for ever"),
        ((5, 3), {"separation": "1"}, "has a minimum"),
        ((5, 4), {}, "to 6.99"),
        ((6, 2), {}, "tie"),
        ((6, 3), {}, "Descent. "),
        ((7, 1), {}, "0.70"),
        ((7, 1), {"heads": "10"}, "very edge"),
        ((8, 1), {}, "(1.68, 2.11, 2.77)"),
        ((8, 1), {"l2": "0"}, "no minimum"),
        ((8, 3), {}, "0.00, 0.00)"),
    ],
)
def test_the_claims_follow_the_controls(at, controls, expected):
    assert expected in words(scene_at(*at, **controls)).replace("&#x00028;", "(").replace(
        "&#x00029;", ")"
    )


def cells(scene, row):
    return [
        float(t[0].joined.split("|")[0].replace("−", "-"))
        for t in scene["panels"][1]["rows"][row][1:]
    ]


def test_the_worked_tables_add_up():
    chain = scene_at(2, 1)
    assert np.multiply(cells(chain, 4), cells(chain, 5)) == pytest.approx(cells(chain, 6), abs=0.02)
    formula, nudged = cells(scene_at(2, 4), 2)
    assert formula == pytest.approx(nudged, rel=1e-6)
    likelihood = scene_at(7, 3)
    assert cells(likelihood, 4) == cells(likelihood, 5)


def test_a_link_to_a_lesson_names_what_it_cannot_use():
    place, refusals = Place.read([("lesson", str(len(lessons()) + 1)), ("l2", "1")])
    assert place == Place.at(1)
    assert f"from 1 to {len(lessons())}" in str(refusals[0]) and "l2" in str(refusals[1])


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
