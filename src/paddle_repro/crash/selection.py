"""Which of the traces in a trial's log belong to the way that it ended."""

from collections.abc import Sequence

from paddle_repro.crash.terminal import without_escapes
from paddle_repro.crash.trace import PythonFrame, Role, Trace

# A failure is the last thing in a log, and the longest, with a memory map, is under 200 kB.
_TAIL = 1 << 20
# What a process says as it aborts comes right before the abort, or at most a screen before.
_LAST_WORDS_REACH = 4000


def tail(log: str) -> str:
    """The end of a log, without the colours and carriage returns meant for a terminal."""
    return without_escapes(log[-_TAIL:]).replace("\r\n", "\n").replace("\r", "\n")


def last_death(traces: Sequence[Trace], signal: str) -> list[Trace]:
    """The last traces that fit the signal. Earlier ones are a child's, or were merely printed."""
    fitting = [trace for trace in traces if trace.signal in (signal, None)]
    dump = last_dump(fitting)
    # faulthandler prints first, so a native stack before its dump is another death's.
    since = dump[0].start if dump else 0
    stacks = [trace for trace in fitting if trace.role is Role.STACK and trace.start >= since]
    death = [*dump, *stacks[-1:]]
    end = death[0].start if death else None
    said = [
        trace
        for trace in fitting
        if trace.role is Role.LAST_WORDS
        and (end is None or 0 <= end - trace.start <= len(trace.message) + _LAST_WORDS_REACH)
    ]
    return [*said[-1:], *death]


def last_exception(traces: Sequence[Trace]) -> Trace | None:
    raised = (trace for trace in reversed(traces) if trace.role is Role.RAISED)
    return next((trace for trace in raised if trace.main_thread and trace.python), None)


def main_thread(traces: Sequence[Trace]) -> tuple[PythonFrame, ...]:
    return next((thread.python for thread in last_dump(traces) if thread.main_thread), ())


def last_dump(traces: Sequence[Trace]) -> list[Trace]:
    threads = [trace for trace in traces if trace.role is Role.THREADS]
    return [thread for thread in threads if thread.start == threads[-1].start]
