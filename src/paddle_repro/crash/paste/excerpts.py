"""The parts of a long log that are worth parsing."""

import re
from collections.abc import Iterable, Iterator

from paddle_repro.crash import signals

# Every layout holds one of these, in lower case. `in` finds them far faster than a pattern can.
_MARKS = (
    *(words for words in signals.DESCRIPTIONS if not words.startswith("exc_")),
    *("exc_", "traceback", 'file "', "recent", "stacks", "error:", "enforcenotmet"),
    *("paddle::", "phi::"),
    *("sigsegv", "sigabrt", "sigfpe", "sigill", "sigbus", "sigterm", "sigkill", "signal "),
    *("fatal", "[f ", "terminat", "assertion", "(): ", "corrupt", " detected", "pure virtual"),
    *("freed ", "backtrace", "#0", " 0x", "0xc0000", "exit", "退出代码", "non-zero"),
    *("out of memory", "oom-kill"),
)
_GLOG_FATAL = re.compile(r"f\d{4} \d\d:")
_PIECE = 1 << 13
# Marks are never further apart than this inside a trace, nor from its end.
_QUIET_PIECES = 4
# Repairing and parsing a text takes about twenty times its size in memory.
_MOST_PIECES = 256
_MOST_REMEMBERED = 200_000  # about 15 MB
_DIGITS_AS_ZERO = bytes.maketrans(b"123456789abcdef", b"0" * 15)


def excerpts(blocks: Iterable[str]) -> Iterator[str]:
    """Each stretch that holds a new mark of a failure, with some text on either side."""
    seen: set[int] = set()
    kept: list[str] = []
    previous, quiet = "", 0
    for piece in _pieces(blocks):
        line_so_far = previous[-100:].rpartition("\n")[2]
        marked = _is_marked(_new_lines(line_so_far + piece, seen))
        # The start and the end are read whatever they hold, in case damage hides every mark.
        quiet = 0 if marked or not previous else quiet + 1
        if kept or not quiet:
            kept = kept or [previous]
            kept.append(piece)
        if kept and quiet >= _QUIET_PIECES:
            yield "".join(kept)
            kept = []
        elif len(kept) >= _MOST_PIECES:
            # The overlap holds the whole of a trace that this cut divides.
            yield "".join(kept)
            kept = kept[-4 * _QUIET_PIECES :]
        previous = piece
    yield "".join(kept) or previous


def _pieces(blocks: Iterable[str]) -> Iterator[str]:
    """Whole lines, unless they are longer than a piece."""
    rest = ""
    for block in blocks:
        text, start = rest + block, 0
        while len(text) - start > _PIECE:
            end = text.rfind("\n", start + _PIECE // 2, start + _PIECE) + 1 or start + _PIECE
            yield text[start:end]
            start = end
        rest = text[start:]
    yield rest


def _new_lines(piece: str, seen: set[int]) -> str:
    """A long log is a few lines over and over, with other numbers. Once each is enough."""
    if len(seen) > _MOST_REMEMBERED:
        seen.clear()
    data = piece.encode(errors="replace")
    shapes = map(hash, data.translate(_DIGITS_AS_ZERO).split(b"\n"))
    lines = dict(zip(shapes, data.split(b"\n"), strict=True))
    new = b"\n".join(line for shape, line in lines.items() if shape not in seen)
    seen.update(lines)
    return new.decode()


def _is_marked(text: str) -> bool:
    folded = text.lower()
    return any(mark in folded for mark in _MARKS) or bool(_GLOG_FATAL.search(folded))
