"""The steps of the nightly run. Each is a nox session, and they talk through one folder."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from nightly import scans
from nightly.jobs import Job, divide
from paddle_repro.cases.project import Project
from paddle_repro.errors import BadInput, Problem
from paddle_repro.execute.session import Session
from paddle_repro.model.cell import Cell
from paddle_repro.model.request import Request
from paddle_repro.model.status import Status
from paddle_repro.report.changes import changes
from paddle_repro.report.markdown import code, within_limit
from paddle_repro.report.results import Results, StoredResults
from paddle_repro.report.scan.folder import SUMMARY
from paddle_repro.store.database import Store
from paddle_repro.store.merge import forget, merge
from paddle_repro.verdict.exit_status import exit_status

HOME = Path(".paddle-repro/nightly")
PLAN, PLANNED = HOME / "plan" / "night.json", HOME / "plan" / "planned.sqlite"
SHARDS, MERGED, HISTORY = HOME / "shards", HOME / "merged", HOME / "history"
SITE = Path("site")

_KEPT_RESULTS = 3  # so that a change is still seen across two nights of errors


class Night(msgspec.Struct, frozen=True):
    jobs: list[Job]
    problems: list[str]
    to_scan: list[scans.Scan]


def plan(arguments: Sequence[str]) -> None:
    """Lock new releases, and note every cell, so that a job that never reports shows."""
    parser = argparse.ArgumentParser("nox -s nightly-plan --")
    parser.add_argument("repros", nargs="*", help="names; all of them by default")
    parser.add_argument("--lane", action="append", help="every lane by default")
    parser.add_argument("--versions", default="all")
    parser.add_argument("--vendor", action="store_true", help="allow the vendor's downloads")
    parser.add_argument("--gpu-runner", default="", help="the label of a self-hosted runner")
    options, project = parser.parse_args(arguments), Project()
    repros = [project.repro(name) for name in options.repros] or project.repros()
    lanes = [project.lane(name) for name in options.lane or project.lanes]
    lanes = [lane for lane in lanes if any(lane.name in repro.lanes for repro in repros)]
    known = scans.known_releases()
    problems = [
        f"looking for new releases of {lane.name} failed"
        for lane in lanes
        if not lock_new_releases(lane.name)
    ]
    for folder in (PLAN.parent, SHARDS, MERGED):
        shutil.rmtree(folder, ignore_errors=True)
    with Session(Request(store=str(PLANNED))) as session:
        specs = []
        for lane in lanes:
            planner = session.planner_on(options.versions, lane.name)
            specs += [cell for r in repros if lane.name in r.lanes for cell in planner.row(r)]
        if not specs:
            raise BadInput("the selection holds no cell", "Check --lane and --versions.")
        session.begin(specs)
    jobs = list(divide(specs, options.vendor, options.gpu_runner))
    new = scans.of_new_releases(known, scans.known_releases())
    PLAN.write_bytes(msgspec.json.encode(Night(jobs, problems, new)))
    _append("GITHUB_OUTPUT", f"scans={len(new)}")
    _output("jobs", jobs)


def lock_new_releases(lane: str) -> bool:
    return not _command("env", "lock", "--new", "--lane", lane).returncode


def shard(name: str) -> bool:
    """Whether it ran. What its cells say is judged once they are merged."""
    job, store = _job(name), SHARDS / f"{name}.sqlite"
    run = _command("run", *job.repros, *job.arguments, "--shard", job.shard, "--store", str(store))
    if run.returncode not in (0, 1, 3):
        return False
    with _results(store) as results:
        ran = any(cell.run and cell.status is not Status.UNAVAILABLE for cell in results.cells)
    return ran or job.needs_gpu


def scan(options: Sequence[str] = ()) -> bool:
    """Whether every scan ran. What they found is judged with the night's cells."""
    sound = True
    for planned in _night().to_scan:
        folder = planned.folder(SITE)
        shutil.rmtree(folder, ignore_errors=True)
        pair = ("--versions", f"{planned.before},{planned.after}")
        _command("scan", *pair, "--output", str(folder), "--store", str(HOME), *options)
        if (folder / SUMMARY).exists():
            _summarize((folder / SUMMARY).read_text("utf-8"))
        else:
            sound = False
    return sound


