import re
import shutil
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.conftest import needs
from tests.support.harness import ROOT, Server, free_port


def listening(server):
    connections = psutil.Process(server.process.pid).net_connections()
    return {c.laddr.ip for c in connections if c.status == psutil.CONN_LISTEN}


def test_a_wheel_opens_the_same_dashboard_from_any_folder(open_url, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), tmp_path / "site", "zip")
    command = [sys.executable, "-m", "lrviz"]
    with Server(command, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")) as server:
        tab = open_url(server.url + "/lessons?lesson=3&lang=ru").settled()
        expect(tab.stage).to_contain_text("def two_gaussians")
        expect(tab.page.locator(".js-plotly-plot")).to_have_count(1)
        assert listening(server) == {"127.0.0.1"}
        assert tab.button("Deploy").count() == 0


def test_a_reload_after_a_restart_restores_the_run(open_url):
    with Server() as server:
        tab = open_url(server.url).settled()
        tab.page.get_by_text("With L2").click()
        expect(tab.page).to_have_url(re.compile("l2=0.1"))
        expect(tab.stage).to_contain_text("penalty")
        before = tab.settled().weights
    with Server(port=server.port):
        tab.page.reload()
        assert tab.settled().weights == before


def test_it_works_behind_the_documented_proxy(open_url, tmp_path):
    nginx = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port = free_port()
    with Server([sys.executable, "-m", "lrviz", "--base-path", "course/lrviz"]) as server:
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (tmp_path / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
            f"http {{ access_log off; {folders} server {{ listen 127.0.0.1:{port};"
            f"{location.replace('8501', str(server.port))} }} }}"
        )
        with Server([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"], port=port) as proxy:
            tab = open_url(f"{proxy.url}/course/lrviz/?iterations=50000").settled()
            assert tab.step == 50_000
            expect(tab.page.locator(".js-plotly-plot")).to_have_count(4)
            tab.button("Why 14? →").click()
            expect(tab.page).to_have_url(re.compile("/course/lrviz/lessons\\?lesson=5"))
            tab.page.reload()
            tab.page.get_by_role("link", name="Open in the lab").click()
            expect(tab.page).to_have_url(re.compile("/course/lrviz/?\\?separation=2"))
            tab.upload("b.csv", b"x,t\n" + b"0,0\n0,1\n1,0\n1,1\n1,1\n" * 30_000)
            expect(tab.page.locator(".st-key-summary")).to_contain_text("150,000 rows")
            tab.page.keyboard.press("Escape")
            assert tab.export("steps").path().stat().st_size > 500


@pytest.mark.parametrize(("token", "body", "status"), [("guess", "{}", 404), (None, "[1", 400)])
def test_the_player_s_requests_need_a_visit_and_a_sound_body(visit, server, token, body, status):
    tab = visit()
    with tab.page.expect_request("**/picture") as asked:
        tab.slider("Iterations").press("ArrowLeft")
    headers = {"X-Visit": token or asked.value.headers["x-visit"]}
    answer = tab.page.request.post(
        f"{server.url}/lrviz/picture", headers=headers, data=body.encode()
    )
    assert answer.status == status
