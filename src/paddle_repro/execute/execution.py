"""One cell's trials, in a container: build, run, and confirm."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from msgspec.structs import replace

from paddle_repro.crash import hides_kernel
from paddle_repro.envs.cache.cache import Cache
from paddle_repro.envs.cache.tree import Tree
from paddle_repro.envs.environments import Environment
from paddle_repro.envs.pins import Pins
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.envs.symbols import add_symbols
from paddle_repro.errors import BadInput, NotApplicable, Problem, SetupFailed, Unavailable
from paddle_repro.execute.cell_spec import CellSpec, Start
from paddle_repro.execute.each_test import run_each_test
from paddle_repro.execute.second_look import wants_trace, with_hidden_frames, with_trace
from paddle_repro.model.case import Bug
from paddle_repro.model.cell import Cell, Outcome
from paddle_repro.model.digest import digest
from paddle_repro.model.observation import Attempt, Observation, Obstacle, Setting
from paddle_repro.model.signature import Kind
from paddle_repro.model.status import Reason, Status, Why
from paddle_repro.runtimes.container import Command, Container, Limits
from paddle_repro.verdict.cell import cell_status, is_unsteady, judge_attempt
from paddle_repro.verdict.sameness import is_bug, same_ending
from paddle_repro.verdict.trial import classify_trial, has_run

_BUILD_SECONDS = 900  # the largest build so far takes 25 s
# A cell of a repro that is known to be flaky gets this many trials before it is called different.
_DOUBTED_TRIALS = 5
# Most forked trials take a tenth of a second. One that needs more than this runs again, fresh.
_FORKED_SECONDS = 10
_STATUS_OF = {Unavailable: Status.UNAVAILABLE, NotApplicable: Status.NOT_APPLICABLE}


class Result(NamedTuple):
    attempt: Attempt
    cell: Cell  # judged on its own
    made: Mapping[str, bytes] = {}  # if they were asked for

    @property
    def forked(self) -> bool:
        observations = self.attempt.observations
        return bool(observations) and all(seen.forked for seen in observations)


class _Declined(NotApplicable):
    """The build step says that the release lacks what the repro needs."""

    def __init__(self, reason: Reason) -> None:
        super().__init__("the repro can't be built for this release")
        self.reason = reason


def reuse_key(spec: CellSpec, pins: Pins) -> str:
    return digest(
        spec.series.case.digest, spec.recipe.run, pins.digest, spec.limits, spec.hash_seed
    )


def setting_of(env: EnvSpec, pins: Pins) -> Setting:
    return Setting(
        artifact=pins.artifact,
        lock=pins.digest,
        python=pins.python if env.is_wheel else "",
        packages=pins.packages,
        device="gpu" if env.has_gpu else "cpu",
        emulated=env.emulated,
    )


def stopped_by(spec: CellSpec, problem: Problem, attempt: Attempt | None = None) -> Result:
    """The result of a cell that couldn't be run. Bad input ends the whole run."""
    if isinstance(problem, BadInput):
        raise problem
    statuses = (status for kind, status in _STATUS_OF.items() if isinstance(problem, kind))
    reason = problem.reason if isinstance(problem, _Declined) else Reason(Why.SETUP, str(problem))
    obstacle = Obstacle(next(statuses, Status.ERROR), reason)
    attempt = replace(attempt or Attempt(version=spec.version), obstacle=obstacle, key="")
    return Result(attempt, judge_attempt(spec.series, attempt))


def _limits_of_a_first_look(spec: CellSpec) -> Limits:
    """A fork can hang where a fresh process would not, so it is soon given up for a fresh one."""
    if spec.recorded_kind is Kind.TIMEOUT:
        return spec.limits
    return replace(spec.limits, seconds=min(spec.limits.seconds, _FORKED_SECONDS))


