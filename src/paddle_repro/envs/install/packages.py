"""conda-forge packages, installed into a layer.

rattler installs each into a prefix of its own, so that userlands share those they have in common.
"""

import asyncio
import contextlib
import json
import os
import re
import shutil
import struct
import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import rattler
from rattler.exceptions import InstallerError

from paddle_repro.envs.cache.cache import Cache, DiskFull
from paddle_repro.envs.cache.tree import MTIME, Tree
from paddle_repro.envs.fetch import mirrors
from paddle_repro.envs.fetch.bzip2_blocks import decompress_blocks
from paddle_repro.envs.fetch.download import BadRanges, Corrupt, Downloader
from paddle_repro.envs.install.members import is_left_out, right_bytes
from paddle_repro.envs.install.unpacked import Members, Unpacked, in_parallel, unpack_once
from paddle_repro.envs.machine import PLATFORMS
from paddle_repro.envs.resolve.locks import Lock, LockedFile, Span
from paddle_repro.errors import SetupFailed
from paddle_repro.model.digest import digest

# Three quarters of a userland's bytes, and nothing that a repro opens.
_UNUSED = (
    *("conda-meta/*", "share/doc/*", "share/gir-*", "share/info/*", "share/locale/*"),
    *("share/man/*", "*/sysroot/usr/share/*", "*/locale-archive*", "lib/python*/test/*"),
    *("*/libpython*.a", "*.opt-?.pyc"),
)


def unwanted(leave_out: Sequence[str]) -> tuple[str, ...]:
    return (*_UNUSED, *leave_out)


class PackageInstaller:
    """Fills `tree`, or its folder `under`, with packages that will be run from `prefix`."""

    def __init__(
        self,
        tree: Tree,
        lock: Lock,
        platform: str,
        prefix: str,
        under: str,
        leave_out: Sequence[str],
        cache: Cache,
        downloader: Downloader,
    ) -> None:
        self._tree, self._lock, self._platform, self._prefix = tree, lock, platform, prefix
        self._under, self._unwanted = under, unwanted(leave_out)
        self._cache, self._downloader = cache, downloader
        self._channel = mirrors.channel_url()

    def fill(self) -> None:
        # The longest download starts first.
        packages = in_parallel(self._unpack, sorted(self._lock.files, key=lambda f: -f.size))
        members = {name: member for p in packages for name, member in p.members.items()}
        links = {name: target for name, target in members.items() if isinstance(target, str)}
        # One package may put files behind another's link, but never outside the layer.
        folders = {name[: slash.start()] for name in members for slash in re.finditer("/", name)}
        for name in sorted(links.keys() & folders):
            if _stays_inside(name, links[name]):
                self._tree.symlink(self._under + name, links.pop(name))
                (self._tree.root / self._under / name).resolve().mkdir(parents=True, exist_ok=True)
        for package in packages:
            self._tree.absorb(package.tree)
        for name in sorted(links, reverse=True):
            self._tree.symlink(self._under + name, links[name])

    def _unpack(self, package: LockedFile) -> Unpacked:
        key = digest(package.sha256, self._platform, self._prefix, self._unwanted)
        return unpack_once(
            self._cache, self._tree, key, lambda: self._install(package), self._under.__add__
        )

    def _install(self, package: LockedFile) -> Unpacked:
        scratch = self._tree.beside().root
        self._download(package, scratch)
        # rattler must know the Python to place a package of pure Python. It doesn't install it.
        pythons = [file for file in self._lock.files if _identity(file)[0] == "python"]
        others = [file for file in pythons if file != package]
        installing = rattler.install(
            [_record(file, scratch) for file in (package, *others)],
            scratch / "prefix",
            cache_dir=scratch / "packages",
            ignored_packages={"python"} if others else None,
            platform=rattler.Subdir(PLATFORMS[self._platform].conda),
            alternative_target_prefix=self._prefix,
            execute_link_scripts=False,
            show_progress=False,
        )
        try:
            asyncio.run(installing)
        except InstallerError as error:
            kind = DiskFull if "No space left" in str(error) else SetupFailed
            cause = " ".join(str(error).split())[-300:]
            message = f"conda packages can't be unpacked: {cause}"
            raise kind(message, "Check the free space.") from None
        tree, members = self._store(str(scratch / "prefix"))
        # Its files are in the folder of this layer's Python.
        follows_python = any(scratch.glob("packages/*/site-packages"))
        shutil.rmtree(scratch)
        return Unpacked(tree, members, reusable=not follows_python)

    def _download(self, package: LockedFile, scratch: Path) -> None:
        """To an archive, or from a span to the folder where rattler would unpack that."""
        url, lock = f"{self._channel}/{package.file}", self._lock
        span = next((span for span in lock.spans if span.file == package.file), None)
        if span and lock.spans_for == digest(self._unwanted):
            folder = scratch / "packages" / "-".join(_identity(package))
            with contextlib.suppress(BadRanges, Corrupt, tarfile.TarError):
                packed = self._downloader.read(url, span.sha256, b"".join, span)
                return _extract(span_members(span, packed), folder)
            shutil.rmtree(folder, ignore_errors=True)
        self._downloader.save(url, package.sha256, scratch / Path(package.file).name)
        return None

    def _store(self, installed: str) -> tuple[Tree, Members]:
        tree, members = self._tree.beside(), Members()
        for name, found in _walk(installed):
            if is_left_out(name, self._unwanted) or name == "CACHEDIR.TAG":
                continue
            if found.is_symlink():
                members[name] = str(Path(found).readlink())
            elif name.endswith(".pyc"):
                bytecode = _retimed(Path(found).read_bytes(), "__pycache__" in name)
                members[name] = tree.add(self._under + name, bytecode)
            else:
                members[name] = tree.move_in(self._under + name, found.path)
        return tree, members


