"""`lrviz`: open the dashboard."""

import argparse
from pathlib import Path

from lrviz.cli.options import say
from lrviz.errors import InputError
from lrviz.fields import Number

USUAL_PORT = 8501


def describe(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_serve)
    parser.add_argument("--port", help=say("cli.port"))
    parser.add_argument("--share", action="store_true", help=say("cli.share"))
    parser.add_argument("--base-path", metavar="PATH", help=say("cli.base_path"))


def _serve(options: argparse.Namespace) -> None:
    from streamlit.web.cli import main as streamlit

    package = Path(__file__).parent.parent
    # A wheel carries the script inside the package; a checkout has it at the top.
    folder = package / "dashboard" if (package / "dashboard").is_dir() else package.parent
    port = options.port and Number(1, 65535, whole=True).read("port", options.port)
    config = {"server.port": port, "server.baseUrlPath": options.base_path}
    if options.share:
        config |= _shared(port or USUAL_PORT, options.base_path or "")
    flags = [f"--{name}={value}" for name, value in config.items() if value]
    streamlit(["run", str(folder / "dashboard.py"), *flags], prog_name="streamlit")


def _shared(port: int, path: str) -> dict[str, object]:
    """Show the address that the class is to open, and give the options that serve it."""
    import segno
    from streamlit.net_util import get_internal_ip

    # This reads the routing table, and sends nothing.
    host = get_internal_ip() or "localhost"
    if host == "localhost":
        raise InputError("no_network")
    address = f"http://{host}:{port}/{path.strip('/')}"
    segno.make(address, micro=False).terminal(compact=True)
    print(say("cli.shared", address=address), flush=True)
    return {"server.address": "0.0.0.0", "server.port": port, "browser.serverAddress": host}
