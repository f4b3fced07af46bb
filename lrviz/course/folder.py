"""Reading a course's folder. The built-in lessons are a course like any other."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from lrviz.content import FOLDER, languages
from lrviz.course.lesson_file import read_lesson
from lrviz.course.outline import Course, Lesson, Step
from lrviz.course.source import Source
from lrviz.errors import InputError

FORMAT = 1
BUILT_IN = FOLDER / "course"
KEYS = ("format", "language", "first_number", "lessons")


@cache
def built_in() -> Course:
    return read_course(BUILT_IN)


def read_course(folder: Path) -> Course:
    source = Source.read(folder / "course.toml")
    given = source.toml()
    if given.get("format") != FORMAT:
        raise source.error(InputError("course.format", known=FORMAT), "format")
    for key in given:
        source.check_name(key, KEYS, "key")
    lang = str(given.get("language", languages()[0]))
    source.check_name(lang, languages(), "option")
    listed, first = given.get("lessons"), given.get("first_number", 1)
    if not (isinstance(listed, list) and listed):
        cause = InputError("course.wrong_type", name="lessons", example='[1, "my-lesson"]')
        raise source.error(cause, "lessons")
    if first not in (0, 1):
        cause = InputError("course.wrong_type", name="first_number", example="0")
        raise source.error(cause, "first_number")

    lessons = []
    for number, entry in enumerate(listed, int(first)):
        lesson = _lesson(entry, folder, lang, source)
        steps = [replace(step, number=(number, i)) for i, step in enumerate(lesson.steps, 1)]
        lessons.append(replace(lesson, number=number, steps=steps))
    return Course(lessons)


def _lesson(entry: object, folder: Path, lang: str, source: Source) -> Lesson:
    """A number is a built-in lesson, and a name is one of the folder's files."""
    if isinstance(entry, int):
        source.check_name(str(entry), [str(each.number) for each in built_in().lessons], "lesson")
        return built_in().lesson(entry)
    files = {path.name.removesuffix(".md"): path for path in folder.glob("*.md")}
    name = str(entry).removesuffix(".md")
    source.check_name(name, files, "lesson")
    others = (code for code in languages() if code != lang and f"{name}.{code}" in files)
    translations = {code: files[f"{name}.{code}"] for code in others}
    return Lesson(name, 0, *read_lesson(files[name], lang, translations, _built_in_step))


def _built_in_step(number: str, source: Source) -> Step:
    steps = {"{}.{}".format(*step.number): step for step in built_in().steps}
    source.check_name(number, steps, "step")
    return steps[number]
