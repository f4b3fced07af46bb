"""The one error for bad input. It can be told in any language; `str` gives English."""

from lrviz.content import Language, language

LONGEST_QUOTE = 200


class InputError(ValueError):
    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values

    def told_in(self, say: Language) -> str:
        values = {name: _shown(value, say) for name, value in self.values.items()}
        return say(f"error.{self.key}", **values)

    def __str__(self) -> str:
        return self.told_in(language("en"))


def _shown(value: object, say: Language) -> object:
    if isinstance(value, InputError):
        return value.told_in(say)
    if isinstance(value, str) and len(value) > LONGEST_QUOTE:
        return value[:LONGEST_QUOTE] + "…"
    return value
