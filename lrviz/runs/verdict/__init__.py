"""What happened in a run, why, and what to try.

Each sentence states a fact about the recorded run, a theorem, or the result of a short trial run.
Where none of these applies, the verdict says less.
"""

from collections.abc import Collection
from dataclasses import dataclass

from lrviz.content import Language
from lrviz.runs.replay import Replay
from lrviz.runs.run import Run
from lrviz.runs.settings import FIELDS
from lrviz.runs.verdict import observed, outcomes
from lrviz.runs.verdict.sentence import Sentence

__all__ = ["Sentence", "Verdict", "sentences", "verdict"]

WITHOUT_DRAGGING = FIELDS.keys() - {"edits"}


@dataclass(frozen=True)
class Verdict:
    headline: str
    body: str


def sentences(run: Run) -> list[Sentence]:
    """The verdict's sentences, of which the first is the headline."""
    return observed.sentences(run) if isinstance(run, Replay) else outcomes.sentences(run)


def verdict(
    parts: list[Sentence], say: Language, controls: Collection[str] = WITHOUT_DRAGGING
) -> Verdict:
    """Advice is given only if the reader can follow it with `controls`, the settings on offer."""
    followable = (s for s in parts if all(name in controls for name in s.changes))
    headline, *body = (sentence.text(say) for sentence in followable)
    return Verdict(headline, " ".join(body))
