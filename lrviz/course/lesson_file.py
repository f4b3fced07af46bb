"""Reading one lesson's Markdown file, and its translations. docs/courses.md has the format."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from lrviz.course.demos import DEMOS, value_names
from lrviz.course.outline import Step, Wording, in_language
from lrviz.course.source import Passage
from lrviz.course.step_check import check_block
from lrviz.course.values import quoted_names
from lrviz.data.dataset import Dataset
from lrviz.errors import InputError

PARTS = ("question", "answer", "hint")
# What a step's block can hold, each with an example of its type.
KEYS: dict[str, Any] = {
    "use": "5.1",
    "demo": "run",
    "settings": "separation=1&l2=0.1",
    "panels": ["boundary"],
    "controls": ["separation"],
    "only": {"separation": [0, 2]},
    "drags": "edits",
    "cases": ["separation=1"],
    "pins": ["learning_rate=0.01"],
    "hide": ["bayes"],
    "spoilers": ["best_fit"],
    "opening": "start",
    "guess": "number",
    "right": "end[1]:2f",
}
BLOCK = re.compile(r"\s*```toml *\n(.*?)^``` *$", re.DOTALL | re.MULTILINE)
ITEM = re.compile(r"[-*] +(\w+): +(.*)")


def read_lesson(
    path: Path,
    lang: str,
    translations: dict[str, Path],
    built_in: Callable[[str, Passage], Step],
    tables: Mapping[str, Dataset],
) -> tuple[dict[str, str], list[Step]]:
    """Its title in each language, and its steps. `built_in` finds a step that it reuses."""
    title, sections = _outline(path)
    titles, steps = {lang: title}, [_step(*section, lang, built_in, tables) for section in sections]
    for code, other in translations.items():
        titles[code], sections = _outline(other)
        if len(sections) != len(steps):
            cause = InputError("course.step_count", count=len(sections), expected=len(steps))
            raise sections[-1][0].error(cause)
        steps = [_translated(step, *s, code) for step, s in zip(steps, sections, strict=True)]
    return titles, steps


def _outline(path: Path) -> tuple[str, list[tuple[Passage, Passage]]]:
    whole = Passage.read(path)
    before, lessons = whole.sections(1)
    if len(lessons) != 1 or before.text.strip():
        where = lessons[1][0] if len(lessons) > 1 else whole
        raise where.error(InputError("course.one_title"))
    ((title, body),) = lessons
    before, steps = body.sections(2)
    if before.text.strip() or not steps:
        first_word = next(iter(before.text.split()), "")
        raise before.error(InputError("course.outside_step"), first_word)
    return title.text, steps


def _step(
    heading: Passage,
    body: Passage,
    lang: str,
    built_in: Callable[[str, Passage], Step],
    tables: Mapping[str, Dataset],
) -> Step:
    if not (found := BLOCK.match(body.text)):
        raise heading.error(InputError("course.no_block"))
    first = body.text.count("\n", 0, found.start(1))
    block = body.between(first, first + found[1].count("\n"))
    rest = body.between(body.text.count("\n", 0, found.end()) + 1)
    given = block.toml()
    for key, value in given.items():
        block.check_name(key, KEYS, "key")
        block.check_type(key, value, KEYS[key])

    step = built_in(given.pop("use"), block) if "use" in given else Step(block)
    step = replace(step, block=block, tables=tables, **given)
    check_block(step)
    if step.wordings and not rest.text.strip():  # a reused step keeps its words
        own = in_language(step.wordings, lang)
        _check_wording(step, heading, own)
        return replace(step, wordings=step.wordings | {lang: replace(own, title=heading.text)})
    return replace(step, wordings={lang: _wording(step, heading, rest)})


def _translated(step: Step, heading: Passage, body: Passage, lang: str) -> Step:
    if BLOCK.match(body.text):
        raise body.error(InputError("course.block_in_translation"), "toml")
    if not body.text.strip() and lang in step.wordings:
        wording = replace(step.wordings[lang], title=heading.text)
    else:
        wording = _wording(step, heading, body)
    return replace(step, wordings=step.wordings | {lang: wording})


def _wording(step: Step, heading: Passage, body: Passage) -> Wording:
    values = value_names(DEMOS[step.demo])
    text, sections = body.sections(3)
    parts, lists = {"text": text}, {}
    for title, section in sections:
        name = title.text if title.text in values else title.text.lower()
        replace(title, text=name).check_name(name, [*PARTS, "choices", *values], "part")
        if name in parts or name in lists:
            raise title.error(InputError("course.repeated_part", name=name))
        if name in PARTS:
            parts[name] = section
        else:
            lists[name] = _items(section)
    wording = Wording(heading.text, parts, lists)
    _check_wording(step, heading, wording)
    return wording


def _check_wording(step: Step, heading: Passage, wording: Wording) -> None:
    items = (item for each in wording.lists.values() for item in each.values())
    for source in (*wording.parts.values(), *items):
        for name in quoted_names(source.text):
            source.check_name(name, value_names(DEMOS[step.demo]), "value")
    if (step.guess == "choice") != ("choices" in wording.lists):
        raise heading.error(InputError("course.choices"))


def _items(section: Passage) -> dict[str, Passage]:
    """A list of lines such as `- left: The step goes left.`"""
    items = {}
    for i, line in enumerate(section.text.split("\n")):
        if found := ITEM.fullmatch(line.strip()):
            items[found[1]] = Passage(section.path, section.first_line + i, found[2])
        elif line.strip():
            raise section.between(i, i + 1).error(InputError("course.not_an_item"))
    return items
