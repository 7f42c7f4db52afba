"""Ours and the peers, side by side in one run. docs/speed.md has the method and the figures."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import breadth, cold, page, project, scan, triage, warm
from benchmarks.timing import describe_machine

BENCHMARKS = {
    "small": breadth.small,
    "breadth": breadth.breadth,
    "warm": warm.corpus,
    "whole": warm.whole_corpus,
    "forkers": warm.forkers,
    "docker": warm.docker,
    "cold": cold.minors,
    "slow-link": cold.slow_link,
    "wheel-bytes": cold.wheel_bytes,
    "lane": cold.lane,
    "reports": page.reports,
    "store": page.large_store,
    "match": triage.match,
    "triage": triage.triage,
    "reduce": triage.reduce,
    "scan": scan.scan,
    "project": project.overhead,
    "suite": project.suite,
}

parser = argparse.ArgumentParser("nox -s bench --", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"of: {', '.join(BENCHMARKS)}")
parser.add_argument("--rounds", type=int, default=3)
parser.add_argument("--scratch", type=Path, help="keeps the peers' environments between runs")
options = parser.parse_args()
if unknown := set(options.names) - set(BENCHMARKS):
    parser.error(f"no benchmark is called {', '.join(unknown)}")

print(describe_machine())
with tempfile.TemporaryDirectory() as temporary:
    scratch = (options.scratch or Path(temporary)).absolute()
    scratch.mkdir(parents=True, exist_ok=True)
    for name in options.names or BENCHMARKS:
        BENCHMARKS[name](scratch, options.rounds)
