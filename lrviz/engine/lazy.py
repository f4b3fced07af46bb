"""`cached_property` as it is from Python 3.12 on.

In 3.11 it holds one lock for all the instances of a class, so one visitor's long run would hold up
everyone else's, and deadlock when it gave way to them.
"""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, TypeVar

T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    def __init__(self, function: Callable[[Any], T]) -> None:
        super().__init__(function)
        self.lock = nullcontext()
