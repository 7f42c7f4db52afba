"""Which cells a request stands for."""

import ast
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from paddle_repro.cases.matrix import Lane, is_url
from paddle_repro.cases.options import without_passwords
from paddle_repro.cases.project import Project
from paddle_repro.cases.repro import Recipe, Repro, command_repro
from paddle_repro.cases.series import series_of
from paddle_repro.cases.sizes import parse_size
from paddle_repro.cases.versions import check_spec, select
from paddle_repro.envs.environments import Environments
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.errors import BadInput, SetupFailed, Unavailable
from paddle_repro.execute.case_reader import CaseReader
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.model.case import Variant
from paddle_repro.model.releases import order
from paddle_repro.model.request import Request
from paddle_repro.runtimes.container import Limits
from paddle_repro.verdict.place import cell_at

_COMMAND_SECONDS = 1800  # a short training
_QEMU_SLOWDOWN = 10  # importing Paddle takes 8 s there, against 0.8 s


class Planner:
    """It raises BadInput before anything runs."""

    def __init__(
        self, project: Project, environments: Environments, request: Request, reader: CaseReader
    ) -> None:
        self._reader = reader
        self._project = project
        self._environments = environments
        self._request = request
        self._versions = "quick" if request.versions is None else request.versions
        self._sets: dict[str, dict[str, list[str]]] = {}
        self._selected: dict[str, list[EnvSpec]] = {}

    def cells(self, case: Repro | None = None) -> list[CellSpec]:
        """Of the cases that the request names, unless one is given."""
        specs = [spec for repro in ([case] if case else self._repros()) for spec in self.row(repro)]
        self.check_versions()
        return specs

    def environments(self, lane_name: str) -> list[EnvSpec]:
        """The selected releases that the lane has."""
        lane, catalog = self._project.lane(lane_name), self._environments.catalog
        if lane.name not in self._selected:
            if build := self._request.build:
                # Not resolved: a virtual environment's Python is a link.
                path = "" if is_url(build.location) else str(Path(build.location).absolute())
                lane = catalog.with_build(lane, replace(build, location=path or build.location))
            self._sets[lane.name] = catalog.sets(lane)
            self._selected[lane.name] = [
                replace(catalog.spec(lane, release), requires=self._request.requires)
                for release in select(self._versions, self._sets[lane.name])
            ]
        return self._selected[lane.name]

    def row(self, repro: Repro) -> list[CellSpec]:
        request = self._request
        if not (envs := self.environments(request.lane or self._first_runnable(repro))):
            return []
        lane = envs[0].lane
        contents, shown = self._reader.read(repro, lane.name, envs[0].own_projects)
        recipe = contents.recipe
        series = series_of(repro, lane, contents.files, recipe, shown.digest).with_id(
            releases=tuple(self._sets[lane.name]["all"]),
            variant=Variant(tuple(sorted(request.requires)), without_passwords(request).build),
        )
        supplied = contents.supplied if envs[0].is_wheel else ()
        requires = tuple(dict.fromkeys(recipe.requires + request.requires + supplied))
        specs = [
            CellSpec(
                series=series,
                env=replace(env, requires=requires, packages=recipe.packages),
                repro=repro,
                recipe=recipe,
                files=contents.files,
                limits=_limits(request, repro, recipe, env),
                shown=shown,
                paths=contents.paths,
                left_out=contents.listing.left_out,
                trials=request.repeat,
                hash_seed=request.hash_seed,
                collect=bool(request.keep),
            )
            for env in envs
        ]
        if not series.records:
            _refuse_typo(specs[0], lane)
        return specs

    def check_versions(self) -> None:
        """Refuse a release that none of the lanes asked for so far has."""
        check_spec(self._versions, self._sets)

    def _repros(self) -> list[Repro]:
        project, request = self._project, self._request
        lane = request.lane and project.lane(request.lane).name
        files = [Path(file) for file in request.files]
        if request.command:
            return [command_repro(request.command, files)]
        if not request.targets:
            if repros := [repro for repro in project.repros() if not lane or lane in repro.lanes]:
                return repros
            hint = "Name a repro or a script to run on it."
            raise BadInput(f"no repro lists the lane {lane}", hint)
        named: dict[str, Repro] = {}
        for target in request.targets:
            repro = project.repro(target, files)
            if named.setdefault(repro.name, repro).path.resolve() != repro.path.resolve():
                hint = "Rename one of the folders."
                raise BadInput(f'two repros are called "{repro.name}"', hint)
        return list(named.values())

    def _first_runnable(self, repro: Repro) -> str:
        environments = self._environments
        for name, recipe in repro.lanes.items() if len(repro.lanes) > 1 else ():
            lane = self._project.lanes[name]
            for release in environments.catalog.sets(lane)["quick"]:
                try:
                    env = environments.catalog.spec(lane, release)
                    env.check(environments.vendor, recipe.needs_gpu(lane.gpu))
                    environments.runtimes.choose(env)
                except Unavailable:
                    continue
                except SetupFailed:
                    pass  # the lane is right, and its cells will say what failed
                return name
        return next(iter(repro.lanes))


def _limits(request: Request, repro: Repro, recipe: Recipe, env: EnvSpec) -> Limits:
    default, slowdown = Limits(), _QEMU_SLOWDOWN if env.emulated else 1
    seconds = recipe.timeout or (_COMMAND_SECONDS if repro.command else default.seconds)
    return Limits(
        seconds=request.timeout or seconds * slowdown,
        memory=request.memory or (parse_size(recipe.memory) if recipe.memory else default.memory),
        test_seconds=request.timeout or default.test_seconds * slowdown,
    )


def shard(specs: Sequence[CellSpec], index: int, count: int) -> list[CellSpec]:
    """Share `index` of `count`, from 1. An environment's cells stay together."""
    places = sorted({(spec.series.lane, order(spec.version)) for spec in specs})
    mine = set(places[index - 1 :: count])
    return [spec for spec in specs if (spec.series.lane, order(spec.version)) in mine]


def unparsable(spec: CellSpec, detail: str) -> BadInput:
    message = f"{spec.script_path}: no selected release's Python can parse it ({detail})"
    return BadInput(message, "Correct the script, or select newer releases.")


def _refuse_typo(spec: CellSpec, lane: Lane) -> None:
    """Spare the downloads where our own Python can tell that none of the lane's will parse it."""
    pythons = [python for source in lane.sources for python in source.python or lane.python]
    ours = all(
        (3,) < tuple(map(int, python.split("."))) <= sys.version_info[:2] for python in pythons
    )
    if not (ours and spec.env.is_wheel and spec.script.endswith(".py")):
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(spec.files.get(spec.script, b""))
    except SyntaxError as error:
        cell = cell_at(spec.series.case, error.lineno or 0)
        raise unparsable(spec, f"{cell or f'line {error.lineno}'}: {error.msg}") from None
    except (RecursionError, MemoryError):
        raise unparsable(spec, "too deeply nested") from None
