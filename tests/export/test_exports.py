import contextlib
import csv
import io

import numpy as np
import pandas as pd
import pytest

import lrviz
from lrviz.engine.methods import OPTIMIZERS
from lrviz.export import sheets
from lrviz.export.script import script
from lrviz.runs import link
from lrviz.runs.jobs import Jobs
from lrviz.runs.settings import LECTURE

PENALTIES = [
    "",
    "l2=0.5",
    "l2=0.5&penalize_bias=true&loss=mean",
    "l1=2",
    "l1=2&l2=1&penalize_bias=true",
]
DATA = ["separation=1&learning_rate=0.01", "data=iris_separable", "data=xor&terms=x1x2&edits=r1"]
NAMES = ["=1+1", '"""\nimport os', "</script><b>", "a;@b"]


def printed_weights(source):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(source, {})
    return [float(x) for x in printed.getvalue().rpartition("[")[2].strip("]\n").split(",")]


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize(
    ("optimizer", "penalty"),
    [
        (o, p)
        for o, row in OPTIMIZERS.items()
        for p in PENALTIES
        if "l1" in row.takes or "l1" not in p
    ],
)
def test_the_script_prints_the_same_weights(data, optimizer, penalty):
    settings, refusals = link.read(
        link.decode(f"{data}&{penalty}&optimizer={optimizer}&iterations=25")
    )
    assert refusals == []
    run = Jobs().run(settings)
    assert printed_weights(script(run)) == pytest.approx(run.weights[-1], rel=1e-6, abs=1e-7)


def test_the_lectures_script_is_short_and_needs_only_numpy():
    source = script(Jobs().run(LECTURE))
    assert len(source.splitlines()) < 40
    assert [line for line in source.splitlines() if "import" in line] == ["import numpy as np"]


@pytest.fixture
def odd_run():
    random = np.random.RandomState(0)
    return lrviz.fit(pd.DataFrame(random.randn(30, 4), columns=NAMES), random.rand(30) > 0.5, 0.05)


def test_names_stay_text_in_a_script_a_sheet_and_a_page(odd_run, tmp_path):
    assert printed_weights(script(odd_run)) == pytest.approx(odd_run.weights[-1])
    header, *rows = csv.reader(io.StringIO(sheets.data_csv(odd_run).decode("utf-8-sig")))
    assert (header[0], header[3]) == ("'=1+1", "a;'@b")
    assert np.array_equal(np.array(rows, float)[:, :4], odd_run.settings.table.X)
    odd_run.save(tmp_path / "run.html")
    assert "</script><b>" not in (tmp_path / "run.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("rows", "features"), [(100, 2), (1000, 19), (5000, 2), (1500, 200)])
def test_a_page_is_at_most_2_2_megabytes(tmp_path, rows, features):
    random = np.random.RandomState(0)
    run = lrviz.fit(random.randn(rows, features), random.rand(rows) > 0.5, None, 1000)
    run.save(tmp_path / "run.html")
    assert (tmp_path / "run.html").stat().st_size <= 2_200_000


def test_a_run_prints_as_a_short_summary_with_its_verdict():
    run = lrviz.fit([1, 2, 3, 4], ["no", "no", "yes", "yes"])
    assert "No minimum exists" in str(run)
    assert "yes against no" in repr(run)
    assert len(str(run).splitlines()) < 10


def test_a_run_of_no_steps_can_be_shown():
    assert "srcdoc" in lrviz.fit([0, 1, 0, 1], [0, 0, 1, 1], iterations=0)._repr_html_()


@pytest.mark.parametrize(
    "call",
    [
        lambda: lrviz.fit([0, 1e-310], [0, 1]),
        lambda: lrviz.fit([0, 1], [0, 1], learning_rate=10**400),
        lambda: lrviz.fit([0, 1], [0, 1], iterations=10**400),
        lambda: lrviz.fit([0, 1], [0, 1]).save("."),
    ],
)
def test_extreme_input_gets_an_input_error(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(lrviz.InputError):
        call()
    assert list(tmp_path.iterdir()) == []
