"""What every runtime takes and gives."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, NamedTuple, Protocol

import msgspec

GUEST_CODE = Path(__file__).parent / "guest"

# The folders that a trial can write, each held in memory and capped at this size.
WORK, TEMP, SHARED_MEMORY = "/work", "/tmp", "/dev/shm"
SCRATCH = (WORK, TEMP, SHARED_MEMORY)
SCRATCH_BYTES = 1 << 30
USER_ID = 1000


class Mount(msgspec.Struct, frozen=True):
    source: Path
    target: str


class Root(msgspec.Struct, frozen=True, kw_only=True):
    """A read-only file system, and how to run in it. On `host` the paths are the host's own."""

    userland: Path | None = None
    image: str = ""  # in place of a userland
    dockerfile: Path | None = None  # makes an image of the userland
    mounts: tuple[Mount, ...] = ()
    variables: dict[str, str]
    supervisor: tuple[str, ...]  # the command, without its folders
    python: str
    emulator: tuple[str, ...] = ()
    gpu: bool = False


class Channel(NamedTuple):
    """A running supervisor."""

    requests: IO[bytes]
    replies: IO[bytes]
    work: str
    variables: dict[str, str]  # those that only the runtime knows
    stop: Callable[[], str]  # ends it all, and gives what it wrote to standard error


class Runtime(Protocol):
    name: str
    isolated: bool

    def check(self) -> None:
        """Raise Unavailable, with the way out, unless it works on this machine."""

    def start(self, root: Root) -> Channel:
        """Start the supervisor."""

    def interact(self, root: Root, argv: Sequence[str], work: Path) -> int:
        """Run a command on the user's terminal, with `work` as its working folder."""
