"""The C++ stack inside the text of Paddle's errors, in the three forms that it has had.

PaddlePaddle Call Stacks:                          up to 1.5, innermost first
C++ Call Stacks (More useful to developers):       1.6 to 1.8, innermost first
C++ Traceback (most recent call last):             from 2.0, outermost first
"""

import re
from collections.abc import Iterator

from paddle_repro.crash.layouts.sections import sections, stacks
from paddle_repro.crash.trace import Role, Trace

_FRAME = re.compile(
    r"^ *+(?P<number>\d{1,3})[ \t]++(?:0x[0-9a-f]++p )?(?P<symbol>[A-Za-z_(][^\n]*)", re.MULTILINE
)
_HEADER = re.compile(r"PaddlePaddle Call Stacks|C\+\+ (?:Call Stacks|(Traceback))")
SUMMARY = "Error Message Summary"
_SIGNAL = re.compile(r"[-:\s]*+(?:FatalError: (?:`|[^\n]{0,90} is detected by)|[FatlEro: ]*$)")
# An error's last lines, pasted with no traceback above them, or as pytest shows them.
_BARE_ERROR = re.compile(
    r"^(?:E(?=  ))? *+(?:[\w.]{0,60}\.)?(EnforceNotMet|(?!Fatal)[A-Z]\w{1,40}Error):"
    r"|(?=Out of memory error on [GXN]PU)"
    r"|Microsoft C\+\+ [^:\n]{1,20}: [\w:]{1,40}::(EnforceNotMet)[^\n]*",
    re.MULTILINE,
)
_AFTERWARDS = re.compile(
    r"\n(?:={20}|-{70}\nRan |terminate called| *+Aborted\b)"
    r"|Fatal Python error|Aborted (?:at \d|\(core)|PaddlePaddle catches|received by PID"
)


def error_text(body: str) -> str:
    """An error's text, without the death that may follow it. Either can hold a C++ Traceback."""
    text = _AFTERWARDS.split(body, maxsplit=1)[0]
    before, died, _ = text.partition("is detected by the operating system")
    return before.rsplit("C++ Traceback", 1)[0].rstrip("-\n ") if died else text


def symbols_in(text: str) -> tuple[str, ...]:
    """The last run of numbered frames, in the order printed."""
    runs = [symbols for _, symbols in stacks(_FRAME, text)]
    return next((run for run in reversed(runs) if any(map(_is_symbol, run))), ())


def stack_of(message: str) -> tuple[str, ...]:
    """The frames in an error's text, innermost first."""
    header, body = next(sections(_HEADER, message), (None, ""))
    runs = stacks(_FRAME, body.partition(SUMMARY)[0])
    symbols = next((symbols for _, symbols in runs), ())
    return symbols[::-1] if header and header[1] else symbols


def read(log: str) -> Iterator[Trace]:
    """Errors with or without a Python traceback. Where there is one, it tells more."""
    for header, body in sections(_BARE_ERROR, log):
        name = header[header.lastindex] if header.lastindex else "MemoryError"
        # Visual Studio shows an error's type, and none of its text.
        text = "" if header[2] else error_text(body)
        yield Trace(Role.RAISED, header.start(), None, name, text, stack_of(text))
    for header, body in sections(_HEADER, log):
        _, summarised, summary = body.partition(SUMMARY)
        if header[1] and _SIGNAL.match(summary):
            continue
        # Up to 1.5 the message is the line above the stack.
        above = log[max(header.start() - 2000, 0) : header.start()].rstrip().rpartition("\n")[2]
        old = header[0].startswith("Paddle")
        message = summarised + error_text(summary) if summarised else (above if old else "")
        yield Trace(
            Role.RAISED, header.start(), None, "EnforceNotMet", message, stack_of(header[0] + body)
        )


def _is_symbol(text: str) -> bool:
    """Prose has numbered lines too."""
    return "::" in text or " " not in text.partition("(")[0].strip()
