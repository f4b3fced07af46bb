"""What a drag or a click in a figure does to a run's settings."""

from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.data.edits import MAX_COORDINATE, Edit
from lrviz.runs.settings import Settings

Action = dict[str, Any]


def setting_for(action: Action, settings: Settings, shown: list[int]) -> tuple[str, str] | None:
    """The setting that the action changes and its new text. `shown` are the plotted weights."""
    match action:
        case {"type": "drag", "name": "start", "x": x, "y": y}:
            start = settings.sample()[2]
            start[shown] = x, y
            # Short enough for a link, and finer than a pixel.
            spelt = "{:.4g}" if settings.table else "{:z.2f}"
            return "start", ",".join(map(spelt.format, start))
        case {"type": "drag", "index": index, "x": x, "y": y}:
            return _with(Edit("move", index, _place(x, y)), settings)
        case {"type": "edit", "kind": "add", "which": side, "x": x, "y": y}:
            return _with(Edit("add", side, _place(x, y)), settings)
        case {"type": "edit", "kind": kind, "which": index}:
            return _with(Edit(kind, index), settings)
        case {"type": "open", "name": name, "value": values}:
            return name, ",".join(f"{value:.6g}" for value in values)
    return None


def _with(edit: Edit, settings: Settings) -> tuple[str, str]:
    edits = settings.edits
    if edits and edit.kind == "move" and replace(edits[-1], place=edit.place) == edit:
        edits = edits[:-1]  # only where the point ends up matters
    return "edits", ",".join(map(str, (*edits, edit)))


def _place(x: float, y: float) -> tuple[float, ...]:
    return tuple((np.clip([x, y], -MAX_COORDINATE, MAX_COORDINATE).round(2) + 0.0).tolist())
