"""The lines that make a script fail where the report's bug shows."""

import ast
import re
import textwrap
from collections.abc import Sequence

from paddle_repro.workflows.triage.drafting.edits import (
    called_name,
    first_line,
    followed_by,
    replace,
)
from paddle_repro.workflows.triage.drafting.pairing import Check
from paddle_repro.workflows.triage.drafting.parts import DTYPE, NAN, SHAPE
from paddle_repro.workflows.triage.drafting.prints import Site
from paddle_repro.workflows.triage.drafting.program import Program
from paddle_repro.workflows.triage.drafting.rendering import plain, quoted, render
from paddle_repro.workflows.triage.reading.values import ITEM, METADATA, Value

# The text of each assertion, by which a manifest knows it.
AS_REPORTED, AS_EXPECTED, REFUSED = "not as_reported", "as_expected", "input_was_refused"

HELPERS = f'''\
_printed = {{}}


def _keep(name, value, show=str):
    """Note the numbers in a value as it is printed, without a tensor's type and place."""
    import re

    text = re.sub(r"{METADATA}", "", show(value))
    items = re.findall(r"{ITEM}", text)
    _printed.setdefault(name, []).append([word or float(number) for word, number in items])
    return value


def _same(got, want, atol, rtol):
    return len(got) == len(want) and all(
        a == b or (str not in (type(a), type(b)) and abs(a - b) <= atol + rtol * abs(b))
        for a, b in zip(got, want)
    )
'''
_SHOW = {
    SHAPE: 'lambda x: str(list(__import__("numpy").shape(x)))',
    DTYPE: 'lambda x: str(getattr(x, "dtype", x))',
    NAN: 'lambda x: str("nan" in str(x))',
}
_TELLERS = ("print", "print_exc", "print_exception", "error", "exception", "warning", "write")
_REFUSING = f"""\
{REFUSED} = False
try:
{{}}except ({{}}) as error:
    print(error)
    {REFUSED} = True
assert {REFUSED}
"""
REFUSALS = ("ValueError", "IndexError", "AssertionError")


def checking_values(program: Program, checks: Sequence[Check]) -> tuple[str, str]:
    """The report's code with its prints kept, and the assertions."""
    names: dict[tuple[Site, str], str] = {}
    for check in checks:
        site = check.event.site
        name = site.source if len(site.source) <= 30 else "result"
        name = f"{check.part} of {name}" if check.part else name
        names.setdefault(
            (site, check.part), f"{name} #{site.number}" if name in names.values() else name
        )

    def keeping(site: Site) -> str:
        source = plain(site)
        for (kept, part), name in names.items():
            if kept == site:
                source = f"_keep({quoted(name)}, {source}{f', {_SHOW[part]}' if part else ''})"
        return source

    def comparison(check: Check, value: Value) -> str:
        got = f"_printed[{quoted(names[check.event.site, check.part])}][{check.event.turn}]"
        atol, rtol = check.tolerances_of(value)
        return f"_same({got}, {_literal(value)}, atol={atol:.1g}, rtol={rtol:.1g})"

    wrong = [comparison(check, check.wrong) for check in checks if check.wrong]
    right = [comparison(check, check.expected) for check in checks if check.expected]
    lines = []
    if wrong:
        # With nothing to set against them, it takes all the values to make the report's output.
        lines += [f"as_reported = {_joined(wrong, 'or' if right else 'and')}"]
    if right:
        lines += [f"as_expected = {_joined(right, 'and')}"]
    lines += [f"assert {AS_REPORTED}, _printed"] if wrong else []
    lines += [f"assert {AS_EXPECTED}, _printed"] if right else []
    return render(program, keeping), "\n".join(lines) + "\n"


def checking_refusal(code: str, title: str, named: Sequence[str]) -> str | None:
    """The code with its trigger inside a `try`, or None if no statement can be that."""
    body = ast.parse(code).body
    acting = [
        node
        for node in body
        if not isinstance(node, ast.FunctionDef | ast.ClassDef) and _calls(node)
    ]
    words = {word.lower() for word in re.findall(r"\w+", title, re.ASCII)}
    # An error in the lines that make the input would be no answer to the report.
    trigger = next(
        (node for node in acting if _calls(node) & words), acting[-1] if acting else None
    )
    if trigger is None or any(
        isinstance(node, ast.ImportFrom)
        and node.names[0].name == "*"
        and node.lineno > trigger.lineno
        for node in body
    ):
        return None
    lines = code.splitlines(keepends=True)
    at = first_line(trigger) - 1
    builtin = [name for name in named if name in ("TypeError", "RuntimeError", "OverflowError")]
    tried = textwrap.indent("".join(lines[at:]), "    ")
    return "".join(lines[:at]) + _REFUSING.format(tried, ", ".join([*REFUSALS, *builtin]))


def raising_again(code: str) -> str:
    """A handler that only prints an error would hide it from whoever reads the exit status."""
    lines = code.split("\n")
    handlers = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ExceptHandler)]
    replacements = []
    for handler in handlers:
        acts = [node for node in handler.body if not _does_nothing(node)]
        tells = [n for n in acts if isinstance(n, ast.Expr) and called_name(n.value) in _TELLERS]
        last = handler.body[-1]
        if acts and tells == acts and last.lineno > handler.lineno:
            replacements.append((last, followed_by(lines, last, "raise")))
    return replace(code, replacements)


def _does_nothing(node: ast.stmt) -> bool:
    """Such as the bare name that is left of a line which was cut off."""
    inert = ast.Name | ast.Attribute | ast.Constant
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, inert)
    )


def _calls(node: ast.AST) -> set[str]:
    names = {called_name(part).lower() for part in ast.walk(node)}
    names -= {"", "print", "numpy", "format"}
    return names | {"[]" for part in ast.walk(node) if isinstance(part, ast.Subscript)}


def _joined(comparisons: Sequence[str], word: str) -> str:
    if len(comparisons) == 1:
        return comparisons[0]
    return "(\n    " + f"\n    {word} ".join(comparisons) + "\n)"


def _literal(value: Value) -> str:
    items = (
        quoted(item)
        if isinstance(item, str)
        else repr(item).removesuffix(".0").replace("inf", "1e999")
        for item in value.items
    )
    return f"[{', '.join(items)}]"