def span_members(span: Span, packed: bytes) -> Iterator[bytes]:
    """A tar file of some of a package's members, from the ranges that were downloaded."""
    at = 0
    for (first, last), part in zip(span.ranges, span.parts, strict=True):
        yield from right_bytes(part, decompress_blocks(packed[at : at + last - first]))
        at += last - first


def _extract(pieces: Iterator[bytes], folder: Path) -> None:
    """Unpack a package that lacks some files, and take those off its list."""
    folder.mkdir(parents=True)
    with folder.with_name("members.tar").open("w+b") as file:
        file.writelines(pieces)
        file.seek(0)
        with tarfile.open(fileobj=file, mode="r:") as tar:
            tar.extraction_filter = getattr(tarfile, "data_filter", None)  # since Python 3.11.4
            tar.extractall(folder)
            names = set(tar.getnames())
    path = folder / "info" / "paths.json"
    listed = json.loads(path.read_bytes())
    listed["paths"] = [entry for entry in listed["paths"] if entry["_path"] in names]
    path.write_text(json.dumps(listed))


def _identity(package: LockedFile) -> list[str]:
    """Its name, version and build."""
    name = package.file.rpartition("/")[2]
    return name.removesuffix(".conda").removesuffix(".tar.bz2").rsplit("-", 2)


def _record(package: LockedFile, folder: Path) -> rattler.RepoDataRecord:
    (name, version, build), (subdir, _, file) = _identity(package), package.file.rpartition("/")
    record = rattler.PackageRecord(name, version, rattler.BuildString(build), 0, subdir)
    return rattler.RepoDataRecord(record, file, (folder / file).as_uri(), folder.as_uri())


def _walk(folder: str, inside: str = "") -> Iterator[tuple[str, os.DirEntry[str]]]:
    for found in list(os.scandir(folder)):
        if found.is_dir(follow_symlinks=False):
            yield from _walk(found.path, f"{inside}{found.name}/")
        else:
            yield inside + found.name, found


def _stays_inside(link: str, target: str) -> bool:
    return not (target.startswith("/") or os.path.normpath(f"{link}/../{target}").startswith(".."))


def _retimed(bytecode: bytes, python3: bool) -> bytes:
    """Bytecode that fits its source once that has the store's time."""
    if python3 and bytecode[4:8] != bytes(4):  # checked by hash
        return bytecode
    offset = 8 if python3 else 4
    return bytecode[:offset] + struct.pack("<I", MTIME) + bytecode[offset + 4 :]
