"""Sharing one interpreter among a class.

Threads that compute at once only slow each other, so pictures are made one at a time, and long
work gives way to anyone who is waiting for one. Large tables have a lane of their own.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from lrviz.controller import Controller

LARGE_TABLE = 20_000  # cells
LARGE_FILE = 200_000  # bytes: these are read one at a time, and smaller ones at once
# So that long work still moves, slowly, on a server that is never idle.
MAX_WAIT = 0.25  # seconds


class Lane:
    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._waiting: set[int] = set()

    @contextmanager
    def turn(self) -> Iterator[None]:
        self._waiting.add(threading.get_ident())
        with self._turn:
            self._waiting.remove(threading.get_ident())
            yield

    def give_way(self) -> bool:
        """Within a turn, let those who are waiting go first, and then carry on."""
        self._turn.release()
        deadline = time.perf_counter() + MAX_WAIT
        while self._waiting and time.perf_counter() < deadline:
            time.sleep(0.01)
        return self._turn.acquire()


QUICK, LARGE, READING = Lane(), Lane(), Lane()


def lane_for(controller: Controller) -> Lane:
    table = controller.lab.settings.table if controller.page == "lab" else None
    return LARGE if table and table.X.size > LARGE_TABLE else QUICK
