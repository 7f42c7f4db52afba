"""A report's scripts, run through the session like any other case."""

from collections.abc import Collection, Sequence
from pathlib import Path

from msgspec.structs import replace

from paddle_repro.cases.repro import Recipe, bare_repro
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.execution import Result
from paddle_repro.execute.session import Session
from paddle_repro.model.observation import Observation

# A report's script takes a second or two. One that hangs should not hold up the reply.
_SECONDS = 30
_NAME = "report"


class Runs:
    def __init__(self, session: Session, lane: str, scratch: Path) -> None:
        self.session, self._lane, self._script = session, lane, scratch / "report.py"
        self.releases = [env.release for env in session.planner.environments(lane)]
        session.planner.check_versions()
        self.sets = session.environments.catalog.sets(session.project.lane(lane))
        self._numpy = ""
        self._reported: Collection[str] = ()

    def use_numpy(self, requirement: str, reported: Collection[str]) -> None:
        """From now on the `reported` releases get it, and the others if they can take it."""
        self._numpy, self._reported = requirement, reported

    def plan(self, script: str, requires: Sequence[str] = ()) -> list[CellSpec]:
        """The script on every selected release."""
        self._script.write_text(script, "utf-8", "replace")
        recipe = Recipe(requires=tuple(requires), timeout=_SECONDS)
        repro = bare_repro(self._script, [Path(file) for file in self.session.request.files])
        repro = replace(repro, name=_NAME, target=_NAME, recipe=recipe, lanes={self._lane: recipe})
        specs = self.session.planner.row(repro)
        return [replace(spec, env=self._with_numpy(spec.env)) for spec in specs]

    def run(
        self, specs: Sequence[CellSpec], releases: Collection[str], trials: int = 1
    ) -> list[Result]:
        chosen = [replace(spec, trials=trials) for spec in specs if spec.version in releases]
        return [future.result() for future in self.session.submit(chosen, keep=False)]

    def observe(
        self, script: str, requires: Sequence[str], releases: Collection[str]
    ) -> list[Observation]:
        results = self.run(self.plan(script, requires), releases)
        return [seen for result in results for seen in result.attempt.observations]

    def _with_numpy(self, env: EnvSpec) -> EnvSpec:
        if not self._numpy:
            return env
        if env.release not in self._reported:
            return replace(env, prefer=(self._numpy,))
        # The bug may be that Paddle computes wrongly with this numpy, which fails the probe.
        lane = replace(env.lane, probe="")
        return replace(env, lane=lane, requires=(*env.requires, self._numpy))
