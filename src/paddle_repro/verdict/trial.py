"""What one trial says: that Paddle was right, that it failed, or nothing about Paddle."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from paddle_repro.crash import Kind, Signature, read_trial
from paddle_repro.model.case import Case, Series
from paddle_repro.model.cell import Outcome
from paddle_repro.model.observation import Observation, Setting, TestResult
from paddle_repro.model.status import Reason, Status, Why
from paddle_repro.verdict.excuse import LIMITS_OF_OURS, Excuser, limit_passed
from paddle_repro.verdict.place import failing_cell
from paddle_repro.verdict.sameness import is_bug

_STATUS_OF = {
    **dict.fromkeys(
        (Why.DECLINED, Why.SYNTAX, Why.PYTHON, Why.NAME, Why.NOT_YET, Why.REMOVED, Why.SKIPPED),
        Status.NOT_APPLICABLE,
    ),
    Why.DEVICE: Status.UNAVAILABLE,
}
# QEMU has no other channel for its own failures: an assertion, or a signal in its own code.
_QEMU_FAILED = re.compile(
    rb"^ERROR:\S{0,80}qemu\S{0,200}?:\d+:(\w+): assertion failed|QEMU internal (SIG\w+)", re.M
)


def classify_trial(series: Series, version: str, setting: Setting, seen: Observation) -> Outcome:
    """What a script prints never changes its status, but that QEMU's own words are heeded."""
    if seen.stopped in LIMITS_OF_OURS:
        return Outcome(Status.ERROR, reason=limit_passed(seen))
    outcomes = []
    for ending, signature in _failures(series.case, seen):
        if setting.emulated and (said := _QEMU_FAILED.search(seen.log)):
            place = (said[1] or said[2]).decode()
            return Outcome(Status.UNAVAILABLE, reason=Reason(Why.EMULATOR, place))
        failure, bug = ending.uncaught, series.case.bug
        where = failing_cell(series.case, ending, failure)
        excuser = Excuser(series, version, setting, ending)
        is_declared = bug.declared and is_bug(bug, signature)
        if is_declared or not (reason := excuser.for_trial(failure, signature)):
            return Outcome(Status.CRASH, signature, _beside_the_failure(ending, where))
        # Another release may yet show that the file was Paddle's to write.
        kept = signature if reason.why is Why.FILE else None
        status = _STATUS_OF.get(reason.why, Status.ERROR)
        outcomes.append(Outcome(status, kept, replace(reason, where=where)))
    return outcomes[0] if outcomes else _without_failure(seen)


def observation_of(test: TestResult, whole: Observation) -> Observation:
    """As if the test had been the whole trial."""
    return Observation(exit_code=0, tests=(test,), work=whole.work, seconds=test.seconds)


def has_run(outcome: Outcome) -> bool:
    """Whether it tells, or may yet tell, something about Paddle."""
    return outcome.status is Status.PASS or outcome.signature is not None


def failure_of(case: Case, seen: Observation) -> Signature | None:
    return read_trial(
        seen.text,
        signal=seen.signal,
        exit_code=seen.exit_code,
        uncaught=seen.uncaught.text if seen.uncaught else "",
        stopped=Kind(seen.stopped) if seen.stopped else None,
        sources={f"{seen.work}/{name}": text for name, text in case.texts.items()},
        exiting=seen.exiting,
    )


def _beside_the_failure(seen: Observation, where: str) -> Reason | None:
    """What a reader should know of a failure that counts."""
    reason = None if seen.uncaught else limit_passed(seen)
    if seen.missed and not reason:
        reason = Reason(Why.LEFT_OUT, seen.missed[0], seen.missed[0])
    return replace(reason or Reason(Why.FAILED), where=where) if where else reason


def _failures(case: Case, seen: Observation) -> Iterator[tuple[Observation, Signature]]:
    """In the order in which they came. A test's counts even if its runner then exits 0."""
    failed = [test for test in seen.tests or () if test.outcome == "failed"]
    raised = Observation(exit_code=1, work=seen.work, errors=seen.errors)
    endings = [test.ending or replace(raised, uncaught=test.error) for test in failed]
    # A runner's exit status only repeats what its tests did.
    repeats_tests = seen.exit_code in (1, 2, 5) and seen.tests is not None and not seen.uncaught
    if not (repeats_tests and (failed or not _has_passed(seen))):
        endings.append(seen)
    for ending in endings:
        # A test that ends its process with status 0 has not passed.
        left = Signature(Kind.EXIT, message="exit status 0") if ending is not seen else None
        if ending.stopped in LIMITS_OF_OURS:
            yield ending, Signature(Kind.EXIT, message=f"the limit on {ending.stopped}")
        elif signature := failure_of(case, ending) or left:
            yield ending, signature


def _has_passed(seen: Observation) -> bool:
    return any(test.outcome in ("passed", "unfinished") for test in seen.tests or ())


def _without_failure(seen: Observation) -> Outcome:
    if seen.tests is None or _has_passed(seen):
        return Outcome(Status.PASS)
    if not seen.tests:
        return Outcome(Status.ERROR, reason=Reason(Why.NO_TESTS))
    reason = Reason(Why.SKIPPED, seen.tests[0].reason.removeprefix("Skipped: "))
    return Outcome(Status.NOT_APPLICABLE, reason=reason)
