"""A session for each release, in a reused uv environment, and a process for each script."""

import contextlib
import json
import os
import subprocess
import tempfile
from pathlib import Path

import nox

FOLDER = Path(os.environ["PEERS"])
JOBS = json.loads((FOLDER / "jobs.json").read_text())


@nox.session(python=False, allow_parallel=True)
@nox.parametrize("release", list(JOBS))
def matrix(session, release):
    for job in JOBS[release]:
        with tempfile.TemporaryDirectory() as work, contextlib.suppress(subprocess.TimeoutExpired):
            argv = [FOLDER / release / "bin/python", job["script"]]
            env = os.environ | job["env"]
            subprocess.run(argv, cwd=work, env=env, capture_output=True, timeout=job["seconds"])
