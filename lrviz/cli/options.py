"""What `fit` and `export` share: the options that describe a run, and making that run."""

import argparse
import csv
import re
import shlex
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path

lazy from tqdm import tqdm

from lrviz.cli.output import PROGRESS
from lrviz.content import Language, language, languages
from lrviz.data.dataset import NO_COUNTS, Choices, Dataset
from lrviz.errors import Answer, InputError, Question
from lrviz.runs.fields import Choice, Several, Switch
from lrviz.runs.run import Descent, Run
from lrviz.runs.settings import FIELDS, FILE, LECTURE, Settings
lazy from lrviz.data import tables

english = language("en")  # for --help, which is built before --lang is read
OF_FILES = tuple(field.name for field in fields(Choices))
LIST_OPTIONS = ("features", "categorical")


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=english("cli.file"))
    parser.add_argument("--lang", choices=languages(), default="en", help=english("cli.lang"))
    group = parser.add_argument_group(english("cli.of_files"))
    for name in OF_FILES:
        group.add_argument(f"--{name}", help=english(f"cli.{name}"))
    group.add_argument(
        "--no-counts",
        dest="counts",
        action="store_const",
        const=NO_COUNTS,
        help=english("cli.no_counts"),
    )
    group = parser.add_argument_group(english("cli.of_runs"), english("cli.file_defaults"))
    for name, field in FIELDS.items():
        flag, about = "--" + name.replace("_", "-"), english.texts.get(f"cli.{name}")
        about = about or english(f"setting.{name}")
        if isinstance(field, Switch):
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=about)
            continue
        if isinstance(field, Choice | Several):
            about += ": " + ", ".join(option for option in field.options if option != FILE)
        default = LECTURE.text(name)
        group.add_argument(
            flag, help=english("cli.default", name=about, value=default) if default else about
        )


def settings_from(options: argparse.Namespace) -> Settings:
    settings = LECTURE
    if options.file is not None:
        if options.data is not None:
            raise InputError("file_and_data")
        settings = settings.with_data(FILE, _dataset(options))
    elif options.data == FILE:
        raise InputError("file_by_name")
    elif file_only := [name for name in OF_FILES if getattr(options, name) is not None]:
        raise InputError("needs_file", name=f"--{file_only[0]}")
    for name in FIELDS:
        if (value := getattr(options, name)) is not None:
            settings = settings.changed(
                name, value if isinstance(value, str) else Switch().write(value)
            )
    return settings


def read_table_file(path: str) -> bytes:
    return read_file(path, tables.MAX_BYTES)


def read_file(path: str, max_bytes: int) -> bytes:
    """It reads one byte past the limit, which is enough for the caller to refuse the file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(max_bytes + 1)
    except OSError as error:
        raise InputError("unreadable", path=path, reason=error.strerror) from None


def _dataset(options: argparse.Namespace) -> Dataset:
    table = tables.read(read_table_file(options.file), options.sheet)
    given = {name: getattr(options, name) for name in OF_FILES}
    for name in LIST_OPTIONS:
        if given[name] is not None:  # as a line of CSV, so that a name can hold a comma
            cells = next(csv.reader([" ".join(given[name].splitlines())]), [])
            given[name] = tuple(cell.strip() for cell in cells)
    return tables.dataset(table, Choices(**given))


def advice(error: InputError, say: Language) -> list[str]:
    """The lines that offer a question's answers as options, ready to paste."""
    answers = error.answers if isinstance(error, Question) else ()
    if error.key == "in_sheet":
        answers = (Answer({"sheet": None}),)
    lines = [say("cli.add", count=len(answers))] if answers else []
    options = [" ".join(_option(*pair, say) for pair in a.choices.items()) for a in answers]
    for option, answer in zip(options, answers, strict=True):
        note = answer.note if isinstance(answer.note, str) else answer.note.message_in(say)
        lines.append(f"  {option:{max(map(len, options))}}   ({note})" if note else f"  {option}")
    return lines


def _option(name: str, value: str | None, say: Language) -> str:
    if value is None:
        kind = {"positive": "class", "sheet": "name"}.get(name, "column")
        return f"--{name} {say(f'cli.{kind}')}"
    if (name, value) == ("counts", NO_COUNTS):
        return "--no-counts"
    if not re.fullmatch(r"[\w.+-]+", value):
        # Every shell takes double quotes, but they leave these characters active.
        value = shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
    return f"--{name}={value}" if value.lstrip("\"'").startswith("-") else f"--{name} {value}"


def run_with_progress(settings: Settings, extra_steps: Sequence[int] = ()) -> Run:
    descent = Descent(settings, extra_steps=extra_steps)
    descent.advance(0.1)
    if not descent.done:
        with tqdm(total=settings.iterations, unit="step", unit_scale=True, **PROGRESS) as bar:
            while not descent.done:
                descent.advance(0.1)
                bar.update(descent.step - bar.n)
    return descent.run()
