"""The computed values that a step's text can quote, as in {end[1]:2f}."""

import re
from dataclasses import dataclass
from typing import Any

from lrviz.errors import InputError

FORM = r"(\w+)((?:\[-?\d+\])*)(?::(\d\d?[fg]|exact|[^{}|]+(?:\|[^{}|]+)+))?"
# What a value or a panel raises with settings that it was not made for, such as a table's.
UNSUITED_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)
# The names that a text quotes. In code, and in a formula but for \num, braces are just braces.
_LEFT_ALONE = r"```.*?```|`[^`\n]*`|^ {4}[^\n]*|\\[{$]"
_TOKEN = re.compile(rf"{_LEFT_ALONE}|(\$\$.*?\$\$|\$[^$]*\$)|\{{(\w+)[^{{}}]*\}}", re.S | re.M)


def quoted_names(text: str) -> list[str]:
    found = _TOKEN.findall(text)
    in_formulas = (name for tex, _ in found for name in re.findall(r"\\num\{(\w+)", tex))
    return [*in_formulas, *(name for _, name in found if name)]


@dataclass(frozen=True)
class Quote:
    name: str
    indexes: tuple[int, ...] = ()
    format_spec: str = ""  # see `lrviz.content`

    @classmethod
    def read(cls, text: str) -> Quote:
        if not (found := re.fullmatch(FORM, text)):
            raise InputError("course.bad_quote", text=text)
        return cls(found[1], tuple(map(int, re.findall(r"-?\d+", found[2]))), found[3] or "")

    def value_in(self, demo: object) -> Any:
        """The loader has checked that the name is one of the demo's values."""
        try:
            value = getattr(demo, self.name)
        except UNSUITED_ERRORS as error:
            raise InputError("course.no_value", name=self.name) from error
        try:
            for index in self.indexes:
                value = value[index]
        except IndexError, TypeError:
            raise InputError("course.bad_index", name=self.name) from None
        return value


@dataclass(frozen=True)
class Markup:
    html: str
