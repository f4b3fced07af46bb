"""The best fit as a table, beside the weights that descent has reached."""

from lrviz.figures.context import Context
from lrviz.figures.marks import Text
from lrviz.figures.panel import TablePanel
from lrviz.runs.report import coefficient_columns, coefficient_remark

# More features than this show their last step only, which bounds what is sent.
MAX_MOVING = 25


def coefficients(context: Context) -> TablePanel:
    run, say = context.run, context.say
    W = run.weights
    columns = coefficient_columns(run, say, 4, 3)
    headings = [say(f"coefficients.{key}") for key in columns]
    headings[1] = say("coefficients.descent" if len(W[0]) <= MAX_MOVING else "coefficients.final")
    rows: list[list[Text]] = [[[heading] for heading in headings]]
    for column, (name, final, *rest) in enumerate(zip(*columns.values(), strict=True)):
        moving = context.texts(W[:, column], "4g") if len(W[0]) <= MAX_MOVING else final
        rows.append([[name], [moving], *([cell] for cell in rest)])
    return TablePanel(
        "coefficients", say("coefficients.title"), rows, remark=coefficient_remark(run, say)
    )
