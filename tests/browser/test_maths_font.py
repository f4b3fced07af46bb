"""Formulas are set in the font that lrviz ships, and only a page with a formula fetches it."""

from playwright.sync_api import expect

from lrviz import player


def fonts_of_formulas(tab):
    """Those that the browser really drew with, whatever the styles asked for."""
    expect(tab.page.locator("math").first).to_be_visible()
    tab.page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    send = tab.context.new_cdp_session(tab.page).send
    send("DOM.enable")
    send("CSS.enable")
    root = send("DOM.getDocument")["root"]["nodeId"]
    nodes = send("DOM.querySelectorAll", {"nodeId": root, "selector": "mi, mo, mn"})["nodeIds"]
    used = (send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"] for node in nodes)
    return {font["familyName"] for fonts in used for font in fonts}


def fetched(tab):
    return any(url.endswith(player.FONT.name) for url in tab.requests)


def test_the_dashboard_sets_formulas_in_it_and_the_lab_does_not_fetch_it(visit):
    assert not fetched(visit())
    tab = visit("lessons?lesson=1")
    assert fonts_of_formulas(tab) == {"lrvizMath"}
    # Only a font's MATH table can make a bracket grow.
    tall = '<math><mo>(</mo><mspace height="40px" depth="40px"></mspace></math>'
    tab.page.locator(".lrviz-text").evaluate("(e, html) => { e.innerHTML = html }", tall)
    assert tab.page.locator(".lrviz-text mo").bounding_box()["height"] >= 80


def test_the_site_sets_formulas_in_it_and_its_lab_does_not_fetch_it(open_url, site, site_folder):
    assert not fetched(open_url(site).settled())
    for url in (f"{site}lessons/?lesson=1", (site_folder / "ru" / "1.html").as_uri()):
        assert fonts_of_formulas(open_url(url).settled()) == {"lrvizMath"}
