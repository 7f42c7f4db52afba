"""Locks: the name and hash of every file in an environment, and never a URL."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from packaging.utils import canonicalize_name

from paddle_repro.cases.disk import read_bytes, refuse_newer_format, write_atomically
from paddle_repro.envs.cache.cache import Cache
from paddle_repro.errors import BadInput

FORMAT = 2  # 1 had no spans

Range = tuple[int, int]  # from a byte, and up to but not including another


class LockedFile(msgspec.Struct, frozen=True):
    file: str
    sha256: str
    size: int = 0

    @property
    def is_wheel(self) -> bool:
        return self.file.endswith(".whl")

    @property
    def project(self) -> str:
        return canonicalize_name(self._name_and_version[0])

    @property
    def version(self) -> str:
        return self._name_and_version[1]

    @property
    def _name_and_version(self) -> list[str]:
        """Of a wheel, or of an sdist, whose name may hold hyphens."""
        if self.is_wheel:
            return self.file.split("-")[:2]
        return self.file.removesuffix(".tar.gz").removesuffix(".zip").rsplit("-", 1)


class Part(msgspec.Struct, frozen=True, array_like=True):
    """What a range of a compressed stream gives, as offsets in the result."""

    offset: int  # where inflating starts
    start: int  # from here on it is right, and needed
    end: int


class Span(msgspec.Struct, frozen=True, omit_defaults=True):
    """Ranges of a file that have a hash of their own.

    Of a wheel, they hold one large member or all the small ones. Of a conda package, all that is
    needed.
    """

    ranges: tuple[Range, ...]
    sha256: str
    member: str = ""
    size: int = 0
    parts: tuple[Part, ...] = ()  # one for each range. Between them the member has holes.
    file: str = ""  # the conda package, where it is not of the lock's first file

    def __post_init__(self) -> None:
        if (self.member or self.file) and len(self.parts) != len(self.ranges):
            raise ValueError("a member needs a part for each range")

    @property
    def packed_size(self) -> int:
        return sum(last - first for first, last in self.ranges)


class Lock(msgspec.Struct, frozen=True, omit_defaults=True):
    request: str  # a digest of what was asked for: a lock for something else is not used
    files: tuple[LockedFile, ...]  # a release's own wheel or archive comes first
    python: str = ""
    date: str = ""  # wheels were resolved as of this day
    spans: tuple[Span, ...] = ()  # all that is needed of the files that have any
    spans_for: str = ""  # a digest of what the lane leaves out: another lane may need more

    @property
    def size(self) -> int:
        """The bytes to download."""
        spanned = {span.file or self.files[0].file for span in self.spans}
        whole = sum(file.size for file in self.files if file.file not in spanned)
        return whole + sum(span.packed_size for span in self.spans)

    @property
    def without_spans(self) -> "Lock":
        """All that decides what is installed."""
        return msgspec.structs.replace(self, spans=(), spans_for="")


class _Header(msgspec.Struct):
    format: int


class Locks:
    """Those of the project's folders, and those that were resolved on first use."""

    def __init__(self, folders: Sequence[Path], cache: Cache) -> None:
        self._folders = [folder / "locks" for folder in reversed(folders)]
        self._cache = cache
        self.keep_in_project = False
        self.resolve_again = False
        self._written: set[str] = set()

    @property
    def finds_spans(self) -> bool:
        """That takes the whole file, so it pays only in a lock that others will use."""
        return self.keep_in_project

    def find(self, name: str, request: str) -> Lock | None:
        if self.resolve_again and name not in self._written:
            return None
        for path in (folder / f"{name}.json" for folder in self._folders):
            if path.exists() and (lock := read_lock(path)).request == request:
                return lock
        if self.keep_in_project:
            return None
        try:
            return read_lock(self._first_use_path(request))
        except BadInput:  # none yet, or damaged: it is only a cache
            return None

    def get(self, name: str, request: str, resolve: Callable[[], Lock]) -> Lock:
        if lock := self.find(name, request):
            return lock
        with self._cache.explained(), self._cache.guard(f"lock-{request}"):
            if not (lock := self.find(name, request)):
                lock = resolve()
                in_project = self._folders[0] / f"{name}.json"
                path = in_project if self.keep_in_project else self._first_use_path(request)
                write_atomically(path, _render(lock))
                self._written.add(name)
        return lock

    def releases(self, lane: str) -> set[str]:
        return {path.stem for folder in self._folders for path in folder.glob(f"{lane}/*/*.json")}

    def _first_use_path(self, request: str) -> Path:
        return self._cache.folder / "locks" / f"{request}.json"


def read_lock(path: Path) -> Lock:
    data = read_bytes(path, 1 << 20).removeprefix(b"\xef\xbb\xbf")
    try:
        refuse_newer_format(path, msgspec.json.decode(data, type=_Header).format, FORMAT)
        return msgspec.json.decode(data, type=Lock)
    except msgspec.DecodeError as error:
        hint = "Restore it, or delete it and run `paddle-repro env lock`."
        raise BadInput(f"{path}: not a lock ({error})", hint) from None


def _render(lock: Lock) -> bytes:
    """JSON with a line for each file and span, so that a diff is easy to read."""
    head = {"format": FORMAT, **msgspec.to_builtins(lock)}
    lists = {key: head.pop(key) for key in ("files", "spans") if key in head}
    text = msgspec.json.encode(head)[:-1]
    for key, items in lists.items():
        lines = b",\n  ".join(map(msgspec.json.encode, items))
        text += b',"%s":[\n  %s\n]' % (key.encode(), lines)
    return text + b"}\n"
