"""Sharing one interpreter: long work gives way to anyone who is waiting for a picture."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# So that long work still moves, slowly, on a server that is never idle.
LONGEST_WAIT = 0.1

_changed = threading.Condition()
_long_work = threading.Lock()
_drawing: set[int] = set()


@contextmanager
def drawing() -> Iterator[None]:
    """Around the making of a picture."""
    _drawing.add(threading.get_ident())
    try:
        yield
    finally:
        _step_aside()


def in_turn(work: Callable[[], None]) -> None:
    """Do a few milliseconds of long work, one visitor's at a time."""
    _step_aside()
    with _long_work:
        with _changed:
            _changed.wait_for(lambda: not _drawing, LONGEST_WAIT)
        work()


def _step_aside() -> None:
    with _changed:
        _drawing.discard(threading.get_ident())
        _changed.notify_all()
