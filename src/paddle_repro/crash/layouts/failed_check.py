"""A fatal log line of Paddle-Lite or of glog. Both abort after it.

[F  3/ 2  9: 4: 7.215 ...lite/operators/flip_op.cc:48 CheckFlipShape] Check failed: ...
F0302 10:41:07.215011  912 Matrix.cpp:48] Check failed: ...
"""

import re
from collections.abc import Iterator

from paddle_repro.crash.trace import Role, Trace

_LINE = re.compile(
    r"(?:\[F {1,3}\d{1,2}/ ?\d{1,2} [\d: ]{5,8}\. {0,2}\d{1,3} [^\]\n]{1,200}?"
    # The line's number follows the file in some releases, and the function in others.
    r"(?::\d{1,6})? ([^\]\s:]{1,100})(?::\d{1,6})?\]"
    r"|F\d{4,8} [\d:.]{8,18} {1,9}\d{1,20} [^\]\s]{1,200}:\d{1,6}\]) ?([^\n]*)"
)


def read(log: str) -> Iterator[Trace]:
    for line in _LINE.finditer(log):
        # Lite names the function, without its class.
        function = (line[1],) if line[1] and line[1].isprintable() else ()
        yield Trace(Role.LAST_WORDS, line.start(), "SIGABRT", message=line[2], symbols=function)
