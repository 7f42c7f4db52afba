"""Where the Python is, among lines that may also be prose, output or a log."""

import ast
import re
import textwrap
from collections.abc import Iterator, Sequence

from paddle_repro.cases.syntax import tree_of
from paddle_repro.errors import BadInput

_CONTINUES = re.compile(r"\s*(?:[)\]}]|(?:else|elif|except|finally)\b)")
_OPENS = re.compile(r"""\s*+(?:[@"']|(?:def|class|for|with|if|from|assert) |[\w, ]++[=(.\[])""")
# These print as calls.
_REPR = re.compile(
    r"Traceback|Tensor|tensor|array|dtype|\w*Place|(?:torch|paddle)\.Size|tf\.Tensor"
    r"|np\.(?:float|int)\d+"
)
# No statement of a pasted script is longer, and trying for more takes time.
_LONGEST_STATEMENT = 400
# Writing a deeper tree out again would overflow the stack.
_DEEPEST = 80
_MOST_OPEN_BRACKETS = _MOST_DECORATORS = 12
# A report has a few dozen. Each is parsed several times over.
MOST_LINES = 2000


def parse(text: str) -> ast.Module | None:
    """None too for a tree that can't be written out again, as drafting does."""
    if not (tree := tree_of(text)):
        return None
    level: list[ast.AST] = [tree]
    for _ in range(_DEEPEST):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree if _can_be_written(tree) else None
    return None


def _can_be_written(tree: ast.Module) -> bool:
    try:
        ast.unparse(tree)
    except ValueError:  # an integer of thousands of digits
        return False
    return True


def find_code(lines: Sequence[str], names: set[str]) -> Iterator[tuple[int, int, str]]:
    """Each run of statements at one indentation that does something: start, end and text.

    `names` are those that the report's code has defined so far, and gains the new ones.
    """
    start = 0
    while (first := _next_code(lines, start)) < len(lines):
        begin = end = at = first
        while begin > start and _is_comment(lines[begin - 1], indent(lines[first])):
            begin -= 1
        defined: set[str] = set()
        while at < len(lines) and indent(lines[at]) == indent(lines[first]):
            after, tree = _statement(lines, at)
            if not (tree and tree.body) or _is_prose(tree.body[0], names, defined):
                break
            defined |= _defined(tree)
            end, at = after, _next_code(lines, after)
            refuse_long_code(end - first)
        # What a statement prints is often in the comments below it.
        while first < end < len(lines) and _is_comment(lines[end], indent(lines[first])):
            end += 1
        block = _dedent(lines[begin:end])
        if end > first and _does_something(block, names):
            names |= defined
            yield begin, end, block
        start = max(end, first + 1)


def refuse_long_code(lines: int) -> None:
    if lines > MOST_LINES:
        message = f"has more than the limit of {MOST_LINES:,} lines of code"
        raise BadInput(message, "Keep the part that shows the bug, or run it as a script.")


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _next_code(lines: Sequence[str], start: int) -> int:
    return next((at for at in range(start, len(lines)) if _is_code(lines[at])), len(lines))


def _statement(lines: Sequence[str], start: int) -> tuple[int, ast.Module | None]:
    """It ends before a line that is no deeper. A bracket or a string may run on past some."""
    if _CONTINUES.match(lines[start]):
        return start + 1, None
    depth, last, attempts, brackets, quotes = indent(lines[start]), start, 0, 0, 0
    decorators = 0
    for at in range(start + 1, min(start + _LONGEST_STATEMENT, len(lines)) + 1):
        previous, line = lines[at - 1], lines[at] if at < len(lines) else "end"
        brackets += sum(map(previous.count, "([{")) - sum(map(previous.count, ")]}"))
        quotes += previous.count('"""') + previous.count("'''")
        if _is_code(line) and indent(line) <= depth and not _CONTINUES.match(line):
            attempts += 1
            is_decorator = lines[last].lstrip().startswith("@")
            decorators += is_decorator
            runs_on = brackets > 0 or quotes % 2 or is_decorator
            # The count is misled by a bracket in a string, so the first end is always tried.
            if (attempts == 1 or not runs_on) and (tree := parse(_dedent(lines[start : last + 1]))):
                return last + 1, tree
            is_endless = brackets > _MOST_OPEN_BRACKETS or decorators > _MOST_DECORATORS
            if not runs_on or is_endless or not _OPENS.match(lines[start]):
                break
        last = at if _is_code(line) else last
    # What follows may be indented prose.
    return start + 1, parse(lines[start].strip())


def _is_prose(statement: ast.stmt, *known: set[str]) -> bool:
    """A word, `[reporter]`, `Paddle version: 2.6` and `tensor([1.])` are all valid Python."""
    match statement:
        case ast.Expr(ast.Constant(str())):
            return False
        case ast.Expr(ast.Call(called)) | ast.Assign(value=ast.Call(called)):
            name = ast.unparse(called)
            is_repr = bool(_REPR.fullmatch(name)) and not any(name in names for names in known)
            is_assigned = isinstance(statement, ast.Assign) and name not in ("tensor", "array")
            return (is_repr and not is_assigned) or not name.isascii()
        case ast.Expr(ast.List() | ast.Constant()) | ast.AnnAssign(value=None):
            return True
        case ast.Expr(value):
            # A notebook shows the value of `x.grad`, if the code has an x.
            used = {node.id for node in ast.walk(value) if isinstance(node, ast.Name)}
            if used and all(any(name in names for names in known) for name in used):
                return bool(used & {"paddle", "torch", "numpy"}) and not _has_call(value)
            is_computed = isinstance(value, ast.Subscript | ast.Attribute | ast.BinOp | ast.Compare)
            return not (is_computed and _has_call(value)) or any(map(_REPR.fullmatch, used))
    return False


def _has_call(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Subscript | ast.Call) for node in ast.walk(tree))


def _defined(tree: ast.Module) -> set[str]:
    return {
        node.asname or node.name if isinstance(node, ast.alias) else node.id
        for node in ast.walk(tree)
        if isinstance(node, ast.alias)
        or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
    }


def _does_something(block: str, names: set[str]) -> bool:
    """A shell's `cfg=rnn.py` is valid Python too, but calls nothing and uses nothing."""
    doing = ast.Call | ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef | ast.Assert
    return any(
        isinstance(node, doing)
        or (isinstance(node, ast.Subscript) and ast.unparse(node.value) in names)
        for node in ast.walk(parse(block) or ast.Pass())
    )


def _dedent(lines: Sequence[str]) -> str:
    margin = next((line[: indent(line)] for line in lines if _is_code(line)), "")
    return textwrap.dedent("\n".join(line.removeprefix(margin) for line in lines))


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith("#")


def _is_comment(line: str, depth: int) -> bool:
    return bool(re.match(r"\s*#(?!#)", line)) and indent(line) == depth
