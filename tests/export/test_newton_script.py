"""The exported script follows Newton's method through its damping, its line search and its stop."""

from dataclasses import replace

import numpy as np
import pytest

import lrviz
from lrviz.export.script import script
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from tests.export.test_exports import printed_weights


@pytest.mark.parametrize(
    "query",
    [
        "separation=3&start=0,0,-3&iterations=40",
        "separation=1&start=300,-200,50&iterations=4",
        "separation=1&start=300,-200,50&iterations=4&l2=0.1&loss=mean",
        "separation=1&start=-40,0,9&iterations=60&standardize=true",
        "separation=4&iterations=300",
        "points=4&separation=4&edits=m0_0_0,m3_0_0&iterations=100",
    ],
)
def test_the_script_prints_newtons_weights(query):
    settings, refusals = link.read(link.decode(f"{query}&optimizer=newton"))
    assert refusals == []
    run = Jobs().run(settings)
    assert printed_weights(script(run)) == pytest.approx(run.weights[-1], rel=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_the_script_stops_at_the_same_step_under_quasi_complete_separation(seed):
    random = np.random.default_rng(seed)
    t = (random.random(80) < 0.5).astype(float)
    X = np.c_[t * (random.random(80) < 0.3), random.normal(size=80) + t]
    settings = lrviz.fit(X, t, 0.01, 100).settings
    run = Jobs().run(replace(settings, optimizer="newton"))
    assert run.landscape.separation == "quasi-complete"
    assert printed_weights(script(run)) == pytest.approx(run.weights[-1], rel=1e-6)
