"""Ways to make a syntax tree simpler. Pure. Whether one keeps the failure is for a trial to say."""

import ast
import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from paddle_repro.workflows.names import used_names

N = TypeVar("N", bound=ast.AST)
Edits = Mapping[Any, Sequence[ast.AST]]  # what takes the place of each node

# A variable is folded into its one use only while the line stays easy to read.
_FOLDED_WIDTH = 72


def edited(node: N, edits: Edits) -> N:
    """A copy with the edits made. A block that they empty gets `pass`."""

    def replacements(old: Any) -> list[Any]:
        if not isinstance(old, ast.AST):
            return [old]
        if old in edits:
            rest = {key: value for key, value in edits.items() if key is not old}
            return [edited(new, rest) for new in edits[old]]
        return [edited(old, edits)]

    new = copy.copy(node)
    for name, value in ast.iter_fields(node):
        if isinstance(value, list):
            items = [item for old in value for item in replacements(old)]
            needed = name == "body" and not isinstance(node, ast.Module)
            setattr(new, name, items or ([ast.Pass()] if needed else []))
        else:
            setattr(new, name, replacements(value)[0])
    return new


def swept(tree: ast.Module, before: set[str]) -> ast.Module:
    """Without what has lost its last use. `before` has the names that were in use."""
    while True:
        lost = before - used_names(tree)
        dead = [node for node in ast.walk(tree) if _is_dead(node, lost)]
        if not dead:
            return tree
        tree = edited(tree, dict.fromkeys(dead, ()))


def _is_dead(node: ast.AST, lost: set[str]) -> bool:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name in lost
        case ast.Assign([ast.Name(name)]):
            return name in lost
        case ast.Assign([ast.Attribute(ast.Name("self"), name)]):
            return f".{name}" in lost
        case ast.If(_, [ast.Pass()], []) | ast.For(_, _, [ast.Pass()]) | ast.With(_, [ast.Pass()]):
            return True
    return False


def flattenings(tree: ast.Module) -> Iterator[Edits]:
    """A loop, a branch or a function gives way to its body."""
    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try):
            yield {node: node.body}
            if otherwise := getattr(node, "orelse", None):
                yield {node: otherwise}
        if isinstance(node, ast.For):
            for first in _first_item(node.iter):
                yield {node: [assign(node.target, first), *node.body]}
        if isinstance(node, ast.FunctionDef):
            yield from _inlinings(tree, node)


def simplifications(tree: ast.Module) -> Iterator[Edits]:
    """An expression gives way to a part of it, or a variable to its value."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            yield from ({node: [argument]} for argument in node.args[:1])
            if isinstance(node.func, ast.Attribute) and not isinstance(node.func.value, ast.Name):
                yield {node: [node.func.value]}
            yield from ({keyword: []} for keyword in node.keywords)
        elif isinstance(node, ast.BinOp):
            yield from ({node: [node.left]}, {node: [node.right]})
        elif isinstance(node, ast.IfExp):
            yield from ({node: [node.body]}, {node: [node.orelse]})
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from ({decorator: []} for decorator in node.decorator_list)
        elif isinstance(node, ast.Assign):
            yield from _foldings(tree, node)
        elif isinstance(node, ast.Import | ast.ImportFrom) and len(node.names) > 1:
            yield from ({alias: []} for alias in node.names)


def _first_item(items: ast.expr) -> Iterator[ast.expr]:
    match items:
        case ast.List([first, *_]) | ast.Tuple([first, *_]):
            yield first
        case ast.Call(ast.Name("range"), [_]):
            yield ast.Constant(0)
        case ast.Call(ast.Name("range"), [start, *_]):
            yield start


def _inlinings(tree: ast.Module, function: ast.FunctionDef) -> Iterator[Edits]:
    *steps, last = function.body
    body, result = (steps, last.value) if isinstance(last, ast.Return) else (function.body, None)
    inside = set(ast.walk(function))
    for statement in ast.walk(tree):
        if statement in inside or not isinstance(statement, ast.Expr | ast.Assign | ast.Return):
            continue
        for call in ast.walk(statement):
            if isinstance(call, ast.Call) and _may_call(call, function):
                value = result or ast.Constant(None)
                finish = edited(statement, {call: [value]})
                yield {function: [], statement: [*_bind(function, call), *body, finish]}


def _may_call(call: ast.Call, function: ast.FunctionDef) -> bool:
    """Calling a layer calls its `forward`."""
    name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
    is_layer = isinstance(call.func, ast.Name | ast.Call) and function.name in (
        "forward",
        "__call__",
    )
    return name == function.name or is_layer


def _bind(function: ast.FunctionDef, call: ast.Call) -> list[ast.stmt]:
    names = [parameter.arg for parameter in function.args.args]
    values = dict(zip(reversed(names), reversed(function.args.defaults), strict=False))
    values |= zip([name for name in names if name != "self"], call.args, strict=False)
    values |= {keyword.arg: keyword.value for keyword in call.keywords if keyword.arg}
    return [
        assign(ast.Name(name, ast.Store()), value)
        for name, value in values.items()
        if getattr(value, "id", None) != name
    ]


def _foldings(tree: ast.Module, assignment: ast.Assign) -> Iterator[Edits]:
    if not isinstance(target := assignment.targets[0], ast.Name):
        return
    named = [n for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == target.id]
    uses = [name for name in named if isinstance(name.ctx, ast.Load)]
    if not uses:
        yield {assignment: [ast.Expr(assignment.value)]}
    elif len(named) == len(uses) + 1 and (
        len(uses) == 1 or isinstance(assignment.value, ast.Constant | ast.Name)
    ):
        edits: Edits = {assignment: [], **{use: [assignment.value] for use in uses}}
        old = set(ast.unparse(tree).splitlines())
        new = set(ast.unparse(edited(tree, edits)).splitlines())
        if all(len(line.strip()) <= _FOLDED_WIDTH for line in new - old):
            yield edits


def assign(target: ast.expr, value: ast.expr) -> ast.Assign:
    return ast.Assign([target], value, lineno=0)
