"""A folder of hard links into the store of files, where each content is kept once."""

import contextlib
import hashlib
import itertools
import os
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from paddle_repro.errors import SetupFailed

# Every stored file has this time. Bytecode then fits its source wherever it is linked, and a
# file that someone has written to gives itself away.
MTIME = 1_600_000_000
# Up to this size a source is hashed in memory first. MKL, which most releases repeat, has 33 MB.
_HELD = 40 << 20
_CHUNK = 64 << 10

ASIDE = "aside-"

Entry = tuple[str, int]  # the name in the store, and the size
Piece = bytes | int  # data, or the length of a hole


def is_intact(path: str, size: int | None = None, folder: int | None = None) -> bool:
    try:
        status = os.stat(path, dir_fd=folder)
    except OSError:
        return False
    return status.st_mtime == MTIME and size in (None, status.st_size)


class Tree:
    """Paths are strings, and calls go to `os`: this is the inner loop of a cold build."""

    def __init__(self, root: Path, objects: Path) -> None:
        self.root = root
        self.entries: dict[str, Entry] = {}
        self._objects = str(objects)
        self._folders = {""}
        self._empty: list[str] = []  # such files are not stored

    def add(self, name: str, data: bytes) -> Entry:
        return self.add_derived(name, iter([data]), len(data), "", lambda source: source)

    def add_derived(
        self,
        name: str,
        source: Iterator[bytes],
        size: int | None,
        treatment: str,
        derive: Callable[[Iterable[bytes]], Iterable[Piece]],
        trim: Callable[[str], None] | None = None,
    ) -> Entry:
        """Store what `derive` and `trim` make of `source`, unless the store has that already.

        `size` is the result's, if it is known. `treatment` tells apart the ways of making it.
        """
        found = hashlib.sha256(treatment.encode() + b"\0")
        hashed = _hashing(source, found.update)
        held, whole = _up_to(hashed, _HELD if size else 0)
        if whole and size and self.link(name, (found.hexdigest(), size)):
            return found.hexdigest(), size
        path = self._place(name)
        with open(path, "xb") as file:
            size = write_pieces(file, derive(itertools.chain(_emptying(held), hashed)))
        if trim:
            trim(path)
        return self._keep(name, (found.hexdigest(), size))

    def add_as(self, name: str, data: bytes, stored_name: str) -> None:
        """Store `data` under a name that can be known without making it."""
        Path(self._place(name)).write_bytes(data)
        self._keep(name, (stored_name, len(data)))

    def move_in(self, name: str, source: str | Path) -> Entry:
        with open(source, "rb", buffering=0) as file:
            found = hashlib.sha256()
            while chunk := file.read(_CHUNK):
                found.update(chunk)
            entry = found.hexdigest(), file.tell()
        if not self.link(name, entry):
            os.rename(source, self._place(name))
            self._keep(name, entry)
        return entry

    def link(self, name: str, entry: Entry) -> bool:
        """Take a file from the store, if it is there and sound."""
        stored = f"{self._objects}/{entry[0]}"
        if not entry[1]:  # there would be more links to the empty file than ext4 allows
            open(self._place(name), "xb").close()
            self._empty.append(name)
            return True
        if not is_intact(stored, entry[1]):
            return False
        try:
            os.link(stored, self._place(name))
        except FileNotFoundError:  # pruned just now
            return False
        self.entries[name] = entry
        return True

    def hard_link(self, name: str, existing: str) -> None:
        os.link(f"{self.root}/{existing}", self._place(name))
        self.entries[name] = self.entries[existing]

    def absorb(self, other: "Tree") -> None:
        """Move another tree's files in, over ours."""
        _move_over(str(other.root), str(self.root))
        for name in other._empty:
            self.entries.pop(name, None)
        self.entries |= other.entries
        self._empty += other._empty

    def beside(self) -> "Tree":
        """An empty tree, which is gone once the layer is made, unless it was absorbed."""
        root = tempfile.mkdtemp(prefix=ASIDE, dir=self.root.parent)
        return Tree(Path(root), Path(self._objects))

    def stored_size(self, stored_name: str) -> int | None:
        try:
            return os.stat(f"{self._objects}/{stored_name}").st_size
        except FileNotFoundError:
            return None

    def symlink(self, name: str, target: str) -> None:
        os.symlink(target, self._place(name))
        self.entries.pop(name, None)

    def _place(self, name: str) -> str:
        """The path for `name`, with its folder made and nothing in its way."""
        parts = name.split("/")
        if {"", ".", ".."} & set(parts):
            raise SetupFailed(f'an archive holds the path "{name}", which leads outside it')
        if name.rpartition("/")[0] not in self._folders:
            for folder in itertools.accumulate(parts[:-1], lambda a, b: f"{a}/{b}"):
                if folder not in self._folders:
                    with contextlib.suppress(FileExistsError):
                        os.mkdir(f"{self.root}/{folder}")
                    os.chmod(f"{self.root}/{folder}", 0o755)  # Docker's user is not ours
                    self._folders.add(folder)
        path = f"{self.root}/{name}"
        if name in self.entries or os.access(path, os.F_OK):
            with contextlib.suppress(FileNotFoundError):
                os.unlink(path)
        return path

    def _keep(self, name: str, entry: Entry) -> Entry:
        path, stored = f"{self.root}/{name}", f"{self._objects}/{entry[0]}"
        # One mode for all: a streamed zip doesn't tell which files are programs.
        os.chmod(path, 0o755)
        os.utime(path, (MTIME, MTIME))
        if not entry[1]:
            self._empty.append(name)
            return entry
        self.entries[name] = entry
        with contextlib.suppress(FileNotFoundError, FileExistsError):  # a race: keep our copy
            if is_intact(stored, entry[1]):
                os.link(stored, f"{path}.stored")
                os.replace(f"{path}.stored", path)
            else:
                Path(stored).unlink(missing_ok=True)
                os.link(path, stored)
        return entry


def write_pieces(file: BinaryIO, pieces: Iterable[Piece]) -> int:
    """Gives the size."""
    for piece in pieces:
        if isinstance(piece, int):
            file.seek(piece, os.SEEK_CUR)
        else:
            file.write(piece)
    return file.truncate()


def _move_over(source: str, target: str) -> None:
    for name in os.listdir(source):
        if os.path.isdir(f"{target}/{name}"):
            _move_over(f"{source}/{name}", f"{target}/{name}")
        else:
            with contextlib.suppress(FileNotFoundError):  # renaming onto a hard link does nothing
                os.unlink(f"{target}/{name}")
            os.rename(f"{source}/{name}", f"{target}/{name}")
    os.rmdir(source)


def _hashing(pieces: Iterator[bytes], update: Callable[[bytes], None]) -> Iterator[bytes]:
    for piece in pieces:
        update(piece)
        yield piece


def _up_to(pieces: Iterator[bytes], size: int) -> tuple[deque[bytes], bool]:
    """The first pieces, and whether they are all."""
    held: deque[bytes] = deque()
    for piece in pieces:
        held.append(piece)
        if (size := size - len(piece)) < 0:
            break
    return held, size >= 0


def _emptying(held: deque[bytes]) -> Iterator[bytes]:
    while held:
        yield held.popleft()
