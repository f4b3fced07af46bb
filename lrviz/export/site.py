"""The lessons as static pages, one to a lesson and language, with relative links only."""

import html
from collections.abc import Iterator

from lrviz.content import Language, language, languages
from lrviz.course.outline import Place, Step, lessons
from lrviz.course.scene import cases, lesson_scene
from lrviz.export import page
from lrviz.figures.scene import Scene
from lrviz.runs.jobs import Jobs


def site_files() -> Iterator[tuple[str, str]]:
    """Each file's path in the site, and its text."""
    yield from page.script_files().items()
    yield "lrviz.css", page.styles()
    yield "index.html", _index()
    for number, steps in enumerate(lessons(), 1):
        jobs = Jobs()  # the languages share a lesson's runs
        for code in languages():
            yield f"{code}/{number}.html", _lesson(steps, language(code), jobs)


def file_count() -> int:
    return len(page.script_files()) + 2 + len(lessons()) * len(languages())


def _index() -> str:
    sections = []
    for say in map(language, languages()):
        titles = (html.escape(say(steps[0].lesson_title)) for steps in lessons())
        items = "".join(
            f'<li><a href="{say.code}/{number}.html">{title}</a></li>'
            for number, title in enumerate(titles, 1)
        )
        heading = html.escape(say("page.title"))
        sections.append(f'<section lang="{say.code}"><h2>{heading}</h2><ol>{items}</ol></section>')
    say = language(languages()[0])
    return page.document(say, say("page.title"), _styles(""), "".join(sections))


def _lesson(steps: list[Step], say: Language, jobs: Jobs) -> str:
    def static(place: Place) -> Scene:
        scene = lesson_scene(place, say, jobs, inspected=10**9, controls=())
        return scene | {"lesson": scene["lesson"] | {"hint": ""}}

    prepared = [
        [(name, case == opening, static(case)) for name, case in cases(opening, say)]
        for opening in (Place.at(*step.number) for step in steps)
    ]
    others = "".join(
        f'<a hreflang="{code}" href="../{code}/{steps[0].number[0]}.html">'
        f"{language(code)('language.name')}</a>"
        for code in languages()
        if code != say.code
    )
    header = f'<header><h1><a href="../index.html">lrviz</a></h1>{others}</header>'
    scripts = "".join(f'<script defer src="../{name}"></script>' for name in page.script_files())
    body = header + page.stage(prepared) + scripts
    return page.document(say, f"lrviz: {say(steps[0].lesson_title)}", _styles("../"), body)


def _styles(root: str) -> str:
    return f'<link rel="stylesheet" href="{root}lrviz.css">'
