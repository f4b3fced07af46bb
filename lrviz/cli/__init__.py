"""The `lrviz` command."""

import argparse
import sys
from collections.abc import Sequence

from lrviz.cli import check, export, fit, new, serve
from lrviz.cli.options import advice, say
from lrviz.cli.output import show
from lrviz.content import language
from lrviz.errors import InputError


class Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = Parser("lrviz", description=say("cli.about"))
    serve.describe(parser)
    commands = parser.add_subparsers()
    for name, command in (("fit", fit), ("export", export), ("check", check), ("new", new)):
        about = say(f"cli.{name}")
        command.describe(commands.add_parser(name, help=about, description=about))
    options = argparse.Namespace(lang="en")
    try:
        parser.parse_args(arguments, options)
        options.command(options)
    except InputError as error:
        asked = language(options.lang)
        show("\n".join([f"lrviz: {error.message_in(asked)}", *advice(error, asked)]), sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        pass
