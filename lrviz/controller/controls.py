"""Controls as data, for a host to show with its own widgets."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from lrviz.content import Language
from lrviz.course.outline import Course, data_title
from lrviz.runs.fields import Choice, Number, Parameters

InputKind = Literal["slider", "number", "switch", "select", "radio", "pills", "segments", "upload"]
ButtonKind = Literal["button", "download", "film", "link"]
TextKind = Literal["text", "caption", "error", "table"]
GroupKind = Literal["row", "column", "box", "menu", "fold"]


@dataclass(frozen=True)
class Control:
    """An input, a button, a text or a group of controls.

    A host reports a change by the control's name and its new value, and never by a label.
    """

    kind: InputKind | ButtonKind | TextKind | GroupKind
    name: str = ""
    label: str = ""  # plain text, which may hold a user's own
    value: Any = None  # a tuple where several options can be chosen
    options: dict[Any, str] = field(default_factory=dict)  # each value, and its label
    children: tuple[Control, ...] = ()
    help: str = ""
    disabled: bool = False
    scope: str = ""  # when this changes, what was typed and not yet entered is dropped
    # What a change does. A control that is named after a setting simply sets it.
    on_change: Callable[[Any], object] | None = field(default=None, compare=False)

    def walk(self) -> Iterator[Control]:
        yield self
        for child in self.children:
            yield from child.walk()


def group(kind: GroupKind, name: str, children: Iterable[Control], label: str = "") -> Control:
    return Control(kind, name, label, children=tuple(children))


def button(name: str, label: str, press: Callable[[], object], **more: Any) -> Control:
    return Control("button", name, label, on_change=lambda _: press(), **more)


def slider(record: Parameters, name: str, value: float, say: Language, **more: Any) -> Control:
    number = record.fields[name]
    assert isinstance(number, Number)
    # A link may hold a value between two stops.
    stops = _labelled(number.stops if value in number.stops else (*number.stops, value), say)
    return Control("slider", name, say(record.label(name)), value, stops, **more)


@lru_cache(maxsize=64)
def _labelled(stops: tuple[float, ...], say: Language) -> dict[float, str]:
    return {stop: say.format_field(stop, "exact") for stop in sorted(stops)}


def seed_box(
    seed: int, set_value: Callable[[str, str], None], say: Language, scope: str = ""
) -> Control:
    def resample() -> None:
        set_value("seed", str(secrets.randbelow(100_000)))

    box = Control("number", "seed", say("setting.seed"), seed, scope=scope)
    return group("row", "seed_box", [box, button("resample", say("controls.new_sample"), resample)])


def data_choice(
    kind: InputKind, course: Course, value: str, say: Language, offered: Iterable[str]
) -> Control:
    options = {name: data_title(course.table_titles, name, say) for name in offered}
    return Control(kind, "data", say("setting.data"), value, options)


def choice(
    kind: InputKind,
    record: Parameters,
    name: str,
    value: str,
    say: Language,
    offered: Iterable[str] | None = None,
) -> Control:
    whole = record.fields[name]
    assert isinstance(whole, Choice)
    options = {option: say(f"option.{name}.{option}") for option in offered or whole.options}
    return Control(kind, name, say(record.label(name)), value, options)
