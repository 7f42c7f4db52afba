"""Why a failure says nothing about Paddle, where that is so. It reads facts, and never the log."""

import builtins
import importlib
import re
import sys
from collections.abc import Iterator

from paddle_repro.model.case import Case, Series
from paddle_repro.model.observation import Frame, Lack, Observation, Raised, Setting
from paddle_repro.model.releases import order
from paddle_repro.model.signature import Signature
from paddle_repro.model.status import Reason, Why
from paddle_repro.verdict import guards

LIMITS_OF_OURS = ("processes", "output", "disk")  # time and memory may be Paddle's fault
_DECLINED_EXIT, _NO_PROGRAM_EXITS = 77, (126, 127)
_SUPPLIES = {
    "file": Why.FILE,
    "program": Why.PROGRAM,
    "argument": Why.ARGUMENT,
    "input": Why.INPUT,
    "variable": Why.VARIABLE,
    "network": Why.NETWORK,
    "space": Why.READ_ONLY,
}
# What an older interpreter says to `list[int]`, `int | None` and `dict | dict`.
_NEWER_TYPES = re.compile(
    r"'(type|ABCMeta)' object is not subscriptable"
    r"|unsupported operand type\(s\) for \|=?: '(type|_?\w*GenericAlias|NoneType|dict)'"
)
# Their import does something, so we never look inside them.
_NOT_TO_IMPORT = ("antigravity", "this", "idlelib", "turtledemo", "__main__")


class Excuser:
    def __init__(self, series: Series, version: str, setting: Setting, seen: Observation) -> None:
        self._series, self._version, self._setting, self._seen = series, version, setting, seen

    def for_exception(self, error: Raised) -> Reason | None:
        """The innermost cause that has one, since the others only pass it on."""
        if error.cause and (reason := self.for_exception(error.cause)):
            return reason
        if error.lack:
            return self._for_lack(error.lack)
        return self._for_mistake(error)

    def for_trial(self, failure: Raised | None, signature: Signature) -> Reason | None:
        seen = self._seen
        if seen.exit_code == _DECLINED_EXIT:
            return Reason(Why.DECLINED)
        if seen.stopped in LIMITS_OF_OURS:
            return limit_passed(seen)
        if seen.signal == "SIGKILL" and not (failure or seen.stopped):  # Paddle never sends it
            return Reason(Why.KILLED)
        exits = [error for error in seen.errors if error.where == "exit"]
        ending = failure or next(reversed(exits), None)
        reasons = (self.for_exception(error) for error in self._behind(ending))
        if reason := next(filter(None, reasons), None):
            return reason
        if ending:
            return self._for_guard(ending)
        if seen.exit_code in _NO_PROGRAM_EXITS:
            command = self._series.case.command
            return Reason(
                Why.PROGRAM, command[0] if seen.text.startswith("cannot start") and command else ""
            )
        return self._for_native_end(signature)

    def _behind(self, ending: Raised | None) -> Iterator[Raised]:
        """The exception that ended it, and then the others that may have led to that."""
        yield from [ending] if ending else ()
        if self._seen.signal and not ending:
            return
        line = own_line(ending) if ending else None
        statement = self._statement(line) if line else ""
        for error in reversed(self._seen.errors):
            match error.where:
                case "worker":
                    counts = True
                case "daemon":  # such as a DataLoader's, or one that nothing waits for
                    counts = not line
                case "task":  # a pool raises it again in the caller, who may have dealt with it
                    counts = bool(ending and ending.types[:1] == error.types[:1])
                case "child":
                    asks = re.search("returncode|exitcode|system|call", statement)
                    counts = not ending or passes_on_a_childs_failure(ending) or bool(asks)
                case "caught":
                    counts = bool(ending and self._handler_decides(error, ending))
                case _:
                    counts = False
            if counts:
                yield error

    def _for_lack(self, lack: Lack) -> Reason | None:
        module = self._series.module
        if lack.kind == "device":
            return None if lack.what == self._setting.device else Reason(Why.DEVICE, lack.what)
        if lack.near and self._series.case.command and lack.kind in ("file", "module"):
            return Reason(Why.LEFT_OUT, lack.near, lack.near)
        if lack.kind in _SUPPLIES:
            return Reason(_SUPPLIES[lack.kind], lack.what, lack.near)
        if lack.owner == module:
            return self._for_paddles_name(lack)
        if _is_in_our_python(lack) and _is_older_than_ours(self._setting.python):
            return Reason(Why.PYTHON, lack.what.removeprefix("builtins."), self._setting.python)
        if lack.kind == "module":
            return Reason(Why.SIBLING if lack.near else Why.MODULE, lack.what, lack.near)
        if lack.owner == "object":  # such as the None that Paddle returned in place of a tensor
            return None
        return Reason(Why.FOREIGN_NAME, lack.what, self._package(lack.owner))

    def _for_paddles_name(self, lack: Lack) -> Reason:
        if lack.had_in is None or self._version in lack.had_in:
            return Reason(Why.NAME, lack.what)
        if not lack.had_in:
            return Reason(Why.TYPO, lack.what, lack.near)
        earlier = [release for release in lack.had_in if order(release) < order(self._version)]
        return Reason(Why.REMOVED if earlier else Why.NOT_YET, lack.what)

    def _for_mistake(self, error: Raised) -> Reason | None:
        """One that Python itself finds in the script's own line."""
        python, said = self._setting.python, f"{error.types[0]}: {error.message}"
        callers = [frame for frame in error.frames if frame.owner != "python"]
        if callers and callers[-1].owner != "user":
            return None
        if "SyntaxError" in error.types:
            return Reason(Why.SYNTAX, error.message)
        if not callers or not own_line(error):
            return None
        if "NameError" in error.types:
            is_new = hasattr(builtins, error.message.partition("'")[2].partition("'")[0])
            return Reason(Why.PYTHON, said, python) if is_new else Reason(Why.SCRIPT, said)
        if _NEWER_TYPES.match(error.message) and _is_older_than_ours(python):
            return Reason(Why.PYTHON, said, python)
        return None

    def _for_guard(self, ending: Raised) -> Reason | None:
        line = own_line(ending)
        lack = line and guards.lack_guarded(self._text(line), line.line)
        return self._for_lack(lack) if lack else None

    def _for_native_end(self, signature: Signature) -> Reason | None:
        """Paddle answers a request for a device that it lacks by exiting, or by aborting."""
        if self._seen.signal not in (None, "SIGABRT") or self._seen.stopped:
            return None
        line = self._seen.last_line
        statement = (
            self._statement(line)
            if line
            else " ".join(signature.statements[:1] or signature.frames)
        )
        lack = guards.device_requested(statement) or (
            line and guards.lack_guarded(self._text(line), line.line)
        )
        return self._for_lack(lack) if lack else None

    def _handler_decides(self, caught: Raised, ending: Raised) -> bool:
        catcher, failing = caught.frames[0], own_line(ending)
        if not failing or failing.file != catcher.file:
            return False
        return guards.handler_decides(self._text(catcher), catcher.line, failing.line)

    def _text(self, frame: Frame) -> str:
        return text_of(self._series.case, self._seen, frame)

    def _statement(self, frame: Frame) -> str:
        return guards.statement_text(self._text(frame), frame.line)

    def _package(self, owner: str) -> str:
        versions = self._setting.packages | {"python": self._setting.python}
        return "the script" if owner == "user" else f"{owner} {versions.get(owner, '')}".strip()


