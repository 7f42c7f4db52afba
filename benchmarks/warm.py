"""The corpus on the nine `paddlepaddle` releases from 2.6.2, with everything built."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import CORES, OURS, TOP, call, race
from paddle_repro.cases.project import Project
from paddle_repro.envs.environments import Environments
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.session import Session
from paddle_repro.model.request import Request

NINE = "2.6.2..3.3.1"
# It hangs by design until its time is up, which no runner can make faster.
WAITING = ("dataloader-dataset-error-hang",)


def _specs(waiting: bool) -> list[CellSpec]:
    with Session(Request(lane="cpu", versions=NINE), folder=TOP) as session:
        specs = session.plan()
    # The peers have no build step.
    return [p for p in specs if not p.recipe.build and (waiting or p.repro.name not in WAITING)]


def _ours(specs: list[CellSpec], scratch: Path, *options: str) -> list[object]:
    names = dict.fromkeys(spec.repro.name for spec in specs)
    return [OURS, "run", *names, "--versions", NINE, "--store", scratch / "store", *options]


def _releases(specs: list[CellSpec]) -> list[str]:
    return list(dict.fromkeys(spec.env.release for spec in specs))


def _prepare(scratch: Path, waiting: bool) -> tuple[list[CellSpec], dict[str, object]]:
    folder = scratch / "warm"
    with Environments(Project(TOP)) as environments:
        specs = _specs(waiting)
        targets = dict.fromkeys(spec.env for spec in specs)
        commands = [peers.uv_commands(environments, target, folder) for target in targets]
    for steps in commands:
        steps.append([*steps[1][: steps[1].index("--no-deps")], "pytest-forked"])
    peers.install_all(commands)
    peers.write_jobs(specs, folder)
    call(OURS, "env", "build", "--versions", NINE, cwd=TOP)
    return specs, {"paddle-repro run": partial(call, *_ours(specs, scratch), cwd=TOP)}


def _against_nox(scratch: Path, rounds: int, waiting: bool) -> None:
    (specs, contestants), folder = _prepare(scratch, waiting), scratch / "warm"
    nox = [sys.executable, "-m", "nox", "-f", peers.HERE / "noxfile.py", "-j", CORES]
    env = os.environ | {"PEERS": str(folder)}
    contestants[f"nox -j {CORES} + uv"] = partial(call, *nox, env=env)
    race(
        f"{len(specs)} warm cells, {'with' if waiting else 'without'} the hang", contestants, rounds
    )
    cells = json.loads(call(*_ours(specs, scratch, "--json"), cwd=TOP))["cells"]
    ours = {(c["repro"], c["version"]) for c in cells if c["status"] in ("pass", "fixed")}
    theirs = peers.passed(folder, _releases(specs))
    print(f"  {len(ours & theirs)} pass in both; in just one: {sorted(ours ^ theirs)}")


def corpus(scratch: Path, rounds: int) -> None:
    _against_nox(scratch, rounds, waiting=False)


def whole_corpus(scratch: Path, rounds: int) -> None:
    _against_nox(scratch, rounds, waiting=True)


def forkers(scratch: Path, rounds: int) -> None:
    """Those that import once, as we do."""
    specs, contestants = _prepare(scratch, waiting=False)
    folders = dict.fromkeys(spec.repro.path for spec in specs)
    pytest = [sys.executable, "-m", "pytest", *folders, "--versions", NINE]
    pytest += ["--repro-store", scratch / "store"]
    forked = ["-m", "pytest", "--forked", "--noconftest", "-c", os.devnull, "--tb=no"]
    forked += ["-p", "no:cacheprovider", peers.HERE / "forked.py"]
    in_each = partial(peers.in_each_release, scratch / "warm", _releases(specs))
    contestants |= {
        "the floor": partial(in_each, peers.HERE / "floor.py"),
        "pytest-forked": partial(in_each, *forked),
        "pytest repros/": partial(call, *pytest, cwd=TOP),
        f"pytest -n {CORES} repros/": partial(call, *pytest, "-n", CORES, cwd=TOP),
    }
    race(f"{len(specs)} warm cells, without the hang", contestants, rounds)


def docker(scratch: Path, rounds: int) -> None:
    """The peer gets the very image and mounts that we use, and a `docker run` for each cell."""
    with Environments(Project(TOP), "docker") as environments:
        specs = _specs(waiting=False)
        opened = {target: environments.open(target) for target in {spec.env for spec in specs}}
        runtime = environments.runtimes.docker()

        def run_one(spec: CellSpec) -> None:
            root = opened[spec.env].root
            argv = ["docker", "run", "--rm", "--network", "none"]
            mounts = [
                *((m.source, m.target) for m in root.mounts),
                (spec.repro.path.absolute(), "/repro"),
            ]
            argv += [f"--volume={source}:{target}:ro" for source, target in mounts]
            argv += [f"--env={k}={v}" for k, v in (root.variables | spec.recipe.env).items()]
            argv += [runtime.base_image(root), "python", f"/repro/{spec.script}"]
            assert subprocess.run(argv, capture_output=True).returncode not in (125, 126, 127)

        def run_each() -> None:
            with ThreadPoolExecutor(CORES) as pool:
                list(pool.map(run_one, specs))

        results = []
        flaky = {
            p.repro.name for p in specs for r in p.series.records.values() if r.status == "flaky"
        }

        def ours(runtime: str) -> None:
            cells = json.loads(
                call(*_ours(specs, scratch, "--runtime", runtime, "--json"), cwd=TOP)
            )
            steady = [cell for cell in cells["cells"] if cell["repro"] not in flaky]
            results.append([(cell["status"], cell["kind"]) for cell in steady])

        contestants = {
            "paddle-repro run --runtime docker": lambda: ours("docker"),
            "paddle-repro run": lambda: ours("sandbox"),
            "docker run for each cell": run_each,
        }
        race(f"{len(specs)} warm cells in Docker", contestants, rounds)
        assert all(result == results[0] for result in results)
