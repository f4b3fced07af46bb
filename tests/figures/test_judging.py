"""The panels with held-out points, a degree and a threshold."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

from lrviz.content import language
from lrviz.controller.lab import Lab
from lrviz.controller.upload import Upload
from lrviz.figures.context import Context
from lrviz.figures.views import PANELS, views_for
from lrviz.runs.settings import PRESETS, Settings
from tests.figures.test_scenes import assert_sound, lab, marks_of, run_of, scene_of


def last(label):
    return label[-1].joined.split("|")[-1]


def test_the_printed_numbers_are_those_of_the_held_out_points():
    state = lab(view="confidence", separation="0.6", holdout="0.4", degree="3", threshold="0.3")
    run = run_of(state)
    y, t = expit(run.held_out.X @ run.weights[-1]), run.held_out.t
    cells = [m["label"] for m in marks_of(state, "confusion", "note") if len(m["label"]) == 1]
    assert [int(last(c)) for c in cells] == metrics.confusion_matrix(t, y > 0.3).ravel().tolist()
    (area,) = marks_of(state, "roc", "note")
    assert last(area["label"]) == f"{metrics.roc_auc_score(t, y):.3f}"
    assert {panel["note"] for panel in scene_of(state)["panels"][1:]} == {"40 held out"}


def test_a_handle_has_the_row_of_its_point_in_the_whole_sample():
    state = lab(holdout="0.3", edits="d4,a1_0_3")
    (handles,) = marks_of(state, "boundary", "handles")
    np.testing.assert_allclose([handles["x"], handles["y"]], state.settings.sample()[0].T, 1e-6)


@pytest.mark.parametrize("rows", [12, 3000])
def test_a_lone_feature_with_powers_has_every_view(rows):
    state, x = Lab(), np.linspace(-3, 3, rows)
    state.receive(
        Upload.read("a.csv", "\n".join(["x,t", *(f"{v},{int(abs(v) < 1)}" for v in x)]).encode())
    )
    state.pin()
    for name, text in ("degree", "4"), ("holdout", "0.3"), ("threshold", "0.7"):
        state.set(name, text)
    for view in views_for(state.settings):
        state.set("view", view)
        assert_sound(scene_of(state))
    assert any(len(mark["terms"]) == 3 for mark in marks_of(state, "boundary", "bent"))


def test_firth_is_marked_only_where_there_is_no_best_fit():
    def places(state):
        dots = marks_of(state, "trajectory", "dot")
        return [[m["x"], m["y"]] for m in dots if m["label"] == ["Firth"]]

    assert places(lab()) == [run_of(lab()).landscape.firth[1:].tolist()]
    assert places(lab(separation="1")) == []


def test_the_overfitting_preset_shows_the_fresh_loss_that_its_verdict_quotes():
    context = Context(PRESETS["overfitting"], language("en"))
    fresh = PANELS["loss"](context).marks[-1]
    assert fresh["label"][0] == "fresh " and fresh["y"][-1] > 2 * fresh["y"].min()


def test_stretched_points_fill_their_panel():
    panel = PANELS["boundary"](Context(Settings(data="stretched"), language("en")))
    assert not panel.layout and panel.y.high - panel.y.low < (panel.x.high - panel.x.low) / 3
