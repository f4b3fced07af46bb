"""The `lrviz` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from lrviz.cli import serve
from lrviz.cli.options import advice, english
from lrviz.cli.output import show
from lrviz.content import language
from lrviz.errors import InputError

COMMANDS = ("fit", "export", "check", "new")  # each is a module here that has `add_arguments`


class Parser(argparse.ArgumentParser):
    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip())


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = Parser("lrviz", description=english("cli.about"))
    serve.add_arguments(parser)
    commands = parser.add_subparsers()
    for name in COMMANDS:
        about = english(f"cli.{name}")
        command = commands.add_parser(name, help=about, description=about)
        if name in arguments:  # loading the other commands would take longer than most fits
            import_module(f"lrviz.cli.{name}").add_arguments(command)
    options = argparse.Namespace(lang="en")
    try:
        parser.parse_args(arguments, options)
        options.command(options)
    except InputError as error:
        say = language(options.lang)
        show("\n".join([f"lrviz: {error.message_in(say)}", *advice(error, say)]), sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        pass
