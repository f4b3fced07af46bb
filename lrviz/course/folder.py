"""Reading a course's folder. The built-in lessons are a course like any other.

Courses are kept for years, so what course.toml means in format 1 never changes. A later release
may add keys, and raises the format only for what an earlier one would misread.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from lrviz.content import FOLDER, languages
from lrviz.course.lesson_file import read_lesson
from lrviz.course.outline import Course, Lesson, Preset, Step
from lrviz.course.source import Passage
from lrviz.course.step_check import checked_settings
from lrviz.data.dataset import Choices, Dataset
from lrviz.errors import InputError
from lrviz.runs.link import LISTED_CHOICES, SINGLE_CHOICES
from lrviz.runs.settings import DATA, LECTURE

FORMAT = 1
BUILT_IN = FOLDER / "course"
KEYS = ("format", "language", "first_number", "lessons", "route", "data", "presets")
# What an entry can hold beside its title, each with an example of its type. The first is needed.
DATA_KEYS = {
    "file": "exam.csv",
    **dict.fromkeys(SINGLE_CHOICES, "…"),
    **{name: ["…"] for name in LISTED_CHOICES.values()},
}
PRESET_KEYS = {"settings": "separation=1&l2=0.1"}


@cache
def built_in() -> Course:
    return read_course(BUILT_IN)


def read_course(folder: Path, tables: dict[str, Dataset] | None = None) -> Course:
    """`tables` stand in for its data files, where they have been read already."""
    source = Passage.read(folder / "course.toml")
    given = source.toml()
    if given.get("format") != FORMAT:
        raise source.at_key("format").error(InputError("course.format", known=FORMAT))
    for key in given:
        source.at_key(key).check_name(key, KEYS, "key")
    lang = str(given.get("language", languages()[0]))
    source.at_key("language").check_name(lang, languages(), "option")

    tables, table_titles, data_files = dict(tables or {}), {}, []
    for name, titles, entry, there in _entries(given, "data", DATA_KEYS, lang, source):
        if name in DATA.options:
            raise there.error(InputError("course.name_taken", name=name))
        table_titles[name] = titles
        if name not in tables:
            data_files.append(_inside(folder, entry.pop("file"), there.at_key("file")))
            tables[name] = _dataset(data_files[-1], entry, there)
    base = replace(LECTURE, tables=tables)
    presets = {
        name: Preset(titles, checked_settings(base, entry["settings"], there, "settings"))
        for name, titles, entry, there in _entries(given, "presets", PRESET_KEYS, lang, source)
    }

    listed, first = given.get("lessons"), given.get("first_number", 1)
    if not (isinstance(listed, list) and listed):
        cause = InputError("course.wrong_type", name="lessons", example='[1, "my-lesson"]')
        raise source.at_key("lessons").error(cause)
    if first not in (0, 1):
        cause = InputError("course.wrong_type", name="first_number", example="0")
        raise source.at_key("first_number").error(cause)
    lessons, texts = [], [source.path]
    for number, named in enumerate(listed, int(first)):
        lesson, paths = _lesson(named, folder, lang, tables, source.at_key("lessons"))
        steps = [
            replace(step, number=(number, i), table_titles=table_titles)
            for i, step in enumerate(lesson.steps, 1)
        ]
        lessons.append(replace(lesson, number=number, steps=steps))
        texts += paths

    others = (code for code in languages() if all(code in each.titles for each in lessons))
    written_in = tuple(dict.fromkeys([lang, *others]))
    route = _route(given.get("route", []), lessons, source.at_key("route"))
    return Course(lessons, written_in, route, presets, tables, table_titles, texts, data_files)


def _entries(
    given: dict[str, Any], kind: str, keys: Mapping[str, object], lang: str, source: Passage
) -> Iterator[tuple[str, dict[str, str], dict[str, Any], Passage]]:
    """Each table such as [data.exam]: its name, its titles, its other keys, and its lines."""
    entries, needed = given.get(kind, {}), next(iter(keys))
    wrong = InputError("course.bad_entry", kind=kind, needed=needed)
    if not isinstance(entries, dict):
        raise source.at_key(kind).error(wrong)
    for name, entry in entries.items():
        there = source.at_key(kind).at_key(f"{kind}.{name}")
        if not (isinstance(entry, dict) and re.fullmatch(r"[\w-]+", name)):
            raise there.error(wrong)
        title = entry.pop("title", name)
        titles = title if isinstance(title, dict) and title else {lang: title}
        for code, text in titles.items():
            there.at_key("title").check_name(code, languages(), "option")
            there.check_type("title", text, "…")
        for key, value in entry.items():
            there.at_key(key).check_name(key, keys, "key")
            there.at_key(key).check_type(key, value, keys[key])
        if needed not in entry:
            raise there.error(wrong)
        yield name, titles, entry, there


def _inside(folder: Path, name: str, source: Passage) -> Path:
    """A course from someone else must not be able to show or publish this computer's files."""
    path = folder / name
    if "\0" in name or not path.resolve().is_relative_to(folder.resolve()):
        raise source.error(InputError("course.outside", name=name), name)
    if not path.is_file():
        beside = (p.relative_to(folder).as_posix() for p in path.parent.glob("*") if p.is_file())
        source.check_name(name, [] if Path(name).is_absolute() else list(beside), "file")
    return path


