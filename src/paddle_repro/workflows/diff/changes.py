"""From the runs of two releases to what changed between them. Pure."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from paddle_repro.model.cell import Cell
from paddle_repro.model.change import DiffChange, Direction
from paddle_repro.model.observation import Observation
from paddle_repro.model.status import PASSING, SILENT, Status, Why
from paddle_repro.report.reasons import detail
from paddle_repro.verdict.effect import Effect, effect_of
from paddle_repro.workflows.diff.outputs import Differing

WHOLE = ""  # the name of the cell that is no test
_DIRECTIONS: dict[Effect, Direction] = {
    Effect.BREAKS: "worse",
    Effect.FIXES: "better",
    Effect.ARRIVES: "other",
    Effect.ALTERS: "other",
    Effect.UNKNOWN: "unknown",
}
_LINES_OF_A_KIND = 3  # a training log says the same at every step
_MOST_LINES = 200
_SAY_NOTHING = (Why.SETUP, Why.KILLED, Why.EMULATOR, Why.SKIPPED)  # of what the move did
# Importing Paddle alone differs by a third of a second, and by 60 MB, between releases.
_LEAST_RATIO, _LEAST_SECONDS, _LEAST_BYTES = 1.25, 0.5, 100 << 20
RUNS_FOR_A_COST = 5  # two sets of five are wholly apart by chance once in 126 times


def status_changes(
    name: str, old: Mapping[str, Cell], new: Mapping[str, Cell]
) -> Iterator[tuple[DiffChange, str]]:
    """Each with the test that it is of. The exit is told where no test accounts for it."""
    tests = [test for test in {**old, **new} if test != WHOLE]
    ran = not any(_is_for(side[WHOLE], Why.SETUP) for side in (old, new))
    found = [(change, t) for t in tests if ran and (change := _of_test(t, old.get(t), new.get(t)))]
    yield from found
    change = _change(name, old[WHOLE], new[WHOLE], "exit")
    is_told = change and any(
        c.direction == change.direction or change.direction == "other" for c, _ in found
    )
    if change and not is_told:
        yield change, WHOLE


def output_changes(lines: Sequence[Differing]) -> Iterator[tuple[DiffChange, int]]:
    """Each with its line's place."""
    kinds: dict[tuple[str, ...], list[Differing]] = {}
    for line in lines:
        kinds.setdefault(line.before.words, []).append(line)
    for kind in list(kinds.values())[:_MOST_LINES]:
        for number, (at, before, after) in enumerate(kind[:_LINES_OF_A_KIND], 1):
            more = len(kind) - number if number == _LINES_OF_A_KIND else 0
            change = DiffChange(
                kind="output",
                name=" ".join(word for word in before.words[:8] if word != "#") or "values",
                before=before.text,
                after=after.text,
                direction="worse",
                detail=f"{more} more lines of this kind differ" if more else "",
            )
            yield change, at


def cost_changes(old: Sequence[Observation], new: Sequence[Observation]) -> Iterator[DiffChange]:
    """Where even the two runs that are closest lie far apart."""
    seconds = [[seen.seconds for seen in side] for side in (old, new)]
    memory = [[float(seen.memory) for seen in side] for side in (old, new)]
    if found := _apart(seconds, _LEAST_SECONDS):
        yield DiffChange(
            kind="time", name="seconds", before=found[0], after=found[1], direction=found[2]
        )
    if found := _apart(memory, _LEAST_BYTES):
        yield DiffChange(
            kind="memory", name="peak bytes", before=found[0], after=found[1], direction=found[2]
        )


def _apart(sides: Sequence[Sequence[float]], least: float) -> tuple[float, float, Direction] | None:
    old, new = sides
    low, high = sorted((old, new), key=min)
    if not low or min(high) < max(max(low) * _LEAST_RATIO, max(low) + least):
        return None
    return statistics.median(old), statistics.median(new), "worse" if high is new else "better"


def _of_test(name: str, old: Cell | None, new: Cell | None) -> DiffChange | None:
    if old and new:
        return _change(name, old, new, "test")
    change = partial(DiffChange, kind="test", name=name, before=None, after=None)
    if new and new.status not in PASSING and not _is_for(new, Why.SKIPPED):
        # Such as a file that can't be imported.
        return change(after=new.status, direction="worse", detail=detail(new))
    if old and old.status in PASSING:
        return change(before="pass", direction="unknown", detail="it did not run")
    if old and not _is_for(old, Why.SKIPPED):
        return change(before=old.status, direction="other", detail=detail(old))
    return None


def _change(name: str, old: Cell, new: Cell, kind: Literal["test", "exit"]) -> DiffChange | None:
    if not (direction := _direction(old, new)):
        return None
    before, after = (Status.PASS if c.status in PASSING else c.status for c in (old, new))
    return DiffChange(
        kind=kind,
        name=name,
        before=before,
        after=after,
        direction=direction,
        detail=detail(old if new.status in PASSING else new),
    )


def _direction(old: Cell, new: Cell) -> Direction | None:
    if Status.FLAKY in (old.status, new.status):
        return None
    if old.status in PASSING and new.status not in PASSING:
        # What the script lacks only here, the move took away. Our own trouble is another matter.
        return "unknown" if _is_for(new, *_SAY_NOTHING) else "worse"
    if old.status is Status.NOT_APPLICABLE and new.status in PASSING:
        return "better"
    if old.status in SILENT and old.status is new.status and old.series.test:
        return "unknown" if old.status is Status.ERROR else None
    effect = effect_of(old, new)[0]
    return "other" if effect is Effect.REMOVES else _DIRECTIONS.get(effect)


def _is_for(cell: Cell, *reasons: Why) -> bool:
    return cell.reason is not None and cell.reason.why in reasons
