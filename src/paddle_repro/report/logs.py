"""Logs, made fit to publish."""

import re

from paddle_repro.report.terminal import printable
from paddle_repro.store.database import Store
from paddle_repro.store.history import telling_log
from paddle_repro.store.rows import Cell

# Each log gets an equal share of the total. A whole C++ traceback takes 2 to 10 KB.
_TOTAL, _LEAST, _MOST = 48 << 20, 1500, 32 << 10
_COLOUR = re.compile(rb"\x1b\[[0-9;]*m|\r(?=\n)")


def log_limit(logs: int) -> int:
    return max(_LEAST, min(_MOST, _TOTAL // max(logs, 1)))


def log_excerpt(store: Store, cell: Cell, limit: int) -> str:
    """A long log loses its middle, and keeps more of its end, where the failure is."""
    log = telling_log(store, cell) if cell.trials else b""
    if len(log) > limit:
        head, tail = log[: limit // 4], log[-limit * 3 // 4 :]
        note = f"\n[... {len(log) - limit} bytes left out: `paddle-repro log` has them ...]\n"
        log = head + note.encode() + tail
    return printable(_COLOUR.sub(b"", log).decode(errors="replace"))
