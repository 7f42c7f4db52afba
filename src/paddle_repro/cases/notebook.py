"""A Jupyter notebook, as the script that running all its cells amounts to."""

import ast
import io
import re
import shlex
import textwrap
import tokenize
import warnings
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path

from paddle_repro.cases.disk import read_bytes
from paddle_repro.cases.requirements import Requirements
from paddle_repro.cases.syntax import tree_of
from paddle_repro.crash import decode
from paddle_repro.errors import BadInput
from paddle_repro.model.case import CELL_MARK

_MAX_BYTES = 128 << 20  # most of a notebook is its outputs
_OPENING = """\
def display(*values, **options):
    for value in values:
        if value is not None:
            print(repr(value))
"""
_MAGIC = re.compile(r"(\s*+)([\w, ]++=\s*+)?(?:([!%?]++)\s*+(.*)|[\w.]++\?+\s*)")
# A cell of one line needs no % before these.
_BARE_MAGIC = re.compile(r"(?:pip3?|conda|cd|ls|cat|mkdir|rm|cp|mv) .*")
_INSTALL = re.compile(
    r"(?:(?:[\w./-]{0,200}python[\d.]*|\{[\w.]+\})\s++-m\s++|uv\s++)?"
    r"pip3?\s++(?:-\S++\s++)*+install\s++(.*)"
)
_REDIRECTION = re.compile(r"\s[\d&]?>>?\s*+[/&]\S*+")
_FUTURE = re.compile(r"(?m)^from __future__ import [\w, ]+")
_WRAPPING = ("time", "timeit", "capture", "prun")  # cell magics whose body is Python
_VALUED_OPTION = re.compile(
    r"-[cfit]|--(?:[\w-]+-(?:url|dir|host|links|binary|strategy|version|settings|bar|action)"
    r"|target|prefix|root|constraint|proxy|cert|(?:default-)?timeout|retries|log|platform)"
)


def notebook_script(path: Path, requirements: Requirements) -> str:
    """What `pip install` names is added to `requirements`, and what is skipped to its notes."""
    futures, parts = [], []
    for number, source in enumerate(_code_cells(path), 1):
        code = _Cell(path.parent, f"{path}, cell {number}", requirements).as_python(source)
        futures += _FUTURE.findall(code)  # any cell may have one, but a script only at its top
        parts.append(f"{CELL_MARK}{number}\n{_showing_last(_FUTURE.sub('pass', code))}\n")
    return "\n".join([*futures, _OPENING, *parts])


def _code_cells(path: Path) -> list[str]:
    import nbformat

    text = decode(read_bytes(path, _MAX_BYTES))
    try:
        with warnings.catch_warnings(action="ignore"):
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
        language = notebook.metadata.get("kernelspec", {}).get("language", "python")
        cells = ["".join(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
    except (
        ValueError,
        AttributeError,
        TypeError,
        KeyError,
        RecursionError,
        nbformat.ValidationError,
    ):
        raise BadInput(f"{path}: not a Jupyter notebook", "Save it again from Jupyter.") from None
    if not str(language).lower().startswith("python") or not cells:
        raise BadInput(f"{path}: has no Python code cell", "Give a notebook of a Python kernel.")
    return [cell.replace("\r\n", "\n").replace("\r", "\n") for cell in cells]


class _Cell:
    def __init__(self, folder: Path, where: str, requirements: Requirements) -> None:
        self._folder, self._where, self._requirements = folder, where, requirements

    def as_python(self, source: str) -> str:
        source = textwrap.dedent(source)
        while source.lstrip().startswith("%%"):
            head, _, source = source.lstrip().partition("\n")
            name, *arguments = head.removeprefix("%%").split() or [""]
            if name == "writefile" and arguments:
                opening = f"open({arguments[-1]!r}, {'a' if '-a' in arguments else 'w'!r})"
                return f"with {opening} as _file:\n    _file.write({source!r})"
            if name not in _WRAPPING:
                return self._skip(head)
        if _BARE_MAGIC.fullmatch(source.strip()) and not tree_of(source):
            source = f"%{source.strip()}"
        lines: list[str] = []
        checked = 0
        for line in re.sub(r"(?m)^([ \t]*[!%](?:.*\\\n)+)", _joined, source).split("\n"):
            if (magic := _MAGIC.fullmatch(line)) and _ends_a_statement(lines[checked:]):
                checked = len(lines)
                line = magic[1] + self._line(line.strip(), magic[2] or "", magic[4] or "")
            lines.append(line)
        return "\n".join(lines)

    def _line(self, line: str, assigned: str, magic: str) -> str:
        name, _, rest = magic.partition(" ")
        if _INSTALL.fullmatch(magic):
            for command in _commands(magic):
                self._install(command)
            return "pass"
        if line.removeprefix(assigned).startswith("%") and name in ("time", "timeit"):
            timed = re.sub(r"^(-\w ?\d* +)+", "", rest.strip())
            return assigned + timed if timed else "pass"
        if line.startswith("%") and name == "cd" and rest:
            folder = rest.strip(" '\"")
            return f"__import__('os').chdir({folder!r})"
        if name in ("env", "set_env") and (
            setting := re.fullmatch(r"(\w+)[= ]++(.*)", rest.strip())
        ):
            return f"__import__('os').environ[{setting[1]!r}] = {setting[2]!r}"
        return self._skip(line)

    def _install(self, command: list[str]) -> None:
        if not _INSTALL.fullmatch(" ".join(command)) or "install" not in command:
            self._skip(" ".join(command))
            return
        words = command[command.index("install") + 1 :]
        for before, word in pairwise(["", *words]):
            try:
                if before in ("-r", "--requirement"):
                    self._requirements.add_file(self._folder / word, within=self._folder)
                elif not word.startswith("-") and not _VALUED_OPTION.fullmatch(before):
                    self._requirements.add(word, self._where)
            except BadInput as problem:
                self._requirements.notes.append(f"{problem.message}, so it is skipped")

    def _skip(self, line: str) -> str:
        self._requirements.notes.append(f"{self._where}: skipped {line[:60]}")
        return "pass"


def _joined(continued: re.Match[str]) -> str:
    return continued[0].replace("\\\n", " ")


def _ends_a_statement(lines: Sequence[str]) -> bool:
    """Inside a string or a bracket, a line only looks like a magic."""
    text = "".join(f"{line.lstrip()}\n" for line in lines)
    try:
        list(tokenize.generate_tokens(io.StringIO(text).readline))
    except (tokenize.TokenError, SyntaxError):
        return False
    return True


def _commands(line: str) -> list[list[str]]:
    """The words of each command on a shell's line."""
    lexer = shlex.shlex(_REDIRECTION.sub(" ", line), posix=True, punctuation_chars=";&|")
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:
        words = line.split()
    groups = groupby(words, lambda word: bool(word.strip(";&|")))
    return [list(group) for is_command, group in groups if is_command]


def _showing_last(source: str) -> str:
    """A notebook shows the value of a cell's last expression, unless a semicolon follows it."""
    tree = tree_of(source)
    last = tree.body[-1] if tree and tree.body else None
    if not isinstance(last, ast.Expr):
        return source
    lines = source.encode().split(b"\n")  # a node's columns count bytes
    if lines[(last.end_lineno or 1) - 1][last.end_col_offset :].lstrip().startswith(b";"):
        return source
    before = b"\n".join([*lines[: last.lineno - 1], lines[last.lineno - 1][: last.col_offset]])
    return f"{before.decode()}display(({ast.get_source_segment(source, last)}))"
