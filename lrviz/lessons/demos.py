"""What a step can demonstrate. A demo makes the step's scene, and its attributes fill the text."""

from typing import Any, ClassVar, Protocol

from lrviz.bench import Bench
from lrviz.content import Language
from lrviz.figures.scene import Scene
from lrviz.lessons.coin import CoinDemo
from lrviz.lessons.hill import HillDemo
from lrviz.lessons.run import RayDemo, RunDemo


class Demo(Protocol):
    defaults: ClassVar[Any]  # an Adjustable

    def __init__(self, settings: Any, say: Language, bench: Bench, **asked: Any) -> None: ...
    def scene(self, panels: list[str]) -> Scene: ...


DEMOS: dict[str, type[Demo]] = {"run": RunDemo, "ray": RayDemo, "hill": HillDemo, "coin": CoinDemo}
