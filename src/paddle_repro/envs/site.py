"""Wheels, streamed into a folder that Python takes as its user base."""

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import msgspec
import stream_unzip
from isal import isal_zlib

from paddle_repro.envs.cache import Cache, digest, write_atomically
from paddle_repro.envs.debug_info import drop_debug_info
from paddle_repro.envs.download import CHUNK, Corrupt, Downloader
from paddle_repro.envs.fatbin import without_gpu_code
from paddle_repro.envs.locks import Lock, LockedFile
from paddle_repro.envs.target import Target
from paddle_repro.envs.tree import Entry, Piece, Tree
from paddle_repro.errors import SetupFailed

stream_unzip.zlib = isal_zlib  # type: ignore[attr-defined]  # inflates three times as fast

# One large wheel keeps a core busy, and the small ones mostly wait for the network.
_PARALLEL_WHEELS = 4
_DATA = re.compile(r"[^/]+\.data/(purelib|platlib|scripts|headers|data)/(.+)")


class WheelUnpacker:
    def __init__(self, cache: Cache, downloader: Downloader, target: Target) -> None:
        self._cache = cache
        self._downloader = downloader
        self._leave_out = target.lane.leave_out
        self._cpu_only = not target.lane.gpu
        self._own_build = bool(target.source.wheel)  # it keeps its debug information, for gdb

    def fill(self, tree: Tree, lock: Lock, locate: Callable[[LockedFile], str]) -> None:
        packages = f"lib/python{lock.python}/site-packages"
        pool = ThreadPoolExecutor(_PARALLEL_WHEELS)
        try:
            list(pool.map(lambda wheel: self._add(tree, wheel, packages, locate), lock.files))
        finally:
            pool.shutdown(cancel_futures=True)

    def _add(
        self, tree: Tree, wheel: LockedFile, packages: str, locate: Callable[[LockedFile], str]
    ) -> None:
        """Link the wheel's files if another environment has them all, and else download it."""
        key = digest(wheel.sha256, self._leave_out, self._cpu_only)
        index = self._cache.folder / "wheels" / key
        with self._cache.guard(f"wheel-{key}"):
            try:
                members = msgspec.msgpack.decode(index.read_bytes(), type=dict[str, Entry])
                if all(tree.link(_place(name, packages), e) for name, e in members.items()):
                    return
            except (FileNotFoundError, msgspec.DecodeError):
                pass
            members = self._downloader.read(
                locate(wheel), wheel.sha256, lambda chunks: self._unzip(tree, chunks, packages)
            )
            write_atomically(index, msgspec.msgpack.encode(members))

    def _unzip(self, tree: Tree, chunks: Iterator[bytes], packages: str) -> dict[str, Entry]:
        members = {}
        try:
            for raw_name, _, content in stream_unzip.stream_unzip(chunks, chunk_size=CHUNK):
                name = raw_name.decode()
                if name.endswith(("/", ".pyc")) or is_left_out(name, self._leave_out):
                    for _ in content:
                        pass
                else:
                    pieces = self._fitted(name, content)
                    trim = None if self._own_build else drop_debug_info
                    members[name] = tree.add(_place(name, packages), pieces, trim)
        except (stream_unzip.UnzipError, UnicodeDecodeError):
            raise Corrupt("it is not a sound zip file") from None
        return members

    def _fitted(self, name: str, content: Iterable[bytes]) -> Iterable[Piece]:
        if (data := _DATA.fullmatch(name)) and data[1] == "scripts":
            return [re.sub(rb"\A#!pythonw?", b"#!/usr/bin/env python", b"".join(content))]
        if self._cpu_only and re.search(r"\.so(\.|$)", name):
            return without_gpu_code(content)
        return content


def is_left_out(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch.fnmatchcase(name, pattern) for pattern in patterns)


def locate_on_index(wheel: LockedFile, downloader: Downloader, index: str = "") -> str:
    from paddle_repro.envs.wheel_names import project_of

    for file in downloader.files_of(project_of(wheel.file), index):
        if file.filename == wheel.file:
            return file.url
    hint = "If you have a copy, pass --wheel FILE; a mirror may still have one."
    raise SetupFailed(f"the package index no longer has {wheel.file}", hint)


def _place(member: str, packages: str) -> str:
    if not (data := _DATA.fullmatch(member)):
        return f"{packages}/{member}"
    folder = {"scripts": "bin/", "headers": "include/", "data": ""}.get(data[1], f"{packages}/")
    return folder + data[2]