def _dataset(path: Path, entry: dict[str, Any], source: Passage) -> Dataset:
    from lrviz.data import tables  # slow to import, and most courses have no data

    choices: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in entry.items()}
    try:
        with path.open("rb") as file:
            table = tables.read(file.read(tables.MAX_BYTES + 1), entry.get("sheet"))
        columns = [column.name for column in table.columns]
        for key in ("target", "features", "categorical", "trials"):
            for name in [entry[key]] if isinstance(entry.get(key), str) else entry.get(key, []):
                source.at_key(key).check_name(name, columns, "column")
        return tables.dataset(table, Choices(**choices))
    except OSError as error:
        cause = InputError("unreadable", path=str(path), reason=error.strerror)
    except InputError as refusal:
        if refusal.key == "in_course":
            raise
        cause = InputError("course.in_data", name=path.name, cause=refusal)
    raise source.error(cause)


def _lesson(
    entry: object, folder: Path, lang: str, tables: dict[str, Dataset], source: Passage
) -> tuple[Lesson, list[Path]]:
    """A number is a built-in lesson, and a name is one of the folder's files."""
    if isinstance(entry, int):
        source.check_name(str(entry), [str(each.number) for each in built_in().lessons], "lesson")
        return built_in().lesson(entry), []
    names = [path.name.removesuffix(".md") for path in folder.glob("*.md")]
    name = str(entry).removesuffix(".md")
    source.check_name(name, names, "lesson")
    path = _inside(folder, f"{name}.md", source)
    others = (code for code in languages() if code != lang and f"{name}.{code}" in names)
    translations = {code: _inside(folder, f"{name}.{code}.md", source) for code in others}
    titles, steps = read_lesson(path, lang, translations, _built_in_step, tables)
    return Lesson(name, 0, titles, steps), [path, *translations.values()]


def _built_in_step(number: str, source: Passage) -> Step:
    steps = {step.label: step for step in built_in().steps}
    source.check_name(number, steps, "step")
    return steps[number]


def _route(listed: Any, lessons: list[Lesson], source: Passage) -> list[Step]:
    source.check_type("route", listed, ["1.1", "2.3"])
    steps = {step.label: step for lesson in lessons for step in lesson.steps}
    for label in listed:
        source.check_name(label, steps, "stop")
        if listed.count(label) > 1:
            raise source.error(InputError("course.repeated", name=label), label)
    return [steps[label] for label in listed]
