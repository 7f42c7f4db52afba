"""The one way to run cells. The Python API, pytest and every workflow come here."""

import platform
import time
import uuid
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from paddle_repro.cases.names import read_name_index
from paddle_repro.cases.options import without_passwords
from paddle_repro.cases.project import Project
from paddle_repro.cases.repro import Repro
from paddle_repro.cases.versions import split_terms
from paddle_repro.envs.environments import Environments
from paddle_repro.errors import BadInput, Problem, SetupFailed
from paddle_repro.execute.backend import Backend, LocalBackend, Submission
from paddle_repro.execute.case_reader import CaseReader
from paddle_repro.execute.cell_spec import CellSpec, Start
from paddle_repro.execute.execution import Result, reuse_key
from paddle_repro.execute.hints import with_hints
from paddle_repro.execute.plan import Planner
from paddle_repro.execute.progress import Progress
from paddle_repro.model.case import Bug, Series
from paddle_repro.model.cell import Cell
from paddle_repro.model.digest import digest
from paddle_repro.model.observation import Attempt, Run
from paddle_repro.model.releases import order
from paddle_repro.model.request import Request
from paddle_repro.model.signature import Kind
from paddle_repro.model.status import SILENT, Status
from paddle_repro.store.database import Store
from paddle_repro.verdict.cell import judge_attempt
from paddle_repro.verdict.trial import has_run


