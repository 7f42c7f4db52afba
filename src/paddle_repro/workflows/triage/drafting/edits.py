"""Changes to source text that leave the rest of it, and its comments, as they were."""

import ast
import itertools
from collections.abc import Iterable, Sequence

Replacement = tuple[ast.stmt | ast.expr, str]


def replace(code: str, replacements: Iterable[Replacement]) -> str:
    """The code with each node's text replaced. A node inside a replaced one is passed over."""
    data = code.encode(errors="replace")  # a node's columns count bytes
    starts = [0, *itertools.accumulate(len(line) + 1 for line in data.split(b"\n"))]
    spans = [
        (
            starts[first_line(node) - 1] + node.col_offset,
            starts[last_line(node) - 1] + (node.end_col_offset or 0),
            text,
        )
        for node, text in replacements
    ]
    parts, at = [], 0
    for start, end, text in sorted(spans, key=lambda span: (span[0], -span[1])):
        if start >= at:
            parts += [data[at:start].decode(), text]
            at = end
    return "".join([*parts, data[at:].decode()])


def source_of(lines: Sequence[str], node: ast.stmt | ast.expr) -> str:
    """As `ast.get_source_segment`, which would split the whole code for every node."""
    data = [line.encode(errors="replace") for line in lines[node.lineno - 1 : last_line(node)]]
    data[-1] = data[-1][: node.end_col_offset]
    return b"\n".join(data)[node.col_offset :].decode()


def followed_by(lines: Sequence[str], node: ast.stmt, statement: str) -> str:
    """A simple statement's text with another after it, on a line of its own where it has one."""
    margin = lines[node.lineno - 1].encode(errors="replace")[: node.col_offset].decode()
    shares_line = margin.strip() or (node.lineno > 1 and lines[node.lineno - 2].endswith("\\"))
    return source_of(lines, node) + ("; " if shares_line else f"\n{margin}") + statement


def first_line(node: ast.stmt | ast.expr) -> int:
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return min(part.lineno for part in (node, *decorators))


def last_line(node: ast.stmt | ast.expr) -> int:
    return node.end_lineno or node.lineno


def names_read(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Load}


def called_name(node: ast.AST) -> str:
    """The last name of what a call calls: `ones` for `paddle.ones([1])`."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""
