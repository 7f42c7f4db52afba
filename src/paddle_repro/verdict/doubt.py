"""How many trials a cell needs before its result is written into a baseline."""

from collections.abc import Collection

from paddle_repro.model.cell import Change, Timeline
from paddle_repro.model.status import PASSING, Status

_FIXED_TRIALS = 2
# Where luck would mislead most. A bug that shows in 30% of trials hides from 10 in 3% of cases.
_BOUNDARY_TRIALS = 10
_FLAKY_TRIALS = 20  # enough for a rate; syzkaller takes as many


def trials_to_record(
    timeline: Timeline,
    was_flaky: Collection[str],
    forks_agree: Collection[str],
    forks_disagree: Collection[str],
) -> dict[str, int]:
    """By release. The collections hold releases too; one that was never forked is in neither."""
    ran = [cell for cell in timeline.cells if cell.is_telling]
    unsteady = any(cell.status is Status.FLAKY for cell in ran)
    # The newest failure stands for the rest, in showing whether the repro is steady.
    last_to_fail = next((cell.version for cell in reversed(ran) if cell.shows_bug), None)
    wanted = {}
    for cell in ran:
        release = cell.version
        may_be_lucky = unsteady and cell.status in PASSING
        if release in was_flaky or cell.status is Status.FLAKY or may_be_lucky:
            wanted[release] = _FLAKY_TRIALS
        elif timeline.turns.get(release) is Change.FIXED or release in forks_disagree:
            wanted[release] = _BOUNDARY_TRIALS
        elif release == last_to_fail:
            wanted[release] = _FIXED_TRIALS if release in forks_agree else _BOUNDARY_TRIALS
        elif cell.status is Status.FIXED and release not in forks_agree:
            wanted[release] = _FIXED_TRIALS  # otherwise its forked trials were the repeats
        else:
            wanted[release] = 1
    return wanted
