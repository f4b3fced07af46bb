"""Small random edits of right code. Whether one matters is decided by running it beside SciPy."""

import ast
import copy
import random
import warnings

import numpy as np
import pytest
from scipy.special import expit, log_expit

from lrviz.checker import check_source
from tests.checker.spellings import RIGHT, source

OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div)
NAMES = {"t": "y", "y": "t", "w": "t", "n": "d", "d": "n", "learning_rate": "iterations"}
ATTRIBUTES = {"sum": "max", "log": "log1p", "exp": "expm1", "tanh": "sinh", "log1p": "log"}


def edits(node):
    """What could stand in the node's place."""
    if isinstance(node, ast.BinOp | ast.AugAssign):
        for operator in OPERATORS:
            other = copy.copy(node)
            other.op = operator()
            yield other
    if isinstance(node, ast.BinOp):
        yield from (node.left, node.right, ast.BinOp(node.right, node.op, node.left))
    elif isinstance(node, ast.AugAssign):
        yield ast.Assign([node.target], node.value, lineno=0)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield from map(ast.Constant, (node.value + 1, node.value - 1, node.value * 1.01))
    elif isinstance(node, ast.Attribute) and node.attr in ATTRIBUTES:
        yield ast.Attribute(node.value, ATTRIBUTES[node.attr])
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield ast.Name(NAMES.get(node.id, node.id))
        yield ast.Call(ast.Name("abs"), [node], [])


def mutant(seed):
    chance = random.Random(seed)
    bodies = {name: chance.choice(RIGHT[name][:4]) for name in RIGHT}
    bodies["gradient"] = chance.choice([RIGHT["gradient"][i] for i in (0, 3, 7)])  # flat arrays
    tree = ast.parse(source(**bodies))
    old, new = chance.choice([(node, edit) for node in ast.walk(tree) for edit in edits(node)])

    class Swap(ast.NodeTransformer):
        def visit(self, node):
            return new if node is old else self.generic_visit(node)

    return ast.unparse(Swap().visit(tree))


def largest_error(text):
    scope, errors, rng = {}, [], np.random.default_rng(1)
    exec(text, scope)
    for N, D in ((6, 2), (9, 4), (25, 3)):
        X = np.c_[np.ones(N), rng.normal(size=(N, D - 1))]
        t, w = np.arange(N) % 2.0, rng.normal(size=D)
        path = [w]
        for _ in range(4):
            path.append(path[-1] - 0.05 * (expit(X @ path[-1]) - t) @ X)
        for name, arguments, due in (
            ("sigmoid", [X @ w], expit(X @ w)),
            ("cross_entropy", [X, t, w], -log_expit((2 * t - 1) * (X @ w)).sum()),
            ("gradient", [X, t, w], (expit(X @ w) - t) @ X),
            ("descend", [X, t, w, 0.05, 4], np.array(path)),
        ):
            got = np.squeeze(np.array(scope[name](*copy.deepcopy(arguments)), float))
            if name == "descend":
                due = due[-1] if got.ndim == 1 else due[-max(len(got), 4) :]
            errors.append(np.abs(got - due).max() if got.shape == due.shape else np.inf)
    return np.max(errors)


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(150))
def test_a_mutant_passes_only_if_it_behaves_the_same(seed):
    text = mutant(seed)
    with warnings.catch_warnings(action="ignore"):
        try:
            same = bool(largest_error(text) < 1e-9)
        except Exception:
            same = False
    report = check_source(text, "mutant.py", with_path=False)
    assert report.ok == same, f"{text}\n{report}"
    assert len({f.function for f in report.findings if f.is_mistake}) <= 1, f"{text}\n{report}"
