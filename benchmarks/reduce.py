"""`reduce` forked against `--fresh`: the same reducer and script, in turns."""

import argparse
import contextlib
import ctypes
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TRAINING = Path(__file__).resolve().parent.parent / "tests" / "triage" / "training.py"
PR_SET_CHILD_SUBREAPER = 36


def cpu_seconds() -> float:
    """Of every process that has ended below this one, the sandbox's orphans too."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    return os.times().children_user + os.times().children_system


def measure(script: Path, release: str, fresh: bool) -> tuple[float, float, int, int]:
    """Wall seconds, CPU seconds, trials, and the lines that are left."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "paddle_repro", "reduce", str(script), "--json"]
        command += ["--versions", release, "--output", f"{folder}/small.py"] + ["--fresh"] * fresh
        cpu, started = cpu_seconds(), time.perf_counter()
        answer = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        wall = time.perf_counter() - started
        return wall, cpu_seconds() - cpu, answer["trials"], answer["lines"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=TRAINING)
    parser.add_argument("--release", default="3.3.1")
    parser.add_argument("--rounds", type=int, default=1)
    given = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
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
