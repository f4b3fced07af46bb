"""Where one visitor is in the lessons."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from lrviz.content import Language
from lrviz.controller.controls import Control, InputKind, choice, data_choice, seed_box, slider
from lrviz.controller.editing import Action, setting_for
from lrviz.course.folder import built_in
from lrviz.course.outline import Course, Place
from lrviz.course.scene import failed_scene, lab_query, lesson_scene
from lrviz.errors import InputError
from lrviz.figures.plane import Plane
from lrviz.figures.scene import Scene
from lrviz.runs import link
from lrviz.runs.fields import Choice, Field, Several, Switch
from lrviz.runs.jobs import Jobs
from lrviz.runs.landscapes import rate_of
from lrviz.runs.settings import FILE, Settings

MAX_RADIO = 5  # more options than this go in a menu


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
        for name in self.place.step.controls:
            yield self._control(name, say)

    def _control(self, name: str, say: Language) -> Control:
        place, settings = self.place, self.place.settings
        value, label = getattr(settings, name), say(place.label(name))
        match place.fields[name]:
            case _ if name == "seed":
                return seed_box(value, self.set, say, place.step.label)
            case Switch():
                control = Control("switch", name, label, value)
            case Several(options):
                labels = {option: say(f"option.{name}.{option}") for option in options}
                control = Control("pills", name, label, value, labels)
            case Choice(options):
                offered = [option for option in options if option != FILE]
                kind: InputKind = "radio" if len(offered) <= MAX_RADIO else "select"
                if name == "data":
                    return data_choice(kind, self.course, value, say, offered)
                control = choice(kind, place, name, value, say, offered)
            case _:  # only an automatic rate has no value of its own
                control = slider(place, name, rate_of(settings) if value is None else value, say)
        unused = isinstance(settings, Settings) and not settings.takes(name)
        return replace(control, disabled=unused)

    def scene(self, say: Language, jobs: Jobs, **options: Any) -> Scene:
        try:
            scene = lesson_scene(self.course, self.place, say, jobs, **options)
        except InputError as mistake:  # one that shows only at some values of the step's controls
            return failed_scene(self.course, self.place, say, jobs, mistake)
        if query := lab_query(self.place):
            scene["lesson"]["lab"] = f"./?{link.encode([*query, ('lang', say.code)])}"
        return scene

    def set(self, name: str, text: str) -> None:
        # By way of its link, so that a step's figure does not depend on the order of the changes.
        self.open(self.place.changed(name, text).query())

    def act(self, action: Action) -> None:
        settings = self.place.settings
        match action:
            case {"type": "go", "to": [lesson, step, *on_route]}:
                route = [("route", "true")] if any(on_route) else []
                self.open([("lesson", str(lesson)), ("step", str(step)), *route])
            case {"type": "drag", "name": "start", "x": x, "y": y} if hasattr(settings, "dragged"):
                if self.place.step.drags:
                    for change in settings.dragged(x, y):
                        self.set(*change)
            case _ if isinstance(settings, Settings):
                if found := setting_for(action, settings, Plane(settings).path_weights):
                    self.set(*found)
