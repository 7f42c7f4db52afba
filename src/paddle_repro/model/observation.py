"""What happened. The store keeps these values, and no verdict."""

from typing import Literal

import msgspec

from paddle_repro.model.request import Request
from paddle_repro.model.status import Reason, Status


class Frame(msgspec.Struct, frozen=True):
    file: str
    line: int
    function: str
    owner: str  # user, python, or the name of a package


class Lack(msgspec.Struct, frozen=True, omit_defaults=True):
    """Something that was wanted and not there."""

    # name, keyword, module, file, program, argument, input, variable, network, device or space
    kind: str
    what: str
    owner: str = ""  # of a name or a keyword: as a frame's, or `object` for a built-in type's
    had_in: tuple[str, ...] | None = None  # the releases that have Paddle's name, if that is known
    near: str = ""  # a name that is spelt alike, or the user's file that was not given


class Raised(msgspec.Struct, frozen=True, omit_defaults=True):
    """An exception."""

    text: str  # as Python prints it
    types: tuple[str, ...]  # its class, then the bases
    message: str = ""
    frames: tuple[Frame, ...] = ()  # from the outermost in
    lack: Lack | None = None
    cause: "Raised | None" = None  # the one that it passes on
    # It ended the `main` process, a `child` Python, a `worker` thread or process, a `daemon` thread
    # or a pool's `task`. A second look adds those that the script `caught`, and its `exit`.
    where: str = "main"


class TestResult(msgspec.Struct, frozen=True, omit_defaults=True):
    __test__ = False  # not one of ours

    name: str
    outcome: Literal["passed", "failed", "skipped", "unfinished"]
    seconds: float = 0
    reason: str = ""  # why it was skipped
    error: Raised | None = None
    ending: "Observation | None" = None  # of the process, if the test killed it or hung


class Observation(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The facts of one trial."""

    exit_code: int | None = None
    signal: str | None = None
    stopped: str = ""  # the limit that it passed: timeout, memory, processes, output or disk
    limit: float = 0  # the value of that limit
    uncaught: Raised | None = None  # in the main process
    errors: tuple[Raised, ...] = ()  # elsewhere
    tests: tuple[TestResult, ...] | None = None  # None unless a test runner started
    last_line: Frame | None = None  # of the script's, as a second look saw it
    missed: tuple[str, ...] = ()  # names in its log that were left out of a project's copy
    exiting: bool = False  # the script had ended, and its interpreter was shutting down
    work: str = ""  # the folder that it ran in
    seconds: float = 0
    memory: int = 0  # the peak of its largest process, in bytes
    hash_seed: int = 0
    forked: bool = False
    log: bytes = b""

    @property
    def text(self) -> str:
        return self.log.decode(errors="replace")


class Setting(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The environment that a cell ran in."""

    artifact: str = ""  # the wheel, archive, folder or image that Paddle came from
    lock: str = ""
    runtime: str = ""
    python: str = ""
    packages: dict[str, str] = {}
    device: str = ""
    emulated: bool = False  # under QEMU


class Obstacle(msgspec.Struct, frozen=True):
    """What kept a cell's case from running."""

    status: Status
    reason: Reason


class Attempt(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What one run saw of one cell."""

    version: str
    observations: tuple[Observation, ...] = ()  # after a failed build step, that step's
    obstacle: Obstacle | None = None
    setting: Setting = Setting()
    key: str = ""  # a digest of the case, the lock and the limits: equal keys may be reused
    run: str = ""


class Run(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    group: str  # shared by the shards of one run, and by pytest's workers
    started: float
    request: Request = Request()
    host: dict[str, str] = {}
    planned: dict[str, tuple[str, ...]] = {}  # releases by series, of the whole group
