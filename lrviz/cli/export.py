"""`lrviz export`: write a run or the site to files."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from lrviz.cli.options import OF_FILES, add_run_arguments, english, run_with_progress, settings_from
from lrviz.cli.output import PROGRESS, refuse_existing, show
from lrviz.content import language
from lrviz.course.checked import checked_course
from lrviz.errors import InputError
from lrviz.export import sheets
from lrviz.export.files import write_whole
from lrviz.export.page import run_page
from lrviz.export.script import script
from lrviz.figures.context import Context
from lrviz.figures.views import FIRST_VIEW, VIEWS, views_for
from lrviz.runs.fields import Choice
from lrviz.runs.report import introduction
from lrviz.runs.settings import FIELDS
lazy from lrviz.site.build import site_files

FORMATS: dict[str, Callable[[Context, str], bytes]] = {
    ".html": lambda context, view: run_page(context, view).encode(),
    ".csv": lambda context, _: sheets.steps_csv(context.run),
    ".py": lambda context, _: script(context.run).encode(),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_export)
    parser.add_argument("out", nargs="?", metavar="OUT", type=Path, help=english("cli.out"))
    parser.add_argument("--site", metavar="DIR", type=Path, help=english("cli.site"))
    parser.add_argument("--lessons", metavar="DIR", type=Path, help=english("cli.lessons"))
    # No default, which would overwrite a --course that comes before the word "export".
    parser.add_argument(
        "--course", metavar="DIR", type=Path, default=argparse.SUPPRESS, help=english("cli.course")
    )
    parser.add_argument("--force", action="store_true", help=english("cli.force"))
    parser.add_argument("--view", choices=VIEWS, default=FIRST_VIEW, help=english("setting.view"))
    add_run_arguments(parser)


def _export(options: argparse.Namespace) -> None:
    targets = (options.out, options.site, options.lessons)
    if sum(target is not None for target in targets) != 1:
        raise InputError("export_what")
    path = _run(options) if options.out else _site(options)
    say = language(options.lang)
    show(say("cli.wrote", path=str(path)))


def _run(options: argparse.Namespace) -> Path:
    if options.course:
        raise InputError("course_with_run")
    out: Path = options.out
    say = language(options.lang)
    make = FORMATS[Choice(tuple(FORMATS)).read(say("cli.ending"), out.suffix.lower())]
    refuse_existing([out], options.force)
    settings = settings_from(options)
    view = Choice(tuple(views_for(settings))).read("view", options.view)
    context = Context.of(run_with_progress(settings), say)
    write_whole({out: make(context, view)})
    if settings.file:
        show(introduction(settings.file, say))
    return out


def _site(options: argparse.Namespace) -> Path:
    if given := [name for name in (*OF_FILES, *FIELDS) if getattr(options, name) is not None]:
        raise InputError("lessons_alone", name="--" + given[0].replace("_", "-"))
    folder: Path = options.site or options.lessons
    refuse_existing([folder / "index.html"], options.force)
    course = checked_course(options.course) if options.course else None
    progress = partial(tqdm, unit="page", **PROGRESS)
    made = site_files(live=bool(options.site), own=course, progress=progress)
    files = {folder / name: content for name, content in made.items()}
    refuse_existing(files, options.force)
    write_whole(files, make_folders=True)
    return folder
