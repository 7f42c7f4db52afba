"""glog's failure handler, which Paddle used up to 1.8. Frames run from the innermost outwards.

*** SIGSEGV (@0x0) received by PID 7 (TID 0x7f1e) from PID 0; stack trace: ***
    @     0x7f61a6cecc1b paddle::operators::SplitKernel<>::Compute()
"""

import re
from collections.abc import Iterator

from paddle_repro.crash.layouts.sections import sections
from paddle_repro.crash.trace import Role, Trace

_HEADER = re.compile(
    r"(SIG[A-Z]{3,4}) \(@0x\w{1,16}\) received by PID [^\n]{0,120}?stack trace:"
    r"|Check failure stack trace:"
)
_FRAME = re.compile(r"@ {1,20}0x[0-9a-f]{1,16} ++([^\n]*)")


def read(log: str) -> Iterator[Trace]:
    found = False
    for header, body in sections(_HEADER, log):
        found = True
        symbols = tuple(_FRAME.findall(body.partition("Aborted at")[0]))
        yield Trace(Role.STACK, header.start(), header[1] or "SIGABRT", symbols=symbols)
    # People often paste the frames alone.
    if not found and (first := _FRAME.search(log)) and len(frames := _FRAME.findall(log)) > 1:
        yield Trace(Role.STACK, first.start(), symbols=tuple(frames))
