"""Everything that the player shows at once. `player/scene.d.ts` describes the same shape."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any

from lrviz.content import Language
from lrviz.core import Array, Integers
from lrviz.figures.marks import PerStep, Text
from lrviz.figures.pacing import clock
from lrviz.figures.panel import Panel, Table
from lrviz.figures.subject import LETTERS, Subject
from lrviz.figures.views import VIEWS, Maker
from lrviz.verdict import verdict

Scene = dict[str, Any]
MOST_TERMS = 4  # in the formula


def playable(
    identity: object,
    steps: Integers,
    weights: Array,
    losses: Array,
    readouts: list[Text],
    panels: Iterable[Panel | Table],
    say: Language,
    paced_by: Array | None = None,
) -> Scene:
    """A scene of any recorded steps. Playback carries on between scenes of one `identity`."""
    last = weights[-1].tobytes()  # since hash(-1.0) == hash(-2.0)
    return {
        "identity": f"{hash((identity, last))}:{steps[-1]}",
        "steps": steps.astype(float if steps[-1] > 2**24 else "f4"),
        "stepText": PerStep(say.each(steps, "")),
        "weights": list(weights.T),
        "losses": losses,
        "clock": clock(weights if paced_by is None else paced_by),
        "readouts": readouts,
        "panels": [panel.described() for panel in panels],
        "verdict": None,
        "pins": [],
        "progress": None,
        "inspected": None,
        "words": words(say),
    }


def run_scene(subject: Subject, makers: Sequence[Maker]) -> Scene:
    run = subject.trial.run
    panels = [make(subject) for make in makers]
    # Time goes to what changes the scores, whatever the units of the weights that make them.
    paced = subject.trial.landscape.scaling.from_data(run.weights)
    own = playable(
        subject.settings,
        run.steps,
        run.weights,
        run.losses,
        _readouts(subject),
        panels,
        subject.say,
        paced,
    )
    return own | {"progress": subject.bench.progress, "inspected": subject.inspected}


def lab_scene(subject: Subject, view: str) -> Scene:
    """A run with its verdict and its pinned runs."""
    pins = zip(LETTERS, subject.pin_names, strict=False)
    return run_scene(subject, VIEWS[view].panels) | {
        "verdict": asdict(verdict(subject.trial, subject.say, subject.controls)),
        "pins": [{"letter": letter, "name": name} for letter, name in pins],
    }


@cache
def words(say: Language) -> dict[str, str]:
    """The player's own labels."""
    own = {k.removeprefix("player."): v for k, v in say.texts.items() if k.startswith("player.")}
    return own | {"separators": say.point + say.thousands, "language": say.code}


def _readouts(subject: Subject) -> list[Text]:
    run, say, plane = subject.trial.run, subject.say, subject.plane
    everything = range(1, len(run.weights[0]))
    shown = plane.weights if plane.partial else everything[-MOST_TERMS:]
    formula: list[str | PerStep] = ["y = σ(", subject.weight_text(0)]
    formula += [" + …"] if not plane.partial and len(shown) < len(everything) else []
    for column in shown:
        numbers = subject.weight_text(column).joined.split("|")
        signed = (f" − {text[1:]}" if text[0] == "−" else f" + {text}" for text in numbers)
        formula += [PerStep(signed), f" {plane.name(column)}"]
    wrong = PerStep(say.each(run.wrong, ""))
    return [
        [*formula, " + …)" if plane.partial else ")"],
        ["J = ", subject.loss_text],
        [wrong, say("readout.wrong", total=len(subject.trial.problem.t))],
    ]
