"""Held-out points, polynomial features, the threshold and a decaying rate, from link to script."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import log_loss

from lrviz.content import language
from lrviz.controller.controller import Controller
from lrviz.controller.lab import Lab
from lrviz.errors import InputError
from lrviz.export.script import script
from lrviz.runs import link, sweeps
from lrviz.runs.jobs import Jobs
from lrviz.runs.run import Descent
from lrviz.runs.settings import LECTURE, PRESETS
from tests.export.test_exports import printed_weights
from tests.runs.test_verdicts import run_of, settings_of, upload_of, verdict_of

TABLE = b"x,z,y\n" + b"".join(
    b"%d,%d,%d\n" % (i * 3 % 13, i * 7 % 11, i % 3 == 0) for i in range(40)
)
QUERIES = [
    "degree=3&holdout=0.3&separation=0.5&threshold=0.2",
    "degree=2&standardize=false&learning_rate=0.001&terms=x1x2,radius",
    "holdout=0.5&edits=r0,a1_-3_-3&decay=0.1&l1=1",
    "data=iris_overlapping&holdout=0.25&seed=4&optimizer=adam&decay=0.01",
    "data=stretched&optimizer=momentum&decay=0.02",
    "data=wave&optimizer=minibatch&decay=1",
]


@pytest.mark.parametrize("query", QUERIES)
def test_the_link_and_the_script_give_the_same_run(query):
    settings = settings_of(query)
    assert link.read(link.write(settings)) == (settings, [])
    run = run_of(settings)
    assert printed_weights(script(run)) == pytest.approx(run.weights[-1], rel=1e-6)


def test_held_out_points_do_not_touch_the_fit():
    settings = settings_of("holdout=0.3&degree=2")
    first, second = np.flatnonzero(settings.held_out())[:2]
    moved = settings.changed("edits", f"m{first}_50_60,r{second}")
    before, after = run_of(settings), run_of(moved)
    assert (before.weights == after.weights).all()
    assert before.landscape.separation == after.landscape.separation == "complete"
    assert after.unseen_losses[-1] > 10 * before.unseen_losses[-1]


def test_the_unseen_loss_is_per_point_on_points_that_were_not_fitted():
    for query, rel in (("holdout=0.3", 1e-9), ("degree=2", 1e-9), ("", 0.1)):
        run = run_of(settings_of(f"separation=0.5&learning_rate=0.01&{query}"))
        X, t = run.unseen.X, run.unseen.t
        expected = log_loss(t, 1 / (1 + np.exp(-X @ run.weights[-1])))
        assert run.unseen_losses[-1] == pytest.approx(expected, rel=rel)
        assert not np.isin(X[:, 1], run.problem.X[:, 1]).any()
    assert run_of(settings_of("data=iris_separable")).unseen is None


def test_a_threshold_changes_the_mistakes_and_repeats_no_descent():
    jobs, settings = Jobs(), settings_of("separation=0.5&learning_rate=0.01")
    usual = jobs.run(settings)
    wrong = usual.wrong[-1]
    strict = jobs.run(settings.changed("threshold", "0.9"))
    assert strict.weights is usual.weights
    called = 1 / (1 + np.exp(-usual.problem.X @ usual.weights[-1])) > 0.9
    assert strict.wrong[-1] == (called != usual.problem.t).sum() > wrong == usual.wrong[-1]


def test_a_threshold_does_not_restart_playback():
    controller = Controller()
    identity = controller.scene()["identity"]
    controller.act({"type": "set", "name": "threshold", "value": 0.3})
    assert controller.lab.settings.threshold == 0.3
    assert controller.scene()["identity"] == identity


def test_the_preset_overfits_and_l2_cures_it():
    run = run_of(PRESETS["overfitting"])
    assert run.outcome == "growing" and not run.wrong[-1]
    assert "turned upwards" in verdict_of(run, language("en")).body
    assert run.rerun(l2=0.1).unseen_losses[-1] < run.unseen_losses[-1] / 3


def test_stretched_features_zigzag_until_standardised_and_momentum_helps():
    run = run_of(LECTURE.with_data("stretched"))
    moves = np.diff(run.weights[10:, 1])
    assert (moves[1:] * moves[:-1] < 0).all() and run.outcome == "oscillating"
    assert "Standardising" in verdict_of(run, language("en")).body
    assert run.rerun(standardize=True, learning_rate=None).outcome == "converged"
    safe = run.rerun(learning_rate=None, iterations=200)
    assert (safe.outcome, safe.rerun(optimizer="momentum").outcome) == ("converging", "converged")


def test_decay_lets_mini_batches_settle():
    run = run_of(
        settings_of("separation=0.5&optimizer=minibatch&learning_rate=0.03&iterations=999")
    )
    minimum = run.problem.loss(run.landscape.best_fit[None])[0]
    assert run.rerun(decay=0.1).losses[-1] - minimum < (run.losses[-1] - minimum) / 30


def test_sweeps_follow_the_hold_out_and_the_decay():
    settings = settings_of("holdout=0.4&decay=0.1&separation=1&learning_rate=0.01")
    sweep = Jobs().sweep("separation", settings)
    values, W = sweep.survivors()
    assert W[values == 1][0] == pytest.approx(Descent(settings).finish().weights[-1])
    parted = replace(settings, separation=sweeps.parting_point(settings))
    assert run_of(parted).landscape.separation != "none"
    assert run_of(replace(parted, separation=parted.separation - 0.01)).outcome != "growing"
    assert not sweeps.possible(replace(settings, degree=2))


def test_a_degree_on_a_file_reserves_memory_first():
    def reserve(size):
        if size > 60_000:
            raise InputError("over_budget", needed=size, limit=1)

    lab = Lab(reserve=reserve)
    lab.read("table.csv", TABLE)
    lab.set("degree", "2")
    with pytest.raises(InputError):
        lab.set("degree", "8")
    assert lab.settings.degree == 2
    lab.open([("data", "file"), ("degree", "8")])
    assert lab.settings.degree == 1 and lab.refusals[-1].key == "over_budget"


def test_powers_that_would_overflow_are_refused():
    with pytest.raises(InputError, match="degree 8"):
        upload_of("x,y\n1e50,0\n2e50,1\n3e50,0\n4e50,1").changed("degree", "8")
