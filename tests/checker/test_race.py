"""A student's run beside the right one."""

import numpy as np
import pytest
from scipy.special import expit

from lrviz.checker.race import race_context
from lrviz.content import language
from lrviz.export.page import run_page
from lrviz.figures.scene import lab_scene
from lrviz.runs.settings import LECTURE

FEATURES, T, START = LECTURE.sample()
X = np.column_stack([np.ones(len(T)), FEATURES])


def gradient(w):
    return X.T @ (expit(X @ w) - T)


def descent(slope, steps=100):
    path = [START]
    for _ in range(steps):
        path.append(path[-1] - 0.1 * slope(path[-1]))
    return np.array(path)


RIGHT = descent(gradient)
RACES = {
    "matches the right run": RIGHT.astype("f4"),
    "at step 1. J is rising": descent(lambda w: -gradient(w)),
    "bias w₀ stays at 1.72": descent(lambda w: gradient(w) * [0, 1, 1]),
    "at step 1. The weights are growing": descent(lambda w: gradient(w) / 100),
    "at step 2. J is rising": descent(lambda _: gradient(START)),
    "breaks down at step 25": descent(lambda w: 1e5 * w, 30),
    "ends at step 0": RIGHT[:1],
}


@pytest.mark.parametrize("said", RACES)
def test_a_race_says_what_happened_and_keeps_the_right_run_readable(said):
    scene = lab_scene(race_context(RACES[said], language("en")), "run")
    assert said in " ".join(scene["verdict"].values())
    assert scene["runName"] == "your run" and scene["pins"][0]["name"] == "the right run"
    for panel, axis in ((1, "xaxis"), (1, "yaxis"), (3, "yaxis")):
        low, high = scene["panels"][panel]["figure"]["layout"][axis]["range"]
        assert low < 0 and high > 14.3 and high - low < 200
    russian = race_context(RACES[said], language("ru"))
    translated = lab_scene(russian, "run")
    assert translated["pins"][0]["name"] == "верный запуск"
    assert translated["verdict"]["headline"] in run_page(russian)


def test_each_path_has_a_playback_of_its_own():
    scenes = (lab_scene(race_context(path, language("en")), "run") for path in RACES.values())
    assert len({scene["identity"] for scene in scenes}) == len(RACES)
