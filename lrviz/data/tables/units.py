"""Tells quantities such as "70 kg" or "$12" from names such as "2nd", "3B" or "Stage 4"."""

import re
from collections import Counter
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lrviz.data.tables.numerals import NUMBER_PATTERNS, SIGN, SYMBOLS, matching

WORD = rf"(?:[^\W\d_]|[{SYMBOLS}°])(?:[^\W\d_]|[{SYMBOLS}°/.^]|(?<=[m^м])[23]\b)*"
QUANTITY = re.compile(
    rf"{SIGN}(?P<before>{WORD}\s?)??(?P<number>{NUMBER_PATTERNS['.']}|{NUMBER_PATTERNS[',']})"
    rf"(?P<after>\s?{WORD}(?: {WORD})?)?"
)
# Any word after a number can be its unit. A word before it is more often a name, as in "Site 3".
PREFIX_UNIT = re.compile(
    rf"[a-z]{{0,2}}[{SYMBOLS}]|usd|eur|gbp|rub|chf|jpy|cny|inr|cad|aud|pln|rs|kr|руб|kg|lb|cm|km|mg"
)
ORDINAL = re.compile(r"(st|nd|rd|th)\b")
LETTER_UNITS = set("gmlshkгмлчр")  # other single letters mark a kind, as in "3B"
SYNONYMS = {"года": "год", "лет": "год"}
FEW_NUMBERS = 10  # so few different numbers may be the names of groups
MAX_UNITS = 5  # more different words than this are names, such as those of streets


class Quantity(NamedTuple):
    number: str
    written: str  # the unit, as it is written here
    unit: str  # the same for "kg" and "Kg.", or for "year" and "years"
    certain: bool  # whether it is a unit beyond doubt


def common_spellings(cells: pa.Array) -> list[str]:
    """The spellings of the column's commonest unit, or none if it does not hold quantities."""
    first = cells.drop_null()[:2000]
    if matching(first, r"[-+.,\d]*").all():  # the usual case, which needs no closer look
        return []
    sample = [cell for cell in first.unique().to_pylist() if len(cell) < 50]
    matches = [match for cell in sample if (match := QUANTITY.fullmatch(cell))]
    found = [quantity for match in matches if (quantity := _quantity(match))]
    if not found or len(matches) > len(found) * (2 if len(found) < FEW_NUMBERS else 10):
        return []  # a slip among plain numbers, such as "about 5"
    units = Counter(quantity.unit for quantity in found)
    few = len({quantity.number for quantity in found}) < FEW_NUMBERS
    words = len(sample) - len(matches)
    if len(units) > MAX_UNITS or words >= len(found) or (few and words):
        return []  # such as "placebo", "10 mg" and "20 mg"
    if len(units) > 1 and len(units) == len({(q.number, q.unit) for q in found}):
        return []  # each word has its own number, as in "1 poor" and "2 fair"
    if (few or len(units) > 1) and not all(quantity.certain for quantity in found):
        return []
    [(unit, _)] = units.most_common(1)
    return list(dict.fromkeys(quantity.written for quantity in found if quantity.unit == unit))


def _quantity(match: re.Match[str]) -> Quantity | None:
    before, number, after = match["before"], match["number"], match["after"]
    if bool(before) == bool(after) or ORDINAL.match(after or ""):
        return None
    written = (before or after).strip()
    unit = written.lower().rstrip(".")
    if before and not PREFIX_UNIT.fullmatch(unit) and (before == written or number.isdigit()):
        return None
    is_code = after == written and len(unit) == 1 and unit.isalpha() and unit not in LETTER_UNITS
    return Quantity(number, written, _normalized(written), not (is_code and number.isdigit()))


def _normalized(written: str) -> str:
    unit = written.lower().rstrip(".")
    return SYNONYMS.get(unit, unit.removesuffix("s") if len(unit) > 2 else unit)


def spellings_of(unit: str, cells: pa.Array) -> list[str]:
    """A unit as it is given, and as these cells write it."""
    matches = map(QUANTITY.fullmatch, cells.drop_null().unique()[:2000].to_pylist())
    found = {
        q.written for m in matches if m and (q := _quantity(m)) and q.unit == _normalized(unit)
    }
    return sorted({unit, *found}, key=len, reverse=True)


def stripped(cells: pa.Array, spellings: list[str]) -> pa.Array:
    """The cells with their unit removed, or null where they lack it. Only zero needs no unit."""
    unit = "(?i:" + "|".join(rf"\Q{spelling}\E" for spelling in spellings) + ")"
    encoded = cells.dictionary_encode()
    written = encoded.dictionary
    bare = pc.replace_substring_regex(written, rf"^({SIGN}){unit}\pZ?|\pZ?{unit}$", r"\1")
    known = pc.or_(pc.not_equal(bare, written), pa.array(matching(written, "0([.,]0*)?")))
    return pc.if_else(known, bare, pa.scalar(None, cells.type)).take(encoded.indices)
