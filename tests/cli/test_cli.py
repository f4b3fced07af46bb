import json
import os
import re
import shlex
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from lrviz.cli import main
from lrviz.cli.output import PROGRESS
from lrviz.content import languages
from tests.support.harness import ROOT

DATA = ROOT.parent / "shared/data"
PUBLISHED = json.loads((DATA / "published.json").read_text()) if DATA.is_dir() else []
TABLE_B = "x,t\n0,0\n0,0\n0,0\n0,1\n1,0\n1,1\n1,1\n1,1\n"


@pytest.fixture
def lrviz(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b.csv").write_text(TABLE_B)

    def run(*arguments, status=0):
        if status:
            with pytest.raises(SystemExit, match=str(status)):
                main(arguments)
            return capsys.readouterr().err
        main(arguments)
        printed = capsys.readouterr().out
        return json.loads(printed, parse_constant=pytest.fail) if "--json" in arguments else printed

    return run


def test_fit_prints_the_lectures_run(lrviz):
    lines = lrviz("fit").splitlines()
    assert [int(line.split()[1]) for line in lines[:11]] == list(range(0, 101, 10))
    assert lines[3].endswith("J = 0.09433171371")
    assert lines[11] == "Final w: [0.044099551, 14.042615, 14.217653]"


def test_json_has_the_documented_keys(lrviz):
    result = lrviz("fit", "--json")
    assert result["weights"] == pytest.approx(
        [0.0440995511732, 14.042615324, 14.2176534668], abs=1e-8
    )
    expected = {"outcome": "growing", "separation": "complete", "best_fit": None, "rows": 100}
    assert result.items() >= (expected | {"rows_skipped": 0, "features": ["x1", "x2"]}).items()


def test_a_diverged_run_is_still_strict_json(lrviz):
    result = lrviz("fit", "--json", "--l2", "100", "--learning-rate", "10", "--iterations", "9999")
    assert (result["outcome"], result["steps"] < 9999) == ("diverged", True)


def test_a_file_needs_no_options_and_is_reported_in_its_own_units(lrviz, tmp_path):
    (tmp_path / "big.csv").write_text(TABLE_B.replace("\n1,", "\n1000000,"))
    result = lrviz("fit", "big.csv", "--json")
    assert result["weights"] == pytest.approx([-np.log(3), 2e-6 * np.log(3)])
    assert result["outcome"] == "converged"
    assert "Standardising" in lrviz("fit", "big.csv", "--no-standardize")


def test_a_penalty_acts_on_the_weights_as_reported(lrviz):
    result = lrviz("fit", "b.csv", "--l2", "1", "--json")
    assert result["weights"] == pytest.approx([-0.3343602, 0.6687204], abs=1e-6)
    assert "every weight but the bias" in lrviz("fit", "b.csv", "--l2", "1")


def test_labels_1_and_2_give_the_same_fit_and_the_positive_one_is_named(lrviz, tmp_path):
    (tmp_path / "c.csv").write_text(TABLE_B.replace(",1\n", ",2\n").replace(",0\n", ",1\n"))
    assert lrviz("fit", "c.csv", "--json")["best_fit"] == pytest.approx([-np.log(3), 2 * np.log(3)])
    assert "t: 2 against 1" in lrviz("fit", "c.csv")


@pytest.mark.skipif(not PUBLISHED, reason="the published data sets are not beside the checkout")
@pytest.mark.parametrize("case", PUBLISHED, ids=lambda case: case["file"])
def test_published_fits_to_the_last_printed_digit(lrviz, case):
    options = [
        f"--{name}={case[name]}" for name in ("target", "positive", "negative") if name in case
    ]
    options += ["--features", ",".join(case["features"])] if "features" in case else []
    result = lrviz("fit", str(DATA / case["file"]), "--json", *options)
    assert (result["rows"], result["separation"]) == (case["rows"], case["separation"])
    assert bool(result["separating_features"]) == (case["published"] is None)
    for ours, theirs in zip(result["best_fit"] or [], case["published"] or [], strict=True):
        assert Decimal(ours).quantize(Decimal(theirs)) == Decimal(theirs)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "--separation", "9"], "from 0 to 4"),
        (["fit", "--optimizer", "adam", "--l1", "1"], "L1 does not work"),
        (["fit", "--target", "t"], "applies to a file"),
        (["fit", "absent.csv"], "Cannot read absent.csv"),
        (["fit", "."], "Cannot read ."),
        (["fit", "b.csv", "--seed", "1"], "generated data only"),
        (["fit", "b.csv", "--target", "z"], "no column “z”"),
        (["fit", "--data", "file"], "by its name"),
        (["export", "--lessons", "site", "--l2", "1"], "such as --l2"),
        (["export"], "one of these"),
        (["export", "b.csv"], "exists already"),
        (["export", "run.pdf"], ".html"),
        (["export", "absent/run.html"], "Cannot write"),
        (["export", "run.html", "b.csv", "--view", "many"], "view must be"),
        (["--port", "x"], "port must be"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_changes_no_file(lrviz, tmp_path, arguments, cause):
    assert cause in lrviz(*arguments, status=2)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"b.csv": TABLE_B}


