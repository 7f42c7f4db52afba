"""How long `match` takes on a report, and how its time and memory grow with a log's size."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CRASH = """\
*** SIGSEGV (@0x0) received by PID 7 (TID 0x7f00) from PID 0; stack trace: ***
    @     0x7f1b50112920 phi::BoxClipKernel<>()
"""


def write_log(path: Path, megabytes: int) -> None:
    """A training log with the crash in its middle."""
    luck = random.Random(0)
    lines = (f"[INFO] step {n} loss {luck.random():.6f} lr 0.01\n" for n in range(4000))
    block = "".join(lines)[: 1 << 17].rpartition("\n")[0] + "\n"  # an eighth of a megabyte
    with path.open("w") as log:
        log.writelines([*[block] * 4 * megabytes, CRASH, *[block] * 4 * megabytes])


def measure(log: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the peak of resident megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "paddle_repro", "match", str(log)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        assert b"Matches box-clip" in process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    print("| log | wall, s | CPU, s | memory, MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "train.log")
        for megabytes, rounds in ((0, 5), (10, 1), (100, 1)):
            write_log(log, megabytes)
            rows = [measure(log) for _ in range(rounds)]
            wall, cpu, memory = map(statistics.median, zip(*rows, strict=True))
            name = f"{megabytes} MB" if megabytes else "one trace"
            print(f"| {name} | {wall:.2f} | {cpu:.2f} | {memory:.0f} |", flush=True)


if __name__ == "__main__":
    main()
