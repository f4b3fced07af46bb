"""The threshold and held-out points, under the hand."""

import re

import numpy as np
from playwright.sync_api import expect

from lrviz.runs.settings import Settings


def drag(tab, panel, start, end):
    places = tab.place(panel, *start), tab.place(panel, *end)
    tab.page.mouse.move(*places[0])
    tab.page.mouse.down()
    tab.page.mouse.move(*places[1], steps=5)
    tab.page.mouse.up()


def test_dragging_along_the_roc_curve_lowers_the_threshold_and_changes_the_count(visit):
    tab = visit("?view=confidence&data=iris_overlapping&l2=10")
    X, t, _ = Settings(data="iris_overlapping").sample()
    weights = tab.weights
    y = 1 / (1 + np.exp(-weights[0] - X @ weights[1:]))
    drag(tab, "roc", [(y[t == side] > 0.5).mean() for side in (0, 1)], (0.6, 1))
    tab.page.wait_for_url(re.compile("threshold="))
    threshold = float(re.search(r"threshold=([\d.]+)", tab.page.url)[1])
    assert abs((y[t == 0] > threshold).mean() - 0.6) < 0.05
    expect(tab.stage).to_contain_text(f"{((y > threshold) != t).sum()} of 100 wrong")
    assert tab.weights == weights


def test_moving_a_held_out_point_leaves_the_fit_alone(visit):
    tab, settings = visit("?holdout=0.3&points=20"), Settings(holdout=0.3, points=20)
    row, weights = np.flatnonzero(settings.held_out())[-1], tab.weights
    drag(tab, "boundary", settings.sample()[0][row], (0, 0))
    tab.page.wait_for_url(re.compile(f"edits=m{row}_"))
    assert tab.settled().weights == weights