def test_export_replaces_a_file_only_when_told_to(lrviz, tmp_path):
    (page := tmp_path / "run.html").write_text("mine")
    lrviz("export", "run.html", status=2)
    assert page.read_text() == "mine"
    lrviz("export", "run.html", "b.csv", "--force", "--lang", "ru")
    assert '<html lang="ru">' in page.read_text(encoding="utf-8")


def test_a_failed_write_leaves_no_half_file(lrviz, tmp_path, monkeypatch):
    def disk_full(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", disk_full)
    assert "No space left" in lrviz("export", "run.html", status=2)
    assert [file.name for file in tmp_path.iterdir()] == ["b.csv"]


@pytest.mark.parametrize(
    "arguments", ["fit", "check {folder}/code.py", "new exercise {folder}/new.py"]
)
def test_a_command_that_draws_nothing_loads_no_large_library(arguments, tmp_path):
    (tmp_path / "code.py").write_text(
        "import numpy\nsigmoid = lambda a: (1 + numpy.tanh(a / 2)) / 2"
    )
    code = "import lrviz.cli, sys; lrviz.cli.main(); print(*sys.modules)"
    line = [sys.executable, "-c", code, *(a.format(folder=tmp_path) for a in arguments.split())]
    loaded = set(subprocess.check_output(line, cwd=ROOT, text=True).split())
    assert "lrviz.cli" in loaded
    assert not {"streamlit", "plotly", "pandas", "lrviz.figures", "lrviz.course"} & loaded


@pytest.mark.parametrize(
    "content",
    [
        "age,smokes now,it's $5\n41,0,0\n47,1,2\n52,0,1\n55,1,2\n50,0,0\n",
        "x,class\n" + "".join(f"{i * i},{['-a b', 'b', 'c d'][i % 3]}\n" for i in range(9)),
        "dose,well,Freq\n1,yes,10\n1,no,30\n2,yes,20\n2,no,20\n",
        "dose,tested,died\n1,20,2\n2,20,6\n3,20,11\n",
        "41,0,0\n47,1,2\n52,0,1\n55,1,2\n50,0,0\n",
    ],
)
@pytest.mark.parametrize("lang", languages())
def test_every_answer_to_a_question_can_be_pasted(lrviz, capsys, tmp_path, content, lang):
    (tmp_path / "c.csv").write_text(content)
    command = ["fit", "c.csv", "--iterations", "5", "--lang", lang]
    assert bool(re.search("[а-я]", lrviz(*command, status=2))) == (lang == "ru")

    def fits(arguments, depth):
        """How many fits the answers lead to, perhaps by way of further questions."""
        try:
            main(arguments)
        except SystemExit:
            offered = re.findall(r"(?m)^  (--.*?)(?:   +\(.*)?$", capsys.readouterr().err)
            offered = [line for line in offered if not re.search("[A-ZА-Я]{5}", line)]
            assert offered and depth < 3
            return sum(fits([*arguments, *shlex.split(line)], depth + 1) for line in offered)
        return 1

    assert fits(command, 0) >= 1


def test_a_fit_says_first_what_it_predicts_and_keeps_its_log_short(lrviz, tmp_path):
    (tmp_path / "c.csv").write_text("id,x,passed\n1,1,no\n2,2,yes\n3,3,no\n4,5,yes\n5,,no\n")
    lines = lrviz("fit", "c.csv").splitlines()
    assert lines[:3] == [
        "Predicting passed: yes against no.",
        "From: x.",
        "4 rows, 1 feature. 1 skipped for missing values. Left out: id.",
    ]
    assert sum(line.startswith("step") for line in lines) == 11


def test_weights_that_collinearity_leaves_open_are_not_reported(lrviz, tmp_path):
    rows = "1,0,20,0 1,0,30,1 1,0,40,0 1,0,50,1 0,1,25,0 0,1,35,0 0,1,45,1 0,1,55,0"
    (tmp_path / "c.csv").write_text("\n".join(["m,f,age,y", *rows.split()]))
    best = lrviz("fit", "c.csv", "--json")["best_fit"]
    alone = lrviz("fit", "c.csv", "--json", "--features", "m,age")["best_fit"]
    assert best == [None, None, None, pytest.approx(alone[2])]
    printed = lrviz("fit", "c.csv")
    assert re.search(r"(?m)^m +\S+( +–){5}$", printed) and "Best fit: [–, –, –, 0." in printed


def test_the_table_names_a_quasi_complete_separation(lrviz, tmp_path):
    (tmp_path / "c.csv").write_text("x,y\n1,0\n2,0\n2,1\n3,1\n")
    assert "quasi-complete" in lrviz("fit", "c.csv").splitlines()[-1]


def test_the_rest_as_the_positive_class_can_be_exported(lrviz, tmp_path):
    (tmp_path / "c.csv").write_text("x,y\n1,0\n2,1\n3,0\n5,2\n6,2\n7,1\n")
    assert "y: the rest against 0" in lrviz("export", "run.html", "c.csv", "--negative", "0")
    assert "y: the rest against 0" in (tmp_path / "run.html").read_text(encoding="utf-8")


def command(*arguments, encoding="utf-8", **streams):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": ""}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    line = [sys.executable, "-m", "lrviz", *arguments]
    return subprocess.run(line, cwd=ROOT, env=environment, encoding=encoding, **streams)


@pytest.mark.parametrize("argument", ["--help", "b.csv"])
def test_a_narrow_encoding_gets_plain_signs(lrviz, tmp_path, argument):
    done = command("fit", argument.replace("b.csv", str(tmp_path / "b.csv")), encoding="cp1252")
    assert (done.returncode, done.stderr, "\\u" in done.stdout) == (0, "", False)
    assert "lambda" in done.stdout or " -1.098612" in done.stdout


def test_a_reader_that_has_left_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = command("fit", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no full device here")
def test_output_to_a_full_disk_is_one_message():
    with Path("/dev/full").open("w") as full:
        done = command("fit", stdout=full)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith("lrviz: Cannot write the output")


def test_no_progress_bar_goes_to_a_file(capsys, monkeypatch):
    monkeypatch.setitem(PROGRESS, "delay", 0)
    main(["fit", "--iterations", "300000"])
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("command", [["export", "run.csv"], ["new", "exercise", "mine.py"]])
def test_a_written_file_is_reported_in_the_chosen_language(lrviz, command):
    assert lrviz(*command, "--lang", "ru") == f"Записано: {command[-1]}\n"


@pytest.mark.parametrize(
    "command",
    [
        ["export", "run.doc"],
        ["check", "mine.py", "--output", "run.doc"],
        ["fit", "b.csv", "--predict", "b.csv", "--output", "run.doc"],
    ],
)
def test_a_wrong_file_ending_is_refused_in_the_chosen_language(lrviz, command):
    assert "Расширение файла" in lrviz(*command, "--lang", "ru", status=2)
