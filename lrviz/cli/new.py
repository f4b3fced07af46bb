"""`lrviz new`: write something to start from."""

import argparse
import os
from pathlib import Path

from lrviz.checker import blank_exercise
from lrviz.cli.options import english
from lrviz.cli.output import refuse_existing, show
from lrviz.content import language, languages
from lrviz.errors import InputError
from lrviz.export.files import write_whole

STARTER = Path(__file__).with_name("starter")  # a small course in each language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = parser.add_subparsers(required=True)
    for name, metavar, command in (("exercise", "FILE.py", _exercise), ("course", "DIR", _course)):
        about = english(f"cli.new_{name}")
        kind = kinds.add_parser(name, help=about, description=about)
        kind.set_defaults(command=command)
        kind.add_argument("path", metavar=metavar, type=Path)
        if command is _exercise:  # a course has no --force: it is too much work to overwrite
            kind.add_argument("--force", action="store_true", help=english("cli.force"))
        kind.add_argument("--lang", choices=languages(), default="en", help=english("cli.lang"))


def _exercise(options: argparse.Namespace) -> None:
    refuse_existing([options.path], options.force)
    say = language(options.lang)
    write_whole({options.path: blank_exercise(say).encode()})
    show(say("cli.wrote", path=str(options.path)))


def _course(options: argparse.Namespace) -> None:
    files = {
        options.path / file.name: file.read_bytes() for file in (STARTER / options.lang).iterdir()
    }
    for path in sorted(files):
        if os.path.lexists(path):
            raise InputError("course_exists", path=str(path))
    write_whole(files, make_folders=True)
    show(language(options.lang)("cli.wrote_course", path=str(options.path)))
