"""What a step can demonstrate. A demo makes the step's scene, and its attributes fill the text."""

from typing import Any, ClassVar, Protocol

from lrviz.content import Language
from lrviz.course.coin import CoinDemo
from lrviz.course.hill import HillDemo
from lrviz.course.run import RayDemo, RunDemo
from lrviz.figures.scene import Scene
from lrviz.runs.jobs import Jobs


class Demo(Protocol):
    defaults: ClassVar[Any]  # a Parameters record

    def __init__(self, settings: Any, say: Language, jobs: Jobs, **asked: Any) -> None: ...
    def scene(self, panels: list[str]) -> Scene: ...


DEMOS: dict[str, type[Demo]] = {"run": RunDemo, "ray": RayDemo, "hill": HillDemo, "coin": CoinDemo}
