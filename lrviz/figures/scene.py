"""Everything that the player shows for one run. `player/scene.d.ts` describes the same shape."""

from dataclasses import asdict
from typing import Any

import numpy as np

from lrviz.content import Language
from lrviz.figures.marks import PerStep
from lrviz.figures.pacing import clock
from lrviz.figures.panel import Panel
from lrviz.figures.subject import Subject
from lrviz.verdict import verdict

Scene = dict[str, Any]


def scene(subject: Subject, panels: list[Panel]) -> Scene:
    run, say = subject.trial.run, subject.say
    progress = subject.bench.progress
    if subject.trial.done:
        said = asdict(verdict(subject.trial, say))
    else:
        body = say("verdict.working_body", step=run.steps[-1], total=subject.settings.iterations)
        said = {"headline": say("verdict.working"), "body": body}
    return {
        "identity": f"{hash(subject.settings)}:{run.steps[-1]}",
        "steps": subject.steps,
        "stepText": PerStep(say.format_field(step, "") for step in run.steps.tolist()),
        "weights": list(run.weights.T),
        "losses": run.losses,
        "clock": clock(run.weights),
        "readouts": _readouts(subject),
        "panels": [described(panel) for panel in panels],
        "verdict": said,
        "pins": [{"letter": g.letter, "name": g.name} for g in subject.ghosts],
        "progress": progress,
        "inspected": subject.inspected,
        "words": words(say),
    }


def described(panel: Panel) -> dict[str, Any]:
    kept = ("name", "title", "note", "description", "small", "marks")
    return {key: getattr(panel, key) for key in kept} | {"figure": panel.figure()} | panel.extras


def words(say: Language) -> dict[str, str]:
    """The player's own labels."""
    own = {k.removeprefix("player."): v for k, v in say.texts.items() if k.startswith("player.")}
    return own | {"separators": say.point + say.thousands}


def _readouts(subject: Subject) -> list[list[str | PerStep]]:
    run, say = subject.trial.run, subject.say
    formula: list[str | PerStep] = ["y = σ(", subject.weight_texts[0]]
    for w, name in zip(run.weights.T[1:], ("x₁", "x₂"), strict=True):
        signs = np.where(w <= -0.005, " − ", " + ")
        sizes = subject.fixed(np.abs(w), 2).joined.split("|")
        formula += [PerStep(map(str.__add__, signs.tolist(), sizes)), f" {name}"]
    wrong = subject.fixed(run.wrong.astype(float), 0)
    return [
        [*formula, ")"],
        ["J = ", subject.loss_text],
        [wrong, say("readout.wrong", total=len(subject.trial.problem.t))],
    ]
