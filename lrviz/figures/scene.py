"""Everything that the player shows at once. `player/scene.d.ts` describes the same shape."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any
from zlib import crc32

import numpy as np

from lrviz.content import Language
from lrviz.core import Array, Integers
from lrviz.figures.context import LETTERS, Context
from lrviz.figures.marks import PerStep, Text
from lrviz.figures.pacing import clock
from lrviz.figures.panel import AnyPanel
from lrviz.figures.views import VIEWS, Maker
from lrviz.runs.verdict import verdict

Scene = dict[str, Any]
MAX_TERMS = 4  # in the formula


def playable(
    identity: object,
    steps: Integers,
    weights: Array,
    losses: Array,
    readouts: list[Text],
    panels: Iterable[AnyPanel],
    say: Language,
    paced_by: Array | None = None,
) -> Scene:
    """A scene of any recorded steps. Playback carries on between scenes of one `identity`."""
    return {
        "identity": str(crc32(repr(identity).encode())),
        "steps": steps.astype(float if steps[-1] > 2**24 else "f4"),
        "stepText": PerStep(say.each(steps, "")),
        "weights": list(weights.T),
        "losses": losses,
        "clock": clock(weights if paced_by is None else paced_by),
        "readouts": readouts,
        "panels": [panel.described(say) for panel in panels],
        "verdict": None,
        "pins": [],
        "progress": None,
        "inspected": None,
        "words": words(say),
    }


def with_counter(scene: Scene, name: str, texts: str | Iterable[str], seconds: float) -> Scene:
    """The scene with another quantity in place of the step counter, played at an even pace."""
    positions = np.array([0, len(scene["steps"]) - 1], dtype="f4")
    return scene | {
        "stepText": PerStep(texts),
        "words": scene["words"] | {"step": name},
        "clock": {"seconds": seconds, "positions": positions},
    }


def run_scene(context: Context, makers: Sequence[Maker]) -> Scene:
    run = context.run
    panels = [make(context) for make in makers]
    # Time goes to what changes the scores, whatever the units of the weights that make them.
    paced = run.landscape.scaling.from_data(context.framed[0].weights)
    scene = playable(
        context.identity,
        run.steps,
        run.weights,
        run.losses,
        readouts(context),
        panels,
        context.say,
        paced,
    )
    return scene | {"progress": context.jobs.progress, "inspected": context.inspected}


def lab_scene(context: Context, view: str) -> Scene:
    """A run with its verdict and its pinned runs."""
    pins = (
        (letter, context.name_of(pin)) for letter, pin in zip(LETTERS, context.pins, strict=False)
    )
    return run_scene(context, VIEWS[view].panels_for(context.settings)) | {
        "verdict": asdict(verdict(context.sentences, context.say, context.controls)),
        "pins": [{"letter": letter, "name": name} for letter, name in pins],
        "runName": context.run_name,
    }


@cache
def words(say: Language) -> dict[str, str]:
    """The player's own labels."""
    labels = say.texts_under("player.")
    return labels | {"separators": say.point + say.thousands, "language": say.code}


def readouts(context: Context) -> list[Text]:
    """The model's formula, J, and the count of wrong points."""
    run, say, plane = context.run, context.say, context.plane
    columns = range(1, len(run.weights[0]))
    polynomial = context.settings.degree > 1 and len(columns) > MAX_TERMS
    shown: Sequence[int] = columns[-MAX_TERMS:]
    if polynomial:
        shown = [1, 2]
    elif plane.partial:
        shown = plane.weights
    formula: list[str | PerStep] = ["y = ", "σ(", context.weight_text(0)]
    cut_short = plane.partial or polynomial
    if not cut_short and len(shown) < len(columns):  # the first terms are left out
        formula.append(" + …")
    for column in shown:
        numbers = context.weight_text(column).joined.split("|")
        signed = (f" − {text[1:]}" if text[0] == "−" else f" + {text}" for text in numbers)
        formula += [PerStep(signed), f" {plane.name(column)}"]
    wrong = PerStep(say.each(run.wrong, ""))
    return [
        [*formula, " + …)" if cut_short else ")"],
        ["J = ", context.loss_text],
        [wrong, say("readout.wrong", total=len(context.run.problem.t))],
    ]
