"""glibc's backtrace, from libSegFault.so or from an old malloc. Innermost frame first.

*** Segmentation fault
Backtrace:
/lib/liblite.so(_ZN6paddle4lite6OpLite3RunEv+0x12)[0x7f3acd447e35]
"""

import re
from collections.abc import Iterator

from paddle_repro.crash import signals
from paddle_repro.crash.layouts.sections import sections
from paddle_repro.crash.trace import Role, Trace

_HEADER = re.compile(r"Backtrace:")
_FRAME = re.compile(r"\(([^()\s+]*+)(?:\+0x[0-9a-f]++)?\) ?\[0x[0-9a-f]++\]")
_SIGNAL = re.compile(r"([A-Z][a-z ]{5,30})\s++(?:Register dump|$)")
# The registers lie between the signal's name and the frames.
_REGISTER_DUMP = 4000


def read(log: str) -> Iterator[Trace]:
    done = 0
    for header, body in sections(_HEADER, log):
        above = _SIGNAL.findall(log, max(header.start() - _REGISTER_DUMP, done), header.start())
        signal = next(filter(None, map(signals.described, reversed(above))), None)
        if symbols := tuple(_FRAME.findall(body.partition("Memory map:")[0])):
            yield Trace(Role.STACK, header.start(), signal, symbols=symbols)
        done = header.end()
