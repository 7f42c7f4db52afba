"""A bare fork loop under our rules, with no container, store or report."""

import gc
import json
import os
import runpy
import sys
import tempfile

with open("jobs.json") as file:  # noqa: PTH123 (pathlib would be one more import)
    JOBS = json.load(file)[os.environ["RELEASE"]]
GROUPS = {}
for job in JOBS:
    GROUPS.setdefault((job["prelude"], *job["env"].items()), []).append(job)

for (prelude, *variables), jobs in GROUPS.items():
    if os.fork():
        os.wait()
        continue
    os.environ.update(variables)
    os.chdir(tempfile.mkdtemp(dir="."))
    forking = prelude and len(jobs) > 1
    if forking:
        exec(prelude, {})
        gc.freeze()
    for job in jobs:
        if os.fork():
            os.wait()
            continue
        if not forking:
            os.execv(sys.executable, [sys.executable, job["script"]])
        sys.argv = [job["script"]]
        try:
            runpy.run_path(job["script"], run_name="__main__")
        except Exception:
            os._exit(1)
        sys.exit()  # with the whole of the teardown
    os._exit(0)
