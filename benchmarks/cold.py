"""From nothing to the `minors` releases, ready to run."""

import os
import shutil
from pathlib import Path

from benchmarks import peers
from benchmarks.timing import OURS, TOP, call, peak_memory, race
from paddle_repro.envs.environments import Environments
from paddle_repro.spec.project import Project


def minors(scratch: Path, rounds: int) -> None:
    """Ours includes the userlands, bubblewrap and each release's probe."""
    folders = {"uv": scratch / "cold-uv", "paddle-repro env build": scratch / "cold-ours"}
    project = Project(TOP)
    with Environments(project) as environments:
        lane, catalog = project.lane("cpu"), environments.catalog
        targets = [catalog.target(lane, release) for release in catalog.sets(lane)["minors"]]
        commands = [peers.uv_commands(environments, target, folders["uv"]) for target in targets]
    env = os.environ | {"PADDLE_REPRO_CACHE": str(folders["paddle-repro env build"])}
    peaks, megabytes = [], {}

    def clear(_: str) -> None:
        for name, folder in folders.items():
            if folder.exists():
                megabytes[name] = int(call("du", "-sm", folder).split()[0])
                shutil.rmtree(folder)
        os.sync()

    def ours() -> None:
        peaks.append(peak_memory(OURS, "env", "build", "--versions", "minors", cwd=TOP, env=env))

    contestants = {"uv": lambda: peers.install_all(commands), "paddle-repro env build": ours}
    race(f"{len(targets)} cold environments", contestants, rounds, before=clear)
    clear("")
    for name, size in megabytes.items():
        print(f"  {name:34}{size:8} MB on disk  {size / megabytes['uv']:5.2f}x")
    print(f"  the harness took at most {max(peaks)} MB of memory")
