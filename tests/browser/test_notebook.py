import shutil
import sys
from contextlib import contextmanager

import nbformat
import numpy as np
from playwright.sync_api import expect

import lrviz
from tests.support.harness import ROOT, STAGE, Server, free_port


@contextmanager
def in_jupyterlab(name, open_url, tmp_path):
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
        yield tab
        assert tab.page.locator("[data-mime-type$=stderr]").count() == 0
        tab.errors[:] = [error for error in tab.errors if "srcdoc" in error]  # not JupyterLab's own


@contextmanager
def all_cells_run(name, open_url, tmp_path):
    shutil.copy(ROOT / "docs" / name, tmp_path)
    with in_jupyterlab(name, open_url, tmp_path) as tab:
        tab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        yield tab


def test_the_example_notebook_plays_its_runs_in_jupyterlab(open_url, tmp_path):
    with all_cells_run("lecture.ipynb", open_url, tmp_path) as tab:
        frames = tab.page.locator(".jp-OutputArea iframe")
        expect(frames).to_have_count(3, timeout=90_000)
        first, second = (frames.nth(i).content_frame for i in (0, 1))
        expect(first.locator(STAGE)).to_contain_text("14.0")
        first.get_by_role("button", name="Play").click()
        expect(first.locator(STAGE)).to_have_attribute("data-step", "0")
        expect(second.locator(STAGE)).to_have_attribute("data-step", "100000")
        expect(tab.page.locator(".lrviz-summary")).to_have_count(3)
        expect(tab.page.locator(".lrviz-summary:visible")).to_have_count(0)
        expect(second.locator(".js-plotly-plot")).to_have_count(0)
        second.locator(STAGE).hover()
        expect(second.locator(".js-plotly-plot")).to_have_count(4)


def test_the_exercise_notebook_finds_its_mistake_and_plays_both_runs(open_url, tmp_path):
    with all_cells_run("exercise.ipynb", open_url, tmp_path) as tab:
        frames = tab.page.locator(".jp-OutputArea iframe")
        expect(frames).to_have_count(2, timeout=90_000)
        race, own = (frames.nth(i).content_frame.locator(STAGE) for i in (0, 1))
        expect(race).to_contain_text("Your run first differs from the right run at step 1.")
        expect(own).to_contain_text("J is rising.")
        expect(own).to_have_attribute("data-step", "20")


def test_an_untrusted_notebook_shows_each_summary_once_and_nothing_else(open_url, tmp_path):
    values = [
        lrviz.fit([1, 2, 3, 4], ["no", "no", "yes", "yes"]),
        lrviz.check(gradient=lambda X, t, w: X.T @ (t - 1 / (1 + np.exp(-X @ w)))),
    ]
    shown = [{"text/html": value._repr_html_()} for value in values]
    assert all("<iframe" in data["text/html"] for data in shown)
    notebook = nbformat.read(ROOT / "docs/lecture.ipynb", 4)
    outputs = [nbformat.v4.new_output("display_data", data) for data in shown]
    notebook.cells = [nbformat.v4.new_code_cell("", outputs=outputs)]
    nbformat.write(notebook, tmp_path / "received.ipynb")
    with in_jupyterlab("received.ipynb", open_url, tmp_path) as tab:
        texts = [repr(value) for value in values]
        expect(tab.page.locator(".jp-OutputArea-output")).to_have_text(texts, use_inner_text=True)
        assert tab.page.locator(".jp-OutputArea iframe").count() == 0
