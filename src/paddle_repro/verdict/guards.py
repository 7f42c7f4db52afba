"""What a script's own code says about why it gave up. It is read, and never run."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache

from paddle_repro.cases.syntax import tree_of
from paddle_repro.model.observation import Lack

# A condition that asks only one of these asks about the machine, and not about Paddle.
_QUESTIONS = (
    (Lack("device", "gpu"), r"is_compiled_with_(cuda|rocm|cinn)|device_count|cuda\.is_available"),
    (Lack("device", "xpu"), r"is_compiled_with_xpu"),
    (Lack("device", "another device"), r"is_compiled_with_\w+"),
    (Lack("argument", ""), r"len\((sys\.)?argv"),
    (Lack("program", ""), r"\bwhich\("),
    (Lack("variable", ""), r"\b(environ|getenv)\b"),
    (Lack("file", ""), r"\b(exists|isfile|isdir|is_file|is_dir)\("),
)
_DEVICE_REQUEST = re.compile(
    r"\b(?:CUDA|CUDAPinned|(XPU)|NPU|IPU|MLU|Custom)Place\(|\.cuda\(|enable_use_gpu|use_(?:gpu|cuda)=True"
)
_WRITES = re.compile(r"save|export|dump|write")


@lru_cache(maxsize=16)
def _parse(text: str) -> ast.Module:
    return tree_of(text) or ast.Module([], [])


def has_handlers(text: str) -> bool:
    return any(isinstance(node, ast.ExceptHandler) for node in ast.walk(_parse(text)))


def device_requested(statement: str) -> Lack | None:
    """For a death in native code, which leaves no exception to ask."""
    found = _DEVICE_REQUEST.search(statement)
    return Lack("device", "xpu" if found[1] else "gpu") if found else None


def statement_text(text: str, line: int) -> str:
    """Of a compound statement, its header."""
    return "".join(ast.unparse(s).partition("\n")[0] for s in _enclosing(_parse(text), line)[-1:])


def lack_guarded(text: str, line: int) -> Lack | None:
    """As in `if not os.path.exists(path): sys.exit(1)`, where the script fails at `line`."""
    tree = _parse(text)
    if not (condition := _sole_condition(_enclosing(tree, line))):
        return None
    parts = [_defined_as(tree, part) for part in _operands(condition)]
    for lack, question in _QUESTIONS:
        if all(re.search(question, ast.unparse(part)) for part in parts):
            # After a call that writes, it is the script's check that Paddle wrote the file.
            if lack.kind == "file" and any(_WRITES.search(name) for name in _called(tree)):
                return None
            named = (node.value for node in ast.walk(condition) if isinstance(node, ast.Constant))
            return Lack(lack.kind, lack.what or next((n for n in named if isinstance(n, str)), ""))
    return None


def handler_decides(text: str, caught_at: int, failed_at: int) -> bool:
    """Whether the handler of what was raised at one line sets the flag that fails at the other.

    A handler that computes the value in another way is a fallback, and decides nothing.
    """
    tree = _parse(text)
    tries = [node for node in _enclosing(tree, caught_at) if isinstance(node, ast.Try)]
    if not tries or not (failing := _enclosing(tree, failed_at)):
        return False
    read = _read_by(tree, failing)
    functions = [n.name for n in _enclosing(tree, caught_at) if isinstance(n, ast.FunctionDef)]
    for handler in tries[-1].handlers:
        flags = set(_flags_set(handler, functions[-1:]))
        # One that only prints leaves unset what the `try` would have set.
        if all(isinstance(node, ast.Expr) for node in handler.body):
            flags |= _stored(*tries[-1].body, *tries[-1].orelse) - _imported(tries[-1])
        if flags & read:
            return True
    return False


def _enclosing(node: ast.AST, line: int) -> list[ast.stmt]:
    """The statements around a line, from the outermost in."""
    return [
        child
        for child in ast.walk(node)
        if isinstance(child, ast.stmt) and child.lineno <= line <= (child.end_lineno or 0)
    ]


def _sole_condition(around: list[ast.stmt]) -> ast.expr | None:
    match around[-2:]:
        case [*_, ast.Assert(test)] if not isinstance(test, ast.Constant):
            return test
        case [ast.If(test, body, otherwise), last]:
            block = body if last in body else otherwise
            computes = any(not _is_message(node) for node in block[:-1])
            return None if computes or last is not block[-1] or _has_own_test(last) else test
    return None


def _is_message(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and bool(
        re.match(r"[\w.]*(print|write|log)", ast.unparse(node))
    )


def _has_own_test(node: ast.stmt) -> bool:
    """As in `sys.exit(0 if ok else 1)`, or a call of something that checks."""
    gives_up = isinstance(node, ast.Raise | ast.Assert) or re.search(
        r"exit\(|quit\(", ast.unparse(node)
    )
    return not gives_up or any(isinstance(n, ast.IfExp | ast.Compare) for n in ast.walk(node))


def _operands(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp):
        return [part for value in node.values for part in _operands(value)]
    return _operands(node.operand) if isinstance(node, ast.UnaryOp) else [node]


def _defined_as(tree: ast.Module, node: ast.expr) -> ast.expr:
    """A name that is assigned once stands for its value."""
    subject = node.left if isinstance(node, ast.Compare) else node
    name = getattr(subject, "id", None)
    values = [a.value for a in ast.walk(tree) if isinstance(a, ast.Assign) and name in _stored(a)]
    return values[0] if len(values) == 1 else node


def _called(tree: ast.AST) -> list[str]:
    return [ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)]


def _names(*nodes: ast.AST) -> set[str]:
    return {n.id for node in nodes for n in ast.walk(node) if isinstance(n, ast.Name)}


def _stored(*nodes: ast.AST) -> set[str]:
    everything = (n for node in nodes for n in ast.walk(node))
    return {n.id for n in everything if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}


def _imported(node: ast.AST) -> set[str]:
    return {a.asname or a.name for a in ast.walk(node) if isinstance(a, ast.alias)}


def _read_by(tree: ast.Module, failing: list[ast.stmt]) -> set[str]:
    """The names that a failing statement and its conditions read, and those behind them."""
    tests = [node.test for node in failing[:-1] if isinstance(node, ast.If)]
    read = _names(failing[-1], *tests) - _imported(tree)
    for _ in range(3):
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign | ast.AugAssign) and _stored(node) & read:
                read |= _names(node.value) - _imported(tree)
            elif isinstance(node, ast.FunctionDef) and node.name in read:
                returns = (n for n in ast.walk(node) if isinstance(n, ast.Return))
                read |= _names(*returns) - _imported(tree)
    return read


def _flags_set(handler: ast.ExceptHandler, function: list[str]) -> Iterator[str]:
    for node in ast.walk(handler):
        match node:
            case ast.Assign(targets, value) if _is_flag(value, handler):
                yield from _names(*targets)
            case ast.AugAssign(target, _, value) if _is_flag(value, handler):
                yield from _names(target)
            case ast.Call(ast.Attribute(ast.Name(name), "append" | "add")):
                yield name
            case ast.Return(value) if value is None or _is_flag(value, handler):
                yield from function


def _is_flag(value: ast.expr, handler: ast.ExceptHandler) -> bool:
    return isinstance(value, ast.Constant) or handler.name in _names(value)
