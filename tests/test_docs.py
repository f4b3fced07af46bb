"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest

from lrviz.cli import main
from lrviz.controller.lab import Lab
from lrviz.controller.lessons import Lessons
from lrviz.runs import link
from lrviz.runs.settings import FIELDS
from tests.support.harness import ROOT

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def blocks(kind):
    return re.findall(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "exam.csv").write_text(blocks("csv")[0])


@pytest.mark.parametrize(
    "line", re.findall(r"(?m)^lrviz ((?:fit|export).*)", "".join(blocks("sh")))
)
def test_a_command_runs(line, capsys):
    main(shlex.split(line, comments=True))
    assert re.search('Final w|"weights"|Wrote|Записано', capsys.readouterr().out)


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[-2][:30])
def test_python_runs(code):
    exec(code, names := {})
    assert "lrviz" in names


@pytest.mark.parametrize(("page", "query"), re.findall(r"(?:(lessons)/?|/)\?([\w=&%.,]+)", MANUAL))
def test_a_link_to_the_dashboard_is_accepted(page, query):
    screen = Lessons() if page else Lab()
    screen.open([pair for pair in link.decode(query) if pair[0] != "lang"])
    assert screen.refusals == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(path):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", PAGES[path]):
        target = (path.parent / name).resolve()
        assert target.exists(), name
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(target, ""))
        assert not anchor or anchor in [
            h.lower().replace(" ", "-").replace("`", "") for h in headings
        ]


def test_every_setting_and_option_of_a_link_is_documented():
    names = [
        *FIELDS,
        *link.OF_FILES,
        *(option for field in FIELDS.values() for option in getattr(field, "options", ())),
    ]
    assert [name for name in names if f"`{name}`" not in PAGES[ROOT / "docs/lab.md"]] == []
