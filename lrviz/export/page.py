"""One HTML file that holds a scene and all that plays it."""

import html
import json
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

from lrviz import player
from lrviz.content import Language, language, languages
from lrviz.export.embedding import embedded
from lrviz.export.files import write_whole
from lrviz.figures.context import Context
from lrviz.figures.scene import Scene, lab_scene
from lrviz.figures.views import FIRST_VIEW, views_for
from lrviz.runs.fields import Choice
from lrviz.runs.report import data_summary
from lrviz.runs.run import Run

# A page is at most 2.2 MB. This is what plotly.js, the player and a notebook's summary leave of it.
MAX_SCENE_BYTES = 300_000


def run_page(context: Context, view: str = FIRST_VIEW) -> str:
    say, table = context.say, context.settings.table
    context = replace(context, controls=())
    scene = lab_scene(replace(context, inspected=len(context.steps) - 1), view)
    data = _embedded_scene(scene)
    if len(data) > MAX_SCENE_BYTES:
        # To save room, leave out each point's hover details and the weights that no panel draws.
        data = _embedded_scene(lab_scene(replace(context, inspected=None), view) | {"weights": []})
    header = f"<header>{html.escape(data_summary(table, say))}</header>" if table else ""
    verdict = html.escape("{headline} {body}".format_map(scene["verdict"]))
    body = f"{header}<main><noscript>{verdict}</noscript></main>{data}{_scripts()}"
    return document(say, say("page.title"), f"<style>{styles()}</style>", body)


def _embedded_scene(scene: Scene) -> str:
    """Nothing can be dragged where there is no Python, so the handles are left out."""
    panels = [
        panel | {"marks": [mark for mark in panel["marks"] if mark["kind"] != "handles"]}
        if "marks" in panel
        else panel
        for panel in scene["panels"]
    ]
    return embedded("scene", player.to_json({"scene": scene | {"panels": panels}}))


@cache
def _scripts() -> str:
    return (
        embedded("plotly", player.plotly_script())
        + embedded("player", player.bundle(player.FOLDER / "page.js"))
        + f'<script type="module">{player.bundle(player.FOLDER / "loader.js")}</script>'
    )


def save_page(run: Run, path: str | PathLike[str], view: str, lang: str) -> None:
    say = language(Choice(languages()).read("lang", lang))
    view = Choice(tuple(views_for(run.settings))).read("view", view)
    write_whole({Path(path): run_page(Context.of(run, say), view).encode()})


def in_notebook(run: Run) -> str:
    """An untrusted notebook drops the frame and the style, and so shows the summary instead."""
    hidden = "<style>iframe + .lrviz-summary { display: none }</style>"
    return hidden + framed(Context.of(run, language("en"))) + summary_block(repr(run))


def summary_block(text: str) -> str:
    style = "white-space: pre-wrap; word-break: normal"
    return f'<pre class="lrviz-summary" style="{style}">{html.escape(text)}</pre>'


def framed(context: Context) -> str:
    """The run's page in an iframe, so that runs share no styles or keys with the notebook."""
    title, page = html.escape(context.say("player.stage")), html.escape(run_page(context))
    style = "width: 100%; height: 620px; border: 0"
    return f'<iframe title="{title}" style="{style}" allow="fullscreen" srcdoc="{page}"></iframe>'


def json_script(name: str, data: object) -> str:
    """Data for a page's script to read. No text in it can end the element."""
    encoded = json.dumps(data, ensure_ascii=False, allow_nan=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{encoded}</script>'


def document(say: Language, title: str, head: str, body: str) -> str:
    return (
        f'<!doctype html>\n<html lang="{say.code}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{html.escape(title)}</title>{head}</head>'
        f"<body>{body}</body></html>\n"
    )


def styles() -> str:
    return player.styles() + (player.FOLDER / "page.css").read_text(encoding="utf-8")
