"""The error for bad input. `message_in` translates it, and `str` gives it in English."""

from collections.abc import Iterable
from dataclasses import dataclass

from lrviz.content import Language, language

MAX_QUOTE = 200


class InputError(ValueError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def message_in(self, say: Language) -> str:
        values = {name: _formatted(value, say) for name, value in self.values.items()}
        return say(f"error.{self.key}", **values)

    def __str__(self) -> str:
        return self.message_in(language("en"))


@dataclass(frozen=True)
class Answer:
    """One possible answer to a Question."""

    choices: dict[str, str | None]  # fields of Choices; None is a value for the user to fill in
    note: InputError | str = ""  # shown beside the answer, to explain it


class Question(InputError):
    """An error that the user can resolve by choosing one of its answers."""

    def __init__(self, key: str, answers: Iterable[Answer] = (), /, **values: object) -> None:
        super().__init__(key, **values)
        self.answers = tuple(answers)


def _formatted(value: object, say: Language) -> object:
    if isinstance(value, InputError):
        return value.message_in(say)
    if isinstance(value, str) and len(value) > MAX_QUOTE:
        return value[:MAX_QUOTE] + "…"
    return value
