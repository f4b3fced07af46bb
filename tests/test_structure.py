"""Rules about the package as a whole."""

import ast
import subprocess
import sys
from collections import Counter

from tests.support.harness import ROOT

PACKAGE = ROOT / "lrviz"


def nodes_in(folder):
    for path in folder.rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_no_two_classes_share_a_name():
    names = Counter(node.name for node in nodes_in(PACKAGE) if isinstance(node, ast.ClassDef))
    assert names["Run"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_the_controller_knows_nothing_of_its_host():
    imported = set()
    for node in nodes_in(PACKAGE / "controller"):
        if isinstance(node, ast.Import):
            imported |= {alias.name.split(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported.add(node.module.split(".")[0])
    assert "lrviz" in imported
    assert not imported & {"streamlit", "starlette", "threading", "asyncio", "concurrent"}


def test_the_controller_works_with_no_host_and_no_threads():
    """The standard library imports `threading` for itself, so it is starting one that fails."""
    program = """
import sys, threading
sys.modules["streamlit"] = sys.modules["starlette"] = threading.Thread.start = None
from lrviz.controller import Controller
controller = Controller()
for page in ("lab", "lessons"):
    controller.open(page, [])
    print(len(controller.controls()), bool(controller.scene()["panels"]))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed.split() == ["2", "True"] * 2
