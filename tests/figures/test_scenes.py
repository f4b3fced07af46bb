"""What the player is given, for any settings."""

import json
import math
import re
from urllib.parse import parse_qsl

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrviz import Outcome, Separation, player
from lrviz.content import language, languages
from lrviz.controller.lab import Lab
from lrviz.controller.upload import Upload
from lrviz.figures.axes import round_ticks
from lrviz.figures.marks import PerStep
from lrviz.figures.pacing import clock
from lrviz.figures.views import VIEWS
from lrviz.runs.verdict import sentences
from tests.support.strategies import links

say = language("en")


def lab(**query):
    state = Lab()
    state.open(list(query.items()))
    return state


def scene_of(state, say=say, **asked):
    return state.scene(say, state.jobs.for_picture(math.inf, lambda: True), **asked)


def run_of(state):
    return state.jobs.run(state.settings)


def leaves(value):
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    else:
        yield value


def assert_sound(scene):
    json.dumps(player.packed(scene), allow_nan=False)
    for leaf in leaves(scene):
        if isinstance(leaf, np.ndarray):
            assert np.isfinite(leaf).all()
        elif isinstance(leaf, str | PerStep):
            assert not re.search(r"\b(nan|inf|None)\b", getattr(leaf, "joined", leaf))
    for panel in scene["panels"]:
        for axis in ("xaxis", "yaxis") if "figure" in panel else ():
            low, high = panel["figure"]["layout"][axis]["range"]
            assert low < high


@settings(max_examples=4 * settings().max_examples)
@given(links(), st.sampled_from(languages()))
def test_any_run_makes_a_sound_scene_and_a_verdict_that_fits_its_numbers(query, code):
    state = lab(**query)
    assert_sound(scene_of(state, language(code), inspected=0))
    run = run_of(state)
    problem, said = run.problem, [s.key for s in sentences(run)]
    best, values = run.landscape.best_fit, problem.objective(run.weights)
    assert (best is None) == (not problem.penalty and run.landscape.separation != Separation.NONE)
    if run.wrong[-1] == 0 and (problem.X @ run.weights[-1]).all():
        assert run.landscape.separation == Separation.COMPLETE
    if best is not None:
        least = problem.objective(best[None])[0]
        assert least <= values.min() + 1e-7 * (1 + least)
        if run.outcome == Outcome.CONVERGED:
            assert values[-1] == pytest.approx(least, rel=1e-2, abs=1e-3)
    if "try_safe" in said:
        assert run.rate > run.landscape.safe_rate
    if "thrown" in said:
        assert "crept" not in said
        assert np.linalg.norm(run.weights[1] - run.weights[0]) > np.linalg.norm(run.weights[0, 1:])


@pytest.mark.parametrize("view", VIEWS)
def test_each_figure_is_one_that_plotly_accepts(view):
    panels = scene_of(lab(view=view, pin="separation=1"))["panels"]
    figures = [go.Figure(panel["figure"]) for panel in panels if "figure" in panel]
    assert figures
    assert all(panel["description"] for panel in panels if "figure" in panel)


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("iterations", ["100", "200", "20000"])
def test_a_scene_is_small(view, iterations):
    scene = scene_of(lab(view=view, iterations=iterations, separation="0.25"))
    assert len(json.dumps(player.packed(scene))) < 15_000 * max(4, len(scene["panels"]))


@pytest.mark.parametrize(
    ("query", "present", "absent"),
    [
        ({}, ["3.5 times", "12 times the safe rate", "no minimum"], ["crept"]),
        ({"learning_rate": "0.005", "iterations": "30000"}, ["crept", "no minimum"], ["safe rate"]),
        (
            {"separation": "1", "iterations": "999"},
            ["Converged", "pulled them back"],
            ["no minimum"],
        ),
        ({"separation": "0.25"}, ["oscillates", "0.0711"], ["no minimum"]),
        ({"start": "0,-8,-8"}, ["threw the weights"], []),
        ({"start": "0,-30,-30", "learning_rate": "0.0001"}, ["No minimum"], ["true ones"]),
        ({"data": "xor", "separation": "0"}, ["Converged"], ["Add the feature"]),
        (
            {"data": "noisy", "points": "5000", "separation": "4"},
            ["automatic rate"],
            ["Try a rate"],
        ),
        ({"l2": "10", "learning_rate": "0.3"}, ["diverged"], ["separates"]),
        ({"data": "donut"}, ["do not suit the shape", "feature radius"], []),
        ({"data": "iris_separable"}, ["petal_length, petal_width", "L2"], ["true ones"]),
        ({"data": "iris_separable", "optimizer": "newton", "iterations": "25"}, ["packages"], []),
    ],
)
def test_the_verdict_keeps_the_two_causes_apart(query, present, absent):
    said = " ".join(scene_of(lab(**query))["verdict"].values())
    assert [words for words in present if words not in said] == []
    assert [words for words in absent if words in said] == []


