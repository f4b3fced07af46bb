"""Running a student's code: with a time limit, and with their own line for whatever goes wrong."""

import inspect
import io
import linecache
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import partial
from types import FrameType, ModuleType
from typing import Any, cast

import numpy as np

Function = Callable[..., Any]
MODULE = "lrviz_exercise"
CALL_SECONDS = 2.0
LOAD_SECONDS = 10.0  # for the whole file, which may import large libraries
# Each is called with a call's time limit as the call starts. The limit here acts only between a
# student's lines, so a host that can end its process adds a harder one.
watchdogs: list[Callable[[float], None]] = []


class OutOfTime(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class NullStream(io.TextIOWrapper):
    """A stream with all the usual methods, which keeps no text."""

    def write(self, text: str) -> int:
        return len(text)


class Failure(Exception):
    """A student's code raised an exception, or did not end."""

    def __init__(self, cause: BaseException, files: set[str]) -> None:
        super().__init__(cause)
        self.cause, self.hung = cause, isinstance(cause, OutOfTime)
        frames = [f for f in traceback.extract_tb(cause.__traceback__) if f.filename in files]
        if isinstance(cause, RecursionError) and len(frames) > 1:
            frames.pop()  # the deepest call may have failed before it reached a line of its own
        # The functions that were running, outermost first, and the line in the innermost.
        self.functions = [frame.name for frame in frames]
        self.line, self.code = (frames[-1].lineno, frames[-1].line) if frames else (None, None)
        if isinstance(cause, SyntaxError) and not frames:
            self.line, self.code = cause.lineno, (cause.text or "").strip()


def _unwrapped(function: Function) -> Any:
    """The Python function inside a partial, a method, np.vectorize or a decorator."""
    inner = function.func if isinstance(function, partial) else function
    return inspect.unwrap(getattr(inner, "__func__", None) or getattr(inner, "pyfunc", inner))


def files_of(function: Function) -> set[str]:
    """The source files of a function and its neighbours. In a notebook each cell is a file."""
    inner = _unwrapped(function)
    scope = getattr(inner, "__globals__", {})
    beside = (f for f in scope.values() if inspect.isfunction(f) and f.__globals__ is scope)
    return {f.__code__.co_filename for f in (inner, *beside) if inspect.isfunction(f)}


def call(action: Callable[[], Any], files: set[str], seconds: float | None = None) -> Any:
    """The action's result, or a Failure. It has nothing to read, and what it prints is dropped."""
    seconds = seconds or CALL_SECONDS
    for watchdog in watchdogs:
        watchdog(seconds)
    deadline = time.perf_counter() + seconds

    def on_line(frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and time.perf_counter() > deadline:
            raise OutOfTime
        return on_line if frame.f_code.co_filename in files else None

    tracer, stdin = sys.gettrace(), sys.stdin
    with (
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
        redirect_stdout(NullStream(io.BytesIO(), "utf-8")),
        redirect_stderr(NullStream(io.BytesIO(), "utf-8")),
    ):
        sys.stdin = io.StringIO()
        sys.settrace(on_line)
        try:
            return action()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise Failure(error, files) from None
        finally:
            sys.settrace(tracer)
            sys.stdin = stdin


def load(source: str, name: str) -> dict[str, Any]:
    """The names that a file defines. Code under `if __name__ == "__main__"` does not run."""
    module = sys.modules[MODULE] = ModuleType(MODULE)  # dataclasses look their module up
    module.__file__ = name
    linecache.cache[name] = len(source), None, io.StringIO(source, None).readlines(), name
    call(lambda: exec(compile(source, name, "exec"), vars(module)), {name}, LOAD_SECONDS)
    return vars(module)


@contextmanager
def replaced(caller: Function, stand_ins: list[tuple[Function, Function]]) -> Iterator[None]:
    """Inside the block, where `caller` would call the first of a pair, it calls the second."""
    inner = _unwrapped(caller)
    scope = getattr(inner, "__globals__", {})
    # Each global, closure cell and tuple of defaults, as a setter and its present value.
    bindings: list[tuple[Callable[[Any], None], Any]] = [
        (partial(scope.__setitem__, name), value) for name, value in scope.items()
    ]
    for cell in getattr(inner, "__closure__", None) or ():
        with suppress(ValueError):  # a variable that has no value yet
            bindings.append((partial(setattr, cell, "cell_contents"), cell.cell_contents))
    new = {id(old): stand_in for old, stand_in in stand_ins}
    if defaults := getattr(inner, "__defaults__", None):
        bindings.append((partial(setattr, inner, "__defaults__"), defaults))
        new[id(defaults)] = cast(Any, tuple(new.get(id(value), value) for value in defaults))
    bindings = [(setter, old) for setter, old in bindings if id(old) in new]
    for setter, old in bindings:
        setter(new[id(old)])
    try:
        yield
    finally:
        for setter, old in bindings:
            setter(old)
