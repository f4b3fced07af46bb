"""What a check found, as text and as a notebook's output."""

from dataclasses import dataclass

from lrviz.checker.findings import Finding
from lrviz.checker.ways import FUNCTIONS
from lrviz.content import Language, language
from lrviz.core import Array


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    findings: list[Finding]  # mistakes first, then remarks
    checked: tuple[str, ...] = ()
    path: Array | None = None  # their weights on the lecture's run: the start, then a row to a step
    lang: str = "en"  # of its repr and its output in a notebook

    @property
    def ok(self) -> bool:
        return not any(finding.is_mistake for finding in self.findings)

    def summary_in(self, say: Language) -> str:
        count = sum(finding.is_mistake for finding in self.findings)
        key = "wrong" if count else "right"
        summary = say(f"checker.summary.{key}", count=count, names=", ".join(self.checked))
        absent = [name for name in FUNCTIONS if name not in self.checked]
        if self.checked and absent:
            summary += " " + say("checker.summary.absent", names=", ".join(absent))
        return summary

    def text_in(self, say: Language) -> str:
        findings = (
            "\n  ".join([finding.heading_in(say), *finding.message_in(say).split("\n")])
            for finding in self.findings
        )
        return "\n\n".join([self.summary_in(say), *findings])

    def __repr__(self) -> str:
        return self.text_in(language(self.lang))

    def _repr_html_(self) -> str:
        from lrviz.checker.race import race_context
        from lrviz.export.page import framed, summary_block

        text = summary_block(repr(self))
        if self.path is None:
            return text
        return text + framed(race_context(self.path, language(self.lang)))
