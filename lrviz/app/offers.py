"""The one thing that a verdict offers to do."""

from collections.abc import Callable
from dataclasses import dataclass

from lrviz.content import Language
from lrviz.figures.many import LECTURE_WEIGHT
from lrviz.settings import Settings
from lrviz.shapes import TERMS
from lrviz.trial import Trial
from lrviz.verdict import sentences

WHY_LESSON = 5


@dataclass(frozen=True)
class Offer:
    label: str
    setting: tuple[str, str] | None  # None leads to the lesson on oversized weights


# By the verdict's sentence that calls for it.
_SETTINGS: dict[str, Callable[[Settings], tuple[str, str]]] = {
    "try_penalty": lambda _: ("l2", "1"),
    "unscaled": lambda _: ("standardize", "true"),
    "needs_curve": lambda settings: ("terms", settings.shape.cure),
}


def offer(trial: Trial, say: Language) -> Offer | None:
    said = sentences(trial) if trial.done else []
    for sentence in said:
        if sentence in _SETTINGS:
            name, text = _SETTINGS[sentence](trial.settings)
            return Offer(
                say(f"offer.{name}", term=TERMS[text].symbol if text in TERMS else ""), (name, text)
            )
    return Offer(say("offer.why", weight=LECTURE_WEIGHT), None) if "oversized" in said else None
