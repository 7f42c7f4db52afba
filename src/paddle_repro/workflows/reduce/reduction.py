"""`reduce`: shrinking, with real cells for its test."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from paddle_repro.cases.options import Options, PathLike, make_request
from paddle_repro.errors import BadInput, Problem, SetupFailed
from paddle_repro.execute.cell_spec import CellSpec, Start
from paddle_repro.execute.execution import Result
from paddle_repro.execute.progress import Progress
from paddle_repro.execute.session import Session
from paddle_repro.model.cell import Cell
from paddle_repro.model.releases import order
from paddle_repro.model.signature import STATEMENT, Kind, Signature
from paddle_repro.model.status import PASSING, SILENT
from paddle_repro.report.reasons import summary
from paddle_repro.verdict.sameness import same_ending
from paddle_repro.workflows.reduce.feeding import check_and_inputs
from paddle_repro.workflows.reduce.output import check_output, write_output
from paddle_repro.workflows.reduce.shrinking import parse, shrink, source_of

# Deleting a statement can make a loop endless. A candidate gets this many times the original's
# seconds, and never less than a busy machine needs to import Paddle.
_PATIENCE = 4
_LEAST_SECONDS = 20
_MOST_DOWNLOADS = 2  # in search of a release that passes
_FLAKY_HINT = "If the failure is flaky, give each candidate more trials with --repeat."


@dataclass(frozen=True)
class ReduceResult:
    output: str | None
    version: str
    lines: int
    signature: str
    passing: tuple[str, ...]  # the releases on which it still passes
    trials: int
    forked: bool
    script: str
    original_lines: int = field(repr=False)
    check_kept: bool = field(repr=False)  # with all that feeds it, since no release passes


def reduce(
    target: PathLike,
    *,
    output: PathLike | None = None,
    force: bool = False,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> ReduceResult:
    """Shrink a script while it fails in the same way. It is written only if `output` is given."""
    request = replace(make_request([target], options, versions="newest"), store=None)
    with Session(request, progress) as session:
        specs = session.plan()
        if output:
            check_output(Path(output), force, [specs[0].script_path, *specs[0].repro.extra_files])
        reduced = _Reduction(session, specs).run(str(output) if output else None)
    if output:
        write_output(Path(output), reduced.script, force)
    return reduced


class _Reduction:
    """Keeps the failure of the newest release that has one, and the pass of each that passes."""

    def __init__(self, session: Session, specs: Sequence[CellSpec]) -> None:
        self._session = session
        self._trials = 0
        self._original = _read_script(specs[0])
        self._lines = self._original.count("\n")
        results = [future.result() for future in session.submit(specs)]
        runs = list(zip(specs, results, strict=True))
        failing = [
            (s, r, r.cell.signature) for s, r in runs if r.cell.shows_bug and r.cell.signature
        ]
        if not failing:
            raise _nothing_to_reduce(results[-1].cell)
        spec, result, self._signature = failing[-1]
        self._failure = result.cell
        slowest = max(r.cell.seconds / max(r.cell.trials, 1) for r in results)
        seconds = min(spec.limits.seconds, max(_LEAST_SECONDS, _PATIENCE * slowest))
        limits = replace(spec.limits, seconds=seconds)
        self._failing = replace(spec, limits=limits)
        self._passing = [replace(s, limits=limits) for s, r in runs if r.cell.status in PASSING]
        self._kept = None
        # A script's own check fails just as well without the line that computes its value.
        if _is_own_check(self._signature) and not self._passing:
            self._passing = self._find_passing(specs)
            if not self._passing:
                self._kept = check_and_inputs(parse(self._original), _line_of(spec, result))

    def run(self, output: str | None) -> ReduceResult:
        # Forking may hide the failure, or make one: either way the reduction is done fresh.
        for start in (Start.FRESH,) if self._session.request.fresh else (Start.FORK, Start.FRESH):
            script = self._shrink(start)
            if script and self._holds(script, Start.FRESH):
                return ReduceResult(
                    output=output,
                    version=self._failing.version,
                    lines=script.count("\n"),
                    signature=self._signature.line,
                    passing=tuple(spec.version for spec in self._passing),
                    trials=self._trials,
                    forked=start is Start.FORK and bool(self._failing.with_script(script).prelude),
                    script=script,
                    original_lines=self._original.count("\n"),
                    check_kept=self._kept is not None,
                )
        message = f"{self._failing.repro.path}: the failure did not repeat ({self._signature.line})"
        raise BadInput(message, _FLAKY_HINT)

    def _shrink(self, start: Start) -> str | None:
        if not self._holds(source_of(parse(self._original)), start):
            return None
        test, log_of = partial(self._holds, start=start), partial(self._log_of, start=start)
        return shrink(self._original, test, log_of, self._kept)

    def _find_passing(self, tried: Sequence[CellSpec]) -> list[CellSpec]:
        """The nearest minor release that passes, of those that are cached and a few others."""
        session, failing = self._session, self._failing
        if session.request.build:
            return []
        known = {spec.version for spec in tried}
        minors = sorted([*session.plan("minors"), failing], key=lambda spec: order(spec.version))
        at = minors.index(failing)
        nearest = [minors[i] for i in sorted(range(len(minors)), key=lambda i: abs(i - at - 0.1))]
        others = [spec for spec in nearest if spec.version not in known]
        cached = [spec for spec in others if session.environments.is_cached(spec.env)]
        for spec in cached + [spec for spec in others if spec not in cached][:_MOST_DOWNLOADS]:
            spec = replace(spec, limits=failing.limits)
            if session.run([spec])[0].status in PASSING:
                session.progress.note(f"It passes on {spec.version}, and will be kept passing.")
                return [spec]
        return []

    def _holds(self, script: str, start: Start) -> bool:
        chances = range(self._failing.trials)
        seeded = (replace(self._failing, hash_seed=self._failing.hash_seed + n) for n in chances)
        cells = (self._run(spec, script, start).cell for spec in seeded)
        if not any(same_ending(cell, self._failure) for cell in cells):
            return False
        if any(self._run(spec, script, start).cell.status not in PASSING for spec in self._passing):
            return False
        if script.count("\n") < self._lines:
            self._lines = script.count("\n")
            self._session.progress.note(f"{self._lines} lines")
        return True

    def _log_of(self, script: str, start: Start) -> str:
        observations = self._run(self._failing, script, start).attempt.observations
        return "".join(seen.text for seen in observations)

    def _run(self, spec: CellSpec, script: str, start: Start) -> Result:
        self._trials += 1
        candidate = replace(spec.with_script(script), trials=1, start=start)
        return self._session.submit([candidate])[0].result()


def _is_own_check(signature: Signature) -> bool:
    raises = any(frame.startswith(f"{STATEMENT}raise") for frame in signature.frames[:1])
    return signature.kind in (Kind.ASSERTION, Kind.EXIT) or raises


def _line_of(spec: CellSpec, result: Result) -> int | None:
    """The script's line that failed."""
    for seen in reversed(result.attempt.observations):
        errors = (*(test.error for test in seen.tests or ()), seen.uncaught)
        frames = next((error.frames for error in errors if error), ()) or (seen.last_line,)
        if own := [f.line for f in frames if f and f.file.endswith(f"/{spec.script}")]:
            return own[-1]
    return None


def _read_script(spec: CellSpec) -> str:
    path = spec.script_path
    if spec.repro.is_notebook or not spec.script.endswith(".py") or spec.script not in spec.files:
        raise BadInput(f"{path}: not a Python script", "Only Python can be reduced.")
    script = spec.files[spec.script].decode()
    try:
        source_of(parse(script))
    except (SyntaxError, RecursionError) as error:
        raise BadInput(f"{path}: can't be parsed ({error})", "It must be Python 3.") from None
    return script


def _nothing_to_reduce(cell: Cell) -> Problem:
    if cell.status in SILENT:
        return SetupFailed(f"{cell.repro} can't be run on {cell.version} ({summary(cell)})")
    hint = f"Name a release where it does with --versions; `bisect` finds one. {_FLAKY_HINT}"
    return BadInput(f"{cell.repro} doesn't show a bug on {cell.version} ({summary(cell)})", hint)
