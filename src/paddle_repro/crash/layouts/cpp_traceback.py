"""Paddle's own signal handler, from 2.0. Frames run from the outermost inwards.

C++ Traceback (most recent call last):
0   paddle::experimental::gather(paddle::Tensor const&)
Error Message Summary:
FatalError: `Segmentation fault` is detected by the operating system.
  [SignalInfo: *** SIGSEGV (@0x8) received by PID 7 (TID 0x7f7e) from PID 0 ***]
"""

import re
from collections.abc import Iterator

from paddle_repro.crash import signals
from paddle_repro.crash.layouts.call_stacks import SUMMARY, symbols_in
from paddle_repro.crash.trace import Role, Trace

_HEADER = "C++ Traceback (most recent call last)"
_END = re.compile(
    r"FatalError: ([^\n]{1,90}?) is detected by the operating system"
    r"(?:[^\[]{0,200}+\[TimeInfo[^\]]{0,200}+\][^\[]{0,200}+\[SignalInfo:[* ]{1,9}SIG\w+)?"
    r"|SignalInfo:[* ]{1,9}(SIG[A-Z]{3,4})"
)


def read(log: str) -> Iterator[Trace]:
    done = 0
    for end in _END.finditer(log):
        # With no header the paste starts among the frames, or after them.
        start = max(log.rfind(_HEADER, done, end.start()), done)
        before = log[start : end.start()]
        symbols = symbols_in(before)[::-1] if SUMMARY in before else ()
        start = start if before.startswith(_HEADER) else end.start()
        yield Trace(Role.STACK, start, signals.described(end[0]), symbols=symbols)
        done = end.end()
    # A cut-off end. With a summary that tells of an error, it is an exception's stack.
    start = log.rfind(_HEADER, done)
    if start >= 0:
        frames, _, summary = log[start:].partition(SUMMARY)
        summary = summary.lstrip(":- \n")
        if summary.startswith("FatalError: `") or "FatalError: ".startswith(summary[:12]):
            signal = signals.described(summary[:80])
            yield Trace(Role.STACK, start, signal, symbols=symbols_in(frames)[::-1])
