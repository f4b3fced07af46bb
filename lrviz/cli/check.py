"""`lrviz check`: run a student's file, and print its mistakes."""

import argparse
import json
import sys
from importlib.util import decode_source
from pathlib import Path

from lrviz.checker import Report
from lrviz.cli.check_process import check_in_process
from lrviz.cli.options import english, read_file
from lrviz.cli.output import refuse_existing, show
from lrviz.content import Language, language, languages
from lrviz.errors import InputError
from lrviz.export.files import write_whole
from lrviz.runs.fields import Choice
lazy from lrviz.checker.race import race_context
lazy from lrviz.export.page import run_page

MAX_BYTES = 10_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_check)
    parser.add_argument("file", metavar="FILE.py", type=Path, help=english("cli.check_file"))
    parser.add_argument("--json", action="store_true", help=english("cli.json"))
    parser.add_argument("--output", metavar="run.html", type=Path, help=english("cli.check_output"))
    parser.add_argument("--force", action="store_true", help=english("cli.force"))
    parser.add_argument("--lang", choices=languages(), default="en", help=english("cli.lang"))


def _check(options: argparse.Namespace) -> None:
    say, out = language(options.lang), options.output
    if out:
        Choice((".html",)).read(say("cli.ending"), out.suffix.lower())
        refuse_existing([out], options.force)
    report = check_in_process(_source(options.file), str(options.file), with_path=bool(out))
    note = say("cli.no_race")
    if report.path is not None:
        write_whole({out: run_page(race_context(report.path, say)).encode()})
        note = say("cli.wrote", path=str(out))
    try:
        show(_as_json(report, say) if options.json else report.text_in(say))
        if out:
            show(note, sys.stderr if options.json else sys.stdout)
    except BrokenPipeError:  # the status still says whether the code is right
        pass
    if not report.ok:
        sys.exit(1)


def _source(path: Path) -> str:
    content = read_file(str(path), MAX_BYTES)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):  # as PowerShell's > writes
        return content.decode("utf-16", "replace")
    if b"\0" in content or len(content) > MAX_BYTES or path.suffix == ".ipynb":
        raise InputError("not_source", path=str(path))
    try:
        return decode_source(content)
    except SyntaxError, UnicodeError:  # neither UTF-8 nor an encoding that it names
        return content.decode("cp1251", "replace")


def _as_json(report: Report, say: Language) -> str:
    findings = [
        {
            "function": finding.function,
            "kind": finding.kind,
            "is_mistake": finding.is_mistake,
            "line": finding.line,
            "message": finding.message_in(say),
        }
        for finding in report.findings
    ]
    return json.dumps({"ok": report.ok, "checked": report.checked, "findings": findings}, indent=2)
