"""The parts of a long log that are worth parsing."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from paddle_repro.crash import signals

# Every layout holds one of these, in lower case. `in` finds them far faster than a pattern can.
_MARKS = (
    *(words for words in signals.DESCRIPTIONS if not words.startswith("exc_")),
    *("exc_", "most recent call", "call stacks", "callstacks", "error: (", "enforcenotmet"),
    *("sigsegv", "sigabrt", "sigfpe", "sigill", "sigbus", "sigterm", "sigkill", "signal "),
    *("fatal", "check fail", "[f ", "terminat", "assertion", "(): ", "corrupt", " detected"),
    *("pure virtual", "freed ", "backtrace", "#0", "#1 ", "paddle::", "phi::", " 0x", "0xc0000"),
    *("exit", "退出代码", "non-zero", "out of memory", "memoryerror", "exhausted", "oom-kill"),
)
_GLOG_FATAL = re.compile(r"f\d{4} \d\d:")
_PIECE = 1 << 13
# Marks are never further apart than this inside a trace, nor from its end.
_QUIET_PIECES = 4
# Repairing and parsing a text takes about twenty times its size in memory.
_MOST_PIECES = 256


def excerpts(blocks: Iterable[str]) -> Iterator[str]:
    """Each stretch that holds a mark of a failure, with some text on either side."""
    kept: list[str] = []
    previous, quiet = "", 0
    for piece in _pieces(blocks):
        if _is_marked(previous[-100:] + piece):
            kept = kept or [previous]
            quiet = 0
        else:
            quiet += 1
        if kept:
            kept.append(piece)
        if kept and quiet >= _QUIET_PIECES:
            yield "".join(kept)
            kept = []
        elif len(kept) >= _MOST_PIECES:
            # The overlap holds the whole of a trace that this cut divides.
            yield "".join(kept)
            kept = kept[-4 * _QUIET_PIECES :]
        previous = piece
    if kept:
        yield "".join(kept)


def _pieces(blocks: Iterable[str]) -> Iterator[str]:
    for block in blocks:
        for start, end in pairwise([*range(0, len(block), _PIECE), len(block)]):
            yield block[start:end]


def _is_marked(text: str) -> bool:
    folded = text.lower()
    return any(mark in folded for mark in _MARKS) or bool(_GLOG_FATAL.search(folded))
