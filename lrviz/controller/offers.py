"""The one thing that a verdict offers to do, as a button."""

from dataclasses import dataclass, replace

from lrviz.content import Language
from lrviz.course.folder import built_in
from lrviz.course.outline import Course
from lrviz.figures.panels.many import LECTURE_WEIGHT, mean_weight
from lrviz.runs import link
from lrviz.runs.outcome import Outcome
from lrviz.runs.run import Descent, Run
from lrviz.runs.settings import Settings
from lrviz.runs.verdict import Sentence, sentences

WHY_LESSON = "5-why"  # the name of its file, since a course numbers its lessons in its own way
OFFERED = ("try_l2", "try_l2_automatic", "try_standardizing", "try_feature")
MAX_TRIAL_WORK = 50_000_000  # steps × cells of X, for each way of descending that is tried


@dataclass(frozen=True)
class Offer:
    label: str
    href: str = ""  # where it leads, if it changes no setting


def offer(
    shown: Run, verdict: list[Sentence], say: Language, course: Course | None = None
) -> Offer | None:
    lessons = (course or built_in()).lessons
    why = next((lesson for lesson in lessons if lesson.name == WHY_LESSON), None)
    if why and verdict[0].key == "oversized":
        like_lecture = round(float(mean_weight(shown.weights[-1]))) == LECTURE_WEIGHT
        label = say("offer.why_weight" if like_lecture else "offer.why", weight=LECTURE_WEIGHT)
        return Offer(label, f"lessons?lesson={why.number}&lang={say.code}")
    if advice := _advice_in(verdict):
        term = ""
        if "term" in advice.values:
            term = say(f"verdict.term.{shown.settings.shape.needed_term}")
        return Offer(say(f"offer.{next(iter(advice.changes))}", term=term))
    return None


def accepted(shown: Run) -> Settings:
    """The settings after the offer, with as little else changed as it takes for the run to arrive.

    Each way of descending is tried first. The last resort is Newton's method, which needs no rate.
    """
    advice = _advice_in(sentences(shown))
    if advice is None:
        return shown.settings
    advised = link.applied(shown.settings, advice.changes.items())[0]
    automatic = replace(advised, learning_rate=None)
    plain = replace(automatic, optimizer="gradient", standardize=True, start=(), decay=0.0)
    longer = [replace(base, iterations=n) for base in (automatic, plain) for n in (1000, 10_000)]
    cells = shown.problem.X.size
    for candidate in (advised, automatic, *longer):
        if candidate.iterations <= min(10_000, MAX_TRIAL_WORK // cells) and _arrives(candidate):
            return candidate
    if advised.l1:  # which Newton's method does not take
        return automatic
    steps = 200 if plain.degree > 1 else 50  # high powers slow even Newton's method
    return replace(plain, optimizer="newton", iterations=min(steps, plain.max_iterations))


def _advice_in(verdict: list[Sentence]) -> Sentence | None:
    return next((sentence for sentence in verdict if sentence.key in OFFERED), None)


def _arrives(settings: Settings) -> bool:
    """Whether the run converges or, if the classes are separable, gets no point wrong."""
    run = Descent(settings).finish()
    return run.outcome is Outcome.CONVERGED or (
        run.outcome is Outcome.GROWING and not run.wrong[-1]
    )