class Session:
    """The store and the backend are opened at first use, so that bad input leaves no trace."""

    def __init__(
        self, request: Request, progress: Progress | None = None, folder: Path = Path()
    ) -> None:
        self.request = request
        self.progress = progress or Progress()
        self.project = Project(folder)
        self._resources = ExitStack()
        environments = Environments(self.project, request.runtime, request.vendor, self.progress)
        self.environments = self._resources.enter_context(environments)
        self.note = cache(self.progress.note)  # each is told once, however often a case is planned
        self._reader = CaseReader(request, environments.cache, self._resources, self.note)
        self.planner = self._planner(request)
        self._names = cache(partial(read_name_index, self.project.layers))
        self._id = uuid.uuid4().hex
        self._started = time.time()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._resources.close()

    @cached_property
    def store(self) -> Store | None:
        if not self.request.store:
            return None
        return self._resources.enter_context(Store(Path(self.request.store), create=True))

    @cached_property
    def backend(self) -> Backend:
        _ = self.store  # opened first, and so closed after the last result has come
        backend: Backend
        if self.request.scheduler:
            from paddle_repro.execute.cluster import DaskBackend

            backend = DaskBackend(self.request, self.project)
        else:
            backend = LocalBackend(self.environments, self.request.jobs)
        self._resources.callback(backend.close)
        return backend

    def plan(self, versions: str | None = None) -> list[CellSpec]:
        """The request's cells, or its cases on other `versions`."""
        specs = (self.planner_on(versions) if versions else self.planner).cells()
        bugs = self._bugs_from
        return [
            spec.with_bug(bugs[spec.series.row]) if spec.series.row in bugs else spec
            for spec in specs
        ]

    def planner_on(self, versions: str, lane: str | None = None) -> Planner:
        request = self.request
        return self._planner(replace(request, versions=versions, lane=lane or request.lane))

    def plan_pair(self, case: Repro | None = None) -> tuple[list[CellSpec], list[CellSpec]]:
        """The request's cells, or those of `case`, on two releases, in the order that was named.

        The user's own build is the second, and is enough to name it.
        """
        request = self.request
        terms = split_terms(request.versions or "")
        if request.build and len(terms) == 1:
            terms.append("newest")
        elif len(terms) == 1:  # a range or a set may hold two
            terms = list(dict.fromkeys(spec.version for spec in self.planner.cells(case)))
        hint = "Write --versions 2.6.2,3.3.1, or --versions 3.3.1 --wheel PATH."
        if len(terms) != 2:
            raise BadInput(f"two releases are compared, and --versions names {len(terms)}", hint)
        before = self._planner(replace(request, versions=terms[0], build=None)).cells(case)
        after = self.planner_on(terms[1]).cells(case)
        for term, side in zip(terms, (before, after), strict=True):
            if len({spec.version for spec in side}) != 1:
                raise BadInput(f'"{term}" is not one release', hint)
        return before, after

    def keep(self, series: Series, attempt: Attempt) -> None:
        if self.store:
            self.store.add_attempt(series, replace(attempt, run=self._id))

    def _planner(self, request: Request) -> Planner:
        return Planner(self.project, self.environments, request, self._reader)

    def begin(self, planned: Sequence[CellSpec]) -> None:
        """Note the run in the store, with every cell that it or another shard should give."""
        releases: dict[str, list[str]] = {}
        for spec in planned:
            releases.setdefault(spec.series.id, []).append(spec.version)
        group = self.request.group or self._id
        if self.request.shard != (1, 1) or self.request.group:
            cells = sorted(digest(spec.id) for spec in planned)
            group = digest(cells, self.request.group)
        system = platform.uname()
        run = Run(
            id=self._id,
            group=group,
            started=self._started,
            request=without_passwords(self.request),
            host={"system": system.system, "kernel": system.release, "machine": system.machine},
            planned={series: tuple(versions) for series, versions in releases.items()},
        )
        if self.store:
            self.store.add_run(run, {spec.series.id: spec.series for spec in planned}.values())

    def run(self, specs: Sequence[CellSpec], reuse: bool = False, keep: bool = True) -> list[Cell]:
        """As `submit`, and wait. Each cell is judged on its own: see `verdict.timeline`."""
        return [future.result().cell for future in self.submit(specs, reuse, keep)]

    def submit(
        self, specs: Sequence[CellSpec], reuse: bool = False, keep: bool = True
    ) -> list[Future[Result]]:
        """Start the cells. With `reuse`, stored trials count. With `keep`, results are stored."""
        futures: list[Future[Result]] = []
        waiting = []
        for spec in specs:
            stored = self._stored(spec) if reuse else None
            submission = Submission(spec, stored.attempt.observations if stored else (), Future())
            futures.append(Future())
            submission.done.add_done_callback(partial(self._deliver, spec, futures[-1], keep))
            if stored and (
                stored.cell.trials >= spec.trials or not has_run(stored.cell.outcomes[-1])
            ):
                submission.done.set_result(stored)
            else:
                waiting.append(submission)
        self.backend.start(sorted(waiting, key=lambda submission: _rank(submission.spec)))
        return futures

    @cached_property
    def _bugs_from(self) -> dict[object, Bug]:
        """The failure of each case on the release that --bug-from names."""
        if not (release := self.request.bug_from):
            return {}
        reference = [spec.with_bug(Bug()) for spec in self.planner_on(release).cells()]
        if len(reference) > len({spec.series.row for spec in reference}):
            raise BadInput(f'--bug-from takes one release, not "{release}"', "Name just one.")
        bugs: dict[object, Bug] = {}
        for cell in self.run(reference, keep=False):
            if cell.status is Status.ERROR:
                message = f"--bug-from: {cell.repro} can't be run on {cell.version}"
                raise SetupFailed(message, "Run it there without the option, to see why.")
            if not cell.signature:
                message = f"--bug-from: {cell.repro} doesn't fail on {cell.version} ({cell.status})"
                raise BadInput(message, "Name a release where the bug shows.")
            bugs[cell.series.row] = Bug(declared=True, failures=(cell.signature,))
        return bugs

    def _stored(self, spec: CellSpec) -> Result | None:
        """The stored trials that count. An error may be gone by now, so it doesn't."""
        try:
            spec.check(self.environments.vendor)
            key = reuse_key(spec, self.environments.pin(spec.env))
        except Problem:
            return None  # running it will tell why
        if not (attempt := self.store and self.store.last_with(key)):
            return None
        any_start = spec.start is not Start.FRESH
        usable = tuple(seen for seen in attempt.observations if any_start or not seen.forked)
        if not usable:
            return None
        attempt = replace(attempt, observations=usable)
        cell = judge_attempt(spec.series, attempt)
        is_passing_trouble = cell.status in SILENT and not has_run(cell.outcomes[-1])
        return None if is_passing_trouble else Result(attempt, cell)

    def _deliver(
        self, spec: CellSpec, future: Future[Result], keep: bool, done: Future[Result]
    ) -> None:
        """The cell's core is already at work on the next, while this one is written to disk."""
        if done.cancelled():
            future.cancel()
            return
        try:
            attempt, cell, made = done.result()
            if cell.status is not Status.PASS:
                hinted = with_hints(spec, attempt, partial(self._names, cell.lane))
                cell = cell if hinted == attempt else judge_attempt(cell.series, hinted)
                attempt = hinted
            attempt, cell = replace(attempt, run=self._id), replace(cell, run=self._id)
            if keep:
                self.keep(cell.series, attempt)
            self.progress.finished()
        except BaseException as error:
            future.set_exception(error)
        else:
            future.set_result(Result(attempt, cell, made))


def _rank(spec: CellSpec) -> tuple[object, ...]:
    """By environment. Cells that hang go first, so that the others run while they wait."""
    return spec.series.lane, order(spec.version), spec.recorded_kind is not Kind.TIMEOUT
