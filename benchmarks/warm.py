"""The corpus on the nine `paddlepaddle` releases from 2.6.2, with everything built."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import CORES, OURS, TOP, call, race
from paddle_repro.driver.plan import Plan, Selection, plan_cells
from paddle_repro.envs.environments import Environments
from paddle_repro.spec.project import Project

NINE = "2.6.2..3.3.1"
# These hang, sleep or poll by design, which no runner can make faster.
WAITING = (
    "dataloader-dataset-error-hang",
    "dataloader-exit-mid-epoch",
    "dataloader-worker-unicode-error",
    "persistent-workers-break",
)


def _plans(environments: Environments, waiting: bool, versions: str = NINE) -> list[Plan]:
    plans = plan_cells(Project(TOP), environments, Selection(lane="cpu", versions=versions))
    # The peers have no build step.
    return [p for p in plans if not p.recipe.build and (waiting or p.repro.name not in WAITING)]


def _ours(plans: list[Plan], scratch: Path, *options: str) -> list[object]:
    names = dict.fromkeys(plan.repro.name for plan in plans)
    versions = ",".join(dict.fromkeys(plan.target.release for plan in plans))
    return [OURS, "run", *names, "--versions", versions, "--store", scratch / "store", *options]


def _prepare(scratch: Path, waiting: bool) -> tuple[list[Plan], dict[str, object]]:
    folder = scratch / "warm"
    with Environments(Project(TOP)) as environments:
        plans = _plans(environments, waiting)
        targets = {plan.target.release: plan.target for plan in plans}
        commands = [peers.uv_commands(environments, t, folder) for t in targets.values()]
    peers.install_all(commands)
    for release, steps in zip(targets, commands, strict=True):
        call(
            *steps[0][:5],
            "pip",
            "install",
            "--python",
            folder / release,
            "--compile-bytecode",
            "pytest-forked",
        )
    peers.write_jobs(plans, folder)
    call(OURS, "env", "build", "--versions", NINE, cwd=TOP)
    nox = [sys.executable, "-m", "nox", "-f", peers.HERE / "noxfile.py", "-j", CORES]
    contestants = {
        "paddle-repro run": lambda: call(*_ours(plans, scratch), cwd=TOP),
        f"nox -j {CORES} + uv": lambda: call(*nox, env=os.environ | {"PEERS": str(folder)}),
    }
    return plans, contestants


def corpus(scratch: Path, rounds: int) -> None:
    plans, contestants = _prepare(scratch, waiting=False)
    releases = list(dict.fromkeys(plan.target.release for plan in plans))
    folders = dict.fromkeys(plan.repro.path for plan in plans)
    pytest = [
        sys.executable,
        "-m",
        "pytest",
        *folders,
        "--versions",
        NINE,
        "--repro-store",
        scratch / "store",
    ]
    forked = [
        "-m",
        "pytest",
        "--forked",
        "--noconftest",
        "-c",
        os.devnull,
        "-p",
        "no:cacheprovider",
        "--tb=no",
        peers.HERE / "forked.py",
    ]
    folder = scratch / "warm"
    contestants |= {
        "the floor": lambda: peers.in_each_release(folder, releases, peers.HERE / "floor.py"),
        "pytest-forked": lambda: peers.in_each_release(folder, releases, *forked),
        "pytest repros/": lambda: call(*pytest, cwd=TOP),
        f"pytest -n {CORES} repros/": lambda: call(*pytest, "-n", CORES, cwd=TOP),
    }
    race(f"{len(plans)} warm cells, without those that wait", contestants, rounds)


def whole_corpus(scratch: Path, rounds: int) -> None:
    plans, contestants = _prepare(scratch, waiting=True)
    race(f"{len(plans)} warm cells, with those that wait", contestants, rounds)


def docker(scratch: Path, rounds: int) -> None:
    """The peer gets the very image and mounts that we use, and a `docker run` for each cell."""
    with Environments(Project(TOP), "docker") as environments:
        plans = _plans(environments, waiting=False)
        opened = {target: environments.open(target) for target in {plan.target for plan in plans}}
        runtime = environments.runtimes.docker()

        def run_one(plan: Plan) -> None:
            root = opened[plan.target].root
            argv = ["docker", "run", "--rm", "--network", "none"]
            mounts = [
                *((m.source, m.target) for m in root.mounts),
                (plan.repro.path.absolute(), "/repro"),
            ]
            argv += [f"--volume={source}:{target}:ro" for source, target in mounts]
            argv += [f"--env={k}={v}" for k, v in (root.variables | plan.recipe.env).items()]
            argv += [runtime.base_image(root), "python", f"/repro/{plan.script}"]
            assert subprocess.run(argv, capture_output=True).returncode not in (125, 126, 127)

        def run_each() -> None:
            with ThreadPoolExecutor(CORES) as pool:
                list(pool.map(run_one, plans))

        results = []

        def ours(runtime: str) -> None:
            cells = json.loads(
                call(*_ours(plans, scratch, "--runtime", runtime, "--json"), cwd=TOP)
            )
            results.append([(cell["status"], cell["kind"]) for cell in cells["cells"]])

        contestants = {
            "paddle-repro run --runtime docker": lambda: ours("docker"),
            "paddle-repro run": lambda: ours("sandbox"),
            "docker run for each cell": run_each,
        }
        race(f"{len(plans)} warm cells in Docker", contestants, rounds)
        assert all(result == results[0] for result in results)
