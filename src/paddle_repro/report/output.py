"""Writing a report to a file, which never replaces one that we did not write."""

import re
from pathlib import Path

from paddle_repro.cases.disk import write_named_file
from paddle_repro.errors import BadInput

_OPENING_BYTES = 4096
# How each of our formats begins.
_OURS = re.compile(
    r"""<!doctype\ html>.*<title>Paddle\ (bugs\ by\ release|upgrade\ check)</title>
    | <\?xml[^>]*>\n<testsuites\ name="paddle-repro"
    | \#\ paddle-repro\n\n\d+\ cells?:
    | (\#\ )?Moving\ from\ \S+\ to\ \S+\ fixes\ \d+\ and\ breaks\ \d+
    | \{\n\ ("cells":\ \[\n\ \ \{\n\ \ \ "repro":
               | "before":\ "\S+",\n\ "after":\ "\S+",\n\ "moves":)
    | (\#\ )?From\ \d\S*\ to\ \d\S*:\ (\d+\ changes?\ for|nothing\ (got|changed)|we\ can)
    | \{\n\ "name":\ [^\n]*\n\ "before":\ "\S+",\n\ "after":\ "\S+",\n\ "changes":
    | \d+\ cases,\ \d+\ cells:
    | [^\n]+\ on\ \S+\n\ \ \d[^\n]*\ \ \ (pass|fixed|crash|changed|flaky|n/a|unavailable|error)\b
    """,
    re.VERBOSE | re.DOTALL,
)


def refuse_foreign(path: Path) -> None:
    """To be called before the work, so that none of it is lost."""
    if not path.is_file():
        return
    try:
        with path.open("rb") as file:
            opening = file.read(_OPENING_BYTES).decode(errors="replace")
    except OSError as error:
        raise _unwritable(path, error) from None
    if opening and not _OURS.match(opening.lstrip()):
        hint = "Name another file with --output, or delete this one first."
        raise BadInput(f"{path}: exists, and is not a report of paddle-repro", hint)


def write_report(path: Path, text: str) -> None:
    refuse_foreign(path)
    try:
        write_named_file(path, f"{text}\n".encode())
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError) -> BadInput:
    hint = "Name a file that you can write with --output."
    return BadInput(f"{path}: can't be written: {error.strerror}", hint)