def test_playback_gives_its_time_to_the_step_that_moves():
    positions = clock(run_of(lab()).weights)["positions"]
    assert 0.5 < np.mean(positions < 1) < 0.9
    assert (positions[0], positions[-1]) == (0, 100)


def test_mistakes_among_many_features_are_those_of_the_whole_model():
    state = lab(data="iris_overlapping", pair="1,2")
    (mark,) = (m for m in scene_of(state)["panels"][0]["marks"] if m["kind"] == "flagged")
    flagged = np.unpackbits(mark["bits"], axis=1).sum(axis=1)
    assert flagged.tolist() == run_of(state).wrong.tolist()


def marks_of(state, panel, kind):
    (found,) = (p for p in scene_of(state)["panels"] if p["name"] == panel)
    return [mark for mark in found["marks"] if mark["kind"] == kind]


def test_the_trajectory_follows_an_extra_feature_and_a_pin_without_it_stays_at_0():
    state = lab(data="xor", terms="x1x2", pin="data=xor")
    pinned, own = marks_of(state, "trajectory", "trail")
    assert (own["y"] == run_of(state).weights[:, 3]).all()
    assert pinned["x"].any()
    assert not pinned["y"].any()


def test_equal_values_are_drawn_apart_and_judged_where_they_are():
    state = Lab()
    state.receive(Upload.read("b.csv", b"x,t\n0,0\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n"))
    (rings,) = marks_of(state, "boundary", "flagged")
    assert len(set(rings["x"])) == 8
    assert rings["x"].round().tolist() == [0, 0, 0, 0, 1, 1, 1, 1]
    assert np.unpackbits(rings["bits"][-1]).tolist() == [0, 0, 0, 1, 1, 0, 0, 0]


def test_a_pin_has_its_counts_at_every_step_of_the_confusion_matrix():
    def counts(state, prefix):
        labels = (mark["label"] for mark in marks_of(state, "confusion", "note"))
        return [label[-1].joined for label in labels if label[:-1] == prefix]

    _, missed_0, missed_1, _ = counts(lab(view="confidence", learning_rate="0.005"), [])
    assert len(set(missed_0.split("|"))) > 10
    assert counts(lab(view="confidence", pin="learning_rate=0.005"), ["A "]) == [missed_0, missed_1]


@pytest.mark.parametrize(
    "links",
    [
        ("", "separation=1", "l2=1"),
        ("", "start=1,2,3.01", "start=1,2,3.02"),
        ("edits=m0_1_1", "edits=m0_1_2", "edits=d3"),
        ("optimizer=minibatch", "optimizer=minibatch&batch=5", "optimizer=newton"),
        ("learning_rate=auto", "learning_rate=0.0084", "terms=radius"),
    ],
)
def test_runs_that_differ_have_names_that_differ(links):
    state = Lab()
    state.open([*parse_qsl(links[0]), *(("pin", pin) for pin in links[1:])])
    scene = scene_of(state)
    names = {scene["runName"].partition(": ")[2], *(pin["name"] for pin in scene["pins"])}
    assert len(names - {""}) == 3


@pytest.mark.slow
def test_a_long_run_is_drawn_among_many_at_the_step_where_they_stop():
    def own(iterations):
        state = lab(view="many", separation="1", learning_rate="0.0001", iterations=iterations)
        return [mark["y"] for mark in marks_of(state, "by_separation", "dot")]

    assert own("20000") == own("5000") != own("4000")


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e9), st.sampled_from(languages()))
def test_ticks_are_few_and_even_and_spell_their_values(low, span, code):
    spoken = language(code)
    values, texts = zip(*round_ticks(low, low + span, spoken, 7), strict=True)
    assert 1 <= len(set(texts)) == len(values) <= 8
    assert np.diff(values) == pytest.approx(np.diff(values)[::-1], rel=1e-4)
    plain = str.maketrans(f"{spoken.point}−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", ".--0123456789", spoken.thousands)
    assert [float(text.replace("×10", "e").translate(plain)) for text in texts] == list(values)
