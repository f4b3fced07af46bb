"""`lrviz`: open the dashboard."""

import argparse
import os
from ipaddress import IPv4Address
from pathlib import Path

lazy from streamlit.net_util import get_internal_ip
lazy from streamlit.web.cli import main as streamlit

from lrviz.cli.options import english
from lrviz.errors import InputError
from lrviz.runs.fields import Number
lazy from lrviz.course.checked import FOLDER_VARIABLE, checked_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_serve)
    parser.add_argument("--course", metavar="DIR", type=Path, help=english("cli.course"))
    parser.add_argument("--port", help=english("cli.port"))
    parser.add_argument(
        "--share", nargs="?", const="", metavar="ADDRESS", help=english("cli.share")
    )
    parser.add_argument("--base-path", metavar="PATH", help=english("cli.base_path"))
    parser.add_argument("--allow-host", metavar="NAME", help=english("cli.allow_host"))


def _serve(options: argparse.Namespace) -> None:
    if options.course:
        checked_course(options.course)
        os.environ[FOLDER_VARIABLE] = str(options.course)

    package = Path(__file__).parent.parent
    # A wheel carries the script inside the package; a checkout has it at the top.
    folder = package / "dashboard" if (package / "dashboard").is_dir() else package.parent
    port = options.port and Number(1, 65535, whole=True).read("port", options.port)
    config = {"server.port": port, "server.baseUrlPath": options.base_path}
    if options.share is not None:
        config |= {
            "server.address": "0.0.0.0",
            "browser.serverAddress": _own_address(options.share),
        }
    flags = [f"--{name}={value}" for name, value in config.items() if value]
    if options.allow_host:  # Streamlit's socket takes only the names that are listed
        names = (options.allow_host, "localhost", config.get("browser.serverAddress", "127.0.0.1"))
        flags += [f"--server.allowedHosts={name}" for name in names]
    streamlit(["run", str(folder / "dashboard.py"), *flags], prog_name="streamlit")


def _own_address(given: str) -> str:
    # This reads the routing table, and sends nothing.
    host = given or get_internal_ip()
    if not given and host == "127.0.0.1":
        raise InputError("no_network")
    try:
        return str(IPv4Address(host))
    except ValueError:
        raise InputError("not_an_address", value=given) from None
