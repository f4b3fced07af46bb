"""The choices that a visitor has about a file, as data for any kind of widget to show."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from lrviz.content import Language
from lrviz.controller.upload import Upload
from lrviz.data.dataset import NO_COUNTS, Choices
from lrviz.errors import Question

if TYPE_CHECKING:
    from lrviz.data.tables import Table

NONE = ""  # the option for no column, and for "the rest" as a class
RARE = ("counts", "trials", "categorical")


@dataclass(frozen=True)
class Picker:
    name: str  # a field of Choices; its label is the text `data.<name>`
    options: dict[str, str]  # each value, and how it reads
    value: str | tuple[str, ...] | None  # a tuple where several can be picked; None if unanswered
    folded: bool = False  # rarely needed, and so kept out of the way


def pickers(upload: Upload, say: Language) -> list[Picker]:
    """In the order in which they are shown."""
    found = []
    if len(upload.sheets) > 1:
        found.append(Picker("sheet", _as_options(upload.sheets), upload.sheet))
    if upload.table is not None:
        found += _table_pickers(upload, upload.table, say)
    asked = _asked(upload)
    found.sort(key=lambda p: not (p.name in RARE and p.name in asked))  # right under its question
    return [
        # A link's choices may name what this file lacks.
        replace(
            p,
            value=_offered_part(p.value, p.options),
            folded=p.name in RARE and p.name not in asked,
        )
        for p in found
    ]


def picked(upload: Upload, name: str, value: Any) -> Choices:
    """The choices once a picker has been set to a value. Those that it outdates are dropped."""
    old, current, target = upload.choices, _effective_choices(upload), _target(upload)
    match name:
        case "sheet":
            return Choices(sheet=value)
        case "target":
            counts, trials = (
                None if column == value else column for column in (old.counts, old.trials)
            )
            kept = replace(old, features=None, positive=None, negative=None)
            return replace(kept, target=value, counts=counts, trials=trials)
        case "positive" | "negative":
            other_name = "negative" if name == "positive" else "positive"
            previous, other = getattr(current, name), getattr(current, other_name)
            if value == other:
                other = previous  # the two change places
            elif previous is None and other is None and upload.table and target:
                other = upload.table.rival(target, value)
            classes: dict[str, Any] = {name: value or None, other_name: other}
            return replace(old, target=target, **classes)
        case "counts" | "trials" if value:
            features = old.features and tuple(f for f in old.features if f != value)
            new = replace(old, features=features or None)
            if name == "counts":
                return replace(new, counts=value, trials=None)
            return replace(
                new, target=target, trials=value, counts=None, positive=None, negative=None
            )
        case "counts":
            return replace(old, counts=NO_COUNTS)
        case "trials":
            return replace(old, trials=None)
        case "features":
            return replace(old, features=tuple(value))
        case _:
            return replace(old, categorical=tuple(value) or None)


def _table_pickers(upload: Upload, table: Table, say: Language) -> list[Picker]:
    current, target, asked = _effective_choices(upload), _target(upload), _asked(upload)

    def columns(names: list[str]) -> dict[str, str]:
        if table.has_header:
            return _as_options(names)
        places = {name: place for place, name in enumerate(table.names, 1)}
        return {name: say("data.in_place", name=name, place=places[name]) for name in names}

    # Any column of whole numbers may count successes.
    found = [Picker("target", columns([*table.targets(), *table.whole]), target)]
    if target is None or target not in table.names:
        return found
    # The question about counts has nothing to do with the classes, which can wait.
    if not current.trials and "counts" not in asked and table.column(target).classes > 1:
        found += _class_pickers(current, table.labels(target), say)

    whole = columns([name for name in table.whole if name != target])
    others = [name for name in table.names if name not in (target, current.counts, current.trials)]
    if not asked - {"features", "sheet"}:  # one question at a time
        found.append(Picker("features", columns(others), current.features or ()))
    if whole:
        for name, nothing in (("counts", "data.no_counts"), ("trials", "data.none")):
            value = getattr(current, name) or (None if name in asked else NONE)
            found.append(Picker(name, {NONE: say(nothing)} | whole, value))
    if numeric := [name for name in others if name in table.numeric]:
        found.append(Picker("categorical", columns(numeric), current.categorical or ()))
    return found


def _class_pickers(current: Choices, labels: tuple[str, ...], say: Language) -> list[Picker]:
    if len(labels) == 2:
        return [Picker("positive", _as_options(labels), current.positive)]
    sides = (
        ("positive", current.positive, current.negative),
        ("negative", current.negative, current.positive),
    )
    # One class can be the rest once the other is chosen.
    return [
        Picker(name, _as_options(labels), label)
        if other is None
        else Picker(name, {NONE: say("mark.rest")} | _as_options(labels), label or NONE)
        for name, label, other in sides
    ]


def _effective_choices(upload: Upload) -> Choices:
    return upload.dataset.choices if upload.dataset else upload.choices


def _target(upload: Upload) -> str | None:
    evident = upload.table.evident_target if upload.table else None
    return _effective_choices(upload).target or (evident.name if evident else None)


def _asked(upload: Upload) -> set[str]:
    """The choices for which the refusal suggests a value."""
    answers = upload.refusal.answers if isinstance(upload.refusal, Question) else ()
    return {name for a in answers for name, value in a.choices.items() if value is not None}


def _as_options(names: list[str] | tuple[str, ...]) -> dict[str, str]:
    return {name: name for name in names}


def _offered_part(value: str | tuple[str, ...] | None, options: dict[str, str]) -> Any:
    if isinstance(value, tuple):
        return tuple(name for name in value if name in options)
    return value if value in options else None