def report() -> None:
    """Merge the shards into the earlier nights' results, and write the site and the summary."""
    shutil.rmtree(MERGED, ignore_errors=True)
    merge([PLANNED], MERGED)
    with _results(PLANNED) as results:
        planned = {(cell.series.row, cell.version) for cell in results.cells}
    with contextlib.suppress(Problem), Store(HISTORY) as store:  # none on the first night
        forget(store, planned, _KEPT_RESULTS)
    for source in [*HISTORY.glob("*.sqlite"), *sorted(SHARDS.glob("*.sqlite"))]:
        try:
            merge([source], MERGED)
        except Problem as problem:  # its cells will show as missing
            print(f"warning: {problem}", file=sys.stderr)
    for file in ("index.html", "summary.md", "junit.xml", "cells.json"):
        _command("report", "--store", str(MERGED), "--output", str(SITE / file)).check_returncode()
    _summarize((SITE / "summary.md").read_text("utf-8"))
    shutil.rmtree(HISTORY, ignore_errors=True)
    shutil.copytree(MERGED, HISTORY)
    _output("bisect", bisect_jobs())


def bisect_jobs() -> list[Job]:
    """One for each lane and runner where something changed."""
    changed = _changed()
    return [job for job in _night().jobs if job.shard.startswith("1/") and _targets(job, changed)]


def bisect(name: str) -> bool:
    """Tonight's trials are reused, so only the repeats at each boundary run."""
    job, lines, sound = _job(name), [f"# Bisected on {name}", ""], True
    for target in _targets(job, _changed()):
        store = HOME / "bisect"  # a copy: these are not the night's results
        shutil.copytree(MERGED, store, dirs_exist_ok=True)
        done = _command(
            "bisect", target, *job.arguments, "--store", str(store), "--json", read=True
        )
        sound &= bool(done.stdout)
        boundaries = msgspec.json.decode(done.stdout)["boundaries"] if done.stdout else ()
        found = [f"{b['change']} between {b['before']} and {b['after']}" for b in boundaries]
        nothing = "no boundary" if done.stdout else "bisect failed"
        lines.append(f"- {code(target)}: {'; '.join(found) or nothing}")
    print(summary := within_limit(lines))
    _summarize(summary)
    return sound


def faults() -> list[str]:
    """Why the night is not green."""
    with _results(MERGED) as results:
        status = exit_status(results.timelines)
    by_status = {1: "cells differ from their baselines", 3: "cells are missing, or in error"}
    of_scans = filter(None, (scans.fault(planned, SITE) for planned in _night().to_scan))
    return [*_night().problems, *([by_status[status]] if status else []), *of_scans]


def job_names() -> list[str]:
    return [job.name for job in _night().jobs]


def _changed() -> list[Cell]:
    with _results(MERGED) as results:
        differing = [cell for cell in results.cells if cell.difference]
        return [news.after for news in changes(results)] + differing


def _targets(job: Job, cells: Sequence[Cell]) -> list[str]:
    own = (cell for cell in cells if cell.lane == job.lane and cell.version in job.releases)
    return sorted({cell.series.case.target for cell in own})


def _night() -> Night:
    if not PLAN.exists():
        raise BadInput(f"{PLAN}: there is no plan", "Run `./nox -s nightly-plan` first.")
    return msgspec.json.decode(PLAN.read_bytes(), type=Night)


def _job(name: str) -> Job:
    if name not in job_names():
        raise BadInput(f'no job "{name}"', f"The jobs are: {', '.join(job_names())}.")
    return _night().jobs[job_names().index(name)]


@contextlib.contextmanager
def _results(path: Path) -> Iterator[Results]:
    with Store(path) as store:
        yield StoredResults(Project(), store)


def _command(*arguments: str, read: bool = False) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, "-m", "paddle_repro", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE if read else None, check=False)


def _output(key: str, jobs: Sequence[Job]) -> None:
    """As the `include` of a workflow's matrix."""
    entries = [{"name": job.name, "runner": job.runner, "cache": job.cache} for job in jobs]
    print(f"{key}: {' '.join(job.name for job in jobs) or 'none'}")
    _append("GITHUB_OUTPUT", f"{key}={msgspec.json.encode(entries).decode()}")


def _summarize(markdown: str) -> None:
    _append("GITHUB_STEP_SUMMARY", markdown)


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            print(text, file=file)
