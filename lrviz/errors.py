"""The one error for bad input. It can be told in any language; `str` gives English."""

from collections.abc import Iterable
from dataclasses import dataclass

from lrviz.content import Language, language

MAX_QUOTE = 200


class InputError(ValueError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def message_in(self, say: Language) -> str:
        values = {name: _shown(value, say) for name, value in self.values.items()}
        return say(f"error.{self.key}", **values)

    def __str__(self) -> str:
        return self.message_in(language("en"))


@dataclass(frozen=True)
class Answer:
    """One way to settle a Question."""

    choices: dict[str, str | None]  # by the fields of Choices; None where only the user can tell
    note: InputError | str = ""  # what helps to choose it


class Question(InputError):
    """A refusal that a choice settles. The command line and the lab each offer its answers."""

    def __init__(self, key: str, answers: Iterable[Answer] = (), /, **values: object) -> None:
        super().__init__(key, **values)
        self.answers = tuple(answers)


def _shown(value: object, say: Language) -> object:
    if isinstance(value, InputError):
        return value.message_in(say)
    if isinstance(value, str) and len(value) > MAX_QUOTE:
        return value[:MAX_QUOTE] + "…"
    return value
