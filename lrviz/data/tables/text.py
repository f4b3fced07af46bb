"""Delimited text -> rows of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import chardet
import pyarrow as pa
import pyarrow.compute as pc

from lrviz.data.dataset import folded
from lrviz.data.tables.limits import MAX_ROWS
from lrviz.data.tables.numerals import is_number
from lrviz.errors import InputError

# A table of numbers has too few letters to tell more encodings apart.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp1252"]
SEPARATORS = "\t;| ,"  # the earlier wins a tie; the space stands for any run of blanks
MAX_LINES = 2**20  # a spreadsheet can save this many, most of them empty


def rows_of(content: bytes, name: str | None = None) -> tuple[pa.Array, str]:
    """The rows, and what separated their cells. A first line of just `name` heads one column."""
    text = io.StringIO(_decoded(content), newline=None).read().rstrip("\n")
    if re.search(r"^@relation\s", text[:100_000], re.IGNORECASE | re.MULTILINE):
        raise InputError("arff")
    if text.count("\n") > MAX_LINES:
        raise InputError("many_rows", limit=MAX_ROWS)
    if declared := re.match(r'"?sep=([^\n"])"?[,;\t ]*$', text[:500], re.IGNORECASE | re.MULTILINE):
        return _split(text[declared.end() :], declared[1]), declared[1]
    one_column = name is not None and folded(text.partition("\n")[0]).strip('"') == folded(name)
    separator = "\t" if one_column else _separator(text)
    return _split(text, separator), separator


def _decoded(content: bytes) -> str:
    # Lines of digits mislead chardet. UTF-16, with its zero bytes, cannot be cut into lines yet.
    lines = [] if content.isascii() or b"\0" in content else content.splitlines()
    sample = b"\n".join(line for line in lines if not line.isascii()) or content
    encoding = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=ENCODINGS, no_match_encoding=None
    )["encoding"]
    if encoding is None:
        raise InputError("not_a_table")
    return content.decode(encoding, "replace")


def _separator(text: str) -> str:
    """Of the separators that cut the first lines evenly, the one that gives the most numbers."""
    lines = [line for line in text.lstrip()[:100_000].split("\n") if line.strip()][:60]
    regular, numbers = {}, {}
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):
            rows.extend(_reader("\n".join(lines), separator))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        regular[separator] = max(widths.values(), default=0)
        numbers[separator] = sum(is_number(cell.strip()) for row in rows for cell in row)
    fitting = [s for s in SEPARATORS if regular[s] >= 0.7 * max(regular.values())]
    if fitting == ["\t", " "] and regular[" "] > regular["\t"]:
        return " "  # lined up by hand, with as many tabs as it took
    # Spaces are common inside cells, so they compete only with what may be decimal commas.
    if fitting != [" ", ","] or re.search(r"\D,|,\D", re.sub('"[^"]*"', '""', lines[-1])):
        fitting = [s for s in fitting if s != " "] or fitting
    return max(fitting, key=lambda s: (numbers[s], regular[s]))


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    lines = iter(text.split("\n"))
    if separator == " ":
        lines = (line.replace("\t", " ").strip().removeprefix("# ") for line in lines)
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)


def _split(text: str, separator: str) -> pa.Array:
    if '"' not in text:
        lines = pc.split_pattern(pa.array([text]), "\n").flatten()
        if separator != " ":
            return pc.split_pattern(lines, separator)
        # NumPy writes "# " before its header.
        lines = pc.replace_substring_regex(pc.utf8_trim_whitespace(lines), r"^#\s+", "")
        return pc.ascii_split_whitespace(lines)
    reader, batches, done = _reader(text, separator), list[pa.Array](), 0
    while True:
        batch: list[list[str]] = []
        try:
            batch.extend(islice(reader, 500))
        except csv.Error:
            raise InputError("open_quote", row=done + len(batch) + 1) from None
        if not batch:
            return pa.concat_arrays(batches)
        batches.append(pa.array(batch, pa.list_(pa.string())))
        done += len(batch)
