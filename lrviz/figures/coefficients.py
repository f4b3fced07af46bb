"""The best fit as a table, beside the weights that descent has reached."""

from lrviz.figures.marks import Text
from lrviz.figures.panel import Table
from lrviz.figures.subject import Subject
from lrviz.report import COLUMNS, coefficient_remark, coefficient_rows

# More features than this show their last step only, which bounds what is sent.
MOST_MOVING = 25


def coefficients(subject: Subject) -> Table:
    trial, say = subject.trial, subject.say
    W = trial.run.weights
    headings = [say(f"coefficients.{key}") for key in COLUMNS]
    headings[1] = say("coefficients.descent" if len(W[0]) <= MOST_MOVING else "coefficients.final")
    rows: list[list[Text]] = [[[heading] for heading in headings]]
    for column, (name, final, *rest) in enumerate(coefficient_rows(trial, say, "4g")):
        moving = subject.texts(W[:, column], "4g") if len(W[0]) <= MOST_MOVING else final
        rows.append([[name], [moving], *([cell] for cell in rest)])
    return Table(
        "coefficients", say("coefficients.title"), rows, remark=coefficient_remark(trial, say)
    )
