"""The report's code as it is run: without the other framework, and keeping what it prints."""

import ast
import json
import re
from collections.abc import Callable, Iterator

from paddle_repro.workflows.triage.drafting.edits import Replacement, followed_by, replace
from paddle_repro.workflows.triage.drafting.prints import Origin, Site
from paddle_repro.workflows.triage.drafting.program import OTHER_FRAMEWORKS, Printing, Program

# A statement that is left out becomes this first, so that its comments can go with it.
_GONE = "__left_out__"
_GONE_LINE = re.compile(rf"(?m)^( *){_GONE} *(?:#.*)?\n(?:\1#.*\n)*|{_GONE} *; *|; *{_GONE}")
_COMMENTS_ABOVE = re.compile(rf"(?m)^\n(?:#.*\n){{1,3}}(?={_GONE})")

# The source to print for a site, or nothing to leave it out.
Wrap = Callable[[Site], str]


def plain(site: Site) -> str:
    return "" if site.origin is Origin.OTHER else site.source


def render(program: Program, wrap: Wrap = plain) -> str:
    printed = dict(_printings(program, wrap))
    removed = {node: _without_frameworks(node) for node in program.left_out}
    texts = {**removed, **printed}
    for parent in ast.walk(program.tree):
        for field in ("body", "orelse", "finalbody"):
            body = getattr(parent, field, None)
            is_block = parent is not program.tree and isinstance(body, list)
            if is_block and body and all(texts.get(node) == _GONE for node in body):
                texts[body[0]] = "pass"
    blanks: list[Replacement] = [(node, "None") for node in program.blanked]
    code = replace(program.code, [*texts.items(), *blanks])
    code = _GONE_LINE.sub("", _COMMENTS_ABOVE.sub("\n", code)).replace(_GONE, "pass")
    return re.sub(r"\n{4,}", "\n\n\n", code).strip("\n") + "\n" if code.strip() else ""


def quoted(text: str) -> str:
    is_plain = '"' not in text and text.isprintable()
    return json.dumps(text, ensure_ascii=False) if is_plain else repr(text)


def _printings(program: Program, wrap: Wrap) -> Iterator[tuple[ast.stmt, str]]:
    lines = program.code.split("\n")
    for printing in program.printings:
        node = printing.node
        sites = [part for part in printing.parts if isinstance(part, Site)]
        is_same = all(wrap(site) == site.source for site in sites)
        if printing.is_print and is_same:
            continue
        call = _print_call(printing, wrap) if any(map(wrap, sites)) else _GONE
        if isinstance(node, ast.Assign) and node not in program.left_out:
            if not is_same:
                yield node, followed_by(lines, node, call)
        else:
            yield node, call


def _print_call(printing: Printing, wrap: Wrap) -> str:
    arguments: list[str] = []
    for part in printing.parts:
        if isinstance(part, str):
            arguments += [quoted(part.strip())] if part.strip() else []
        elif source := wrap(part):
            arguments.append(source)
        elif part.label.strip():
            arguments.pop()
    return f"print({', '.join(arguments)})"


def _without_frameworks(node: ast.stmt) -> str:
    """`import paddle, torch` keeps its first half."""
    if isinstance(node, ast.Import):
        kept = [one for one in node.names if one.name.partition(".")[0] not in OTHER_FRAMEWORKS]
        return ast.unparse(ast.Import(kept)) if kept else _GONE
    return _GONE
