"""One HTML file that holds a scene and all that plays it."""

import base64
import gzip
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
from lrviz.figures.scene import lab_scene
from lrviz.figures.views import FIRST_VIEW, views_for
from lrviz.runs.fields import Choice
from lrviz.runs.report import data_summary
from lrviz.runs.run import Run


def run_page(context: Context, view: str = FIRST_VIEW) -> str:
    say, table = context.say, context.settings.table
    scene = lab_scene(replace(context, inspected=len(context.steps) - 1, controls=()), view)
    header = f"<header>{html.escape(data_summary(table, say))}</header>" if table else ""
    body = f"{header}<main></main>{json_script('scene', player.packed(scene))}"
    body += f"{_plotly()}<script>{player.classic_script(player.FOLDER / 'page.js')}</script>"
    return document(say, say("page.title"), f"<style>{styles()}</style>", body)


def save_page(run: Run, path: str | PathLike[str], view: str, lang: str) -> None:
    say = language(Choice(languages()).read("lang", lang))
    view = Choice(tuple(views_for(run.settings))).read("view", view)
    write_whole({Path(path): run_page(Context.of(run, say), view).encode()})


def in_notebook(run: Run) -> str:
    return framed(Context.of(run, language("en")))


def framed(context: Context) -> str:
    """In a frame of its own, so that runs share no styles or keys with the notebook."""
    title, page = html.escape(context.say("player.stage")), html.escape(run_page(context))
    look = "width: 100%; height: 620px; border: 0"
    return f'<iframe title="{title}" style="{look}" allow="fullscreen" srcdoc="{page}"></iframe>'


@cache
def _plotly() -> str:
    return _embedded("plotly", player.plotly_script())


def _embedded(name: str, text: str) -> str:
    """Compressed, for player/page.js to read."""
    spelt = base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()
    return f'<script type="application/gzip" id="{name}">{spelt}</script>'


def json_script(name: str, data: object) -> str:
    """Data for a page's script to read. No text in it can end the element."""
    spelt = json.dumps(data, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{spelt}</script>'


def document(say: Language, title: str, head: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{say.code}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{html.escape(title)}</title>{head}</head>'
        f"<body>{body}</body></html>\n"
    )


def styles() -> str:
    return player.styles() + (player.FOLDER / "page.css").read_text(encoding="utf-8")
