"""The browser's side: its script and styles, and scenes serialised as JSON."""

import base64
import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.figures.marks import PerStep
from lrviz.figures.scene import Scene

FOLDER = Path(__file__).parent
FONT = FOLDER / "font" / "math.woff2"  # lesson.css asks its host for it under lrviz/


def packed(scene: Scene) -> dict[str, Any]:
    """The scene as JSON data, for a file to hold."""
    data: dict[str, Any] = json.loads(to_json({"scene": scene}))
    return data


def to_json(message: dict[str, Any]) -> str:
    """A message with a scene in it. Each distinct array is stored once, and named by its number."""
    stored: dict[tuple[str, int, str], int] = {}

    def store(value: Any) -> Any:
        if isinstance(value, PerStep):
            entry = "text", 0, value.joined
        elif isinstance(value, np.ndarray):
            width = value.shape[1] if value.ndim == 2 else 0
            entry = value.dtype.str[1:], width, base64.b64encode(value.tobytes()).decode()
        else:
            return value.item()  # one of NumPy's numbers
        return {"$": stored.setdefault(entry, len(stored))}

    encode = json.JSONEncoder(default=store, separators=(",", ":")).encode
    # The message is encoded first, since that is what fills the store.
    members = [f"{encode(name)}:{encode(value)}" for name, value in message.items()]
    return "{" + ",".join([*members, f'"stored":{encode(list(stored))}']) + "}"


@cache
def bundle(entry: Path) -> str:
    """A module and all that it imports as one script, with the entry's exports alone kept.

    A script that is handed over as text has no address from which to import its neighbours.
    The modules then share one scope, so their top-level names must differ.
    """
    imports = re.compile(r'^import [^;]*"(.+)";\n', re.MULTILINE)
    parts: dict[Path, str] = {}

    def include(module: Path) -> None:
        source = module.read_text(encoding="utf-8")
        for name in imports.findall(source):
            if (needed := (module.parent / name).resolve()) not in parts:
                include(needed)
        source = imports.sub("", source)
        parts[module] = source if module == entry else re.sub(r"(?m)^export ", "", source)

    include(entry)
    return "\n".join(parts.values())


def classic_script(entry: Path) -> str:
    """The bundle for a page that may be opened from disk, where modules do not load."""
    return f'(() => {{"use strict";\n{bundle(entry)}}})();'


@cache
def plotly_script() -> str:
    """plotly.js inside a function, which the player calls when it is ready to start it.

    The result has a name of its own, since Streamlit's charts would replace `Plotly`.
    """
    source = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    # The first line has Chromium compile it in the background, which shortens the start by a third.
    opening = "//# allFunctionsCalledOnLoad\nwindow.lrvizStartPlotly = () => {"
    closing = '\nwindow.lrvizPlotly = Plotly; dispatchEvent(new Event("lrviz-plotly")); };'
    # The site's Python has only the site's own copy, which has been through here already.
    return source if source.startswith(opening) else opening + source + closing


@cache
def styles() -> str:
    sheets = ("theme.css", "stage.css", "lesson.css", "route.css", "code.css", "narrow.css")
    return "".join((FOLDER / sheet).read_text(encoding="utf-8") for sheet in sheets)
