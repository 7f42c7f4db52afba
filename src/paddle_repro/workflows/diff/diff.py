"""`diff`: both releases run in turns, until what changed stands out from what varies."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from paddle_repro.cases.options import Options, PathLike, make_one_request
from paddle_repro.errors import BadInput
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.execution import Result
from paddle_repro.execute.progress import Progress
from paddle_repro.execute.session import Session
from paddle_repro.model.cell import Cell
from paddle_repro.model.change import DiffChange
from paddle_repro.model.status import PASSING, Status
from paddle_repro.report.diff import DiffResult, next_step
from paddle_repro.report.public import CellResult
from paddle_repro.report.text import counted
from paddle_repro.verdict.sameness import same_result
from paddle_repro.workflows.cause import (
    PADDLE,
    UNKNOWN,
    Judge,
    Tried,
    by_likeness,
    differences,
    find_cause,
)
from paddle_repro.workflows.diff import changes
from paddle_repro.workflows.diff.known import known_bugs
from paddle_repro.workflows.diff.outputs import Tolerance, differing_lines, likeness, unpaired
from paddle_repro.workflows.diff.printed import read_lines
from paddle_repro.workflows.diff.sides import SEED, cells_by_test, plan_sides, run_sides
from paddle_repro.workflows.keep import Kept

# A coin that is tossed this often on each side seems to have changed once in 512 times.
_RUNS_IF_QUICK, _RUNS_IF_SLOW, _QUICK_SECONDS = 5, 2, 20
_WORST_FIRST = ("worse", "unknown", "other", "better")
_KINDS = ("test", "exit", "output", "time", "memory")


def diff(
    target: PathLike | None = None,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    ignore: PathLike | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> DiffResult:
    """What changes in a script, a notebook or a `command` between the two `versions`.

    `ignore` is where a report of the result will be written. It is no part of the project.
    """
    request = replace(make_one_request(target, options), output=str(ignore) if ignore else None)
    if any(value is not None and not value >= 0 for value in (rtol, atol)):
        raise BadInput("--rtol and --atol can't be negative", "Give a number such as 1e-3.")
    with Session(request, progress) as session:
        return _Comparison(session, Tolerance(rtol, atol)).run()


class _Comparison:
    def __init__(self, session: Session, tolerance: Tolerance) -> None:
        self._session, self._tolerance = session, tolerance
        self._before, self._after = self._sides = plan_sides(session)
        self._tried: Tried = {}
        self._crossed: dict[tuple[bytes, ...], dict[int, bool]] = {}  # by a crossed run's logs

    def run(self) -> DiffResult:
        session, before, after = self._session, self._before, self._after
        keep = session.request.keep
        kept = Kept(Path(keep), [side.spec for side in self._sides]) if keep else None
        session.begin([side.spec for side in self._sides])
        session.progress.expect(None)
        run_sides(session, (before, after, before))
        while self._wants_more_runs():
            run_sides(session, [s for s in self._sides if len(s.results) < self._runs_wanted()])
        costs = self._costs()
        for side in self._sides:
            session.keep(side.spec.series, side.attempt)
        for side in self._sides:
            if kept:
                kept.write(side.spec, side.results[0])
        old, new = cells_by_test(before, after)
        found = [self._explained(*pair) for pair in self._changes(old, new)] + costs
        found.sort(key=lambda c: (_WORST_FIRST.index(c.direction), _KINDS.index(c.kind)))
        series, versions = before.spec.series, (before.spec.version, after.spec.version)
        return DiffResult(
            name=series.case.name,
            before=versions[0],
            after=versions[1],
            changes=tuple(found),
            known=tuple(known_bugs(session.project, series, *versions)),
            notes=tuple(self._notes(old, new)),
            cells=tuple(CellResult.of(cell) for side in (old, new) for cell in side.values()),
        )

    def _runs_wanted(self) -> int:
        if self._session.request.repeat > 1:
            return self._session.request.repeat
        slowest = max(seen.seconds for side in self._sides for seen in side.observations)
        return _RUNS_IF_QUICK if slowest < _QUICK_SECONDS else _RUNS_IF_SLOW

    def _wants_more_runs(self) -> bool:
        """Whatever seems to have changed may only vary, and more runs can show that."""
        if any(side.attempt.obstacle for side in self._sides):
            return False
        if min(len(side.results) for side in self._sides) >= self._runs_wanted():
            return False
        found = self._changes(*cells_by_test(*self._sides))
        in_doubt = any(change.direction != "unknown" for change, _ in found)
        return in_doubt or self._session.request.repeat > 1 or self._has_drifted()

    def _has_drifted(self) -> bool:
        """A value that varies can still have moved, which only several runs can show."""
        if not (self._before.printed and self._after.printed):
            return False
        one, two = self._before.printed[:1], self._after.printed[:1]
        return bool(differing_lines(one, two, Tolerance(rtol=0.05, atol=self._tolerance.atol)))

    def _changes(
        self, old: dict[str, Cell], new: dict[str, Cell]
    ) -> list[tuple[DiffChange, Judge]]:
        spec = self._before.spec
        found = [
            (change, by_likeness(spec.version, old.get(test), new.get(test), partial(_alike, test)))
            for change, test in changes.status_changes(spec.series.case.name, old, new)
        ]
        if self._before.printed and self._after.printed:
            lines = differing_lines(self._before.printed, self._after.printed, self._tolerance)
            found += [
                (change, self._line_judge(at)) for change, at in changes.output_changes(lines)
            ]
        return found

    def _costs(self) -> list[DiffChange]:
        """Runs that share the machine only raise a suspicion. Those that count take turns."""
        if any(result.cell.status is not Status.PASS for s in self._sides for result in s.results):
            return []
        if not any(changes.cost_changes(self._before.observations, self._after.observations)):
            return []
        runs = changes.RUNS_FOR_A_COST
        for turn in range(runs):
            for side in self._sides:
                run_sides(self._session, [side])
            timed = (side.observations[-turn - 1 :] for side in self._sides)
            if not (found := list(changes.cost_changes(*timed))):
                return []
        return [replace(c, cause=UNKNOWN if self._other_packages() else PADDLE) for c in found]

    def _explained(self, change: DiffChange, judge: Judge) -> DiffChange:
        if change.direction == "unknown":
            return change
        before, after = self._before.spec, self._after.spec
        cause = find_cause(self._session, before, after, judge, tried=self._tried)
        step = next_step(
            change, before.series, self._session.request, before.version, after.version
        )
        return replace(change, cause=cause, bisect=step)

    def _line_judge(self, at: int) -> Judge:
        def judge(result: Result, spec: CellSpec) -> bool | None:
            logs = tuple(seen.log for seen in result.attempt.observations)
            if logs not in self._crossed:
                printed = [read_lines(seen.text) for seen in result.attempt.observations]
                self._crossed[logs] = likeness(self._before.printed, printed, self._tolerance)
            is_like_before = self._crossed[logs].get(at)
            if is_like_before is None:  # it never got as far as that line
                return None
            return is_like_before == (spec.version == self._before.spec.version)

        return judge

    def _other_packages(self) -> Sequence[str]:
        if any(side.attempt.obstacle for side in self._sides):
            return []
        return differences(*(self._session.environments.pin(side.spec.env) for side in self._sides))

    def _notes(self, old: dict[str, Cell], new: dict[str, Cell]) -> list[str]:
        before, after = self._sides
        runs = " and ".join(
            f"{counted(len(s.results), 'run')} on {s.spec.version}" for s in self._sides
        )
        notes = [f"From {runs}, with Python, numpy and Paddle seeded with {SEED} in each."]
        if tests := (old.keys() | new.keys()) - {changes.WHOLE}:
            passing = [{t for t, c in side.items() if c.status in PASSING} for side in (old, new)]
            both, neither = len(tests & passing[0] & passing[1]), len(tests.difference(*passing))
            notes.append(
                f"Of {counted(len(tests), 'test')}: {both} pass on both, {neither} on neither."
            )
        if others := self._other_packages():
            notes.append(f"These could not be kept the same on both: {', '.join(others)}.")
        cells = [*old.values(), *new.values()]
        if flaky := sorted({c.series.test or c.repro for c in cells if c.status is Status.FLAKY}):
            notes.append(
                f"These pass and fail by chance, and were not compared: {', '.join(flaky)}."
            )
        if (
            before.printed
            and after.printed
            and (count := unpaired(before.printed[0], after.printed[0]))
        ):
            notes.append(
                f"Only one of the two printed {counted(count, 'line')}: see `paddle-repro log`."
            )
        return notes


def _alike(test: str, crossed: Cell, side: Cell | None) -> bool:
    """On its own, a cell may not know that its lack is Paddle's doing."""
    cell = next((one for one in (crossed, *crossed.tests) if one.series.test == test), None)
    if not (cell and side):
        return cell is side
    return same_result(cell, side) or (
        cell.status not in PASSING and side.status not in PASSING and not cell.is_telling
    )
