"""The probability for a row that the visitor types."""

import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from lrviz.content import Language, shortened
from lrviz.controller.controls import Control, button, group
from lrviz.data.dataset import Source
from lrviz.engine.training import MAX_WEIGHT
from lrviz.runs.fields import Choice, Number
from lrviz.runs.jobs import Jobs
from lrviz.runs.prediction import probabilities, scores, sources_of
from lrviz.runs.report import target_name
from lrviz.runs.settings import Settings

MAX_BOXES = 30
BOXES_IN_A_ROW = 2
WAIT = 0.5  # seconds, for a run that is still going


@dataclass
class TypedRow:
    """What has been typed, and the latest answer, which is shown only beside its own run."""

    values: dict[Source, float | str] = field(default_factory=dict)
    run_key: object = None
    step: int = 0
    probability: float = 0.0

    def row(self, settings: Settings) -> dict[Source, float | str]:
        """The typed values. By default a number is from the first row, and a level is the first."""
        row, place = dict[Source, float | str](), 0
        for source in sources_of(settings):
            if source.levels:
                default: float | str = source.levels[0]
            else:
                default = float(settings.table.X[0, place]) if settings.table else 0.0
            row[source] = self.values.get(source, default)
            place += len(source.levels) - 1 if source.levels else 1
        return row

    def answer(self, row: dict[Source, float | str], settings: Settings, jobs: Jobs) -> None:
        x = [
            number
            for source, value in row.items()
            for number in ([value == s for s in source.levels[1:]] if source.levels else [value])
        ]
        run = jobs.for_picture(WAIT, lambda: True).run(settings)
        self.probability = float(probabilities(scores(run, np.array([x], float)))[0])
        self.values, self.run_key, self.step = row, _run_key(settings), int(run.steps[-1])


def _run_key(settings: Settings) -> object:
    """A key that tells runs apart without keeping a file in memory."""
    return replace(settings, file=None), settings.file and weakref.ref(settings.file)


def prediction_fold(typed: TypedRow, settings: Settings, jobs: Jobs, say: Language) -> Control:
    if len(sources_of(settings)) > MAX_BOXES:
        inside = [Control("text", label=say("prediction.too_wide", limit=MAX_BOXES))]
    else:
        inside = list(_form(typed, settings, jobs, say))
    return Control("fold", "prediction", say("prediction.title"), False, children=tuple(inside))


def _form(typed: TypedRow, settings: Settings, jobs: Jobs, say: Language) -> Iterator[Control]:
    row = typed.row(settings)

    def enter(source: Source, value: Any) -> None:
        reader = Choice(source.levels) if source.levels else Number(-MAX_WEIGHT, MAX_WEIGHT)
        typed.answer(row | {source: reader.read(source.name, str(value))}, settings, jobs)

    def box(place: int, source: Source) -> Control:
        label = shortened(source.name) if settings.table else settings.plain_names[place]
        label += f", {source.unit}" if source.unit and not source.levels else ""
        options = {level: level for level in source.levels}
        name, on_change = f"typed_{place}", partial(enter, source)
        if options:
            return Control("select", name, label, row[source], options, on_change=on_change)
        return Control("number", name, label, row[source], on_change=on_change)

    # The answer is above the boxes, where a long form cannot push it out of sight.
    top = [button("predict", say("prediction.ask"), lambda: typed.answer(row, settings, jobs))]
    if typed.run_key == _run_key(settings):
        event = target_name(settings.table.choices, shortened) if settings.table else "t = 1"
        label = say("prediction.answer", event=event, y=typed.probability, step=typed.step)
        top.append(Control("text", "predicted", label))
    yield group("row", "asking", top)
    boxes = [box(place, source) for place, source in enumerate(row)]
    for first in range(0, len(boxes), BOXES_IN_A_ROW):
        yield group("row", f"typed_row_{first}", boxes[first : first + BOXES_IN_A_ROW])
