"""Making a visitor's next picture, for a rerun or for the player's own request.

A rerun costs the browser more than the picture does. So whatever changes no state comes straight
from the player: the preview of a move or a click, a point's details, and more of long work.
"""

import copy
import time
from typing import Any

from lrviz import link, player
from lrviz.app import turns
from lrviz.app.editing import Action
from lrviz.app.lab_state import LabState
from lrviz.app.visit import Screen, Visit
from lrviz.errors import InputError
from lrviz.fields import Number
from lrviz.figures.subject import Subject

# Seconds of descent in one picture: little while a hand is moving, more while it waits.
LIVE_SLICE, FIRST_SLICE, LATER_SLICE = 0.006, 0.025, 0.35
HEAD_START = 0.06  # seconds
LARGE_TABLE = 20_000  # cells


def for_rerun(here: Visit) -> dict[str, Any]:
    """If the latest preview was of this very state, the player has the picture already."""
    here.screen.bench.interrupt()
    with here.drawing:
        here.serial += 1
        state, previewed, here.previewed = _state(here, here.screen), here.previewed, None
        picture = {} if state == previewed else _picture(here, here.screen, FIRST_SLICE)
        if picture and here.serial > 1:
            here.pictured_at = time.perf_counter()
        return picture | {"state": state, "serial": here.serial, "token": here.token}


def for_player(here: Visit, serial: int, action: Action, more: bool) -> dict[str, Any]:
    """The picture as `action` would leave it, or nothing if a rerun has overtaken the request."""
    if not more:
        here.screen.bench.interrupt()
    with here.drawing:
        if serial != here.serial:
            return {}
        screen, kind = copy.copy(here.screen), action["type"]
        try:
            carry_out(here, screen, action)
        except InputError:
            return {}  # it is refused aloud when the hand lets go
        asked = {"held": action.get("held", {})}
        if kind == "inspect":
            asked["inspected"] = action["index"]
        seconds = LATER_SLICE if more else FIRST_SLICE if kind == "click" else LIVE_SLICE
        picture, state = _picture(here, screen, seconds, **asked), _state(here, screen)
        here.previewed = state if kind in ("slide", "click") else None
        if kind == "click":
            here.pictured_at = time.perf_counter()
        return picture | {"state": state}


def finished(here: Visit) -> Subject:
    """The lab's run, whole. Any work that is left takes its turns, and moves the page's bar."""
    lab = copy.copy(here.lab)
    while True:
        with here.drawing:
            if _picture(here, lab, LATER_SLICE)["scene"]["progress"] is None:
                return lab.subject(here.say, lab.bench.finished())
        time.sleep(0.01)  # or the page would never get the lock


def let_arrive(here: Visit) -> None:
    """The browser renders all that has come in one go, so a rerun's widgets keep their distance."""
    time.sleep(max(0, here.pictured_at + HEAD_START - time.perf_counter()))


def carry_out(here: Visit, screen: Screen, action: Action) -> None:
    if action["type"] == "slide":
        name, text = action["name"], here.say.plain(action["value"])
        if "by" in action:
            field = screen.fields[name]
            assert isinstance(field, Number)
            text = field.write(field.next_stop(float(text), action["by"]))
        screen.set(name, text)
    elif action["type"] == "click":
        if setting := here.clicks[action["name"]].get(action["label"]):
            screen.set(*setting)
    else:
        screen.act(action)


def _state(here: Visit, screen: Screen) -> str:
    return link.spelt([*screen.query(), ("lang", here.say.code)])


def _picture(here: Visit, screen: Screen, seconds: float, **asked: Any) -> dict[str, Any]:
    table = screen.settings.table if isinstance(screen, LabState) else None
    lane = turns.LARGE if table and table.X.size > LARGE_TABLE else turns.QUICK
    with lane.turn():
        screen.bench.allow(seconds, lane.give_way)
        return player.packed(screen.scene(here.say, **asked))
