"""GPU code, rewritten for the CPU. Each line keeps its number."""

import ast
import re
from collections.abc import Iterator

from paddle_repro.workflows.triage.drafting.edits import (
    Replacement,
    called_name,
    last_line,
    replace,
    source_of,
)

_DEVICE = re.compile(r"(?:gpu|cuda|xpu|npu|dcu)(?::\d+)?")
_PLACES = ("CUDAPlace", "CUDAPinnedPlace", "XPUPlace", "NPUPlace", "CustomPlace")
_SWITCH = re.compile(r"(?i)(?:use|with|on)_(?:cuda|gpu|xpu)")
_ONLY_FOR_A_GPU = re.compile(
    r"(?:assert )?paddle\.[\w.]*(?:cuda\.(?:synchronize|empty_cache|device_count)"
    r"|device\.synchronize|is_compiled_with_cuda)\(|\w+\.enable_use_gpu\("
)
# The method's own argument, such as a device's number, holds no call.
_CUDA_CALL = re.compile(r"\.(?:cuda|pin_memory)\([^()\n]*\)\Z")
# x.cuda().cuda() needs a second pass. Nobody writes more.
_PASSES = 3


def on_cpu(code: str) -> tuple[str, tuple[str, ...]]:
    """The code for the CPU, and what in it asked for another device."""
    asked: list[str] = []
    for _ in range(_PASSES):
        found = list(_requests(code))
        asked += [shown for _, shown in found]
        code = replace(code, (_on_its_lines(*replacement) for replacement, _ in found))
    return code, tuple(dict.fromkeys(asked))


def _requests(code: str) -> Iterator[tuple[Replacement, str]]:
    tree = ast.parse(code)
    labels, lines = _labels(tree), code.split("\n")
    for node in ast.walk(tree):
        match node:
            case ast.Expr() | ast.Assert() if _ONLY_FOR_A_GPU.match(ast.unparse(node)):
                yield (node, "pass"), ast.unparse(node)
            case ast.Call(ast.Attribute(tensor, "cuda" | "pin_memory" as method)):
                text = source_of(lines, node)
                plain, count = _CUDA_CALL.subn("", text)
                yield (node, plain if count else f"({ast.unparse(tensor)})"), f".{method}()"
            case ast.Call(called) if called_name(node) in _PLACES:
                place = ast.unparse(called).removesuffix(called_name(node)) + "CPUPlace()"
                yield (node, place), ast.unparse(node)
            case ast.Constant(str(text)) if _DEVICE.fullmatch(text) and node not in labels:
                yield (node, '"cpu"'), f'"{text}"'
            case ast.Assign([ast.Name(name)], ast.Constant(True) as on) | ast.keyword(
                str(name), ast.Constant(True) as on
            ) if _SWITCH.fullmatch(name):
                yield (on, "False"), f"{name}=True"


def _labels(tree: ast.AST) -> set[ast.AST]:
    """Strings that only name a device: in a print, in an f-string, or as a key."""
    labels: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            labels.update(ast.walk(node))
        elif isinstance(node, ast.Call) and called_name(node) == "print":
            labels.update(node.args)
    return labels


def _on_its_lines(node: ast.stmt | ast.expr, text: str) -> Replacement:
    lost = "\n" * (last_line(node) - node.lineno - text.count("\n"))
    if not lost:
        return node, text
    # Only brackets can hold a line break wherever the node stands. Empty ones do nothing.
    return node, f"({text if isinstance(node, ast.expr) else ''}{lost})"
