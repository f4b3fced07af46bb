"""One column: which of its cells are missing, which are numbers, and what its labels are."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.core import Array, Integers, Mask
from lrviz.data.dataset import INVISIBLE, folded, label_of
from lrviz.data.tables import numerals, units
from lrviz.data.tables.limits import MAX_CLASSES
from lrviz.data.tables.numerals import has_digit, mask, matching
from lrviz.engine.training import MAX_WEIGHT
from lrviz.errors import InputError

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "?", ".", "..", "-", "--", "–", "—", "н/д"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
    | {"#н/д", "#дел/0!", "#знач!", "#ссылка!", "#число!", "#имя?"}
)
MISSING_NUMBER = frozenset({"none", "missing"})  # among words, these can be a real answer
TIME = r"\d\d?:\d\d(:\d\d.*| ?[AaPp][Mm])?"
DAY = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(\d\d)?|\d\d?[- ]\pL{3,9}[- ]\d\d(\d\d)?"
DATE = rf"({DAY}|\pL{{3,9}} \d\d?, \d{{4}})([ T]{TIME})?|{TIME}"
BOUND = r"[<>≤≥]=? ?\d+|\d+\+"

GENOTYPE = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)  # such as Aa, or AaBB


class Kind(Enum):
    NUMBER = auto()
    TEXT = auto()
    DATE = auto()


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: pa.Array  # as written, less the spaces around them
    rows: Integers  # the number by which a message names each cell's row
    kind: Kind
    missing: Mask
    numbers: Array  # NaN where a cell is not a number
    ambiguous: Mask  # numbers such as 1,234 that can be read in two ways
    unit: str = ""  # the one that its numbers are written with
    ranks: Integers | None = None  # each cell's place in an order that a caller declared
    marks: frozenset[str] = frozenset()  # the decimal marks seen in its table

    @property
    def labels(self) -> tuple[str, ...]:
        """The distinct values in sorted order, numbers first, each in its commonest spelling.

        Spaces make no difference, and nor does case, except between genotypes.
        """
        return self._levels[0]

    @property
    def codes(self) -> Integers:
        """Each cell's place in `labels`, or -1 if it is missing."""
        return self._levels[1]

    @cached_property
    def _levels(self) -> tuple[tuple[str, ...], Integers]:
        encoded = pc.dictionary_encode(self.cells, null_encoding="encode")
        spellings, indices = encoded.dictionary.to_pylist(), np.asarray(encoded.indices)
        example = np.empty(len(spellings), np.intp)  # a row that has each spelling
        example[indices] = np.arange(len(indices))
        numbers = np.where(self.ambiguous, np.nan, self.numbers)[example].tolist()
        order = np.argsort(-np.bincount(indices), kind="stable")
        present = order[~self.missing[example[order]]].tolist()
        cased = _genotypes([str(spellings[i]) for i in present if math.isnan(numbers[i])])
        # Spellings with the same key are one label. The key also sorts numbers before words.
        labels: dict[tuple[float, str, str], str] = {}
        ranks: dict[tuple[float, str, str], int] = {}
        keys = {}
        for i in present:
            if not math.isnan(numbers[i]):
                key = (numbers[i], "", "")
                label = spellings[i] if self.unit[:1].isalpha() else label_of(numbers[i])
            else:
                label = " ".join(str(spellings[i]).split())
                key = (np.inf, folded(label), cased.get(spellings[i], ""))
            keys[i] = key
            labels.setdefault(key, label)
            ranks.setdefault(key, 0 if self.ranks is None else self.ranks[example[i]])
        ordered = sorted(labels, key=lambda key: (ranks[key], key))
        places = {key: place for place, key in enumerate(ordered)}
        codes = np.full(len(spellings), -1)
        codes[list(keys)] = [places[key] for key in keys.values()]
        return tuple(labels[key] for key in places), codes[indices]

    @cached_property
    def classes(self) -> int:
        """How many labels there are, or 0 if there are too many for a target."""
        first = self.numbers[:1000]
        if len(np.unique(first[~np.isnan(first)])) > MAX_CLASSES:
            return 0
        if self.kind is not Kind.NUMBER and len(self.cells[:5000].unique()) > 20 * MAX_CLASSES:
            return 0
        return len(self.labels) if len(self.labels) <= MAX_CLASSES else 0

    def check_as_feature(self, used: Mask) -> None:
        if self.kind is Kind.DATE:
            raise InputError("date_feature", column=self.name)
        if self.kind is Kind.NUMBER:
            unread = used & ~self.missing & np.isnan(self.numbers)
            if self.unit and unread.any():
                self._refuse("mixed_units", unread & has_digit(self.cells), unit=self.unit)
            self._refuse("stray_word", unread)
            self._refuse("huge_number", used & (np.abs(self.numbers) > MAX_WEIGHT))
            self._refuse("doubtful_number", used & self.ambiguous)

    def _refuse(self, key: str, where: Mask, **more: str) -> None:
        if where.any():
            i = int(where.argmax())
            value = str(self.cells[i].as_py())
            raise InputError(key, column=self.name, row=int(self.rows[i]), value=value, **more)


