import json
from pathlib import Path

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics import log_loss, roc_auc_score

from lrviz.cli import main
from lrviz.runs.settings import Settings
from tests.support.harness import ROOT

DATA = ROOT.parent / "shared/data"
published = pytest.mark.skipif(not DATA.is_dir(), reason="the published data is absent")
PREDICT = "--predict", "new.csv", "--output", "out.csv"


@pytest.fixture
def fit(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        main(["fit", "--json", *map(str, arguments)])
        return json.loads(capsys.readouterr().out)

    return run


@published
def test_published_results(fit):
    Path("new.csv").write_text("rank,note,gpa,gre\n2,=1+1,3.5,600\n2,-1.5,,600\n")
    result = fit(DATA / "ucla_admissions.csv", "--categorical", "rank", *PREDICT)
    found = [*result["intervals"][2], result["p_values"][2], result["auc"]]
    assert found == pytest.approx([0.153684, 1.454391, 0.015388, 0.692841], abs=1e-6)
    _, first, second = Path("out.csv").read_text().splitlines()
    assert first.startswith("2,'=1+1,3.5,600,0.379273") and second == "2,-1.5,,600,"
    with pytest.raises(SystemExit, match="2"):
        fit(DATA / "ucla_admissions.csv", *PREDICT)

    result = fit(DATA / "endometrial.csv")
    assert result["firth"] == pytest.approx([3.774560, 2.929273, -0.034752, -2.604164], abs=1e-6)
    assert result["intervals"] is result["p_values"] is None
    result = fit(DATA / "ng_ex2data2.csv", "--degree", 6, "--l2", 1)
    assert (round(result["best_fit"][0], 5), result["wrong"]) == (1.27274, 20)
    assert result["features"][2:5] == ["x1^2", "x1*x2", "x2^2"]


def test_one_column_with_decimal_commas_and_a_unit(fit):
    rows = (f"{i},5 kg;{int(i % 3 > 0)}\n" for i in range(20))
    Path("old.csv").write_text("body mass;t\n" + "".join(rows))
    Path("new.csv").write_text("Body mass\n2,5\n3,25 kg\n")
    bias, w = fit("old.csv", *PREDICT)["weights"]
    y = [float(line.split(",")[-1]) for line in Path("out.csv").read_text().splitlines()[1:]]
    assert y == pytest.approx(expit(bias + w * np.array([2.5, 3.25])))


def test_held_out_results_follow_the_threshold(fit):
    result = fit("--separation", 0.5, "--holdout", 0.3, "--threshold", 0.8)
    X, t, _ = Settings(separation=0.5).sample()
    y, held = expit(result["weights"][0] + X @ result["weights"][1:]), result["holdout"]
    rows = held.pop("positions")
    wrong = (y > 0.8) != t
    assert result["wrong"] == np.delete(wrong, rows).sum()
    expected = log_loss(t[rows], y[rows]), 1 - wrong[rows].mean(), roc_auc_score(t[rows], y[rows])
    assert (held["loss"], held["accuracy"], held["auc"]) == pytest.approx(expected)
