"""`lrviz fit --predict`: copy a file of new rows, with the probability of each."""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lrviz.cli.options import english, read_table_file
from lrviz.cli.output import refuse_existing
from lrviz.content import Language, language
from lrviz.errors import InputError
from lrviz.export.files import write_whole
from lrviz.export.sheets import predictions_csv
from lrviz.runs import prediction
from lrviz.runs.fields import Choice
from lrviz.runs.run import Run
from lrviz.runs.settings import Settings
lazy from lrviz.data.tables import new_rows
lazy from lrviz.data.tables.column import unique_names

ENDINGS = Choice((".csv", ".tsv", ".txt"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(english("cli.of_predictions"))
    group.add_argument("--predict", metavar="NEW", help=english("cli.predict"))
    group.add_argument("--output", metavar="OUT", type=Path, help=english("cli.output"))
    group.add_argument("--force", action="store_true", help=english("cli.force"))


def prepare(options: argparse.Namespace, settings: Settings) -> Callable[[Run, Language], str]:
    """Checks the new rows before any time is spent on a run.

    The function that it returns writes their probabilities, and says what it did.
    """
    if options.predict is None or options.output is None:
        raise InputError("predict_and_output")
    out: Path = options.output
    ENDINGS.read(language(options.lang)("cli.ending"), out.suffix.lower())
    refuse_existing([out], options.force)
    sources, content = prediction.sources_of(settings), read_table_file(options.predict)
    try:
        new = new_rows.read(content, sources)
        X = new_rows.encode(new.columns, sources)
    except InputError as cause:
        raise InputError("in_file", path=options.predict, cause=cause) from None

    def write(run: Run, say: Language) -> str:
        y = prediction.probabilities(prediction.scores(run, X))
        name = unique_names([*new.header, "probability"])[-1]
        kept = new.separator if new.separator in (";", "\t", "|") and len(new.header) > 1 else ","
        separator = "\t" if out.suffix.lower() == ".tsv" else kept
        point = "," if separator != "," and new.columns[0].marks == {","} else "."
        rows = [*new.above, [*new.header, name]]
        write_whole({out: predictions_csv(rows, new.rows, y, separator, point)})
        lines = [say("prediction.wrote", path=str(out), step=run.steps[-1])]
        if run.outcome != "converged":
            lines.append(say("prediction.unsettled"))
        if count := int(np.isnan(y).sum()):
            lines.append(say("prediction.incomplete", count=count))
        return " ".join(lines)

    return write
