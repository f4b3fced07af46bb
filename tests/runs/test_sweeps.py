"""Many runs at once, and long work in slices."""

from dataclasses import replace

import pytest

import lrviz
from lrviz.runs import sweeps
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE, Settings


@pytest.mark.parametrize("name", sweeps.SWEEPS)
@pytest.mark.parametrize(
    "base",
    [LECTURE, Settings(l1=1, l2=0.1), Settings(optimizer="adam"), Settings(optimizer="minibatch")],
)
def test_a_sweep_ends_where_single_runs_do(name, base):
    base = replace(base, iterations=15)
    values, W = Jobs().sweep(name, base).survivors()
    for i in (0, 27, 35):
        value = tuple(values[i]) if name == "start" else float(values[i])
        single = Jobs().run(replace(base, **{name: value})).weights[-1]
        assert W[i] == pytest.approx(single, abs=1e-3)


def test_the_classes_part_where_the_verdict_changes():
    parting = sweeps.parting_point(LECTURE)
    below, above = (Settings(separation=parting + d).sample()[:2] for d in (-0.01, 0))
    assert (lrviz.separation(*below), lrviz.separation(*above)) == ("none", "complete")


def test_long_work_advances_only_while_it_is_asked_for():
    jobs, long = Jobs(), Settings(iterations=1_000_000)
    first, second = (jobs.for_picture(0, lambda: True) for _ in range(2))
    step = first.run(long).steps[-1]
    assert 0 < first.progress < 1
    assert step == first.run(long).steps[-1] < second.run(long).steps[-1] < 1_000_000
