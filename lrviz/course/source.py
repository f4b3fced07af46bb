"""A course's files as text with line numbers, so that a mistake can be pointed at."""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lrviz.errors import InputError

MAX_BYTES = 200_000  # of one file
FENCE = re.compile(r"\s*(```+|~~~+)")


@dataclass(frozen=True)
class Passage:
    """Some lines of a file."""

    path: Path
    first_line: int
    text: str

    @classmethod
    def read(cls, path: Path) -> Passage:
        try:
            if path.stat().st_size > MAX_BYTES:
                raise InputError("course_large", path=str(path), limit=MAX_BYTES)
            return cls(path, 1, path.read_text(encoding="utf-8-sig"))
        except OSError as error:
            raise InputError("unreadable", path=str(path), reason=error.strerror) from None
        except UnicodeDecodeError:
            raise InputError("course_encoding", path=str(path)) from None

    def error(self, cause: InputError, near: str = "") -> InputError:
        """The cause, placed at the first line that holds the word `near`."""
        found = near and re.search(rf"(?<!\w){re.escape(near)}(?!\w)", self.text)
        line = self.first_line + (self.text.count("\n", 0, found.start()) if found else 0)
        return InputError("in_course", path=str(self.path), line=str(line), cause=cause)

    @contextmanager
    def locating_errors(self, near: str = "") -> Iterator[None]:
        """A refusal in this block is given its file and line."""
        try:
            yield
        except InputError as cause:
            raise (cause if cause.key == "in_course" else self.error(cause, near)) from None

    def check_name(self, name: str, valid: Collection[str], kind: str) -> None:
        if name not in valid:
            nearest = difflib.get_close_matches(name, valid, 1, cutoff=0)
            key = f"unknown_{kind}" if nearest else "none_valid"
            raise self.error(InputError(f"course.{key}", name=name, nearest="".join(nearest)), name)

    def check_type(self, name: str, value: object, example: object) -> None:
        """The value must have the type of the example, and a list must hold only strings."""
        items_are_text = not isinstance(value, list) or all(isinstance(item, str) for item in value)
        if type(value) is not type(example) or not items_are_text:
            as_toml = re.sub(r'"(\w+)":', r"\1 =", json.dumps(example, ensure_ascii=False))
            raise self.error(InputError("course.wrong_type", name=name, example=as_toml), name)

    def check_accepted(self, refusals: list[InputError], near: str) -> None:
        """`refusals` are those of some settings that are written at the word `near`."""
        for refusal in refusals:
            if refusal.key == "choice":
                value, options = str(refusal.values["value"]), str(refusal.values["options"])
                self.at_key(near).check_name(value, options.split(", "), "option")
            raise self.at_key(near).error(refusal)

    def at_key(self, key: str) -> Passage:
        """From the line of TOML that sets this key or begins this table, if there is one."""
        found = re.search(rf"(?m)^[ \t]*\[?{re.escape(key)}[ \t]*[=.\]]", self.text)
        return self.between(self.text.count("\n", 0, found.start())) if found else self

    def toml(self) -> dict[str, Any]:
        try:
            # The blank lines make the parser count as the file does.
            return tomllib.loads("\n" * (self.first_line - 1) + self.text)
        except tomllib.TOMLDecodeError as error:
            line = re.search(r"line (\d+)", str(error))
            there = Passage(self.path, int(line[1]) if line else self.first_line, "")
            raise there.error(InputError("course.not_toml", reason=str(error))) from None

    def between(self, start: int, end: int | None = None) -> Passage:
        """These of its lines, counted from 0."""
        lines = self.text.split("\n")[start:end]
        return Passage(self.path, self.first_line + start, "\n".join(lines))

    def sections(self, level: int) -> tuple[Passage, list[tuple[Passage, Passage]]]:
        """What comes before its first heading of this level, and each heading with its body."""
        lines, starts, fence = self.text.split("\n"), [], ""
        for i, line in enumerate(lines):
            if (mark := FENCE.match(line)) and mark[1].startswith(fence):
                fence = "" if fence else mark[1]
            elif not fence and re.match(rf"#{{{level}}}\s", line):
                starts.append(i)
        ends = [*starts, len(lines)]
        return self.between(0, ends[0]), [
            (
                Passage(self.path, self.first_line + start, lines[start][level:].strip()),
                self.between(start + 1, end),
            )
            for start, end in zip(starts, ends[1:], strict=True)
        ]
