"""The player's colours, symbols and texts in Plotly's terms."""

import re
from functools import cache

from lrviz import player
from lrviz.figures.marks import PerStep, Text

EM = 14  # pixels
SYMBOLS = {"ring": "circle-open", "up": "triangle-up-open", "down": "triangle-down-open"}


@cache
def _light_theme() -> dict[str, str]:
    styles = (player.FOLDER / "theme.css").read_text(encoding="utf-8").partition(".lrviz-dark")[0]
    return dict(re.findall(r"--lrviz-(\w+): #(\w{6})", styles))


def color(name: str, opacity: float = 1) -> str:
    digits = _light_theme()[name]
    red, green, blue = bytes.fromhex(digits)
    return f"#{digits}" if opacity == 1 else f"rgba({red},{green},{blue},{opacity})"


def text_at(text: Text, step: int) -> str:
    return "".join(part.at(step) if isinstance(part, PerStep) else part for part in text)
