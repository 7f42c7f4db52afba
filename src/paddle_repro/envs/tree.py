"""A folder of hard links into the store of files, where each content is kept once."""

import contextlib
import hashlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from paddle_repro.errors import SetupFailed

# Every stored file has this time. Bytecode then fits its source wherever it is linked, and a
# file that someone has written to gives itself away.
MTIME = 1_600_000_000
# Up to this size a file is hashed in memory, and never written if the store has it.
_SMALL = 4 << 20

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

    def add(
        self, name: str, pieces: Iterable[Piece], trim: Callable[[str], None] | None = None
    ) -> Entry:
        """`trim` may make holes in the file, where they change nothing that a trial sees."""
        rest = iter(pieces)
        first = list(_up_to(rest, _SMALL))
        if sum(map(_length, first)) <= _SMALL:
            entry = _measure(first)
            if self.link(name, entry):
                return entry
        path = self._place(name)
        with open(path, "xb") as file:

            def written() -> Iterator[Piece]:
                for piece in itertools.chain(first, rest):
                    file.seek(piece, os.SEEK_CUR) if isinstance(piece, int) else file.write(piece)
                    yield piece

            entry = _measure(written())
            file.truncate(entry[1])
        if trim and entry[1] > _SMALL:
            trim(path)
        return self._keep(name, entry)

    def add_as(self, name: str, data: bytes, stored_name: str) -> None:
        """Store `data` under a name that can be known without making it."""
        Path(self._place(name)).write_bytes(data)
        self._keep(name, (stored_name, len(data)))

    def move_in(self, name: str, source: Path) -> None:
        with source.open("rb") as file:
            entry = _measure(iter(lambda: file.read(1 << 20), b""))
        if not self.link(name, entry):
            source.rename(self._place(name))
            self._keep(name, entry)

    def link(self, name: str, entry: Entry) -> bool:
        """Take a file from the store, if it is there and sound."""
        stored = f"{self._objects}/{entry[0]}"
        if not entry[1]:  # there would be more links to the empty file than ext4 allows
            open(self._place(name), "xb").close()
            return True
        if not is_intact(stored, entry[1]):
            return False
        try:
            os.link(stored, self._place(name))
        except FileNotFoundError:  # pruned just now
            return False
        self.entries[name] = entry
        return True

    def stored_size(self, stored_name: str) -> int | None:
        try:
            return os.stat(f"{self._objects}/{stored_name}").st_size
        except FileNotFoundError:
            return None

    def symlink(self, name: str, target: str) -> None:
        os.symlink(target, self._place(name))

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
        self.entries[name] = entry
        with contextlib.suppress(FileNotFoundError, FileExistsError):  # a race: keep our copy
            if is_intact(stored, entry[1]):
                os.link(stored, f"{path}.stored")
                os.replace(f"{path}.stored", path)
            else:
                Path(stored).unlink(missing_ok=True)
                os.link(path, stored)
        return entry


def _length(piece: Piece) -> int:
    return piece if isinstance(piece, int) else len(piece)


def _up_to(pieces: Iterator[Piece], size: int) -> Iterator[Piece]:
    for piece in pieces:
        yield piece
        size -= _length(piece)
        if size < 0:
            return


def _measure(pieces: Iterable[Piece]) -> Entry:
    digest, size = hashlib.sha256(), 0
    for piece in pieces:
        digest.update(b"hole %d %d" % (size, piece) if isinstance(piece, int) else piece)
        size += _length(piece)
    return digest.hexdigest(), size
