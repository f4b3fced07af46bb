"""Settings to and from the query of a link."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from lrviz.data.dataset import Choices, Dataset
from lrviz.errors import InputError
from lrviz.runs.fields import Parameters
from lrviz.runs.settings import FILE, LECTURE, Settings

ALWAYS_WRITTEN = ("separation", "learning_rate", "iterations", "seed")
SINGLE_CHOICES = ("sheet", "target", "positive", "negative", "counts", "trials")
# A column's name can hold a comma, so each column of a list is a value of its own.
LISTED_CHOICES = {"feature": "features", "categorical": "categorical"}
OF_FILES = (*SINGLE_CHOICES, *LISTED_CHOICES)

Query = list[tuple[str, str]]


def changes[Record: Parameters](record: Record, base: Record, *always: str) -> Query:
    """The query that turns `base` into `record`. One value may change the defaults of the next."""
    query = []
    for name in record.fields:
        if name in always or name in record.differences(base):
            query.append((name, record.text(name)))
            base = base.changed(*query[-1])
    return query


def applied[Record: Parameters](
    base: Record, query: Iterable[tuple[str, str]]
) -> tuple[Record, list[InputError]]:
    """Apply the query's valid values to `base`, and give an error for each of the others."""
    given: dict[str, str] = {}
    refusals = []
    for name, text in query:
        given.setdefault(name, text)  # of a name that is repeated, the first value counts
        if given[name] != text:
            refusals.append(InputError("repeated", name=name, value=text))
    refusals += [InputError("unknown", name=name) for name in given if name not in base.fields]
    for name in base.fields:
        if name in given:
            try:
                base = base.changed(name, given[name])
            except InputError as refusal:
                refusals.append(refusal)
    return base, refusals


def write(settings: Settings) -> Query:
    always = [name for name in ALWAYS_WRITTEN if not settings.table or settings.takes(name)]
    return changes(settings, replace(LECTURE, file=settings.file, tables=settings.tables), *always)


def read(
    query: Query, file: Dataset | None = None, tables: Mapping[str, Dataset] | None = None
) -> tuple[Settings, list[InputError]]:
    """`file` is the visitor's upload, which a link can name but not hold."""
    on_file = dict(reversed(query)).get("data") == FILE
    if on_file and file is None:
        return LECTURE, [InputError("no_file")]
    base = replace(LECTURE, file=file if on_file else None, tables=tables or {})
    return within_limit(*applied(base, query))


def within_limit(
    settings: Settings, refusals: list[InputError]
) -> tuple[Settings, list[InputError]]:
    """If the run would take too long, shorten it and add a refusal that says so."""
    try:
        return settings.affordable(), refusals
    except InputError as refusal:
        defaults = replace(LECTURE, tables=settings.tables).with_data(settings.data, settings.file)
        iterations = min(defaults.iterations, settings.max_iterations)
        return replace(settings, iterations=iterations), [*refusals, refusal]


def of_choices(choices: Choices) -> Query:
    query = [(name, getattr(choices, name)) for name in SINGLE_CHOICES]
    for name, field in LISTED_CHOICES.items():
        query += [(name, column) for column in getattr(choices, field) or ()]
    return [(name, text) for name, text in query if text is not None]


def choices_in(query: Query) -> Choices:
    given: dict[str, Any] = {name: text for name, text in query if name in SINGLE_CHOICES}
    for listed, field in LISTED_CHOICES.items():
        given[field] = tuple(text for name, text in query if name == listed) or None
    return Choices(**given)


def encode(query: Query) -> str:
    return urlencode(query, safe=",")


def decode(text: str) -> Query:
    return parse_qsl(text, keep_blank_values=True)
