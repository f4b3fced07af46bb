"""Several visitors share one interpreter, and one budget of memory."""

import gc
import threading
import weakref

import pytest

from lrviz.app import memory, turns
from lrviz.app.visit import Visit
from lrviz.controller import Feed

SMALL = b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n"
# A small file that makes a large X, of 20,000 rows and 50 indicators.
LEVELS = b"level,t\n" + b"".join(b"g%d,%d\n" % (i % 51, i % 2) for i in range(20_000))
LARGE = b"x,t\n" + b"0,0\n0,1\n1,0\n1,1\n1,1\n" * 20_000


@pytest.fixture
def room(monkeypatch):
    """Leaves this many MB of the budget for large files."""

    def leave(megabytes):
        gc.collect()
        total = memory.in_use() + memory.KEPT_FOR_SMALL + megabytes * memory.MB
        monkeypatch.setattr(memory, "BUDGET", total)

    return leave


def with_file(content):
    here = Visit()
    here.upload("file.csv", content)
    return here


def errors(here):
    controls = (control for row in here.controller.controls() for control in row.walk())
    return " ".join(control.label for control in controls if control.kind == "error")


def in_thread(work):
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def test_a_quick_picture_is_made_in_the_middle_of_a_long_run():
    long, begun, order = Visit(), threading.Event(), []
    long.controller.open("lab", [("iterations", "1000000")])

    class Endless(Feed):
        def next_scene(self, shown, carry_on):
            return shown.scene(carry_on=lambda: begun.set() or carry_on())

    Visit().next_scene(Feed(), lambda: False)  # so that nothing is slow for being the first
    thread = in_thread(lambda: order.append(long.next_scene(Endless(), lambda: bool(order))))
    assert begun.wait(30)
    order.append(Visit().next_scene(Feed(), lambda: False))
    thread.join(30)
    assert [scene["progress"] is None for scene in order] == [True, False]


def test_a_download_finishes_the_run_that_the_page_is_waiting_for():
    here, feed = Visit(), Feed()
    here.controller.open("lab", [("iterations", "100000")])
    assert here.next_scene(feed, lambda: True)["progress"] < 1
    here.download("export_steps")
    assert here.next_scene(feed, lambda: True)["progress"] is None


def test_a_file_past_the_budget_is_refused_until_another_visitor_has_gone(room):
    room(80)
    first, second = with_file(LEVELS), with_file(LEVELS)
    assert first.controller.lab.file.X.shape == (20_000, 50)
    assert second.controller.lab.file is None
    assert "needs about 54 MB" in errors(second)
    first.forget()
    second.upload("file.csv", LEVELS)
    assert second.controller.lab.file.X.shape == (20_000, 50)


def test_counts_are_charged_for_the_rows_that_they_stand_for(room):
    room(20)
    here = with_file(b"x,t,Freq\n1,0,50000\n1,1,20000\n2,0,20000\n2,1,50000\n")
    here.act({"type": "set", "name": "waiting_counts", "value": "Freq"})
    assert "the dashboard allows" in errors(here)


def test_a_full_budget_refuses_a_large_file_unread_and_takes_a_small_one(room):
    room(100)
    _others = memory.reserve(100 * memory.MB)
    with turns.READING.turn():
        visits = []
        in_thread(lambda: visits.extend([with_file(LARGE * 15), with_file(SMALL)])).join(30)
    refused, taken = visits
    assert "only 0 MB is free" in errors(refused)
    assert len(taken.controller.lab.file.t) == 5


def test_large_files_are_read_in_turn_and_a_small_one_does_not_wait():
    large, scenes = Visit(), []
    with turns.READING.turn(), turns.LARGE.turn():
        waiting = in_thread(lambda: large.upload("large.csv", LARGE))
        small = in_thread(lambda: scenes.append(with_file(SMALL).next_scene(Feed(), lambda: False)))
        small.join(30)
        waiting.join(0.5)
        assert scenes
        assert large.controller.lab.file is None
    waiting.join(30)
    assert len(large.controller.lab.file.t) == 100_000


def test_nothing_keeps_a_file_after_its_visitor():
    gc.collect()
    before, here = memory.in_use(), with_file(SMALL)
    here.next_scene(Feed(), lambda: False)
    lab = here.controller.lab
    kept = [weakref.ref(lab.file), weakref.ref(lab.jobs.run(lab.settings).problem)]
    del lab
    assert memory.in_use() > before
    here.forget()
    assert [reference() for reference in kept] == [None, None]
    assert memory.in_use() == before
