"""Making a visitor's next picture, for a rerun or for the player's own request.

A rerun costs the browser more than the picture does. So whatever changes no state comes straight
from the player: the preview of a move or a click, a point's details, and more of long work.
"""

import time
from dataclasses import replace
from typing import Any

from lrviz import player
from lrviz.app import turns
from lrviz.app.visit import Visit
from lrviz.controller.editing import Action
from lrviz.errors import InputError
from lrviz.figures.context import Context
from lrviz.runs import link
from lrviz.runs.fields import Number

# Seconds of descent in one picture: little while a hand is moving, more while it waits.
LIVE_SLICE, FIRST_SLICE, LATER_SLICE = 0.006, 0.02, 0.35
CLICKS = ("click", "go")  # on a widget, and to a lesson's step
LARGE_TABLE = 20_000  # cells


def for_rerun(here: Visit) -> dict[str, Any]:
    """If the latest preview was of this very state, the player has the picture already."""
    here.screen.jobs.interrupt()
    with here.drawing:
        here.serial += 1
        state, previewed, here.previewed = _state(here), here.previewed, None
        picture = {} if state == previewed else _picture(here, FIRST_SLICE)
        return picture | {"state": state, "serial": here.serial, "token": here.token}


def for_player(here: Visit, serial: int, action: Action, more: bool) -> dict[str, Any]:
    """The picture as `action` would leave it, or nothing if a rerun has overtaken the request."""
    if not more:
        here.screen.jobs.interrupt()
    with here.drawing:
        if serial != here.serial:
            return {}
        tried, kind = here.copy(), action["type"]
        try:
            carry_out(tried, action)
        except InputError:
            return {}  # it is refused aloud when the hand lets go
        asked = {"held": action.get("held", {})}
        if kind == "inspect":
            asked["inspected"] = action["index"]
        seconds = LATER_SLICE if more else FIRST_SLICE if kind in CLICKS else LIVE_SLICE
        picture, state = _picture(tried, seconds, **asked), _state(tried)
        here.previewed = state if kind in ("slide", *CLICKS) else None
        return picture | {"state": state}


def finished(here: Visit) -> Context:
    """The lab's run, whole. Any work that is left takes its turns, and moves the page's bar."""
    now = replace(here.copy(), teaching=False)
    while True:
        with here.drawing:
            if _picture(now, LATER_SLICE)["scene"]["progress"] is None:
                return now.lab.context(now.say, now.lab.jobs.finished())
        time.sleep(0.01)  # or the page would never get the lock


def carry_out(here: Visit, action: Action) -> None:
    if action["type"] == "slide":
        name, text = action["name"], here.say.plain(action["value"])
        if "by" in action:
            field = here.screen.fields[name]
            assert isinstance(field, Number)
            text = field.write(field.next_stop(float(text), action["by"]))
        here.set(name, text)
    elif action["type"] == "click":
        if setting := here.clicks[action["name"]].get(action["label"]):
            here.set(*setting)
    else:
        here.screen.act(action)


def _state(here: Visit) -> str:
    """With the count of uploads, since two files can have the same link."""
    return link.encode(
        [*here.screen.query(), ("lang", here.say.code), ("uploads", str(here.uploads))]
    )


def _picture(here: Visit, seconds: float, **asked: Any) -> dict[str, Any]:
    table = None if here.teaching else here.lab.settings.table
    lane = turns.LARGE if table and table.X.size > LARGE_TABLE else turns.QUICK
    with lane.turn():
        here.screen.jobs.allow(seconds, lane.give_way)
        return player.packed(here.screen.scene(here.say, **asked))
