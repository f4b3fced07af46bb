"""What a drag or a click in a figure does to a run's settings."""

from dataclasses import replace
from typing import Any

import numpy as np

from lrviz.analysis import evaluation
from lrviz.core import Array
from lrviz.data.edits import MAX_COORDINATE, Edit
from lrviz.figures import judged
from lrviz.runs.landscapes import landscape_of
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings

Action = dict[str, Any]


def setting_for(action: Action, settings: Settings, shown: list[int]) -> tuple[str, str] | None:
    """The setting that the action changes and its new text. `shown` are the plotted weights."""
    match action:
        case {"type": "drag", "name": "start", "x": x, "y": y}:
            start = settings.sample()[2]
            start[shown] = x, y
            # Short enough for a link, and finer than a pixel.
            template = "{:.4g}" if settings.table else "{:z.2f}"
            return "start", ",".join(map(template.format, start))
        case {"type": "drag", "name": "threshold", "x": x, "y": y, "weights": w}:
            return "threshold", str(_threshold_at(x, y, np.array(w, float), settings))
        case {"type": "drag", "index": index, "x": x, "y": y}:
            return _with_edit(Edit("move", index, _place(x, y)), settings)
        case {"type": "edit", "kind": "add", "which": side, "x": x, "y": y}:
            return _with_edit(Edit("add", side, _place(x, y)), settings)
        case {"type": "edit", "kind": kind, "which": index}:
            return _with_edit(Edit(kind, index), settings)
        case {"type": "open", "name": name, "value": values}:
            return name, ",".join(f"{value:.6g}" for value in values)
    return None


def _threshold_at(x: float, y: float, w: Array, settings: Settings) -> float:
    """The threshold whose place on the ROC curve of w is nearest. A tie goes towards 0.5."""
    _, points = judged.points_of(Run(settings, landscape_of(settings), np.zeros(1, int), w[None]))
    scores, thresholds = points.X @ w, np.arange(1, 100) / 100
    counts = np.array([evaluation.confusion(scores, points.t, each) for each in thresholds])
    rates = counts[..., 1] / np.maximum(counts.sum(axis=-1), 1)
    distances = np.linalg.norm(rates - (x, y), axis=1)
    return float(thresholds[np.lexsort((np.abs(thresholds - 0.5), distances))[0]])


def _with_edit(edit: Edit, settings: Settings) -> tuple[str, str]:
    edits = settings.edits
    if edits and edit.kind == "move" and replace(edits[-1], place=edit.place) == edit:
        edits = edits[:-1]  # only where the point ends up matters
    return "edits", ",".join(map(str, (*edits, edit)))


def _place(x: float, y: float) -> tuple[float, ...]:
    # Adding 0.0 turns −0.0 into 0.0, which keeps the sign out of the link.
    return tuple((np.clip([x, y], -MAX_COORDINATE, MAX_COORDINATE).round(2) + 0.0).tolist())
