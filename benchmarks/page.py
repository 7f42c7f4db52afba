"""The reports, on made-up stores of 500 repros by 60 releases."""

import random
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.timing import OURS, call, peak_memory, race
from paddle_repro.model.case import Case, Series
from paddle_repro.model.observation import Attempt, Observation, Run
from paddle_repro.store.database import Store

REPROS = [f"repro-{number}" for number in range(500)]
RELEASES = [f"{1 + number // 20}.{number % 20}.0" for number in range(60)]


def fill(store: Store) -> None:
    """Two nights. Each bug shows on a range of releases, with a 4 KB trace that is its own."""
    store.query("PRAGMA synchronous = OFF")
    store.query("PRAGMA journal_mode = OFF")
    texts = {"repro.py": "import paddle\n" * 40}
    cases = [
        Case(name=n, target=n, digest=n, title=f"The title of {n}", texts=texts) for n in REPROS
    ]
    rows = [Series(case=case, lane="cpu", releases=tuple(RELEASES)).with_id() for case in cases]
    head = "*** SIGSEGV (@0x0) received by PID 7 (TID 0x7f00) from PID 0; stack trace: ***\n"
    for night in ("first", "second"):
        chance = random.Random(0)
        planned = {series.id: series.releases for series in rows}
        store.add_run(Run(id=night, group=night, started=time.time(), planned=planned), rows)
        for series in rows:
            first, last = sorted(chance.sample(range(len(RELEASES) + 20), 2))
            last += night == "second" and series.case.name.endswith("00")
            frames = [f"phi::Kernel{chance.getrandbits(64):x}({'int, ' * 10})" for _ in range(40)]
            for position, release in enumerate(RELEASES):
                trace = "".join(f"    @ 0x7f{random.getrandbits(40):x} {f}\n" for f in frames)
                seen = Observation(exit_code=0, log=b"ok\n")
                if first <= position <= last:
                    seen = Observation(signal="SIGSEGV", log=(head + trace).encode())
                store.add_attempt(series, Attempt(version=release, observations=(seen,), run=night))


def add_nights(store: Store, nights: range) -> None:
    """Copies of the first night, each a day before the last."""
    for night in nights:
        values = {"run": f"night-{night}", "ago": night * 86400}
        with store.transaction() as db:
            db.execute(
                """INSERT INTO runs SELECT :run, started - :ago,
                   json_set(body, '$.id', :run, '$.group', :run, '$.started', started - :ago)
                   FROM runs WHERE id = 'first'""",
                values,
            )
            db.execute(
                """INSERT INTO attempts SELECT series, version, :run, key, finished - :ago,
                   json_set(body, '$.run', :run) FROM attempts WHERE run = 'first'""",
                values,
            )
            db.execute(
                """INSERT INTO observations SELECT series, version, :run, number, body, log
                   FROM observations WHERE run = 'first'""",
                values,
            )


def time_browser(page: Path, chromium: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        start = time.perf_counter()

        def note(what: str) -> None:
            print(f"  Chromium: {what} after {time.perf_counter() - start:.2f} s")

        tab.goto(page.as_uri())
        tab.locator(".row a").first.wait_for()
        note("the first rows")
        tab.fill("#search", "repro-499")
        tab.locator(".row:not([hidden]) a").last.click()
        tab.locator("dialog[open]").wait_for()
        note("searched, and a cell open,")


def reports(scratch: Path, rounds: int) -> None:
    folder = scratch / "page"
    shutil.rmtree(folder, ignore_errors=True)
    with Store(folder, create=True) as store:
        fill(store)
    commands = {
        name: (OURS, "report", "--store", folder, "--output", folder / name)
        for name in ("page.html", "junit.xml", "summary.md", "cells.json")
    }
    race("30,000 cells", {name: partial(call, *argv) for name, argv in commands.items()}, rounds)
    for name, argv in commands.items():
        size = (folder / name).stat().st_size / 1e6
        print(f"  {name}: {size:.1f} MB, in {peak_memory(*argv)} MB of memory")
    for _ in range(rounds if (chromium := shutil.which("chromium")) else 0):
        time_browser(folder / "page.html", chromium)


def large_store(scratch: Path, rounds: int) -> None:
    folder = scratch / "large"
    shutil.rmtree(folder, ignore_errors=True)
    with Store(folder, create=True) as store:
        fill(store)
    api = "import paddle_repro; paddle_repro.run('box-clip', versions='3.3.1', store={!r})"
    commands = {
        "report": (OURS, "report", "--store", folder),
        "report, as a page": (OURS, "report", "--store", folder, "-o", folder / "page.html"),
        "report --compare": (OURS, "report", "--store", folder, "--compare", "2.0.0", "3.0.0"),
        "log": (OURS, "log", REPROS[-1], "--store", folder),
        "one more cell": (sys.executable, "-c", api.format(str(folder))),
        "merge": (OURS, "merge", folder, "--store", folder / "merged"),
    }

    def empty_the_destination(_: str) -> None:
        shutil.rmtree(folder / "merged", ignore_errors=True)

    for nights in (range(1, 2), range(2, 32)):
        with Store(folder) as store:
            add_nights(store, nights)
            ((count,),) = store.query("SELECT count(*) FROM observations")
            title = f"{count} observations, {store.file.stat().st_size >> 20} MB"
        peaks: dict[str, int] = {}

        def measure(name: str, peaks: dict[str, int] = peaks) -> None:
            peaks[name] = peak_memory(*commands[name])

        race(title, {n: partial(measure, n) for n in commands}, rounds, empty_the_destination)
        print(f"  memory in MB: {peaks}")
