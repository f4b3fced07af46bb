"""Where one visitor is in the lessons."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lrviz.content import Language
from lrviz.controller.controls import Control, choice, seed_box, slider
from lrviz.controller.editing import Action, setting_for
from lrviz.course.folder import built_in
from lrviz.course.outline import Course, Place
from lrviz.course.scene import lab_settings, lesson_scene
from lrviz.errors import InputError
from lrviz.figures.scene import Scene
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Number
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import Settings


@dataclass
class Lessons:
    course: Course = field(default_factory=built_in)
    moved_to: Place | None = None
    refusals: list[InputError] = field(default_factory=list)  # of the link that opened the page
    jobs: Jobs = field(default_factory=Jobs)

    @property
    def place(self) -> Place:
        return self.moved_to or self.course.read([])[0]

    @property
    def fields(self) -> dict[str, Field]:
        return self.place.fields

    def open(self, query: link.Query) -> None:
        self.moved_to, self.refusals = self.course.read(query)

    def query(self) -> link.Query:
        return self.place.query()

    def controls(self, say: Language) -> Iterator[Control]:
        place = self.place
        for name in place.step.controls:
            value = getattr(place.settings, name)
            if name == "seed":
                yield seed_box(value, self.set, say)
            elif isinstance(place.fields[name], Choice):
                yield choice("radio", place, name, value, say)
            else:
                yield slider(place, name, value, say)

    def scene(self, say: Language, jobs: Jobs, **asked: Any) -> Scene:
        made = lesson_scene(self.course, self.place, say, jobs, **asked)
        query = [*link.write(lab_settings(self.place)), ("lang", say.code)]
        made["lesson"]["lab"] = f"./?{link.encode(query)}"
        return made

    def set(self, name: str, text: str) -> None:
        self.moved_to, self.refusals = self.place.changed(name, text), []

    def act(self, action: Action) -> None:
        settings, start = self.place.settings, self.place.fields.get("start")
        match action:
            case {"type": "go", "to": [lesson, step]}:
                self.open([("lesson", str(lesson)), ("step", str(step))])
            case {"type": "drag", "x": x} if isinstance(start, Number):
                self.set("start", f"{min(max(x, start.low), start.high):z.1f}")
            case _ if isinstance(settings, Settings):
                if found := setting_for(action, settings, [1, 2]):
                    self.set(*found)
