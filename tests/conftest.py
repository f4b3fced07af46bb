import os

import pytest
from hypothesis import settings
from playwright.sync_api import expect

from tests.support.harness import Server, Tab, chromium, chromium_path

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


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
