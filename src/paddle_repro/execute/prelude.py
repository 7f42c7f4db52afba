"""The start of a script that a fork server may run in its place. Pure."""

import ast
from functools import lru_cache

from paddle_repro.cases.syntax import tree_of

# Importing these loads no native library and sets nothing, so their place changes nothing.
_INERT = ("copy", "gc", "importlib", "io", "itertools", "os", "sys", "time", "warnings")


@lru_cache(maxsize=1024)
def find_prelude(script: bytes, module: str) -> str:
    """The script's imports up to that of `module`, in their order.

    Empty if it does anything else first, such as setting a flag: that could affect the import.
    """
    if not (tree := tree_of(script)):
        return ""
    lines: list[str] = []
    for statement in tree.body:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            continue  # a docstring
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            names = [statement.module or ""]
        else:
            break
        for name in names:
            if name.partition(".")[0] == module:  # `import paddle.fluid` starts with `paddle`
                return "\n".join([*lines, f"import {module}"])
            if isinstance(statement, ast.ImportFrom):  # it may load a submodule
                lines.append(ast.unparse(statement))
            elif name not in _INERT:
                lines.append(f"import {name}")
    return ""
