"""Settings to and from the query of a link."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode

from lrviz.errors import InputError
from lrviz.settings import FIELDS, LECTURE, Settings

ALWAYS_WRITTEN = ("separation", "learning_rate", "iterations", "seed")

Query = list[tuple[str, str]]


def write(settings: Settings) -> Query:
    written = {*ALWAYS_WRITTEN, *settings.differences(LECTURE)}
    return [(name, settings.text(name)) for name in FIELDS if name in written]


def read(query: Iterable[tuple[str, str]]) -> tuple[Settings, list[InputError]]:
    """The settings, with the default in place of each value that was refused, and the refusals."""
    given, refusals = single_values(query)
    refusals += [InputError("unknown", name=name) for name in given if name not in FIELDS]
    settings = LECTURE
    for name in FIELDS:
        if name in given:
            try:
                settings = settings.changed(name, given[name])
            except InputError as refusal:
                refusals.append(refusal)
    return settings, refusals


def single_values(query: Iterable[tuple[str, str]]) -> tuple[dict[str, str], list[InputError]]:
    """The first value under each name, and a refusal for each later one that differs."""
    given: dict[str, str] = {}
    refusals = [
        InputError("repeated", name=name, value=text)
        for name, text in query
        if given.setdefault(name, text) != text
    ]
    return given, refusals


def pack(settings: Settings) -> str:
    """A whole run as one value, which is how a link holds a pinned run."""
    return urlencode(write(settings), safe=",")


def unpack(text: str) -> tuple[Settings, list[InputError]]:
    return read(parse_qsl(text, keep_blank_values=True))
