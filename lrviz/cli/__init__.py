"""The `lrviz` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from lrviz.cli import export, fit, serve
from lrviz.cli.options import say
from lrviz.errors import InputError

# The options that answer a refusal, by its key.
CURES = {
    "pick_classes": "--positive, --negative",
    "no_target": "--target, --positive",
    "all_left_out": "--features",
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("lrviz", description=say("cli.about"))
    serve.describe(parser)
    commands = parser.add_subparsers()
    for name, command in (("fit", fit), ("export", export)):
        about = say(f"cli.{name}")
        command.describe(commands.add_parser(name, help=about, description=about))
    options = parser.parse_args(arguments)
    # A console that lacks a character of a column's name, or a λ, shows an escape for it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        options.command(options)
    except InputError as error:
        cure = f" {say('cli.use', options=CURES[error.key])}" if error.key in CURES else ""
        print(f"lrviz: {error}{cure}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        sys.stdout = None
