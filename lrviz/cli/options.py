"""What `fit` and `export` share: the options that describe a run, and making that run."""

import argparse
import csv
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from lrviz import trial
from lrviz.content import language, languages
from lrviz.dataset import Choices, Dataset
from lrviz.errors import InputError
from lrviz.fields import Choice, Several, Switch
from lrviz.settings import FIELDS, FILE, LECTURE, Settings
from lrviz.trial import Trial

say = language("en")
OF_FILES = ("target", "features", "positive", "negative")


def describe_run(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help=say("cli.file"))
    parser.add_argument("--lang", choices=languages(), default="en", help=say("cli.lang"))
    group = parser.add_argument_group(say("cli.of_files"))
    for name in OF_FILES:
        group.add_argument(f"--{name}", help=say(f"cli.{name}"))
    group = parser.add_argument_group(say("cli.of_runs"), say("cli.file_defaults"))
    for name, field in FIELDS.items():
        flag, about = "--" + name.replace("_", "-"), say.texts.get(f"cli.{name}")
        about = about or say(f"setting.{name}")
        if isinstance(field, Switch):
            group.add_argument(flag, action=argparse.BooleanOptionalAction, help=about)
            continue
        if isinstance(field, Choice | Several):
            about += ": " + ", ".join(option for option in field.options if option != FILE)
        default = LECTURE.text(name)
        group.add_argument(
            flag, help=say("cli.default", name=about, value=default) if default else about
        )


def settings_from(options: argparse.Namespace) -> Settings:
    settings = LECTURE
    if options.file is not None:
        if options.data is not None:
            raise InputError("file_and_data")
        settings = settings.with_data(FILE, _dataset(options))
    elif options.data == FILE:
        raise InputError("file_by_name")
    elif needless := [name for name in OF_FILES if getattr(options, name) is not None]:
        raise InputError("needs_file", name=f"--{needless[0]}")
    for name in FIELDS:
        if (value := getattr(options, name)) is not None:
            settings = settings.changed(
                name, value if isinstance(value, str) else Switch().write(value)
            )
    return settings


def _dataset(options: argparse.Namespace) -> Dataset:
    from lrviz import tables

    try:
        with Path(options.file).open("rb") as file:
            table = tables.read(file.read(tables.MOST_BYTES + 1))
    except OSError as error:
        raise InputError("unreadable", path=options.file, reason=error.strerror) from None
    features = options.features
    if features is not None:  # as a line of CSV, so that a name can hold a comma
        features = tuple(
            name.strip() for name in next(csv.reader([" ".join(features.splitlines())]), [])
        )
    return tables.dataset(
        table, Choices(options.target, features, options.positive, options.negative)
    )


def run_with_progress(settings: Settings, also: Sequence[int] = ()) -> Trial:
    descent = trial.descent(settings, also=also)
    with tqdm(
        total=settings.iterations, unit="step", unit_scale=True, delay=0.5, leave=False
    ) as bar:
        while not descent.done:
            descent.advance(0.1)
            bar.update(descent.step - bar.n)
    return Trial(settings, descent.run())
