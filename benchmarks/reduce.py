"""`reduce` forked against `--fresh`: the same reducer and script, in turns."""

import argparse
import contextlib
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

TRAINING = Path(__file__).resolve().parent.parent / "tests" / "triage" / "training.py"


def cpu_seconds(top: psutil.Process) -> float:
    """Of a live tree. Asking at its end would miss the fork servers, which nobody waits for."""
    with contextlib.suppress(psutil.Error):
        return sum(sum(each.cpu_times()[:4]) for each in (top, *top.children(recursive=True)))
    return 0


def measure(script: Path, release: str, fresh: bool) -> tuple[float, float, int, int]:
    """Wall seconds, CPU seconds, trials, and the lines that are left."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "paddle_repro", "reduce", str(script), "--json"]
        command += ["--versions", release, "--output", f"{folder}/small.py"] + ["--fresh"] * fresh
        cpu, started = 0.0, time.perf_counter()
        with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                cpu = max(cpu, cpu_seconds(process))
                time.sleep(0.1)
            answer = json.load(process.stdout)
        return time.perf_counter() - started, cpu, answer["trials"], answer["lines"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=TRAINING)
    parser.add_argument("--release", default="3.3.1")
    parser.add_argument("--rounds", type=int, default=1)
    given = parser.parse_args()
    print("| start | wall, s | CPU, s | trials | lines |\n|---|---|---|---|---|")
    for _ in range(given.rounds):
        rows = []
        for fresh in (False, True):
            rows.append(measure(given.script, given.release, fresh))
            name = "fresh" if fresh else "forked"
            print("| {} | {:.1f} | {:.1f} | {} | {} |".format(name, *rows[-1]), flush=True)
        print(f"| ratio | {rows[1][0] / rows[0][0]:.1f}x | {rows[1][1] / rows[0][1]:.1f}x | | |")


if __name__ == "__main__":
    main()
