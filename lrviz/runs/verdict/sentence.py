"""One sentence of a verdict, before it is put into a language."""

from lrviz.content import Language


class Sentence:
    """`key` names a text in `verdicts.toml`, and `values` fill it in. A value can be a phrase,
    which is another Sentence, or a list of names.

    A piece of advice has `changes`: the settings that it asks for, as a link writes them.
    """

    def __init__(
        self, key: str, changes: dict[str, str] | None = None, /, **values: object
    ) -> None:
        self.key, self.changes, self.values = key, changes or {}, values

    def text(self, say: Language) -> str:
        def translated(value: object) -> object:
            if isinstance(value, list):
                return say("language.list").join(value)
            return value.text(say) if isinstance(value, Sentence) else value

        return say(
            f"verdict.{self.key}", **{name: translated(v) for name, v in self.values.items()}
        )
