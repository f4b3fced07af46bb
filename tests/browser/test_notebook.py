import shutil
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.harness import ROOT, STAGE, Server, free_port


@contextmanager
def all_cells_run(name, open_url, tmp_path):
    shutil.copy(ROOT / "docs" / name, tmp_path)
    port = free_port()
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"]
    command += [
        "--ip=127.0.0.1",
        "--IdentityProvider.token=test",
        "--LabApp.expose_app_in_browser=True",
    ]
    # No news, update checks or extension listings, which would reach other hosts.
    command += ["--LabApp.news_url=", "--LabApp.extension_manager=readonly"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    homes = {f"JUPYTER_{kind}_DIR": str(tmp_path / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    with Server(command, tmp_path, port, PYTHONPATH=str(ROOT), **homes) as server:
        tab = open_url(f"{server.url}/lab/tree/{name}?token=test", size=(1366, 4000))
        tab.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'",
            timeout=90_000,
        )
        tab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        yield tab
        assert tab.page.locator("[data-mime-type$=stderr]").count() == 0
        tab.errors[:] = [error for error in tab.errors if "srcdoc" in error]  # not JupyterLab's own


def test_the_example_notebook_plays_its_runs_in_jupyterlab(open_url, tmp_path):
    with all_cells_run("lecture.ipynb", open_url, tmp_path) as tab:
        frames = tab.page.locator(".jp-OutputArea iframe")
        expect(frames).to_have_count(3, timeout=90_000)
        first, second = (frames.nth(i).content_frame for i in (0, 1))
        expect(first.locator(STAGE)).to_contain_text("14.0")
        first.get_by_role("button", name="Play").click()
        expect(first.locator(STAGE)).to_have_attribute("data-step", "0")
        expect(second.locator(STAGE)).to_have_attribute("data-step", "100000")


def test_the_exercise_notebook_finds_its_mistake_and_plays_both_runs(open_url, tmp_path):
    with all_cells_run("exercise.ipynb", open_url, tmp_path) as tab:
        frames = tab.page.locator(".jp-OutputArea iframe")
        expect(frames).to_have_count(2, timeout=90_000)
        race, own = (frames.nth(i).content_frame.locator(STAGE) for i in (0, 1))
        expect(race).to_contain_text("Your run first differs from the right run at step 1.")
        expect(own).to_contain_text("J is rising.")
        expect(own).to_have_attribute("data-step", "20")
