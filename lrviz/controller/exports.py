"""The lab's Export menu."""

from collections.abc import Callable, Iterator
from typing import Any

from lrviz import player
from lrviz.content import Language
from lrviz.controller.controls import Control
from lrviz.export import sheets
from lrviz.export.figure import slide
from lrviz.export.gif import GIF
from lrviz.export.page import run_page
from lrviz.export.script import script
from lrviz.figures.context import Context
from lrviz.figures.views import VIEWS

# What Python makes from a run and its view, each with its file's name.
DOWNLOADS: dict[str, tuple[str, Callable[[Context, str], str | bytes]]] = {
    "export_page": ("lrviz.html", run_page),
    "export_data": ("lrviz-data.csv", lambda context, _: sheets.data_csv(context.run)),
    "export_steps": ("lrviz-steps.csv", lambda context, _: sheets.steps_csv(context.run)),
    "export_script": ("descent.py", lambda context, _: script(context.run)),
}


def export_menu(say: Language) -> Iterator[Control]:
    """A `film` is made by the player, from what it draws."""
    refusals = {cause: say(f"export.{cause}") for cause in ("no_encoder", "no_https")}
    for kind in ("page", "video", "gif", "png", "svg", "data", "steps", "script"):
        name, label = f"export_{kind}", say(f"export.{kind}")
        if name in DOWNLOADS:
            yield Control("download", name, label, DOWNLOADS[name][0])
        else:
            yield Control("film", name, label, {"kind": kind, "refusals": refusals, **GIF})


def svg_request(context: Context, view: str, step: int) -> dict[str, Any]:
    """A recorded step as a Plotly figure, for the player to save as SVG."""
    step = min(max(step, 0), len(context.steps) - 1)
    figure = slide(context, VIEWS[view].panels_for(context.settings), step)
    return {"kind": "svg", "figure": player.packed(figure)}
