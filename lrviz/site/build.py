"""The site's files. Every link between them is relative, so it works under any path."""

import json
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from lrviz import player
from lrviz.checker import blank_exercise
from lrviz.content import language, languages
from lrviz.controller import Controller
from lrviz.controller.controller import PAGES, TRACKING
from lrviz.course.folder import built_in
from lrviz.course.outline import Course, Place
from lrviz.export.page import document, json_script, styles
from lrviz.runs import link
from lrviz.runs.settings import LECTURE
from lrviz.site import prepared, runtime
from lrviz.site.downloads import Files
from lrviz.site.host import EXERCISE, exercise_surroundings
from lrviz.site.published import course_files

HERE = Path(__file__).parent


def site_files(
    *, live: bool, own: Course | None = None, progress: Callable[[list[Any]], Iterable[Any]] = iter
) -> Files:
    """A site that is not `live` has only the lessons' prepared cases, and needs no download."""
    course = own or built_in()
    files = runtime.runtime_files(course_files(own) if own else {}) if live else {}
    sheets = ("site.css", "exercise.css") if live else ("site.css",)
    own_styles = styles() + "".join((HERE / name).read_text(encoding="utf-8") for name in sheets)
    files["site.css"] = (own_styles + (runtime.font_styles() if live else "")).encode()
    files["site.js"] = player.classic_script(HERE / "page.js").encode()
    for file in (player.FONT, player.FONT.with_name("OFL.txt")):
        files[f"lrviz/{file.name}"] = file.read_bytes()
    files["plotly.js"] = player.plotly_script().encode()
    if live:
        files["exercise.js"] = player.classic_script(HERE / "exercise.js").encode()
        for name in ("worker.js", "exercise-worker.js"):
            files[name] = player.bundle(HERE / name).encode()
    needed_offline = [name for name in files if not name.endswith((".woff2", ".txt"))]

    addresses, scripts = _prepared(course, PAGES if live else ("lessons",), progress)
    files |= scripts
    version = sha256(b"".join(files.values())).hexdigest()[:12]
    site = {
        "version": version,
        "python": live and {"folder": runtime.PYTHON_FOLDER, "sizes": _archive_sizes(files)},
        "prepared": addresses,
        "defaults": {
            "lab": link.encode(link.write(LECTURE)),
            "lessons": f"lesson={course.unnamed_lesson}&step=1",
        },
        "firstStep": link.encode(course.read([])[0].query()),
        "routeStart": link.encode(Place.opening((course.route or course.steps)[0]).query()),
        "languages": course.languages,
        "tracking": TRACKING.pattern,
        "words": {code: _words(code) for code in languages()},
    }
    pages = {
        "index.html": (PAGES[0] if live else "lessons", ""),
        "lessons/index.html": ("lessons", ""),
    }
    for code in languages():
        for number in (lesson.number for lesson in course.lessons):
            pages[f"{code}/{number}.html"] = "lessons", f"lesson={number}&lang={code}"
    for path, (page, query) in pages.items():
        files[path] = _page_html(path, site | {"page": page, "opens": query}).encode()
    if live:
        path, opens = f"{EXERCISE}/index.html", {"page": EXERCISE, "opens": "", "prepared": []}
        data = json_script(EXERCISE, {code: _exercise(code) for code in languages()})
        files[path] = _page_html(path, site | opens, "exercise.js", data).encode()
        offline = {"version": version, "pages": [*pages, path], "files": needed_offline}
        source = (HERE / "offline.js").read_text(encoding="utf-8")
        files["offline.js"] = f"var SITE = {json.dumps(offline)};\n{source}".encode()
    return files


def _prepared(
    course: Course, pages: Iterable[str], progress: Callable[[list[Any]], Iterable[Any]]
) -> tuple[list[tuple[str, str]], Files]:
    """The address of each prepared case, and the scripts, which are numbered in the same order."""
    wanted = [
        (case, group, say)
        for page in pages
        for say in map(language, languages())
        for group in prepared.case_groups(course, page, say)
        for case in group
    ]
    wanted.sort(key=lambda each: each[0].query)  # so that the languages share each run
    controller = Controller.of(course, takes_files=False)
    scripts = {
        f"prepared/{number}.js": prepared.script(case, group, say, controller).encode()
        for number, (case, group, say) in enumerate(progress(wanted))
    }
    return [(case.page, f"{case.query}&lang={say.code}") for case, _, say in wanted], scripts


def _archive_sizes(files: Files) -> dict[str, int]:
    return {name: len(content) for name, content in files.items() if name.endswith(".bin")}


def _words(code: str) -> dict[str, str]:
    say = language(code)
    return say.texts_under("site.") | {"title": say("page.title")}


def _exercise(code: str) -> dict[str, Any]:
    say = language(code)
    return {
        "blank": blank_exercise(say),
        "words": say.texts_under("exercise_page."),
        "surroundings": exercise_surroundings(code),
    }


def _page_html(path: str, site: dict[str, Any], script: str = "site.js", data: str = "") -> str:
    """The lab and the lessons are one program, whose pages differ only in what they open on."""
    say, version = language(languages()[0]), site["version"]
    head = (
        f'<base href="{"../" * path.count("/") or "./"}">'
        f'<link rel="stylesheet" href="site.css?{version}">'
    )
    body = (
        f"<noscript>{say('site.no_script')}</noscript>{json_script('site', site)}"
        f'{data}<script src="{script}?{version}"></script>'
    )
    return document(say, say("page.title"), head, body)
