import os
import shutil
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from tests.support.harness import Server, Tab, chromium, chromium_path
from tests.support.site import serving

expect.set_options(timeout=20_000)

QUICK_SHARE = 10  # --quick runs one case in this many of each sweep


def pytest_addoption(parser):
    parser.addoption(
        "--quick",
        action="store_true",
        help="use every core, sample the sweeps, and leave out browser and slow tests",
    )


def pytest_configure(config):
    """A test that wants more or fewer examples asks for a multiple of `settings().max_examples`."""
    examples = 100 // QUICK_SHARE if config.option.quick else 100
    settings.register_profile(
        "seeded", max_examples=examples, derandomize=True, deadline=None, database=None
    )
    settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    is_worker = hasattr(config, "workerinput")
    if config.option.quick and config.option.numprocesses is None and not is_worker:
        config.option.numprocesses, config.option.dist = "auto", "worksteal"
    if config.option.numprocesses:
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores
    return (yield)


def pytest_collection_modifyitems(config, items):
    # One worker has them all, so there is one browser at a time, one dashboard and one export.
    for item in items:
        if {"browser", "server", "site_folder"} & set(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("browser"))
    if not config.option.quick:
        return
    cases, kept, dropped = Counter(), [], []
    for item in items:
        slow = "browser" in item.fixturenames or item.get_closest_marker("slow")
        sampled_out = item.get_closest_marker("sweep") and cases[item.function] % QUICK_SHARE
        cases[item.function] += 1
        (dropped if slow or sampled_out else kept).append(item)
    config.hook.pytest_deselected(items=dropped)
    items[:] = kept


def needs(found, what):
    """In CI a missing program is a failure, so that its tests always run there."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="session")
def browser():
    needs(chromium_path(), "Chromium")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with Server() as started:
        yield started


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """What `lrviz export --site` writes. Its first run on a machine downloads the runtime."""
    needs(shutil.which("npm"), "npm")
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, "-m", "lrviz", "export", "--site", folder], check=True)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The exported site's URL, which ends in a slash."""
    with serving(site_folder) as url:
        yield url


@pytest.fixture
def open_url(browser):
    """Opens tabs, and afterwards checks that none had a script error or reached another host."""
    tabs = []

    def opened(url, **options):
        tabs.append(Tab(browser, url, **options))
        return tabs[-1]

    yield opened
    for tab in tabs:
        tab.context.close()
    for tab in tabs:
        assert tab.errors == []
        own = ("http://127.0.0.1:", "file:", "data:", "blob:", "about:")
        assert [url for url in tab.requests if not url.startswith(own)] == []


@pytest.fixture
def visit(open_url, server):
    return lambda path="", **options: open_url(f"{server.url}/{path}", **options).settled()
