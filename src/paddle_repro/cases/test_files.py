"""A script that only defines tests would pass without running one. So they are run for it."""

import ast
from functools import lru_cache
from typing import Literal

from paddle_repro.cases.syntax import tree_of

Runner = Literal["unittest", "pytest"]

_RUNNING = ("main", "TextTestRunner", "globals", "vars", "exec", "run_tests")
_SETTING_UP = ("print", "enable_static", "disable_static", "seed", "set_device")
_FIXTURES = ("self", "tmp_path", "tmpdir", "capsys", "capfd", "caplog", "monkeypatch", "request")


@lru_cache(maxsize=1024)
def runner_needed(script: bytes) -> Runner | None:
    """What has to run the script's tests, if it has some and nothing in it calls them."""
    if b"test" not in script.lower() or not (tree := tree_of(script)):
        return None
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    fixtures = {*_FIXTURES, *(function.name for function in functions)}
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    cases = [node for node in classes if any("Test" in ast.unparse(base) for base in node.bases)]
    plain: list[ast.FunctionDef | ast.ClassDef] = [
        *(function for function in functions if _is_test(function, fixtures)),
        *(c for c in classes if c.name.startswith("Test") and not c.bases and _has_tests(c)),
    ]
    tests = [*plain, *filter(_has_tests, cases)]
    if not tests or _runs_them(tree, {test.name for test in tests}):
        return None
    return "pytest" if plain or uses_pytest(script) else "unittest"


def uses_pytest(script: bytes) -> bool:
    return b"import pytest" in script or b"from pytest " in script


def _is_test(function: ast.FunctionDef, fixtures: set[str]) -> bool:
    """`test_model(model, loader)` is a helper, since no runner could call it."""
    required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    callable_ = function.decorator_list or all(argument.arg in fixtures for argument in required)
    return function.name.startswith("test") and bool(callable_)


def _has_tests(node: ast.ClassDef) -> bool:
    return any(isinstance(n, ast.FunctionDef) and n.name.startswith("test") for n in node.body)


def _runs_them(tree: ast.Module, tests: set[str]) -> bool:
    bases = {base for node in ast.walk(tree) for base in getattr(node, "bases", ())}
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node not in bases}
    blocks = [n for n in tree.body if isinstance(n, ast.If) and "__name__" in ast.unparse(n.test)]
    has_main = any(set(_called(block)) - set(_SETTING_UP) for block in blocks)
    return bool(names & tests or has_main or set(_called(tree)) & set(_RUNNING))


def _called(tree: ast.AST) -> list[str]:
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    return [ast.unparse(call.func).rpartition(".")[2] for call in calls]