def limit_passed(seen: Observation) -> Reason | None:
    return Reason(Why.LIMIT, seen.stopped, f"{seen.limit:.12g}") if seen.limit else None


def text_of(case: Case, seen: Observation, frame: Frame) -> str:
    return case.texts.get(frame.file.removeprefix(f"{seen.work}/"), "")


def passes_on_a_childs_failure(error: Raised) -> bool:
    return "CalledProcessError" in error.types or bool(
        error.cause and passes_on_a_childs_failure(error.cause)
    )


def own_line(error: Raised) -> Frame | None:
    """The script's line that raised it: itself, or through `exit` or a test library's check."""
    checkers = ("python", "_pytest", "numpy") if "AssertionError" in error.types else ("python",)
    raiser = next((frame for frame in reversed(error.frames) if frame.owner not in checkers), None)
    return raiser if raiser and raiser.owner == "user" else None


def _is_older_than_ours(python: str) -> bool:
    return bool(python) and tuple(map(int, python.split("."))) < sys.version_info[:2]


def _is_in_our_python(lack: Lack) -> bool:
    """Ours is the newest Python at hand, and so tells a newer feature from a typo."""
    if lack.kind == "keyword":
        return lack.owner == "python"
    module, *names = lack.what.split(".")
    if module not in sys.stdlib_module_names or module in _NOT_TO_IMPORT or "__main__" in names:
        return False
    try:
        value: object = importlib.import_module(module)
        for depth, name in enumerate(names, 1):
            dotted = ".".join([module, *names[:depth]])
            value = getattr(value, name, None) or importlib.import_module(dotted)
    except ImportError:
        return False
    return True
