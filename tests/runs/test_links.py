import numpy as np
import pytest
from hypothesis import given, settings

from lrviz.controller.lab import Lab
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE, PRESETS
from tests.support.strategies import links


@settings(max_examples=2 * settings().max_examples)
@given(links())
def test_a_link_reproduces_the_screen(query):
    first, second = Lab(), Lab()
    first.open(list(query.items()))
    second.open(link.decode(link.encode(first.query())))
    assert (second.display, second.pins, second.refusals) == (first.display, first.pins, [])


# People keep links. These must give these runs in every release.
STORED = {
    "": (0.0440995511732, 14.042615324, 14.2176534668),
    "l2=0.1&penalize_bias=true": (0.571923, 5.035969, 5.581327),
    "separation=1&iterations=2000": (0.589283, 1.762213, 2.210067),
    # The rest record what the first release gave.
    "data=unequal&iterations=9": (1.6117008, 14.1838031, 7.4504821),
    "data=skewed&iterations=9": (0.3438804, 26.7351284, 21.3245892),
    "data=imbalanced&iterations=9": (-5.9010435, 18.9830457, 17.8413901),
    "data=noisy&iterations=9": (0.4694551, 8.6606155, 9.9188177),
    "data=outlier&iterations=9": (-1.3010641, 9.3121611, 10.293361),
    "data=donut&iterations=9": (-0.0148853, -0.0085309, -0.0427893),
    "data=xor&iterations=9": (0.0048151, 0.0179881, 0.0384597),
    "data=donut&terms=radius": (-33.1099148, -0.1200544, -0.143366, 4.4454856),
    "data=xor&terms=x1x2&loss=mean": (0.571102, -0.4080163, -0.4540476, -1.6554807),
    "optimizer=minibatch&batch=7&l1=1&iterations=9": (3.2874161, 12.4283678, 11.435568),
    "start=1,2,3&points=7&seed=5&edits=m0_1_2,a1_-1_0.5,r2,d3": (0.6503179, -0.8501591, 0.9419283),
}


@pytest.mark.parametrize(("query", "weights"), STORED.items())
def test_a_stored_link_gives_its_run(query, weights):
    found, refusals = link.read(link.decode(query))
    assert refusals == []
    assert Jobs().run(found).weights[-1] == pytest.approx(weights, abs=1e-6)


def test_only_the_bad_part_of_a_link_is_refused():
    found, refusals = link.read([("seed", "7"), ("l2", "-1"), ("seed", "8")])
    assert (found.seed, found.l2) == (7, 0)
    assert [refusal.key for refusal in refusals] == ["repeated", "range"]


def test_undo_goes_back_one_edit_at_a_time_and_keeps_the_rate():
    lab = Lab()
    lab.act({"type": "edit", "kind": "relabel", "which": 3})
    lab.act({"type": "drag", "name": "point", "index": 5, "x": 1.234, "y": -2})
    lab.set("learning_rate", "0.5")
    assert dict(lab.query())["edits"] == "r3,m5_1.23_-2"
    lab.undo()
    assert (lab.settings.text("edits"), lab.settings.learning_rate) == ("r3", 0.5)


def test_a_preset_does_not_lose_edits_for_good():
    lab = Lab()
    lab.set("edits", "m0_3_3")
    lab.change(PRESETS["overlapping"])
    lab.undo()
    assert np.array_equal(lab.settings.sample()[0][0], [3, 3])
    lab.undo()
    assert lab.settings.edits == LECTURE.edits
