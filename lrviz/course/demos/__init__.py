"""What a step can demonstrate. A demo makes the step's scene, and its attributes fill the text."""

from functools import cache
from inspect import get_annotations
from typing import Any, ClassVar, Protocol

from lrviz.content import Language
from lrviz.course.demos.bowl import BowlDemo
from lrviz.course.demos.by_hand import ByHandDemo
from lrviz.course.demos.chain import ChainDemo
from lrviz.course.demos.coin import CoinDemo
from lrviz.course.demos.exam import ExamDemo
from lrviz.course.demos.hill import HillDemo
from lrviz.course.demos.one_point import LogLossDemo, TwoLossesDemo
from lrviz.course.demos.penalty_path import PathDemo
from lrviz.course.demos.penalty_shapes import ShapesDemo
from lrviz.course.demos.program import ProgramDemo
from lrviz.course.demos.ray import RayDemo
from lrviz.course.demos.run import RunDemo
from lrviz.figures.scene import Scene
from lrviz.runs.jobs import Jobs


class Demo(Protocol):
    defaults: ClassVar[Any]  # a Parameters record
    panel_names: ClassVar[tuple[str, ...]]

    def __init__(self, settings: Any, say: Language, jobs: Jobs, **options: Any) -> None: ...
    def scene(self, panels: list[str]) -> Scene: ...


DEMOS: dict[str, type[Demo]] = {
    "run": RunDemo,
    "chain": ChainDemo,
    "program": ProgramDemo,
    "ray": RayDemo,
    "penalty_path": PathDemo,
    "penalty_shapes": ShapesDemo,
    "exam": ExamDemo,
    "by_hand": ByHandDemo,
    "log_loss": LogLossDemo,
    "two_losses": TwoLossesDemo,
    "bowl": BowlDemo,
    "hill": HillDemo,
    "coin": CoinDemo,
}


@cache
def value_names(demo: type[Demo]) -> tuple[str, ...]:
    """What a step can quote: the demo's public properties, and the attributes that it declares."""
    declared = (name for each in demo.__mro__ for name in get_annotations(each))
    names = {*dir(demo), *declared} - {"defaults", "panel_names", "scene"}
    return tuple(sorted(name for name in names if not name.startswith("_")))
