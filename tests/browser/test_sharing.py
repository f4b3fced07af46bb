"""`lrviz --share`, between a laptop and a phone that are network namespaces of the test's own."""

import base64
import io
import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from lrviz.cli import main
from tests.support.harness import ROOT, Tab, chromium_path

LAPTOP, PHONE = "192.0.2.1", "192.0.2.2"
ADDRESS = f"http://{LAPTOP}:8501/"


@pytest.fixture
def network():
    """For each of the two hosts, the words that run a command on it."""
    names = {address: f"lrviz-{os.getpid()}-{address}" for address in (LAPTOP, PHONE)}

    def ip(words):
        subprocess.run(["ip", *words.split()], check=True, capture_output=True)

    with ExitStack() as made:
        try:
            for name in names.values():
                ip(f"netns add {name}")
                made.callback(ip, f"netns delete {name}")
        except OSError, subprocess.CalledProcessError:
            pytest.skip("network namespaces need iproute2 and root")
        ip(f"-n {names[LAPTOP]} link add wifi type veth peer name wifi netns {names[PHONE]}")
        for address, name in names.items():
            ip(f"-n {name} address add {address}/24 dev wifi")
            ip(f"-n {name} link set wifi up")
            ip(f"-n {name} link set lo up")
        yield {address: ["ip", "netns", "exec", name] for address, name in names.items()}


def test_a_phone_joins_by_the_address_in_the_qr_code(network, browser, tmp_path):
    share = [*network[LAPTOP], sys.executable, "-m", "lrviz", "--share"]
    offline = subprocess.run(share, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert "no route" in offline.stderr

    subprocess.run([*network[LAPTOP], "ip", "route", "add", "default", "via", PHONE], check=True)
    on_phone = tmp_path / "chromium"
    on_phone.write_text(f'#!/bin/sh\nexec {" ".join(network[PHONE])} {chromium_path()} "$@"\n')
    on_phone.chmod(0o755)
    headless = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with ExitStack() as running:
        laptop = subprocess.Popen(share, cwd=ROOT, env=headless, stdout=subprocess.PIPE, text=True)
        running.enter_context(laptop)
        running.callback(laptop.kill)
        printed = ""
        while f"can open {ADDRESS}" not in printed:
            printed += next(laptop.stdout)
        assert printed.count("█") > 100

        phone = browser.browser_type.launch(executable_path=on_phone, args=["--no-proxy-server"])
        running.callback(phone.close)
        tab = Tab(phone, ADDRESS).settled()
        assert not tab.page.evaluate("isSecureContext")
        tab.slider("Iterations").press("ArrowLeft")
        expect(tab.stage).to_have_attribute("data-step", "80")
        expect(tab.page).to_have_url(re.compile("iterations=80"))

        tab.button("Join").click()
        invitation = tab.page.get_by_test_id("stPopoverBody")
        expect(invitation).to_contain_text(ADDRESS)
        source = invitation.locator("img").get_attribute("src").partition(",")[2]
        shown = Image.open(io.BytesIO(base64.b64decode(source))).convert("1")
        wanted = [not dark for row in segno.make(ADDRESS).matrix_iter() for dark in row]
        side = round(len(wanted) ** 0.5)
        assert [
            bool(light) for light in shown.resize((side, side)).convert("L").tobytes()
        ] == wanted
        tab.page.keyboard.press("Escape")

        tab.upload("b.csv", b"x,t\n0,0\n0,1\n1,0\n1,1\n1,1\n")
        expect(tab.page.locator(".st-key-summary")).to_contain_text("5 rows")
        tab.page.keyboard.press("Escape")
        assert tab.export("png").path().stat().st_size > 10_000
        assert tab.errors == []
        assert all(url.startswith((ADDRESS, "data:", "blob:")) for url in tab.requests)


def test_an_address_can_be_given(monkeypatch, capsys):
    started = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.extend(arguments))
    main(["--share", LAPTOP])
    assert {"--server.address=0.0.0.0", f"--browser.serverAddress={LAPTOP}"} <= set(started)
    with pytest.raises(SystemExit):
        main(["--share", "laptop"])
    assert "“laptop” is not an IPv4 address" in capsys.readouterr().err
