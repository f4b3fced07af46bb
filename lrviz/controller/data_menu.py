"""The lab's Data menu: built-in data, or a file and the choices about it."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any

from lrviz.content import Language, shortened
from lrviz.controller.controls import Control, button, data_choice, group, seed_box, slider
from lrviz.controller.lab import Lab
from lrviz.controller.pickers import Picker, picked, pickers
from lrviz.controller.prediction import prediction_fold
from lrviz.controller.upload import Upload
from lrviz.data.examples import EXAMPLES
from lrviz.data.shapes import SHAPES
from lrviz.runs.report import left_out
from lrviz.runs.settings import FILE, LECTURE

PREVIEW_ROWS = 4
IN_A_ROW = ("target", "positive", "negative")


def data_menu(lab: Lab, say: Language) -> Iterator[Control]:
    settings = lab.settings
    offered = [*lab.course.tables, *SHAPES, *EXAMPLES, *([FILE] if lab.file else [])]
    yield data_choice("select", lab.course, settings.data, say, offered)
    if lab.takes_files:  # the control's value is a file's name and its bytes
        yield Control("upload", "upload", say("data.upload"), on_change=lambda f: lab.read(*f))
    else:
        yield Control("text", "no_upload", say("site.no_upload"))
    if lab.unreadable:
        yield Control("error", label=lab.unreadable.message_in(say))
    if lab.waiting:
        heading = Control("text", label=say("data.waiting", name=shortened(lab.waiting.name)))
        dismiss = button("dismiss", say("data.dismiss"), lab.dismiss)
        choices = _file_controls(lab, lab.waiting, "waiting", say)
        yield group("box", "waiting", [heading, *choices, dismiss])
    if lab.on_show:
        if lab.waiting:
            yield Control("text", label=say("data.on_show", name=shortened(lab.on_show.name)))
        yield from _file_controls(lab, lab.on_show, "shown", say)
    sizes = ("holdout",) if settings.table else ("points", "holdout")
    yield group("row", "sizes", (slider(settings, n, getattr(settings, n), say) for n in sizes))
    if settings.takes("seed"):
        yield seed_box(settings.seed, lab.set, say)
    if not settings.table:
        yield Control("caption", label=say("controls.seed_note", seed=str(LECTURE.seed)))
        yield Control("caption", label=say("controls.edit_hint"))
        if settings.edits:
            yield button("clear_edits", say("controls.clear_edits"), lambda: lab.set("edits", ""))
    elif len(settings.plain_names) > 2:
        yield group("row", "drawn_pair", _pair_controls(lab, say))
    yield prediction_fold(lab.typed, settings, lab.jobs, say)


def _pair_controls(lab: Lab, say: Language) -> Iterator[Control]:
    shown, options = lab.plotted(), dict(enumerate(lab.settings.names, 1))

    def choose(side: int, column: int) -> None:
        pair = [*shown]
        pair[side] = column
        lab.set("pair", ",".join(map(str, pair if pair[0] != pair[1] else shown[::-1])))

    for side, name in enumerate(("across", "up")):
        label, on_change = say(f"data.{name}"), partial(choose, side)
        yield Control("select", name, label, shown[side], options, on_change=on_change)


def _file_controls(lab: Lab, upload: Upload, place: str, say: Language) -> Iterator[Control]:
    """`place` tells apart the controls of the two files that the menu can hold."""

    def control(picker: Picker) -> Control:
        def choose(value: Any) -> None:
            lab.use(upload.with_choices(picked(upload, picker.name, value)))

        name, label = f"{place}_{picker.name}", say(f"data.{picker.name}")
        return Control("select", name, label, picker.value, picker.options, on_change=choose)

    if upload.refusal:
        yield Control("error", label=upload.refusal.message_in(say))
    offered = pickers(upload, say)
    visible = (picker for picker in offered if not picker.folded)
    for in_row, neighbours in groupby(visible, lambda picker: picker.name in IN_A_ROW):
        controls = map(control, neighbours)
        yield from [group("row", f"classes_{place}", controls)] if in_row else controls
    if upload.dataset and upload.dataset.left_out:
        yield Control("text", label=left_out(upload.dataset, say).strip())
    if folded := [picker for picker in offered if picker.folded]:
        unfolded = any(picker.value for picker in folded)
        rare = tuple(map(control, folded))
        yield Control("fold", f"more_{place}", say("data.more"), unfolded, children=rare)
    if upload.table:
        columns = upload.table.preview(PREVIEW_ROWS)
        rows = [list(columns), *zip(*columns.values(), strict=True)]
        yield Control("table", value=[list(map(shortened, row)) for row in rows])
