"""A cell's typed reasons, as sentences. Pure."""

import shlex

from paddle_repro.cases.sizes import format_size
from paddle_repro.model.cell import Cell
from paddle_repro.model.status import Reason, Status, Why

MISSING = "missing"
_SENTENCES = {
    Why.SETUP: "{subject}",
    Why.MISSING: "missing: a run planned this cell, and no result came",
    Why.GONE: "gone: {subject}",
    Why.DECLINED: "it says so, by exit status 77",
    Why.SKIPPED: "every test was skipped: {subject}",
    Why.NO_TESTS: "its test runner found no test. A test's name starts with `test`.",
    Why.KILLED: "killed from outside, as when the machine runs out of memory. Try a lower -j.",
    Why.EMULATOR: "QEMU itself failed ({subject}), as it does when a forked process starts a "
    "thread. Run it on an Arm machine, or without worker processes.",
    Why.SYNTAX: "this release's Python can't parse it: {subject}",
    Why.PYTHON: "it needs a newer Python than {detail}: {subject}",
    Why.NAME: "{subject} is missing",
    Why.NOT_YET: "{subject} is not there yet",
    Why.REMOVED: "{subject} was removed",
    Why.TYPO: "no release has {subject}, so it is probably a typo.{did_you_mean}",
    Why.SCRIPT: "the script has a mistake: {subject}",
    Why.FOREIGN_NAME: "{detail} has no {subject}. Correct the script, or pin it with --with.",
    Why.MODULE: "there is no module {subject}. Add it with --with {project} or -r, or if it is a "
    "file of yours, with --file.",
    Why.FAILED: "",
    Why.LEFT_OUT: "{subject} was left out of the copy, as hidden and ignored files and "
    "environments are. Add --mount {quoted}.",
    Why.SIBLING: "the script imports {subject}, but runs alone. Add --file {quoted}.",
    Why.FILE: "the script needs {file}, which is not there. Give it with --file{with_path}.",
    Why.PROGRAM: "the script runs {program}, which is not installed. List its conda-forge package "
    "under `packages` in a repro.yaml.",
    Why.ARGUMENT: "the script needs arguments{in_brackets}. Run it as a command: "
    "run -- python SCRIPT ARGUMENTS.",
    Why.INPUT: "the script waits for input, and gets none. Put the value in the script.",
    Why.VARIABLE: "the script needs an environment variable{in_brackets}. Run it as a command: "
    "run -- NAME=VALUE python SCRIPT.",
    Why.NETWORK: "the script needs the network{in_brackets}, and has none. Download what it needs, "
    "and give it with --file.",
    Why.READ_ONLY: "the script can write only in its folder and /tmp, and not to {file}. What "
    "--mount shows, and the large files of a project, are read-only.",
    Why.DEVICE: "the script asks for a device that is not here{in_brackets}. Run it on the CPU, or "
    "on a lane and a machine that have one.",
}
_LIMITS = {
    "timeout": "the limit is {value:g} s; --timeout raises it",
    "memory": "the limit is {size}; --memory raises it",
    "processes": "the script started more than the limit of {value:g} processes",
    "output": "the script printed more than the limit of {size}",
    "disk": "the script filled a folder to its limit of {size}",
}
# The packages whose module has another name.
_PROJECTS = {
    "PIL": "pillow",
    "cv2": "opencv-python-headless",
    "skimage": "scikit-image",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}


def project_of(module: str) -> str:
    package = module.partition(".")[0]
    return _PROJECTS.get(package, package)


def sentence(reason: Reason) -> str:
    return ": ".join(filter(None, (reason.where, _what(reason))))


def _what(reason: Reason) -> str:
    subject, detail = reason.subject, reason.detail
    if reason.why is Why.LIMIT:
        return _LIMITS[subject].format(value=float(detail), size=format_size(int(float(detail))))
    return _SENTENCES[reason.why].format(
        subject=subject,
        detail=detail,
        quoted=shlex.quote(detail),
        with_path=f" {shlex.quote(detail)}" if detail else "",
        in_brackets=f" ({subject})" if subject else "",
        did_you_mean=f" Did you mean {detail}?" if detail else "",
        file=subject or "a file",
        program=subject or "a program",
        project=project_of(subject),
    )


def label(cell: Cell) -> str:
    """The status, but that a missing cell is told apart from other errors."""
    return MISSING if cell.reason and cell.reason.why is Why.MISSING else cell.status.value


def reason_of(cell: Cell) -> str:
    if cell.status is Status.FLAKY:
        return f"{cell.failures} of {cell.trials} trials"
    return sentence(cell.reason) if cell.reason else ""


def detail(cell: Cell) -> str:
    """What there is to say beyond the status."""
    failure = cell.signature.line if cell.signature else ""
    if failure and cell.reason:
        return f"{failure} ({reason_of(cell)})"
    return ": ".join(filter(None, (reason_of(cell), failure)))


def summary(cell: Cell) -> str:
    return ": ".join(filter(None, (cell.status, detail(cell))))


def difference_of(cell: Cell) -> str:
    if not (difference := cell.difference):
        return ""
    record = difference.record
    if difference.version != cell.version:
        return f"fails, and {difference.version} is recorded as passing"
    text = f"recorded as {record.status}"
    text += f": {record.signature.line}" if record.signature else ""
    edited = record.digest not in ("", cell.series.case.digest)
    return f"{text} (before the repro was edited)" if edited else text