def _genotypes(words: list[str]) -> dict[str, str]:
    """The words whose case matters, as with AA, Aa and aa, each with its tidied spelling."""
    tidy = {word: INVISIBLE.sub("", unicodedata.normalize("NFKC", word)) for word in words}
    found = {word: spelling for word, spelling in tidy.items() if GENOTYPE.fullmatch(spelling)}
    mixed = any(not word.isupper() and not word.islower() for word in found)
    # A column of just A and a, or AA and aa, would be constant if its case meant nothing.
    letters = {letter for word in words[:3] for letter in word.lower()}
    if len(words) == 2 and len(letters) == 1 and not letters & set("ynmf"):
        return tidy
    return found if mixed else {}


def of_numbers(name: str, numbers: Array, rows: Integers) -> Column:
    ambiguous = np.zeros(len(numbers), bool)
    return Column(name, pa.array(numbers), rows, Kind.NUMBER, np.isnan(numbers), numbers, ambiguous)


def of_text(
    name: str, cells: pa.Array, rows: Integers, marks: set[str], markers: frozenset[str] = MISSING
) -> Column:
    """`marks` are the decimal marks seen in the whole table; `markers` mean a missing value."""
    if mask(pc.equal(cells, pa.scalar("+"))).any():
        markers -= {"-", "–", "—"}  # beside "+", a dash is a label
    lower = pc.utf8_lower(cells)
    missing = _is_in(lower, markers)
    present = pc.if_else(pa.array(missing), pa.scalar(None, cells.type), cells)
    spellings = units.common_spellings(present)
    bare = units.stripped(present, spellings) if spellings else present
    numbers, ambiguous = numerals.parse(bare, marks)
    words = np.isnan(numbers) & ~missing
    kind = Kind.NUMBER if spellings else _kind(cells.filter(pa.array(words)), numbers)
    if kind is Kind.NUMBER and words.any() and "na" in markers:
        missing = missing | _is_in(lower, MISSING_NUMBER)
    unit = spellings[0] if spellings else ""
    return Column(
        name, cells, rows, kind, missing, numbers, ambiguous, unit, marks=frozenset(marks)
    )


def _is_in(cells: pa.Array, words: frozenset[str]) -> Mask:
    return mask(pc.is_in(cells, pa.array(list(words), cells.type)))


def _kind(words: pa.Array, numbers: Array) -> Kind:
    """A few words among numbers are mistakes to point out. They do not make the column text."""
    if not len(words):
        return Kind.NUMBER
    numbers = numbers[~np.isnan(numbers)]
    spellings, counts = words.value_counts().flatten()
    # Every date has a digit, and the pattern for dates is slow to compile.
    dates = np.asarray(counts)[matching(spellings, DATE)].sum() if has_digit(spellings).any() else 0
    if dates > (len(words) + len(numbers)) / 2:
        return Kind.DATE
    different_words, different_numbers = len(spellings), len(np.unique(numbers))
    # Many different words are codes, such as ticket numbers. "<5" or "10+" marks a band.
    codes = different_words > MAX_CLASSES and len(words) > len(numbers) / 10
    bands = different_numbers < 10 and len(words) > 1 and matching(spellings, BOUND).all()
    mostly_numbers = len(numbers) > len(words) or different_numbers > different_words
    return Kind.NUMBER if mostly_numbers and not codes and not bands else Kind.TEXT


def unique_names(names: Iterable[str]) -> list[str]:
    """An empty name becomes "column 3", and a second "age" becomes "age (2)"."""
    found: dict[str, None] = {}
    for place, given in enumerate(names, 1):
        name = stem = " ".join(given.split()) or f"column {place}"
        copy = 1
        while name in found:
            copy += 1
            name = f"{stem} ({copy})"
        found[name] = None
    return list(found)
