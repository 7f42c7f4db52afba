"""From nothing to the `minors` releases, ready to run."""

import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from unittest import mock

from benchmarks import peers
from benchmarks.link import Link
from benchmarks.timing import OURS, TOP, call, peak_memory, race
from paddle_repro.cases.project import Project
from paddle_repro.envs.environments import Environments
from paddle_repro.envs.install.members import treatment_for


def minors(scratch: Path, rounds: int, link: Link | None = None) -> None:
    """Ours includes the userlands, bubblewrap and each release's probe."""
    folders = {"uv": scratch / "cold-uv", "paddle-repro env build": scratch / "cold-ours"}
    project = Project(TOP)
    with Environments(project) as environments:
        lane, catalog = project.lane("cpu"), environments.catalog
        targets = [catalog.spec(lane, release) for release in catalog.sets(lane)["minors"]]
        commands = [peers.uv_commands(environments, target, folders["uv"]) for target in targets]
    env = os.environ | {"PADDLE_REPRO_CACHE": str(folders["paddle-repro env build"])}
    peaks, megabytes, cpu = [], {}, {name: [] for name in folders}

    def clear(_: str) -> None:
        for name, folder in folders.items():
            if folder.exists():
                megabytes[name] = int(call("du", "-sm", folder).split()[0])
                shutil.rmtree(folder)
                if link:
                    print(f"  {name} downloaded {link.received / 1e9:.2f} GB in all")
                    link.received = 0
        os.sync()

    def ours() -> None:
        peaks.append(peak_memory(OURS, "env", "build", "--versions", "minors", cwd=TOP, env=env))

    def timed(name: str, build: Callable[[], None]) -> None:
        before = sum(os.times()[2:4])
        build()
        cpu[name].append(sum(os.times()[2:4]) - before)

    builds = {"uv": lambda: peers.install_all(commands), "paddle-repro env build": ours}
    contestants = {name: partial(timed, name, build) for name, build in builds.items()}
    race(f"{len(targets)} cold environments", contestants, rounds, before=clear)
    clear("")
    for name, size in megabytes.items():
        print(f"  {name:34}{size:8} MB on disk  {size / megabytes['uv']:5.2f}x")
    for name, seconds in cpu.items():
        print(f"  {name:34}{min(seconds):8.0f} s of CPU at least")
    print(f"  the harness took at most {max(peaks)} MB of memory")


def slow_link(scratch: Path, rounds: int) -> None:
    """`minors` again, at 12 MB/s."""
    with Link(12e6) as link, mock.patch.dict(os.environ, HTTPS_PROXY=link.url, NO_PROXY=""):
        minors(scratch, rounds, link)


def wheel_bytes(scratch: Path, rounds: int) -> None:
    """How much of Paddle's own wheels is downloaded, by the locks. A shared span counts once."""
    project = Project(TOP)
    with Environments(project) as environments:
        cpu, catalog = project.lane("cpu"), environments.catalog
        for name in ("minors", "all"):
            specs = [catalog.spec(cpu, release) for release in catalog.sets(cpu)[name]]
            locks = [environments.layers.find_release_lock(spec) for spec in specs]
            whole = sum(lock.files[0].size for lock in locks)
            needed = [span for lock in locks for span in treatment_for(specs[0]).needed(lock.spans)]
            spans = {span.sha256: span.packed_size for span in needed}
            ours = sum(spans.values())
            print(f"{name}: {ours / 1e9:.2f} GB of {whole / 1e9:.2f} GB, {ours / whole:.2f}x")


def lane(scratch: Path, rounds: int) -> None:
    """The disk that the whole `cpu` lane takes, and the memory that its largest wheel does."""
    project = Project(TOP)
    with Environments(project) as environments:
        cpu, catalog = project.lane("cpu"), environments.catalog
        targets = [catalog.spec(cpu, release) for release in catalog.sets(cpu)["all"]]
        roots = [environments.open(target).root for target in targets]
        folders = {root.userland for root in roots} | {m.source for r in roots for m in r.mounts}
        size = int(call("du", "-scB1", *folders).split()[-2])
        largest = max(targets, key=lambda t: environments.layers.find_release_lock(t).files[0].size)
    print(f"\n{len(targets)} environments take {size / 1e9:.1f} GB")
    env = os.environ | {"PADDLE_REPRO_CACHE": str(scratch / "largest")}
    peak = peak_memory(OURS, "env", "build", "--versions", largest.release, cwd=TOP, env=env)
    shutil.rmtree(scratch / "largest")
    print(f"building {largest} cold takes {peak} MB of memory at most")
