"""The browser's side: its script and styles, and a scene packed for the journey."""

import base64
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from lrviz.figures.marks import PerStep
from lrviz.figures.scene import Scene

FOLDER = Path(__file__).parent


def packed(scene: Scene) -> dict[str, Any]:
    """The scene as JSON data. Each distinct array is stored once and referred to by number."""
    stored: dict[tuple[str, int, str], int] = {}

    def pack(value: Any) -> Any:
        kind = type(value)
        if kind is str or kind is float:
            return value
        if kind is dict:
            return {key: pack(item) for key, item in value.items()}
        if kind is list or kind is tuple:
            return [pack(item) for item in value]
        if kind is PerStep:
            return {"$": stored.setdefault(("text", 0, value.joined), len(stored))}
        if kind is np.ndarray:
            width = value.shape[1] if value.ndim == 2 else 0
            entry = value.dtype.str[1:], width, base64.b64encode(value.tobytes()).decode()
            return {"$": stored.setdefault(entry, len(stored))}
        return value.item() if isinstance(value, np.generic) else value

    return {"scene": pack(scene), "stored": list(map(list, stored))}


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
    """plotly.js under a name of its own, since Streamlit's charts would replace `Plotly`."""
    source = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
    # It is not written as a module, and expects `this` to be the window. The first line has
    # Chromium compile it in the background, which shortens the page's pause by a third.
    return (
        "//# allFunctionsCalledOnLoad\n"
        f"(function () {{{source}\n}}).call(window);\n"
        'window.lrvizPlotly = Plotly; dispatchEvent(new Event("lrviz-plotly"));'
    )


@cache
def styles() -> str:
    sheets = ("theme.css", "stage.css", "lesson.css", "narrow.css")
    return "".join((FOLDER / sheet).read_text(encoding="utf-8") for sheet in sheets)
