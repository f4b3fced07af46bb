"""A mistake or a remark, kept as keys and values so that it can be shown in any language."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lrviz.checker.calling import Failure
from lrviz.content import Language, language
from lrviz.errors import MAX_QUOTE

Text = tuple[str, dict[str, Any]]  # a key under `checker`, and its template's values
REMARKS = ("mean", "unstable", "mutates")
MAX_ENTRIES = 7


@dataclass(frozen=True, eq=False)
class Finding:
    function: str | None  # None for an error outside the four functions
    kind: str
    texts: tuple[Text, ...] = field(repr=False)
    line: int | None = None

    @property
    def is_mistake(self) -> bool:
        return self.kind not in REMARKS

    @property
    def message(self) -> str:
        return self.message_in(language("en"))

    def message_in(self, say: Language) -> str:
        return "\n".join(_rendered(say, key, values) for key, values in self.texts)

    def heading_in(self, say: Language) -> str:
        key = "mistake" if self.is_mistake else "remark"
        return say(f"checker.{key}", function=self.function or say("checker.file"))


def text(key: str, /, **values: object) -> Text:
    return key, values


def source_line(line: int | None, code: str | None) -> list[Text]:
    return [text("line", line=str(line), code=(code or "").strip()[:MAX_QUOTE])] if line else []


def failed(function: str | None, failure: Failure, *inputs: Text) -> Finding:
    cause, where = failure.cause, source_line(failure.line, failure.code)
    if isinstance(cause, NotImplementedError):
        return Finding(function, "error", (text("unwritten"),), failure.line)
    reason = cause.msg if isinstance(cause, SyntaxError) else str(cause)
    error = f"{type(cause).__name__}: {reason}".removesuffix(": ")[:MAX_QUOTE]
    keys = {SyntaxError: "syntax", SystemExit: "exits", EOFError: "reads"}
    key = next((key for kind, key in keys.items() if isinstance(cause, kind)), "raises")
    if failure.hung:
        key = "hangs"
    elif key == "raises" and function and isinstance(cause, TypeError) and not where:
        key = "signature"
    texts = text(f"{key}.what", error=error), *where, *inputs, text(f"{key}.hint")
    return Finding(function, "error", texts, failure.line)


def _rendered(say: Language, key: str, values: dict[str, Any]) -> str:
    digits = values.get("digits", 3)
    formatted = {name: _formatted(say, value, digits) for name, value in values.items()}
    for name, sign in (("terms", " + "), ("steps", " → ")):
        if name in values:
            formatted[name] = sign.join(_entries(say, values[name], digits)).replace("+ −", "− ")
    return say(f"checker.{key}", **formatted)


def _formatted(say: Language, value: Any, digits: int) -> Any:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"({say('language.comma').join(_entries(say, value, digits))})"
    if not isinstance(value, float | np.ndarray):
        return value
    rounded = float(f"{value:.{digits}g}")
    if np.isnan(rounded):
        return "NaN"
    if np.isinf(rounded):
        return "∞" if rounded > 0 else "−∞"
    return say.format_field(rounded + 0.0, "exact")


def _entries(say: Language, rows: Any, digits: int) -> list[str]:
    if len(rows) > MAX_ENTRIES:
        return [*_entries(say, rows[:3], digits), "…", *_entries(say, rows[-1:], digits)]
    return [_formatted(say, row, digits) for row in rows]
