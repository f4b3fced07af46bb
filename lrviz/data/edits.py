"""Changes made to the sample by hand, and how a link writes them."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lrviz.core import Array, Mask
from lrviz.errors import InputError

MAX_EDITS = 200
MAX_COORDINATE = 100

_PLACE = r"_(?P<x1>-?\d{1,9}(\.\d+)?)_(?P<x2>-?\d{1,9}(\.\d+)?)"
_FORMS = {
    "move": rf"m(?P<which>\d{{1,9}}){_PLACE}",
    "add": rf"a(?P<which>[01]){_PLACE}",
    "remove": r"d(?P<which>\d{1,9})",
    "relabel": r"r(?P<which>\d{1,9})",
}


@dataclass(frozen=True)
class Edit:
    kind: Literal["move", "add", "remove", "relabel"]
    which: int  # the point's row after the edits before this one, or the class of a new point
    place: tuple[float, ...] = ()

    def __str__(self) -> str:
        place = "".join("_" + np.format_float_positional(x, trim="-") for x in self.place)
        return f"{_FORMS[self.kind][0]}{self.which}{place}"

    @classmethod
    def parse(cls, text: str) -> Edit:
        for kind, form in _FORMS.items():
            if match := re.fullmatch(form, text):
                found = match.groupdict()
                place = tuple(float(found[x]) for x in ("x1", "x2") if x in found)
                if any(abs(x) > MAX_COORDINATE for x in place):
                    raise InputError("edit_far", value=text, limit=MAX_COORDINATE)
                return cls(kind, int(found["which"]), place)  # type: ignore[arg-type]
        raise InputError("edit_form", value=text)


def edited(X: Array, t: Array, held: Mask, edits: tuple[Edit, ...]) -> tuple[Array, Array, Mask]:
    """The sample after the edits, which must leave both classes to train on.

    A point that is `held` out stays so, and a new one is for training.
    """
    if len(edits) > MAX_EDITS:
        raise InputError("many_edits", limit=MAX_EDITS)
    X, t = X.copy(), t.copy()
    for edit in edits:
        if edit.kind == "add":
            X, t = np.vstack([X, edit.place]), np.append(t, edit.which)
            held = np.append(held, False)
        elif edit.which >= len(t):
            raise InputError("edit_row", value=str(edit), rows=len(t))
        elif edit.kind == "move":
            X[edit.which] = edit.place
        elif edit.kind == "relabel":
            t[edit.which] = 1 - t[edit.which]
        else:
            kept = np.arange(len(t)) != edit.which
            X, t, held = X[kept], t[kept], held[kept]
        if np.ptp(t[~held]) == 0:
            raise InputError("edit_last")
    return X, t, held
