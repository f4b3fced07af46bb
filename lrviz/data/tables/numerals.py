"""Numbers as people write them: with either decimal mark, and with grouped digits."""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.core import Array, Mask

# The patterns suit both Python's `re` and Arrow's RE2.
SIGN, DIGIT_GAP, SYMBOLS = "[-+−–]?", "[ \u00a0\u202f\u2009'’]", "%‰$€£₽¥₹₴₸₩₪₺"
OTHER_MARK = {".": ",", ",": "."}
# 1,234 and 1.234 are numbers under either decimal mark, a thousand times apart.
AMBIGUOUS_PATTERNS = {mark: rf"{SIGN}[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}" for mark in OTHER_MARK}
NUMBER_PATTERNS = {
    mark: rf"{SIGN}(?:(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:{DIGIT_GAP}|[{other}])[0-9]{{3}})+)"
    rf"(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE]{SIGN}[0-9]+)?"
    for mark, other in OTHER_MARK.items()
}
NUMBER = re.compile(f"[{SYMBOLS}]?(?:{NUMBER_PATTERNS['.']}|{NUMBER_PATTERNS[',']}) ?[{SYMBOLS}]?")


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
        for mark, other in OTHER_MARK.items()
        if mark in cell and re.fullmatch(NUMBER_PATTERNS[mark], cell)
        if not re.fullmatch(NUMBER_PATTERNS[other], cell)
    }


def parse(cells: pa.Array, table_marks: set[str]) -> tuple[Array, Mask]:
    """The cells as numbers, with NaN for the rest, and which of them are ambiguous.

    The column's own cells decide its mark. Where they cannot, the marks of the whole table do.
    """
    ambiguous = np.zeros(len(cells), bool)
    with suppress(pa.ArrowInvalid):  # most columns are plain, and need no patterns
        if "," not in table_marks:
            return _floats(cells), ambiguous
        if not mask(pc.match_substring(cells, ".")).any():
            with_points = cells if "." in table_marks else pc.replace_substring(cells, ",", ".")
            return _floats(with_points), ambiguous
    # Patterns are slow, so each distinct cell is read once.
    encoded = cells.dictionary_encode(null_encoding="encode")
    numbers, ambiguous = _parse_by_pattern(encoded.dictionary, table_marks)
    places = np.asarray(encoded.indices)
    return numbers[places], ambiguous[places]


def _parse_by_pattern(cells: pa.Array, table_marks: set[str]) -> tuple[Array, Mask]:
    numbers, ambiguous = np.full(len(cells), np.nan), np.zeros(len(cells), bool)
    if not has_digit(cells).any():
        return numbers, ambiguous
    fits = {mark: matching(cells, NUMBER_PATTERNS[mark]) for mark in OTHER_MARK}
    fits_only = {mark: fits[mark] & ~fits[OTHER_MARK[mark]] for mark in OTHER_MARK}
    marks = {mark for mark in OTHER_MARK if fits_only[mark].any()}
    likely = marks or table_marks
    mark = "," if likely == {","} else "."
    for written in OTHER_MARK:
        has_mark = mask(pc.match_substring(cells, written))
        if not (has_mark & fits["."] & fits[","]).any():
            continue
        # The mark is the column's own, or other cells show that it groups their digits.
        decimal = written == mark and len(likely) < 2
        seen_grouping = (has_mark & fits_only[mark]).any()
        grouping = likely == {OTHER_MARK[written]} and (not marks or seen_grouping)
        if not decimal and not grouping:
            ambiguous |= matching(cells, AMBIGUOUS_PATTERNS[written])
    for written, where in (mark, fits[mark]), (OTHER_MARK[mark], fits_only[OTHER_MARK[mark]]):
        numbers[where] = _floats_with_mark(cells.filter(pa.array(where)), written)
    return numbers, ambiguous


def _floats(cells: pa.Array) -> Array:
    cells[:100].cast(pa.float64())  # text fails here, before Arrow writes an error for every cell
    return np.asarray(cells.cast(pa.float64()))


def _floats_with_mark(cells: pa.Array, mark: str) -> Array:
    cells = pc.replace_substring(pc.replace_substring(cells, OTHER_MARK[mark], ""), mark, ".")
    with suppress(pa.ArrowInvalid):
        return _floats(cells)
    cells = pc.replace_substring_regex(cells, "[−–]", "-")
    return _floats(pc.replace_substring_regex(cells, DIGIT_GAP, ""))
