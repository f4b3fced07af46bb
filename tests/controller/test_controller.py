"""A visitor's state, controls and actions, with no host."""

import pytest

from lrviz.content import languages
from lrviz.controller import Controller, Feed
from lrviz.runs import link
from lrviz.runs.settings import LECTURE, PRESETS
from tests.support.scenes import final_weights

DRAG = {"type": "drag", "index": 3, "x": 2.0, "y": 2.5}


def opened(query="", page="lab", browser="en"):
    controller = Controller(browser)
    controller.open(page, link.decode(query))
    return controller


def controls(controller):
    return {control.name: control for row in controller.controls() for control in row.walk()}


def change(controller, name, value, **more):
    return controller.act({"type": "set", "name": name, "value": value, **more})


def next_scene(feed, controller):
    return feed.next_scene(controller.snapshot(), lambda: True)


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize("query", ["", "data=iris_separable&optimizer=minibatch"])
def test_a_language_changes_the_labels_but_not_the_values(code, query):
    english, other = (controls(opened(query, browser=browser)) for browser in ("en", code))
    assert list(english) == list(other)
    for name in english.keys() - {"", "lang", "lessons"}:
        if english[name].kind == "film":  # its value also holds the texts of the player's errors
            assert other[name].value | {"refusals": None} == english[name].value | {
                "refusals": None
            }
            continue
        assert (other[name].value, list(other[name].options)) == (
            english[name].value,
            list(english[name].options),
        )
    assert (other["optimizer"].options == english["optimizer"].options) == (code == "en")


@pytest.mark.parametrize("code", languages())
def test_an_option_is_chosen_by_its_value_and_never_by_its_label(code):
    controller = opened(browser=code)
    for name, value in [("optimizer", "adam"), ("data", "noisy"), ("learning_rate", 0.005)]:
        assert value in controls(controller)[name].options
        assert change(controller, name, value) == ""
        assert getattr(controller.lab.settings, name) == controls(controller)[name].value == value
    label = controls(controller)["optimizer"].options["newton"]
    assert label in change(controller, "optimizer", label)  # the refusal quotes it
    assert controller.lab.settings.optimizer == "adam"
    change(controller, "preset", "overlapping")
    assert controller.lab.settings == PRESETS["overlapping"]


@pytest.mark.parametrize("action", [DRAG, {"type": "set", "name": "separation", "value": 1.0}])
def test_a_preview_is_pictured_but_changes_nothing(action):
    controller, committed = opened(), opened()
    before = controller.query(), controller.controls(), final_weights(controller.scene())
    controller.act(action | {"live": True})
    committed.act(action)
    pictured = final_weights(controller.snapshot().scene())

    assert pictured == final_weights(committed.scene()) != before[2]
    assert (controller.query(), controller.controls(), final_weights(controller.scene())) == before
    assert (controller.lab.settings, controller.lab.history) == (LECTURE, [])


def test_a_feed_sends_no_finished_scene_twice():
    controller, feed = opened(), Feed()

    def rest_of_the_scenes():
        return list(iter(lambda: next_scene(feed, controller), None))

    for iterations in (100, 50_000):
        change(controller, "iterations", iterations)
        *unfinished, last = rest_of_the_scenes()
        assert all(scene["progress"] is not None for scene in unfinished)
        assert last["progress"] is None
        change(controller, "iterations", iterations)
        assert rest_of_the_scenes() == []

    # A slider that is let go where it was pictured needs no second picture.
    change(controller, "iterations", 10, live=True)
    assert rest_of_the_scenes()
    change(controller, "iterations", 10)
    assert rest_of_the_scenes() == []


def test_each_player_gets_its_own_first_scene():
    controller = opened()
    assert next_scene(Feed(), controller) and next_scene(Feed(), controller)


@pytest.mark.parametrize("drag", [DRAG, {"type": "drag", "name": "start", "x": 1.0, "y": 2.0}])
@pytest.mark.parametrize("start", ["", "1,-2,3"])
def test_undoing_a_drag_keeps_what_was_set_since(drag, start):
    controller = opened(f"start={start}")
    controller.act(drag)
    since = {"terms": ("x1x2",), "optimizer": "adam", "learning_rate": 0.02, "separation": 1.5}
    for name, value in since.items():
        assert change(controller, name, value) == ""
    while controller.lab.history:
        controller.act({"type": "undo"})
        assert {name: getattr(controller.lab.settings, name) for name in since} == since
    assert controller.lab.settings.edits == ()
    assert controller.lab.settings.start == ((1, -2, 3, 0) if start else ())


@pytest.mark.parametrize("page", ["lab", "lessons"])
def test_tracking_parameters_raise_no_warning(page):
    controller = opened("utm_source=newsletter&fbclid=abc", page)
    assert controller.warning == ""
    assert controller.query() == opened("", page).query()
    assert "source" in opened("source=newsletter", page).warning


@pytest.mark.parametrize("browser", languages())
@pytest.mark.parametrize("linked", languages())
def test_a_link_without_a_language_returns_to_the_browsers(browser, linked):
    controller = opened(f"lang={linked}", browser=browser)
    assert controller.say.code == linked and ("lang", linked) in controller.query()
    controller.open("lab", [("separation", "1")])
    assert controller.say.code == browser and "lang" not in dict(controller.query())
