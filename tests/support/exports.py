"""The Export menu, on the dashboard and on the site alike."""

from tests.support.harness import STAGE

MENU = ".st-key-export_menu button:visible, [data-name=export_menu] > button"


def once_ready(tab):
    """The site's menu works once its Python has started."""
    if tab.settled().page.locator("[data-name=export_menu]").count():
        tab.page.wait_for_selector(f"{STAGE}[data-live=true]", timeout=90_000)
    return tab.settled()


def ask_for(tab, kind):
    item = tab.page.locator(f".st-key-export_{kind} button:visible, [data-name=export_{kind}]")
    if not item.is_visible():
        tab.page.locator(MENU).click()
    item.click()


def exported(tab, kind):
    """The path of the file that an item gives."""
    with tab.page.expect_download(timeout=180_000) as download:
        ask_for(tab, kind)
    return download.value.path()
