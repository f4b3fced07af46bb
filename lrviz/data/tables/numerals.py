"""Numbers as people write them: with either decimal mark, and with grouped digits."""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lrviz.core import Array

Mask = NDArray[np.bool_]

# The patterns suit both Python's `re` and Arrow's RE2.
SIGN, GAP, SYMBOLS = "[-+−–]?", "[ \u00a0\u202f\u2009'’]", "%‰$€£₽¥₹₴₸₩₪₺"
OTHER = {".": ",", ",": "."}
# 1,234 and 1.234 are numbers under either decimal mark, a thousand times apart.
DOUBTFUL = {mark: rf"{SIGN}[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}" for mark in OTHER}
WRITTEN = {
    mark: rf"{SIGN}(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{GAP}|[{other}])[0-9]{{3}})+)"
    rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE]{SIGN}[0-9]+)?"
    for mark, other in OTHER.items()
}
NUMBER = re.compile(f"[{SYMBOLS}]?(?:{WRITTEN['.']}|{WRITTEN[',']}) ?[{SYMBOLS}]?")


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def mask(flags: pa.Array) -> Mask:
    return np.asarray(flags.fill_null(False))


def matching(cells: pa.Array, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(cells, f"^(?:{pattern})$"))


def has_digit(cells: pa.Array) -> Mask:
    return mask(pc.match_substring_regex(cells, r"\d"))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells use beyond doubt."""
    return {
        mark
        for cell in set(cells)
        for mark, other in OTHER.items()
        if mark in cell and re.fullmatch(WRITTEN[mark], cell)
        if not re.fullmatch(WRITTEN[other], cell)
    }


def parse(cells: pa.Array, table_marks: set[str]) -> tuple[Array, Mask]:
    """The cells as numbers, with NaN for the rest, and where the decimal mark is in doubt.

    The column's own cells decide its mark. Where they cannot, the marks of the whole table do.
    """
    doubtful = np.zeros(len(cells), bool)
    with suppress(pa.ArrowInvalid):  # most columns are plain, and need no patterns
        if "," not in table_marks:
            return _floats(cells), doubtful
        if not mask(pc.match_substring(cells, ".")).any():
            pointed = cells if "." in table_marks else pc.replace_substring(cells, ",", ".")
            return _floats(pointed), doubtful
    # Patterns are slow, so each distinct cell is read once.
    encoded = cells.dictionary_encode(null_encoding="encode")
    numbers, doubtful = _parse_by_pattern(encoded.dictionary, table_marks)
    places = np.asarray(encoded.indices)
    return numbers[places], doubtful[places]


def _parse_by_pattern(cells: pa.Array, table_marks: set[str]) -> tuple[Array, Mask]:
    numbers, doubtful = np.full(len(cells), np.nan), np.zeros(len(cells), bool)
    if not has_digit(cells).any():
        return numbers, doubtful
    fits = {mark: matching(cells, WRITTEN[mark]) for mark in OTHER}
    sure = {mark: fits[mark] & ~fits[OTHER[mark]] for mark in OTHER}
    marks = {mark for mark in OTHER if sure[mark].any()}
    likely = marks or table_marks
    mark = "," if likely == {","} else "."
    for written in OTHER:
        has_mark = mask(pc.match_substring(cells, written))
        if not (has_mark & fits["."] & fits[","]).any():
            continue
        # The mark is the column's own, or other cells show that it groups their digits.
        decimal = written == mark and len(likely) < 2
        grouping = likely == {OTHER[written]} and (not marks or (has_mark & sure[mark]).any())
        if not decimal and not grouping:
            doubtful |= matching(cells, DOUBTFUL[written])
    for written, where in (mark, fits[mark]), (OTHER[mark], sure[OTHER[mark]]):
        numbers[where] = _read(cells.filter(pa.array(where)), written)
    return numbers, doubtful


def _floats(cells: pa.Array) -> Array:
    cells[:100].cast(pa.float64())  # text fails here, before Arrow writes an error for every cell
    return np.asarray(cells.cast(pa.float64()))


def _read(cells: pa.Array, mark: str) -> Array:
    cells = pc.replace_substring(pc.replace_substring(cells, OTHER[mark], ""), mark, ".")
    with suppress(pa.ArrowInvalid):
        return _floats(cells)
    cells = pc.replace_substring_regex(cells, "[−–]", "-")
    return _floats(pc.replace_substring_regex(cells, GAP, ""))
