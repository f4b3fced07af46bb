"""What a step can demonstrate. A demo makes the step's scene, and its attributes fill the text."""

from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, Protocol

from lrviz.content import Language
from lrviz.course.demos.coin import CoinDemo
from lrviz.course.demos.hill import HillDemo
from lrviz.course.demos.run import RayDemo, RunDemo
from lrviz.figures.scene import Scene
from lrviz.runs.jobs import Jobs


class Demo(Protocol):
    defaults: ClassVar[Any]  # a Parameters record
    panel_names: ClassVar[tuple[str, ...]]

    def __init__(self, settings: Any, say: Language, jobs: Jobs, **asked: Any) -> None: ...
    def scene(self, panels: list[str]) -> Scene: ...


DEMOS: dict[str, type[Demo]] = {"run": RunDemo, "ray": RayDemo, "hill": HillDemo, "coin": CoinDemo}


@cache
def value_names(demo: type[Demo]) -> tuple[str, ...]:
    """What a step can quote: the demo's public properties, and the attributes that it declares."""
    declared = (name for each in demo.__mro__ for name in get_annotations(each))
    names = {*dir(demo), *declared} - {"defaults", "panel_names", "scene"}
    return tuple(sorted(name for name in names if not name.startswith("_")))
