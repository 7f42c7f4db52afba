"""Signals, by the names that logs give them. These are Linux's, whatever the host is."""

_LINUX = (
    "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP "
    "TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS"
)
BY_NUMBER = {number: f"SIG{name}" for number, name in enumerate(_LINUX.split(), start=1)}
NAMES = frozenset(BY_NUMBER.values())
# These say that something else ended the process, and nothing of a fault in it.
FROM_OUTSIDE = frozenset({"SIGHUP", "SIGINT", "SIGKILL", "SIGQUIT", "SIGTERM"})
# Damaged memory ends in any of these.
OF_BAD_MEMORY = frozenset({"SIGABRT", "SIGBUS", "SIGSEGV"})

# As Paddle, faulthandler, shells (in English and Chinese), macOS and Windows word them.
DESCRIPTIONS = {
    "segmentation fault": "SIGSEGV",
    "access violation": "SIGSEGV",
    "stack overflow": "SIGSEGV",
    "exc_bad_access": "SIGSEGV",
    "段错误": "SIGSEGV",
    "process abort signal": "SIGABRT",
    "aborted": "SIGABRT",
    "abort trap": "SIGABRT",
    "abort": "SIGABRT",
    "已放弃": "SIGABRT",
    "已中止": "SIGABRT",
    "erroneous arithmetic operation": "SIGFPE",
    "floating point exception": "SIGFPE",
    "floating-point exception": "SIGFPE",
    "int divide by zero": "SIGFPE",
    "exc_arithmetic": "SIGFPE",
    "浮点数例外": "SIGFPE",
    "illegal instruction": "SIGILL",
    "illegal hardware instruction": "SIGILL",
    "exc_bad_instruction": "SIGILL",
    "非法指令": "SIGILL",
    "access to an undefined portion of a memory object": "SIGBUS",
    "bus error": "SIGBUS",
    "总线错误": "SIGBUS",
    "exc_breakpoint": "SIGTRAP",
    "termination signal": "SIGTERM",
    "terminated": "SIGTERM",
    "已终止": "SIGTERM",
    "killed": "SIGKILL",
    "已杀死": "SIGKILL",
}


def described(text: str) -> str | None:
    """The signal that a few words of a log name or describe."""
    folded = text.casefold()
    named = (name for name in BY_NUMBER.values() if name in text)
    worded = (name for words, name in DESCRIPTIONS.items() if words in folded)
    return next(named, None) or next(worded, None)


def alike(a: str | None, b: str | None) -> bool:
    """Whether one fault could give both. macOS has SIGBUS for some of Linux's SIGSEGVs."""
    return a is None or b is None or a == b or {a, b} == {"SIGSEGV", "SIGBUS"}
