"""What one visitor has on the lab's screen, and each way in which it can change."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lrviz import link
from lrviz.bench import Bench
from lrviz.edits import FARTHEST, Edit
from lrviz.errors import InputError
from lrviz.figures.subject import LETTERS
from lrviz.figures.views import VIEWS
from lrviz.settings import LECTURE, Choice, Settings, Start

FIRST_VIEW = next(iter(VIEWS))
UNDO_DEPTH = 200


@dataclass
class LabState:
    settings: Settings = LECTURE
    pins: tuple[Settings, ...] = ()
    view: str = FIRST_VIEW
    refusals: list[InputError] = field(default_factory=list)  # of the link that opened the page
    history: list[Settings] = field(default_factory=list)  # what each undo goes back to
    gesture: object = None  # the drag in progress
    bench: Bench = field(default_factory=Bench)

    def open(self, query: link.Query) -> None:
        """Show what a link describes."""
        pins = [text for name, text in query if name == "pin"]
        views, self.refusals = link.single_values(pair for pair in query if pair[0] == "view")
        self.settings, refusals = link.read(
            pair for pair in query if pair[0] not in ("pin", "view")
        )
        self.refusals += refusals
        self.view = FIRST_VIEW
        try:
            self.view = Choice({v: v for v in VIEWS}).read("view", views.get("view", FIRST_VIEW))
        except InputError as refusal:
            self.refusals.append(refusal)
        unpacked = [link.unpack(text) for text in pins[: len(LETTERS)]]
        self.pins = tuple(settings for settings, _ in unpacked)
        self.refusals += [InputError("in_pin", cause=e) for _, errors in unpacked for e in errors]
        if len(pins) > len(LETTERS):
            self.refusals.append(InputError("many_pins", limit=len(LETTERS)))
        edits = self.settings.edits
        self.history = [replace(self.settings, edits=edits[:n]) for n in range(len(edits))]

    def query(self) -> link.Query:
        view = [("view", self.view)] if self.view != FIRST_VIEW else []
        return [*link.write(self.settings), *view, *(("pin", link.pack(pin)) for pin in self.pins)]

    def change(self, new: Settings, gesture: object = None) -> None:
        """Whatever changes work done by hand can be undone, a whole drag at a time."""
        old = self.settings
        if (new.edits, new.start) != (old.edits, old.start):
            if gesture is None or gesture != self.gesture:
                self.history = [*self.history, old][-UNDO_DEPTH:]
            self.gesture = gesture
        self.settings, self.refusals = new, []

    def set(self, name: str, text: str) -> None:
        new = self.settings.changed(name, text)
        if (new.seed, new.points) != (self.settings.seed, self.settings.points):
            new = replace(new, edits=())  # they were made to another sample
        self.change(new)

    def undo(self) -> None:
        if self.history:
            old = self.history.pop()
            self.settings = replace(
                self.settings, seed=old.seed, points=old.points, start=old.start, edits=old.edits
            )
            self.gesture = None

    def pin(self) -> None:
        if self.settings not in self.pins:
            self.pins = (*self.pins, self.settings)[: len(LETTERS)]

    def act(self, action: dict[str, Any]) -> None:
        """Carry out what the viewer did in the player."""
        match action:
            case {"type": "drag", "name": "start", "x": x, "y": y, "gesture": gesture}:
                start = _rounded(Start.weight.high, self.settings.sample()[2][0], x, y)
                self.change(replace(self.settings, start=start), gesture)
            case {"type": "drag", "index": index, "x": x, "y": y, "gesture": gesture}:
                self._edit(Edit("move", index, _rounded(FARTHEST, x, y)), gesture)
            case {"type": "edit", "kind": "add", "which": side, "x": x, "y": y}:
                self._edit(Edit("add", side, _rounded(FARTHEST, x, y)))
            case {"type": "edit", "kind": kind, "which": index}:
                self._edit(Edit(kind, index))
            case {"type": "undo"}:
                self.undo()
            case {"type": "unpin", "index": index}:
                self.pins = self.pins[:index] + self.pins[index + 1 :]
            case {"type": "open", "name": name, "value": values, "iterations": iterations}:
                self.set(name, ",".join(f"{value:.6g}" for value in values))
                self.set("iterations", str(iterations))
                self.view = FIRST_VIEW

    def _edit(self, edit: Edit, gesture: object = None) -> None:
        edits = self.settings.edits
        if edits and (edits[-1].kind, edits[-1].which) == (edit.kind, edit.which) == (
            "move",
            edit.which,
        ):
            edits = edits[:-1]  # only where the point ends up matters
        self.change(self.settings.changed("edits", ",".join(map(str, (*edits, edit)))), gesture)


def _rounded(limit: float, *values: float) -> tuple[float, ...]:
    """Short enough for a link, and finer than a pixel."""
    return tuple((np.clip(values, -limit, limit).round(2) + 0.0).tolist())
