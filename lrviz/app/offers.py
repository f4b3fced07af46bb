"""The one thing that a verdict offers to do."""

from collections.abc import Callable
from dataclasses import dataclass

from lrviz.content import Language
from lrviz.figures.many import LECTURE_WEIGHT
from lrviz.link import Query
from lrviz.settings import Settings
from lrviz.trial import Trial
from lrviz.verdict import sentences

WHY_LESSON = 5


@dataclass(frozen=True)
class Offer:
    label: str
    settings: Query
    href: str = ""  # where it leads instead


# By the verdict's sentence that calls for it.
_SETTINGS: dict[str, Callable[[Settings], Query]] = {
    "try_penalty": lambda _: [("l2", "1")],
    "unscaled": lambda _: [("standardize", "true"), ("learning_rate", "auto")],
    "needs_curve": lambda settings: [("terms", settings.shape.cure)],
}


def offer(trial: Trial, say: Language) -> Offer | None:
    said = sentences(trial) if trial.done else []
    for sentence in said:
        if sentence in _SETTINGS:
            changes = _SETTINGS[sentence](trial.settings)
            name, text = changes[0]
            return Offer(
                say(f"offer.{name}", term=say.texts.get(f"option.terms.{text}", "")), changes
            )
    if "oversized" not in said:
        return None
    href = f"lessons?lesson={WHY_LESSON}&lang={say.code}"
    return Offer(say("offer.why", weight=LECTURE_WEIGHT), [], href)