class Execution:
    def __init__(
        self,
        spec: CellSpec,
        environment: Environment,
        container: Container,
        cache: Cache,
        on_waiting: Callable[[bool], None] | None = None,
    ) -> None:
        self._spec = spec
        self._environment = environment
        self._container = container
        self._cache = cache
        self._on_waiting = on_waiting
        self._observations: list[Observation] = []
        self._outcomes: list[Outcome] = []
        self._made: Mapping[str, bytes] = {}
        self._setting = replace(
            setting_of(spec.env, environment.pins), runtime=environment.runtime.name
        )

    def run(self, earlier: Sequence[Observation] = ()) -> Result:
        """Run the trials that the cell needs beyond those `earlier`."""
        try:
            self._run_trials(earlier)
        except Problem as problem:
            return stopped_by(self._spec, problem, self._attempt())
        attempt = self._attempt()
        cell = judge_attempt(self._spec.series, attempt, self._outcomes)
        return Result(attempt, cell, self._made)

    def built_files(self) -> Mapping[str, bytes]:
        """The repro's files, with those that its build step makes in this environment."""
        spec = self._spec
        if not spec.recipe.build:
            return spec.files
        name = f"build-{digest(spec.series.case.digest, self._setting.lock)}"
        with ExitStack() as lease:
            folder = self._cache.layer(name, self._build, lease)
            made = [path for path in folder.rglob("*") if path.is_file()]
            return {**spec.files, **{str(p.relative_to(folder)): p.read_bytes() for p in made}}

    def _attempt(self) -> Attempt:
        return Attempt(
            version=self._spec.version,
            observations=tuple(self._observations),
            setting=self._setting,
            key=reuse_key(self._spec, self._environment.pins),
        )

    def _run_trials(self, earlier: Sequence[Observation]) -> None:
        spec, files = self._spec, self.built_files()
        self._observations = list(earlier)
        self._outcomes = [self._classify(seen) for seen in earlier]
        if spec.start is Start.FORK_AND_CONFIRM:
            self._add(files, _limits_of_a_first_look(spec), fork=True)
            if not self._is_as_recorded():
                self._observations, self._outcomes = [], []
        while len(self._observations) < spec.trials or self._in_doubt():
            self._add(files, spec.limits, fork=spec.start is Start.FORK)
            if not (
                has_run(self._outcomes[-1])
                or (spec.series.by_test and self._observations[-1].tests)
            ):
                break

    def _build(self, tree: Tree) -> None:
        spec = self._spec
        limits = replace(spec.limits, seconds=max(spec.limits.seconds, _BUILD_SECONDS))
        command = Command(spec.recipe.build or "", spec.files, limits, spec.recipe.env)
        seen, made = self._container.build(command)
        if seen.exit_code != 0:
            self._observations.append(seen)
            outcome = classify_trial(
                spec.with_bug(Bug()).series, self._spec.version, self._setting, seen
            )
            if outcome.status is Status.NOT_APPLICABLE and outcome.reason:
                raise _Declined(outcome.reason)
            last_words = seen.text.strip().rpartition("\n")[2][:200]
            cause = outcome.signature.line if outcome.signature else last_words
            raise SetupFailed(f"the build step failed: {cause}", "`paddle-repro log` shows why.")
        for name, data in made.items():
            tree.add(name, data)

    def _add(self, files: Mapping[str, bytes], limits: Limits, fork: bool) -> None:
        spec, environment = self._spec, self._environment
        # Only in a container is everything that a trial leaves behind cleared away.
        prelude = spec.prelude if fork and environment.runtime.isolated else ""
        # Each fresh trial has another seed, or the order of a set would hide what is flaky.
        seed = spec.hash_seed + (0 if prelude else len(self._observations))
        variables = {"PYTHONHASHSEED": str(seed), **spec.recipe.env}
        command = replace(spec.command(files), limits=limits, variables=variables, prelude=prelude)
        self._made = {}
        seen = run_each_test(self._run, command) if spec.repro.command else self._run(command)
        outcome = self._classify(seen)
        if seen.signal and not seen.tests and outcome.signature and hides_kernel(outcome.signature):
            seen = with_hidden_frames(self._container, command, seen, environment.root)
            outcome = self._classify(seen)
        elif self._is_unexplained(outcome, fork) and wants_trace(spec.series.case, seen):
            seen = with_trace(self._container, command, seen)
            outcome = self._classify(seen)
        self._observations.append(seen)
        self._outcomes.append(outcome)

    def _run(self, command: Command) -> Observation:
        if self._spec.collect:
            seen, made = self._container.build(command)
            self._made = {**self._made, **made}
        else:
            seen = self._container.run(command, self._on_waiting)
        if not seen.signal:
            return seen
        return replace(seen, log=add_symbols(seen.log, self._environment.root, command.files))

    def _classify(self, seen: Observation) -> Outcome:
        return classify_trial(self._spec.series, self._spec.version, self._setting, seen)

    def _is_unexplained(self, outcome: Outcome, fork: bool) -> bool:
        """A failure that is no declared bug, and that no earlier trial has been traced for."""
        bug, signature = self._spec.series.case.bug, outcome.signature
        if outcome.status is not Status.CRASH or not signature or fork:
            return False
        known = any(o.status is Status.CRASH and same_ending(o, outcome) for o in self._outcomes)
        return not known and not (bug.declared and is_bug(bug, signature))

    def _cell(self) -> Cell:
        return cell_status(self._spec.series, self._spec.version, self._outcomes)

    def _is_as_recorded(self) -> bool:
        cell, record = self._cell(), self._spec.record
        return bool(record and same_ending(cell, record) and not cell.difference)

    def _in_doubt(self) -> bool:
        few = len(self._observations) < _DOUBTED_TRIALS
        return few and is_unsteady(self._spec.series) and bool(self._cell().difference)
