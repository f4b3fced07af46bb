"""Everything that lrviz says, with one folder of TOML files to a language.

A text is a `str.format` template. After the colon, `2f` asks for two decimals, `2g` for two
significant digits, `exact` for every digit, and `step|steps` for the word that suits the number.
"""

import gettext
import string
import tomllib
from collections.abc import Iterator
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).parent
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Language(string.Formatter):
    """Call it with a key and the template's values to get the text."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.texts = {
            key: text
            for file in sorted((FOLDER / code).glob("*.toml"))
            for key, text in _flattened(tomllib.loads(file.read_text(encoding="utf-8")))
        }
        self.point, self.thousands = self.texts["language.point"], self.texts["language.thousands"]
        self._punctuation = str.maketrans({".": self.point, ",": self.thousands, "-": "−"})
        self._plural = gettext.c2py(self.texts["language.plural"])

    def __call__(self, key: str, /, **values: object) -> str:
        text = self.texts[key]
        return self.vformat(text, (), values) if "{" in text else text

    def texts_under(self, prefix: str) -> dict[str, str]:
        """The templates whose keys have this prefix, by the rest of their keys."""
        own = (key for key in self.texts if key.startswith(prefix))
        return {key.removeprefix(prefix): self.texts[key] for key in own}

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            whole = float(value).is_integer()
            form = self._plural(int(value)) if whole else self.texts["language.fraction_form"]
            return format_spec.split("|")[int(form)]
        if isinstance(value, str):
            return value
        is_exact_float = type(value) is float and format_spec == "exact"
        if is_exact_float and value and not 1e-6 <= abs(value) <= 1e6:
            mantissa = np.format_float_scientific(abs(value), trim="-").split("e")[0]
            return self.significant(value, len(mantissa.replace(".", "")))
        if isinstance(value, tuple | np.ndarray):
            parts = (self.format_field(x, format_spec) for x in value)
            return f"({self.texts['language.comma'].join(parts)})"
        if isinstance(value, Integral):
            return f"{value:,}".translate(self._punctuation)
        if format_spec == "exact":
            return np.format_float_positional(value, trim="-").translate(self._punctuation)
        if format_spec.endswith("f"):
            return self.fixed(value, int(format_spec[:-1]))
        return self.significant(value, int(format_spec[:-1] or 3))

    def fixed(self, x: float, decimals: int) -> str:
        """With this many decimals, but with none from 1000 and a power of ten from a million."""
        if abs(x) >= 1e6:
            return self.significant(x, 2)
        return f"{x:z,.{decimals if abs(x) < 1000 else 0}f}".translate(self._punctuation)

    def each(self, values: Any, format_spec: str) -> str:
        """An array's numbers, formatted and joined by |. The usual cases take a faster path."""
        if values.dtype.kind == "i":
            return "|".join(map("{:,}".format, values.tolist())).translate(self._punctuation)
        if format_spec.endswith("f") and np.abs(values).max() < 1000:
            joined = "|".join(map(f"{{:z,.{format_spec}}}".format, values.tolist()))
            return joined.translate(self._punctuation)
        return "|".join(self.format_field(x, format_spec) for x in values.tolist())

    def significant(self, x: float, digits: int) -> str:
        mantissa, power = f"{x:.{digits - 1}e}".split("e")
        exponent = int(power)
        if x == 0:
            return "0"
        if -5 < exponent < 6:
            return f"{x:,.{max(0, digits - 1 - exponent)}f}".translate(self._punctuation)
        return f"{mantissa.translate(self._punctuation)}×{power_of_ten(exponent)}"

    def plain(self, number: str) -> str:
        """A number as this language writes it, back in the form that links use."""
        number = number.replace(self.thousands, "").replace(self.point, ".").replace("×10", "e")
        return number.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789"))


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPT)


def shortened(name: str) -> str:
    """A column's name, on one line and cut to what a figure has room for."""
    name = " ".join(name.split())
    return name if len(name) <= 22 else f"{name[:12]}…{name[-9:]}"


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def languages() -> tuple[str, ...]:
    """The codes of all the languages, English first."""
    codes = [file.parent.name for file in FOLDER.glob("*/interface.toml")]
    return tuple(sorted(codes, key=lambda code: (code != "en", code)))


@cache
def language(code: str) -> Language:
    return Language(code)
