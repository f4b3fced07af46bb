"""Where one visitor is in the lessons."""

from dataclasses import dataclass, field
from typing import Any

from lrviz import link
from lrviz.app.editing import Action, setting_for
from lrviz.bench import Bench
from lrviz.content import Language
from lrviz.errors import InputError
from lrviz.fields import Field, Number
from lrviz.figures.scene import Scene
from lrviz.lessons.outline import Place
from lrviz.lessons.scene import lab_settings, lesson_scene
from lrviz.settings import Settings


@dataclass
class LessonState:
    place: Place = field(default_factory=lambda: Place.at(1))
    refusals: list[InputError] = field(default_factory=list)  # of the link that opened the page
    bench: Bench = field(default_factory=Bench)

    @property
    def fields(self) -> dict[str, Field]:
        return self.place.fields

    def open(self, query: link.Query) -> None:
        self.place, self.refusals = Place.read(query)

    def query(self) -> link.Query:
        return self.place.query()

    def scene(self, say: Language, **asked: Any) -> Scene:
        made = lesson_scene(self.place, say, self.bench, **asked)
        query = [*link.write(lab_settings(self.place)), ("lang", say.code)]
        made["lesson"]["lab"] = f"./?{link.spelt(query)}"
        return made

    def set(self, name: str, text: str) -> None:
        self.place, self.refusals = self.place.changed(name, text), []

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
