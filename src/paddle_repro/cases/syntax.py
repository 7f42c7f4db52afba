"""A stranger's text, as Python."""

import ast
import warnings


def tree_of(source: str | bytes) -> ast.Module | None:
    """None if this Python can't parse it, for whatever reason."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
