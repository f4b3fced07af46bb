import json
import subprocess
import sys

import pytest

from lrviz.cli import main
from tests.checker.spellings import WRONG, source

WRONG_SIGN = source(gradient=WRONG["gradient"]["sign"][0])


@pytest.fixture
def run(tmp_path):
    def run(content, *options):
        file = tmp_path / "моё.py"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        command = [sys.executable, "-m", "lrviz", "check", str(file), *map(str, options)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout, done.stderr

    return run


def test_prints_do_not_spoil_the_json(run):
    noise = (
        "import os, sys\nsys.stdout.reconfigure(encoding='utf-8')\nos.write(1, b'{')\nprint(1)\n"
    )
    status, out, err = run(noise + WRONG_SIGN, "--json", "--lang", "ru")
    result = json.loads(out)
    first = result["findings"][0]
    assert (status, err, result["ok"]) == (1, "", False)
    assert (first["function"], first["kind"]) == ("gradient", "sign")
    assert "знаком" in first["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1251", "utf-16"])
def test_right_code_in_a_windows_file(run, encoding):
    text = f"# Сигмоида\n{source()}\nif __name__ == '__main__':\n    input()\n"
    status, out, _ = run(text.replace("\n", "\r\n").encode(encoding))
    assert status == 0 and "Your code is right" in out


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("import time|time.sleep(1000)", 6, "no answer in time"),
        ("import os|os._exit(0)", None, "ends the program"),
    ],
)
def test_what_only_a_process_can_survive(run, body, line, words):
    status, out, _ = run(source(["sigmoid"], sigmoid=body), "--json")
    (finding,) = json.loads(out)["findings"]
    assert (status, finding["kind"], finding["line"]) == (1, "error", line)
    assert words in finding["message"]


def test_the_page_is_written_and_not_replaced(run, tmp_path):
    page = tmp_path / "run.html"
    status, out, _ = run(WRONG_SIGN, "--json", "--output", page)
    assert status == 1 and not json.loads(out)["ok"] and 'id="scene"' in page.read_text("utf-8")
    status, _, err = run(WRONG_SIGN, "--output", page)
    assert status == 2 and "--force" in err


@pytest.mark.parametrize(("content", "words"), [("x = 1", "defines none"), (b"\0\1", "not a file")])
def test_bad_input(run, content, words):
    status, out, err = run(content, "--json")
    assert (status, out) == (2, "") and words in err


def test_a_new_exercise_is_blank_and_replaces_nothing(run, tmp_path):
    file = tmp_path / "blank.py"
    main(["new", "exercise", str(file), "--lang", "ru"])
    status, out, _ = run(file.read_bytes(), "--output", tmp_path / "run.html")
    assert status == 1 and out.count("not written yet") == 4 and "No page" in out
    for arguments in (["new", "exercise", str(file)], ["check", str(tmp_path / "missing.py")]):
        with pytest.raises(SystemExit, match="2"):
            main(arguments)
