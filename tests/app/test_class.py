"""Several visitors at once."""

import gc
import threading
import weakref

from lrviz.app import pictures
from lrviz.app.visit import Visit
from lrviz.controller.upload import Upload

LOOK = {"type": "look"}


def test_long_runs_and_quick_pictures_take_turns():
    finished = []

    def take_part(seed, iterations):
        here = Visit()
        here.lab.open([("seed", str(seed)), ("iterations", str(iterations))])
        while pictures.for_player(here, 0, LOOK, more=True)["scene"]["progress"] is not None:
            pass
        finished.append(seed)

    threads = [
        threading.Thread(target=take_part, args=(seed, 100 if seed % 4 else 30_000), daemon=True)
        for seed in range(12)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(30)
    assert sorted(finished) == list(range(12))


def test_a_preview_changes_nothing_and_is_not_sent_twice():
    here = Visit()
    slide = {"type": "slide", "name": "separation", "value": "2", "by": -1}
    assert "separation=1.95" in pictures.for_player(here, 0, slide, more=False)["state"]
    assert here.lab.settings.separation == 2
    here.lab.set("separation", "1.95")
    assert "scene" not in pictures.for_rerun(here)
    assert pictures.for_player(here, 0, slide, more=False) == {}  # the rerun has overtaken it


def test_a_new_file_is_pictured_although_its_link_was_just_previewed():
    here = Visit()
    for content in (b"x,t\n0,0\n0,1\n1,1\n", b"x,t\n5,0\n5,1\n7,0\n"):
        here.uploads += 1
        here.lab.receive(Upload.read("b.csv", content))
        assert "scene" in pictures.for_rerun(here)
        slide = {"type": "slide", "name": "iterations", "value": "1,000"}
        assert pictures.for_player(here, here.serial, slide, more=False)


def test_nothing_keeps_an_upload_after_its_visitor():
    here = Visit()
    here.lab.receive(Upload.read("b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n"))
    pictures.for_rerun(here)
    problem = here.lab.jobs.run(here.lab.settings).problem
    kept = [weakref.ref(here.lab.file), weakref.ref(problem)]
    del here, problem
    gc.collect()
    assert [reference() for reference in kept] == [None, None]


def test_a_download_finishes_the_run_that_the_page_is_waiting_for():
    here = Visit()
    here.lab.open([("iterations", "100000")])
    assert pictures.for_rerun(here)["scene"]["progress"] < 1
    assert pictures.finished(here).run.steps[-1] == 100_000
    assert pictures.for_player(here, 1, LOOK, more=False)["scene"]["progress"] is None
