"""What lrviz asks about a table instead of guessing, each with the answers on offer."""

from lrviz.data.dataset import NO_COUNTS, default_positive
from lrviz.data.tables import defaults, grouped
from lrviz.data.tables.column import Column
from lrviz.data.tables.table import Table, listed
from lrviz.errors import Answer, InputError, Question

MAX_ANSWERS = 12
MAX_QUOTED = 4  # labels of a candidate, or odd cells


def which_target(table: Table) -> InputError:
    candidates = defaults.candidates(table.columns)[:MAX_ANSWERS]
    answers = [Answer({"target": c.name}, _described(table, c)) for c in candidates]
    for column in reversed(table.columns):
        if trials := grouped.likely_trials(column, table.columns):
            answers.insert(0, Answer({"target": column.name, "trials": trials.name}))
            candidates = [column, *(other for other in candidates if other is not column)]
            break
    else:
        if grouped.ends_in_counts(table.columns):
            answers.append(Answer({"target": None, "trials": None}, InputError("if_successes")))
    if candidates:
        return Question("ask_target", answers, columns=listed([c.name for c in candidates]))
    last = table.columns[-1]
    if last.classes == 1 and not last.missing.any():
        return InputError("one_class_column", column=last.name, label=last.labels[0])
    return Question("no_target", [Answer({"target": None, "positive": None}), *answers])


def _described(table: Table, column: Column) -> InputError | str:
    labels = listed(column.labels[:MAX_QUOTED]) + ("…" if column.classes > MAX_QUOTED else "")
    if isinstance(column, defaults.Unnamed):
        return InputError("in_place", place=table.columns.index(column) + 1, labels=labels)
    return labels


def which_classes(table: Table, target: Column) -> Question:
    labels = target.labels
    values = {"column": target.name, "count": len(labels), "classes": listed(labels)}
    if odd := defaults.odd_cells(target):
        real = [labels[code] for code in sorted(defaults.by_frequency(target)[:2])]
        index = default_positive(real)
        positive, negative = real[index], real[1 - index]
        cells: InputError | str = "…" if len(odd) > MAX_QUOTED else ""
        for i in reversed(odd[:MAX_QUOTED]):
            cell = {"label": labels[target.codes[i]], "row": int(target.rows[i])}
            cells = InputError("odd_cells" if cells else "odd_cell", **cell, more=cells)
        answer = Answer({"positive": positive, "negative": negative}, InputError("without_odd"))
        return Question("odd_labels", [answer], **values, cells=cells)
    first, last = labels[0], labels[-1]
    answers = [
        Answer({"positive": last}, InputError("against_rest", label=last)),
        Answer({"negative": first}, InputError("rest_against", label=first)),
        Answer({"positive": last, "negative": first}, InputError("these_two")),
    ]
    if any(grouped.could_be_trials(column, target) for column in table.columns):
        answers.append(Answer({"trials": None}, InputError("if_successes")))
    return Question("pick_classes", answers, **values)


def whether_trials(target: Column, trials: Column) -> Question:
    answers = [
        Answer({"target": target.name, "trials": trials.name}),
        Answer({"positive": None}, InputError("if_classes")),
    ]
    return Question("ask_trials", answers, column=target.name, trials=trials.name)


def whether_counts(column: Column) -> Question:
    answers = [
        Answer({"counts": column.name}),
        Answer({"counts": NO_COUNTS}, InputError("one_case_each")),
    ]
    return Question("ask_counts", answers, column=column.name)


def on_sheet(table: Table, cause: InputError) -> Question:
    """In a workbook, the answer to any refusal may be another sheet."""
    others = [sheet for sheet in table.sheets if sheet != table.sheet]
    answers = [Answer({"sheet": sheet}) for sheet in others[:MAX_ANSWERS]]
    if isinstance(cause, Question):
        answers += cause.answers
    return Question("on_sheet", answers, sheet=table.sheet, others=listed(others), cause=cause)
