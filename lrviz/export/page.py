"""One HTML file that holds a scene and all that plays it."""

import html
import json
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from lrviz import player
from lrviz.content import Language, language, languages
from lrviz.export.files import write_whole
from lrviz.figures.context import Context
from lrviz.figures.scene import Scene, lab_scene
from lrviz.figures.views import FIRST_VIEW
from lrviz.runs.fields import Choice
from lrviz.runs.report import data_summary
from lrviz.runs.run import Run

# A step's prepared cases: each one's name, whether the step opens on it, and its scene.
Cases = list[tuple[str, bool, Scene]]


def run_page(context: Context, view: str = FIRST_VIEW) -> str:
    say, table = context.say, context.settings.table
    scene = lab_scene(replace(context, inspected=len(context.steps) - 1, controls=()), view)
    header = f"<header>{html.escape(data_summary(table, say))}</header>" if table else ""
    scripts = "".join(f"<script>{source}</script>" for source in script_files().values())
    body = header + stage([[("", True, scene)]]) + scripts
    return document(say, say("page.title"), f"<style>{styles()}</style>", body)


def save_page(run: Run, path: str | PathLike[str], lang: str) -> None:
    say = language(Choice(languages()).read("lang", lang))
    write_whole({Path(path): run_page(Context.of(run, say)).encode()})


def in_notebook(run: Run) -> str:
    """In a frame of its own, so that runs share no styles or keys with the notebook."""
    context = Context.of(run, language("en"))
    title, page = html.escape(context.say("player.stage")), html.escape(run_page(context))
    look = "width: 100%; height: 620px; border: 0"
    return f'<iframe title="{title}" style="{look}" allow="fullscreen" srcdoc="{page}"></iframe>'


def stage(steps: list[Cases]) -> str:
    """The markup that `player/page.js` fills."""
    data = [
        [
            {"name": name, "opens": opens, "scene": player.packed(scene)}
            for name, opens, scene in cases
        ]
        for cases in steps
    ]
    encoded = json.dumps(data, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")
    return f'<main></main><script type="application/json" id="scenes">{encoded}</script>'


def document(say: Language, title: str, head: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{say.code}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{html.escape(title)}</title>{head}</head>'
        f"<body>{body}</body></html>\n"
    )


def styles() -> str:
    return player.styles() + (player.FOLDER / "page.css").read_text(encoding="utf-8")


@cache
def script_files() -> dict[str, str]:
    own = f'(() => {{"use strict";\n{player.bundle(player.FOLDER / "page.js")}}})();'
    return {"player.js": own, "plotly.js": player.plotly_script()}
