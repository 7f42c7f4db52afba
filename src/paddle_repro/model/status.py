"""What a cell's observations mean, and why."""

import enum

import msgspec


class Status(enum.StrEnum):
    PASS = "pass"
    FIXED = "fixed"
    CRASH = "crash"
    CHANGED = "changed"
    FLAKY = "flaky"
    NOT_APPLICABLE = "n/a"
    UNAVAILABLE = "unavailable"
    ERROR = "error"


PASSING = (Status.PASS, Status.FIXED)
FAILING = (Status.CRASH, Status.CHANGED, Status.FLAKY)
SILENT = (Status.UNAVAILABLE, Status.ERROR)  # they say nothing about Paddle


class Why(enum.StrEnum):
    """`report/reasons.py` has the sentence for each, which shows what `subject` holds."""

    SETUP = enum.auto()  # the environment couldn't be had
    MISSING = enum.auto()  # a run planned the cell, and no result came
    GONE = enum.auto()  # an earlier release shows the bug
    DECLINED = enum.auto()  # exit status 77
    SKIPPED = enum.auto()  # every test was
    FAILED = enum.auto()  # there is nothing to add to the signature but the place
    NO_TESTS = enum.auto()
    LIMIT = enum.auto()
    KILLED = enum.auto()
    EMULATOR = enum.auto()  # QEMU itself failed
    # The release's Python is too old.
    SYNTAX = enum.auto()
    PYTHON = enum.auto()
    # Paddle lacks a name or a keyword. NAME is for where nothing tells which of the others it is.
    NAME = enum.auto()
    NOT_YET = enum.auto()
    REMOVED = enum.auto()
    TYPO = enum.auto()
    # The script is wrong, or was not given what it needs.
    SCRIPT = enum.auto()
    FOREIGN_NAME = enum.auto()
    MODULE = enum.auto()
    LEFT_OUT = enum.auto()  # of a project's copy
    SIBLING = enum.auto()
    FILE = enum.auto()
    PROGRAM = enum.auto()
    ARGUMENT = enum.auto()
    INPUT = enum.auto()
    VARIABLE = enum.auto()
    NETWORK = enum.auto()
    READ_ONLY = enum.auto()
    DEVICE = enum.auto()


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    why: Why
    subject: str = ""
    detail: str = ""
    where: str = ""  # such as a notebook's cell
