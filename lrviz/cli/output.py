"""Printing to a stream that may be a pipe, a full disk, or short of characters."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from lrviz.errors import InputError

# For tqdm. `disable=None` shows a bar on a terminal only.
PROGRESS: dict[str, Any] = {"delay": 0.5, "leave": False, "disable": None}
POWER = re.compile("(×10)?([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
ASCII_FORMS = {"λ": "lambda", "η": "eta", "σ": "sigma", "‖": "||", "×": "x", "·": "*", "→": "->"}
ASCII_FORMS |= {"≈": "~", "≠": "!=", "≤": "<=", "≥": ">=", "∞": "inf", "’": "'"}
ASCII_FORMS |= dict.fromkeys("−–—", "-") | dict.fromkeys("“”«»", '"')


def show(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if stream is None:  # it was closed before lrviz started
        return
    try:
        print(_encodable(stream.encoding or "utf-8", text), file=stream, flush=True)
    except OSError as error:
        # Python would try to write what is left once more at exit, and print that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stderr:
            return
        if isinstance(error, BrokenPipeError):
            raise

        raise InputError("no_output", reason=error.strerror) from None


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if os.path.lexists(path) and not force:
            raise InputError("exists", path=str(path))


def _encodable(encoding: str, text: str) -> str:
    """Signs that the encoding lacks are written in ASCII, and other such characters as escapes."""

    def fits(part: str) -> bool:
        return part.encode(encoding, "replace").decode(encoding) == part

    def to_ascii(part: str) -> str:
        return "".join(ASCII_FORMS.get(c, c) for c in unicodedata.normalize("NFKC", part))

    if fits(text):
        return text
    text = POWER.sub(lambda power: ("e" if power[1] else "^") + to_ascii(power[2]), text)
    text = "".join(c if fits(c) else to_ascii(c) for c in text)
    return text.encode(encoding, "backslashreplace").decode(encoding)
