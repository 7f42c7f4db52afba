"""The `host` runtime: limits and clean variables, but no container."""

import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paddle_repro.runtimes.process import spawn
from paddle_repro.runtimes.protocol import Channel, Root


class Host:
    name = "host"
    isolated = False

    def check(self) -> None:
        pass

    def start(self, root: Root) -> Channel:
        scratch = tempfile.TemporaryDirectory(prefix="paddle-repro-", ignore_cleanup_errors=True)
        work, temp = (Path(scratch.name, name).resolve() for name in ("work", "tmp"))
        work.mkdir()
        temp.mkdir()
        argv = [*root.supervisor, str(work), str(temp)]
        variables = {"HOME": str(temp), "TMPDIR": str(temp)}
        return spawn(argv, root.variables, str(work), variables, scratch.cleanup)

    def interact(self, root: Root, argv: Sequence[str], work: Path) -> int:
        return subprocess.call(argv, cwd=work, env=root.variables | {"HOME": str(work)})
