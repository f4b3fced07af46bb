"""The memory that all visitors' files share."""

import gc
import math
import threading
from dataclasses import dataclass
from weakref import WeakSet

lazy from pyarrow import default_memory_pool

from lrviz.errors import InputError

MB = 10**6
BUDGET = 1500 * MB
# The last part of the budget is kept for small files, so that large ones cannot shut them out.
KEPT_FOR_SMALL, SMALL = 100 * MB, 10 * MB


@dataclass(eq=False)
class Reservation:
    """Bytes of the budget. They are free again once nothing refers to this."""

    size: int


_reservations: WeakSet[Reservation] = WeakSet()
_lock = threading.RLock()


def reserve(size: int) -> Reservation:
    limit = BUDGET if size <= SMALL else BUDGET - KEPT_FOR_SMALL
    needed = math.ceil(size / MB)
    if size > limit:
        raise InputError("over_budget", needed=needed, limit=limit // MB)
    if in_use() + size > limit:
        gc.collect()  # data that was replaced may be waiting in a reference cycle
    with _lock:
        if (free := limit - in_use()) < size:
            raise InputError("no_memory", needed=needed, free=max(0, free) // MB)
        _reservations.add(reservation := Reservation(size))
    return reservation


def in_use() -> int:
    with _lock:
        return sum(reservation.size for reservation in _reservations)


def release() -> None:
    """Give the memory of files that nobody holds back to the system."""
    gc.collect()
    default_memory_pool().release_unused()
