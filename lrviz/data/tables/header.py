"""Tells titles, the header and the data apart in the first rows of a file."""

import re
from collections import Counter

from lrviz.data.tables.column import MISSING, MISSING_NUMBER
from lrviz.data.tables.numerals import is_number

YEAR = re.compile(r"(19|20)\d\d")  # as likely a column's name as a value


class HeaderFinder:
    """Looks at the first rows that are not empty. `width` is their usual number of cells."""

    def __init__(self, rows: list[list[str]], row_numbers: list[int], width: int) -> None:
        self.rows, self.row_numbers, self.width = rows, row_numbers, width
        regular = [row for row in rows if len(row) == width]
        columns = [[c for c in column if _has_value(c)] for column in zip(*regular, strict=True)]
        # For each column: its values, whether it ends in numbers, and whether it is mostly filled.
        self.values = [Counter(cell.lower() for cell in column) for column in columns]
        later = [column[len(column) // 2 :] for column in columns]
        self.numeric = [2 * sum(map(is_number, column)) > len(column) for column in later]
        self.full = [2 * len(column) > len(regular) for column in columns]
        self.full_count = sum(self.full)

    def start(self) -> tuple[int | None, int]:
        """Where the header is, if there is one, and where the data begins."""
        above = []
        for i, row in enumerate(self.rows):
            complete = len(row) == self.width and _filled_cells(row) >= self.full_count
            if complete and self._is_data(i):
                break
            above.append(i)
        headers = [i for i in above if self._may_be_header(i)]
        if headers:
            # Of two equally full rows with no gap between them, the first is the header.
            best = max(headers, key=lambda i: (*self._fullness(i), self.row_numbers[i] - i, -i))
            return best, best + 1
        data = (i for i in above if self._is_data(i) and len(self.rows[i]) > 1)
        return None, next(data, len(above))

    def _fullness(self, i: int) -> tuple[bool, int]:
        row = self.rows[i]
        return abs(len(row) - self.width) <= 1, min(sum(map(_has_value, row)), self.width)

    def _may_be_header(self, i: int) -> bool:
        row = self.rows[i]
        gap_below = self.row_numbers[i + 1 : i + 2] != [self.row_numbers[i] + 1]
        if _filled_cells(row) < 2 or self._is_data(i):
            return False
        return len(row) == self.width or _filled_cells(row) == self.full_count or not gap_below

    def _is_data(self, i: int) -> bool:
        """Words above numbers make a header, as do words that are not repeated below."""
        row = self.rows[i]
        if i == 0 and len(row) == self.width and self._is_column_numbers(row):
            return False
        words = numbers = repeated = 0
        columns = zip(row, self.numeric, self.values, self.full, strict=False)
        for cell, numeric, values, full in columns:
            if not _has_value(cell) or (not full and self.full_count > 1):  # notes beside the table
                continue
            if not numeric:
                repeated += values[cell.lower()] > 1
            elif not is_number(cell):
                words += 1
            elif i > 0 or not YEAR.fullmatch(cell) or all(map(YEAR.fullmatch, values)):
                numbers += 1
        return words <= numbers and numbers + repeated > 0

    def _is_column_numbers(self, row: list[str]) -> bool:
        """pandas names columns 0, 1, 2… unless told otherwise."""
        names = row[1:] if row[0] == "" else row  # the index column has no name
        if len(row) < 3 or names != [str(j) for j in range(len(names))]:
            return False
        whole = all(cell.isdigit() for values in self.values for cell in values)
        odd_label = len(self.values[-1]) == 3 and self.values[-1][row[-1]] == 1
        return len(row) > 3 or not whole or odd_label


def _has_value(cell: str) -> bool:
    return cell.lower() not in MISSING and cell.lower() not in MISSING_NUMBER


def _filled_cells(row: list[str]) -> int:
    return len(row) - row.count("")
