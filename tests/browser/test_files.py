import re
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.harness import Server

NAME = '<a href="http://example.invalid">*x*</a> $y$ %{x}'


def table(rows=60, features=3):
    random = np.random.RandomState(0)
    X = random.randn(rows, features).round(3)
    t = X.sum(axis=1) + random.randn(rows) > 0
    names = [NAME.replace('"', "'"), *(f"f{i}" for i in range(1, features))]
    lines = (
        ",".join([*map(str, x), "yes" if label else "no"]) for x, label in zip(X, t, strict=True)
    )
    return "\n".join([",".join([*names, "passed"]), *lines]).encode()


def test_an_upload_is_fitted_and_outlives_a_change_of_page_and_language(visit):
    tab = visit()
    tab.upload("marks.csv", table())
    expect(tab.page.locator(".st-key-summary")).to_contain_text("60 rows, 3 features")
    expect(tab.stage.get_by_role("status")).to_contain_text("Converged")
    weights = tab.weights
    tab.page.keyboard.press("Escape")
    tab.page.get_by_role("link", name="Lessons").click()
    expect(tab.page.locator(".lrviz-lesson")).to_be_visible()
    tab.page.get_by_text("RU", exact=True).click()
    tab.page.get_by_role("link", name="Лаборатория").click()
    expect(tab.page.locator(".st-key-summary")).to_contain_text("marks.csv: 60 строк")
    tab.wait_for_weights(weights)

    other = visit("?" + tab.page.url.partition("?")[2])
    expect(other.page.get_by_test_id("stAlert")).to_contain_text("файл")
    assert len(other.weights) == 3


def test_a_refused_file_leaves_the_data_as_it_was(visit):
    tab = visit()
    tab.upload("marks.csv", table())
    expect(tab.page.locator(".st-key-summary")).to_contain_text("marks.csv")
    tab.upload("picture.png", bytes(range(256)) * 9)
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("not a table")
    expect(tab.page.locator(".st-key-summary")).to_contain_text("marks.csv")


def test_column_names_stay_text(visit):
    tab = visit()
    tab.upload("[link](x).csv", table(features=2))
    expect(tab.page.locator(".st-key-summary")).to_contain_text("[link](x).csv")
    tab.page.keyboard.press("Escape")
    tab.page.locator(".st-key-view_menu button").last.click()
    tab.page.get_by_text("Best-fit table").click()
    expect(tab.panel("coefficients")).to_contain_text(NAME.replace('"', "'"))
    assert tab.page.locator("a[href*=invalid], .katex").count() == 0


def test_a_large_upload_is_thinned_for_drawing_and_never_touches_the_disk(open_url, tmp_path):
    # In this server, a temporary file is an error.
    (tmp_path / "sitecustomize.py").write_text("import tempfile\ntempfile.TemporaryFile = None\n")
    with Server(PYTHONPATH=str(tmp_path)) as server:
        tab = open_url(server.url).settled()
        tab.upload("large.csv", table(rows=100_000))
        expect(tab.stage).to_contain_text(re.compile("of 100,000 rows"), timeout=30_000)


@pytest.mark.parametrize("size", [20 * 2**20 + 1, 25_000_000])
def test_a_file_over_the_limit_gets_a_sentence(visit, size):
    tab = visit()
    tab.upload("huge.csv", b"1" * size)
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("larger than the limit of 20 MB")
    tab.upload("marks.csv", table())
    expect(tab.page.locator(".st-key-summary")).to_contain_text("60 rows")
    expect(tab.page.get_by_test_id("stAlert")).to_have_count(0)


def test_closing_a_page_frees_its_file_for_the_next_visitor(open_url):
    room_for_one = (
        "from lrviz.app import memory; memory.BUDGET = memory.KEPT_FOR_SMALL + 80 * memory.MB;"
        "from lrviz.cli import main; main([])"
    )
    levels = b"level,t\n" + b"".join(b"g%d,%d\n" % (i % 51, i % 2) for i in range(20_000))
    with Server([sys.executable, "-c", room_for_one]) as server:
        first, second = (open_url(server.url).settled() for _ in range(2))
        first.upload("levels.csv", levels)
        expect(first.stage).to_contain_text("of 20,000 rows")
        second.upload("levels.csv", levels)
        expect(second.page.get_by_test_id("stAlert")).to_contain_text("free for uploads")
        first.settled().page.close()
        second.page.wait_for_timeout(4000)
        second.upload("levels.csv", levels)
        expect(second.page.locator(".st-key-summary")).to_contain_text("20,000 rows")


def test_the_drawn_pair_follows_a_new_file(visit):
    tab = visit()
    tab.upload("first.csv", table().replace(b"f1", b"old1").replace(b"f2", b"old2"))
    expect(tab.page.get_by_label("Drawn up")).to_have_value(re.compile("old"))
    tab.upload("second.csv", table())
    expect(tab.page.get_by_label("Drawn up").first).to_have_value(re.compile("^f"))


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768), (390, 844)])
def test_a_question_is_in_view_and_its_answer_is_fitted(visit, size):
    tab = visit(size=size)
    lecture = tab.weights
    rows = (f"{20 + i * 7 % 31},{i % 2},{i // 3 % 2},{i * i % 19}.5" for i in range(40))
    tab.upload("loans.csv", "\n".join(["age,default,student,income", *rows]).encode())
    target = tab.page.get_by_label("Target")
    expect(tab.page.get_by_test_id("stAlert")).to_contain_text("default, student")
    expect(target).to_be_in_viewport(ratio=1)
    expect(target).to_have_value("")
    assert tab.weights == lecture
    target.click()
    tab.page.get_by_role("option", name="default").click()
    expect(tab.page.locator(".st-key-summary")).to_contain_text("default: 1 against 0")
    expect(tab.page).to_have_url(re.compile("target=default"))


@pytest.mark.parametrize(("option", "rows"), [("Freq", 80), ("None: each row is one case", 4)])
def test_the_answer_about_counts_outlives_a_reload(visit, option, rows):
    content = b"dose,well,Freq\n1,yes,10\n1,no,30\n2,yes,21\n2,no,19\n"
    tab = visit()
    tab.upload("counts.csv", content)
    tab.page.get_by_label("Counts: the cases").click()
    tab.page.get_by_role("option", name=option).click()
    expect(tab.page).to_have_url(re.compile("counts="))
    tab.page.reload()
    tab.settled().upload("counts.csv", content)
    expect(tab.page.locator(".st-key-summary")).to_contain_text(f": {rows} rows")
