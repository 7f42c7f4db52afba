"""Times the reports on a made-up store of 500 repros by 60 releases: python benchmarks/page.py."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from paddle_repro.crash import Kind, Signature
from paddle_repro.runtimes.container import Trial
from paddle_repro.spec.baseline import Status
from paddle_repro.store.database import Store
from paddle_repro.store.rows import Cell, ReproRow, Run

REPROS = [f"repro-{number}" for number in range(500)]
RELEASES = [f"{1 + number // 20}.{number % 20}.0" for number in range(60)]
# Measures its child alone: a process's peak memory starts from that of the one that forked it.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
cpu = used.ru_utime + used.ru_stime
peak = used.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
print(f"{time.perf_counter() - start:.2f} s ({cpu:.2f} s of CPU), {peak} MB at most", end="")
"""


def fill(store: Store) -> None:
    """Two nights. Each bug shows on a range of releases, with a 4 KB trace that is its own."""
    store.query("PRAGMA synchronous = OFF")
    store.query("PRAGMA journal_mode = OFF")
    planned = tuple((name, "cpu", release) for name in REPROS for release in RELEASES)
    script = {"cpu": "import paddle\n" * 40}
    repros = tuple(ReproRow(name, name, f"The title of {name}", "", script) for name in REPROS)
    for night in ("first", "second"):
        chance = random.Random(0)
        store.add_run(Run(night, time.time(), ("run",), {}, planned, repros))
        for name in REPROS:
            first, last = sorted(chance.sample(range(len(RELEASES) + 20), 2))
            frames = tuple(f"phi::Kernel{chance.getrandbits(64):x}" for _ in range(40))
            bug = Signature(Kind.SIGNAL, "SIGSEGV", frames=frames[:20])
            for position, release in enumerate(RELEASES):
                shows = first <= position <= last + (night == "second" and name.endswith("00"))
                trace = "".join(f"@ 0x7f{random.getrandbits(40):x} {f}{'.' * 50}\n" for f in frames)
                cell = Cell(
                    repro=name,
                    lane="cpu",
                    version=release,
                    status=Status.CRASH if shows else Status.PASS,
                    signature=bug if shows else None,
                    shows_bug=shows,
                    trials=1,
                    failures=int(shows),
                    run=night,
                )
                store.add_cell(cell, [Trial(log=trace.encode() if shows else b"ok\n")])


def time_browser(page: Path, chromium: str) -> None:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        tools = tab.context.new_cdp_session(tab)
        tools.send("Performance.enable")
        start = time.perf_counter()

        def note(what: str) -> None:
            metrics = {
                m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]
            }
            seconds, cpu = time.perf_counter() - start, metrics["ThreadTime"]
            print(f"browser: {what} after {seconds:.2f} s ({cpu:.2f} s of the page's CPU)")

        tab.goto(page.as_uri())
        tab.locator(".row a").first.wait_for()
        note("the first rows")
        tab.fill("#search", "repro-499")
        tab.locator(".row:not([hidden]) a").last.click()
        tab.locator("dialog[open]").wait_for()
        note("searched, and a cell open,")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Store(Path(folder), create=True) as store:
            fill(store)
        for name in ("page.html", "junit.xml", "summary.md", "cells.json"):
            output = Path(folder, name)
            print(f"{name}: ", end="", flush=True)
            command = ["-m", "paddle_repro", "report", "--store", folder, "--output", str(output)]
            subprocess.run([sys.executable, "-c", _MEASURE, sys.executable, *command], check=True)
            print(f", {output.stat().st_size / 1e6:.1f} MB written")
        if chromium := shutil.which("chromium"):
            time_browser(Path(folder, "page.html"), chromium)


if __name__ == "__main__":
    main()
