"""A lecturer's course, with its steps tried out, so that a mistake is found before a class is."""

from pathlib import Path

from lrviz.content import language
from lrviz.course.folder import BUILT_IN, read_course
from lrviz.course.outline import Course, Place
from lrviz.course.scene import cases, lesson_scene
from lrviz.runs.jobs import Jobs

FOLDER_VARIABLE = "LRVIZ_COURSE"  # how `lrviz --course` tells the dashboard

_latest: dict[Path, tuple[object, Course]] = {}


def checked_course(folder: Path) -> Course:
    """The course as its files now stand. It is read again only if one of them has been saved."""
    versions, course = _latest.get(folder, (None, None))
    if course is None or versions != _file_versions(folder, course):
        course = read_course(folder)
        versions = _file_versions(folder, course)
        _try_steps(course)
        _latest[folder] = versions, course
    return course


def _file_versions(folder: Path, course: Course) -> object:
    paths = {*course.texts, *course.data_files, *folder.glob("*.md")}
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in paths if path.exists()}


def _try_steps(course: Course) -> None:
    """Makes each step's scenes. A built-in lesson that is reused whole needs no check."""
    for step in (step for step in course.steps if step.block.path.parent != BUILT_IN):
        opening, jobs = Place.opening(step), Jobs()
        for say in map(language, step.wordings):
            for place in (opening, *(case for _, case in cases(opening, say))):
                lesson_scene(course, place, say, jobs)
