"""The manual's list of what a step can show and quote is complete, and has nothing that is gone."""

import re
from typing import get_args

import pytest

from lrviz.course.demos import DEMOS, value_names
from lrviz.course.demos.run import RunDemo
from lrviz.figures.marks import Role
from tests.support.harness import ROOT

PAGE = (ROOT / "docs" / "panels-and-values.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^## `?([\w ]+)`?\n(.*?)(?=^## |\Z)", PAGE, re.DOTALL | re.MULTILINE))


def names_in(section):
    return set(re.findall(r"`(\w+)`", SECTIONS[section]))


@pytest.mark.parametrize("name", DEMOS)
def test_a_demos_section_has_its_panels_and_values(name):
    demo, listed = DEMOS[name], names_in(name)
    offered = {*demo.panel_names, *value_names(demo)}
    inherited = names_in("run") if issubclass(demo, RunDemo) else set()
    assert offered - listed - inherited == set()
    assert listed - offered - {*demo.defaults.fields, "pins", "run"} == set()


def test_every_mark_that_can_be_hidden_is_listed():
    assert set(get_args(Role)) <= names_in("Marks to hide")
