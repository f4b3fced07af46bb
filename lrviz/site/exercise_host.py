"""The checker's host in a browser's worker. `exercise-worker.js` passes on its JSON."""

import ast
import builtins
import json
import math
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np

from lrviz import player
from lrviz.checker import Finding, Report, check_source
from lrviz.checker.race import race_context
from lrviz.content import Language, language, languages
from lrviz.errors import InputError
from lrviz.figures.scene import lab_scene
from lrviz.figures.views import FIRST_VIEW

FILE_NAME = "exercise.py"
# The browser's first check would otherwise also pay for the first use of all the code it needs.
WARM_UP = "def gradient(X, t, w):\n    return X.T @ (X @ w / 100 - t)\n"


def check(source: str) -> str:
    """The result in every language, so that a change of language runs no code again."""
    snapshots = [(vars(module), dict(vars(module))) for module in (builtins, math, np)]
    try:
        report = check_source(source, FILE_NAME)
    except InputError as refusal:  # the code has none of the four functions
        return json.dumps({code: _refused(refusal, language(code)) for code in languages()})
    finally:
        # Without this, a slip such as `np.exp = …` would spoil every later run.
        for names, before in snapshots:
            names.update(before)
    missing = _missing_imports(source)
    return json.dumps({code: _result(report, missing, language(code)) for code in languages()})


def warm_up() -> None:
    check(WARM_UP)


def _refused(refusal: InputError, say: Language) -> dict[str, Any]:
    return {"ok": False, "summary": refusal.message_in(say), "findings": [], "picture": None}


def _result(report: Report, missing: dict[int, str], say: Language) -> dict[str, Any]:
    """`site.d.ts` describes the same shape."""
    picture = None
    if report.path is not None:
        context = race_context(report.path, say)
        context = replace(context, inspected=len(context.steps) - 1)
        picture = player.to_json({"scene": lab_scene(context, FIRST_VIEW)})
    return {
        "ok": report.ok,
        "summary": report.summary_in(say),
        "findings": [_as_json(finding, missing, say) for finding in report.findings],
        "picture": picture,
    }


def _as_json(finding: Finding, missing: dict[int, str], say: Language) -> dict[str, Any]:
    library = missing.get(finding.line or 0)
    return {
        "heading": finding.heading_in(say),
        "kind": finding.kind,
        "isMistake": finding.is_mistake,
        "line": finding.line,
        "message": say("error.not_in_browser", name=library)
        if library
        else finding.message_in(say),
    }


def _missing_imports(source: str) -> dict[int, str]:
    """The lines that import a library which this Python lacks, and that library's name."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except SyntaxError, ValueError, RecursionError, MemoryError:  # the checker has said so
        return {}
    imports = [(n.lineno, a.name) for n in nodes if isinstance(n, ast.Import) for a in n.names]
    imports += [(n.lineno, n.module) for n in nodes if isinstance(n, ast.ImportFrom) and n.module]
    libraries = ((line, name.partition(".")[0]) for line, name in imports)
    return {line: name for line, name in libraries if name != "__main__" and not find_spec(name)}
