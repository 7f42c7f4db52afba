"""`record`: run cells forked and fresh, doubt what could be luck, and write the baselines."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import groupby
from typing import Unpack

from msgspec.structs import replace

from paddle_repro.cases.baseline import read_baseline, write_baseline
from paddle_repro.cases.options import Options, PathLike, make_request
from paddle_repro.crash import COMPARED_FRAMES
from paddle_repro.errors import BadInput
from paddle_repro.execute.cell_spec import CellSpec, Start
from paddle_repro.execute.execution import Result
from paddle_repro.execute.progress import Progress
from paddle_repro.execute.session import Session
from paddle_repro.model.case import Bug, Record
from paddle_repro.model.cell import Cell, Timeline
from paddle_repro.model.status import PASSING, SILENT, Status
from paddle_repro.report.public import RunResult
from paddle_repro.report.reasons import detail
from paddle_repro.verdict.doubt import trials_to_record
from paddle_repro.verdict.fork_trust import agreement, trusted, witnesses
from paddle_repro.verdict.timeline import timeline

# Forked trials are cheap. They show whether forking is safe, and any disagreement raises doubt.
_FORKED_TRIALS = 2
# Repros that are recorded together, so that an environment is opened once for all of them. An
# interruption loses no more than these.
_AT_ONCE = 32


@dataclass(frozen=True)
class RecordResult(RunResult):
    refusals: dict[str, str]  # why a repro was not recorded, by its name


def record(
    *targets: PathLike, progress: Progress | None = None, **options: Unpack[Options]
) -> RecordResult:
    """Run repros, check their controls, and write their baselines."""
    request = make_request(targets, options)
    if (
        request.requires
        or request.build
        or request.files
        or request.requirement_files
        or request.mounts
        or request.bug_from
    ):
        hint = "Put what it needs in its folder and its manifest."
        raise BadInput("a baseline is of a repro as it stands, on the lane's own releases", hint)
    with Session(request, progress) as session:
        specs = session.plan()
        if bare := next((spec.repro for spec in specs if spec.repro.bare), None):
            hint = "Put it in a folder of repros/ as repro.py, beside a repro.yaml."
            raise BadInput(f"{bare.path}: a bare script has no baseline", hint)
        rows = [_Row(session, list(row)) for _, row in groupby(specs, lambda s: s.series.id)]
        session.begin([spec for row in rows for spec in row.specs.values()])
        session.progress.expect(None)
        for first in range(0, len(rows), _AT_ONCE):
            _record_together(session, rows[first : first + _AT_ONCE])
    refusals = {row.series.case.name: row.refusal for row in rows if row.refusal}
    run = RunResult.of([row.timeline() for row in rows], request)
    return RecordResult(**vars(run), refusals=refusals)


def _record_together(session: Session, rows: Sequence["_Row"]) -> None:
    """Each round, every repro submits what it needs next, and then all wait."""
    steps = [row.steps() for row in rows]
    while steps:
        with session.backend.batch():
            rounds = [(step, next(step, None)) for step in steps]
        steps = [step for step, futures in rounds if futures is not None]
        for future in (future for _, futures in rounds for future in futures or ()):
            future.result()
        for row in rows:
            row.write_when_done()


class _Row:
    """One repro on one lane."""

    def __init__(self, session: Session, specs: Sequence[CellSpec]) -> None:
        self._session = session
        # The old record of a cell that runs now has no say. Those of other releases still do.
        old, rerun = specs[0].series.records, {spec.version for spec in specs}
        kept = {release: old[release] for release in old.keys() - rerun}
        self.series = specs[0].series.with_id(records=kept)
        self.specs = {spec.version: replace(spec, series=self.series) for spec in specs}
        self.refusal = ""
        self._was_flaky = {release for release in old if old[release].status is Status.FLAKY}
        self._fresh: dict[str, Cell] = {}
        self._forked: dict[str, Result] = {}
        self._unwritten = False

    def timeline(self) -> Timeline:
        cells = {release: self._forked[release].cell for release in self._trusted()} | self._fresh
        return timeline(self.series, (replace(c, difference=None) for c in cells.values()))

    def steps(self) -> Iterator[list[Future[Result]]]:
        """Yields the cells that it waits for."""
        submit, request = self._session.submit, self._session.request
        forks = [
            replace(spec, start=Start.FORK, trials=1 if spec.recipe.timeout else _FORKED_TRIALS)
            for spec in self.specs.values()
            if spec.prelude
        ]
        all_fresh = request.fresh or request.repeat > 1 or self._was_flaky or not forks
        first = self.specs.keys() if all_fresh else set(witnesses(self.specs).values())
        forked = submit(forks, keep=False)
        fresh = submit([s for s in self.specs.values() if s.version in first], reuse=request.resume)
        yield forked + fresh
        self._note(fresh)
        self._forked = {r.cell.version: r for r in map(Future.result, forked) if r.forked}
        while True:
            if untold := self._untold():
                yield (fresh := submit(untold, reuse=request.resume))
            elif wanted := self._more_trials():
                # The last fresh trials in the store are this run's own, so more are added to them.
                again = [spec for spec in wanted if spec.version in self._fresh]
                first_time = [spec for spec in wanted if spec.version not in self._fresh]
                yield (fresh := submit(again, True) + submit(first_time, request.resume))
            else:
                break
            self._note(fresh)
        for release in self._trusted():
            self._session.keep(self.series, self._forked[release].attempt)
        yield from self._check_control()
        self._unwritten = not self.refusal

    def write_when_done(self) -> None:
        if not self._unwritten:
            return
        self._unwritten = False
        if not (cells := [cell for cell in self.timeline().cells if cell.status not in SILENT]):
            return
        repro = self.specs[cells[0].version].repro
        agree, disagree = self._forks()
        forks = not disagree and all(c.status is not Status.FLAKY for c in cells)
        # Another `record` may be writing the same repro's other lane.
        with self._session.environments.cache.guard("baselines"):
            baseline = {lane: dict(records) for lane, records in read_baseline(repro).items()}
            for cell in cells:
                record = _record_of(cell, forks and cell.version in agree)
                baseline.setdefault(cell.lane, {})[cell.version] = record
            write_baseline(repro, baseline)

    def _note(self, futures: Sequence[Future[Result]]) -> None:
        self._fresh |= {future.result().cell.version: future.result().cell for future in futures}

    def _forked_cells(self) -> dict[str, Cell]:
        return {release: result.cell for release, result in self._forked.items()}

    def _trusted(self) -> set[str]:
        return trusted(self._forked_cells(), self._fresh)

    def _forks(self) -> tuple[set[str], set[str]]:
        """The releases where forking is known to be safe, and those where it is known not to be."""
        agreed = agreement(self._forked_cells(), self._fresh)
        safe = {release for release in agreed if agreed[release]}
        return safe | self._trusted(), agreed.keys() - safe

    def _untold(self) -> list[CellSpec]:
        """The cells that have no result to write yet."""
        told = self._fresh.keys() | self._trusted()
        return [spec for spec in self.specs.values() if spec.version not in told]

    def _more_trials(self) -> list[CellSpec]:
        so_far = self.timeline()
        wanted = trials_to_record(so_far, self._was_flaky, *self._forks())
        done = {cell.version: cell.trials for cell in so_far.cells}
        return [
            replace(self.specs[release], trials=trials)
            for release, trials in wanted.items()
            if trials > done[release]
        ]

    def _check_control(self) -> Iterator[list[Future[Result]]]:
        """Where the repro ends the same way forked, so may its control. A failure is confirmed."""
        showing = [self.specs[cell.version] for cell in self.timeline().cells if cell.shows_bug]
        controls = [
            replace(spec.with_bug(Bug()), recipe=replace(spec.recipe, run=control), trials=1)
            for spec in showing
            if (control := spec.recipe.control)
        ]
        failed: list[Cell] = []
        for forkable in (self._forks()[0], ()):
            specs = [replace(s, start=Start.FORK) if s.version in forkable else s for s in controls]
            yield (futures := self._session.submit(specs, keep=False))
            failed = [f.result().cell for f in futures if f.result().cell.status not in PASSING]
            controls = [s for s in controls if s.version in {cell.version for cell in failed}]
        for cell in failed[:1]:
            where = f"{cell.lane} {cell.version}"
            self.refusal = f"its control doesn't pass on {where} ({detail(cell)})"


def _record_of(cell: Cell, forks: bool) -> Record:
    signature = cell.signature
    signature = signature and replace(signature, frames=signature.frames[:COMPARED_FRAMES], said="")
    rate = (cell.failures, cell.trials) if cell.status is Status.FLAKY else (0, 0)
    return Record(cell.status, signature, *rate, digest=cell.series.case.digest, forks=forks)
