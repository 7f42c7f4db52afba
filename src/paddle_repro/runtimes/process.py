"""A supervisor that is a child process of ours."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence

from paddle_repro.errors import SetupFailed
from paddle_repro.runtimes.protocol import Channel

# The supervisor kills its trial and ends within milliseconds of losing its input.
_GRACE_SECONDS = 5


def spawn(
    argv: Sequence[str],
    environment: Mapping[str, str],
    work: str,
    variables: dict[str, str],
    clean_up: Callable[[], None] = lambda: None,
) -> Channel:
    errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed by stop)
    pipe = subprocess.PIPE
    try:
        # A session of its own: our terminal is out of its reach, and Ctrl-C comes to us alone.
        process = subprocess.Popen(
            argv, stdin=pipe, stdout=pipe, stderr=errors, env=environment, start_new_session=True
        )
    except OSError as error:
        raise SetupFailed(f"{argv[0]} can't be started: {error.strerror}") from None
    requests, replies = process.stdin, process.stdout
    assert requests and replies
    stopping = threading.Lock()

    def kill() -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    def stop() -> str:
        with stopping:
            if errors.closed:
                return ""
            watchdog = threading.Timer(_GRACE_SECONDS, kill)
            watchdog.start()
            with contextlib.suppress(OSError):
                requests.close()
            process.wait()
            watchdog.cancel()
            replies.close()
            clean_up()
            with errors:
                errors.seek(0)
                return errors.read().decode(errors="replace")

    return Channel(requests, replies, work, variables, stop)
