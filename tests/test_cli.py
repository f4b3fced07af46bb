import json
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest

from lrviz.cli import main
from tests.harness import ROOT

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
    assert "would allow a rate" in lrviz("fit", "big.csv", "--no-standardize")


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
        (["export"], "either a file"),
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
    assert "Сигмоида" in page.read_text(encoding="utf-8")


def test_a_failed_write_leaves_no_half_file(lrviz, tmp_path, monkeypatch):
    def disk_full(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_bytes", disk_full)
    assert "No space left" in lrviz("export", "run.html", status=2)
    assert [file.name for file in tmp_path.iterdir()] == ["b.csv"]


def test_importing_lrviz_and_fitting_load_neither_streamlit_nor_plotly():
    code = "import lrviz.cli, sys; lrviz.cli.main(['fit']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"streamlit", "plotly", "pandas"} & set(loaded)


def test_a_refusal_names_the_options_that_answer_it(lrviz, tmp_path):
    (tmp_path / "c.csv").write_text("x,kind\n" + "".join(f"{i},{'abc'[i % 3]}\n" for i in range(9)))
    assert "Use --positive, --negative." in lrviz("fit", "c.csv", status=2)
