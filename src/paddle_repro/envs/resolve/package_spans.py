"""Which bytes of a conda package a lane needs. Only a .tar.bz2 can be read from its middle."""

import bisect
import bz2
import contextlib
import itertools
import mmap
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from paddle_repro.envs.fetch import mirrors
from paddle_repro.envs.fetch.bzip2_blocks import OVERLAP, block_starts
from paddle_repro.envs.fetch.download import Corrupt, Downloader
from paddle_repro.envs.install.members import is_left_out
from paddle_repro.envs.install.packages import span_members, unwanted
from paddle_repro.envs.resolve.locks import Lock, Part, Range, Span
from paddle_repro.envs.resolve.spans import LARGE, hash_of, mapped
from paddle_repro.model.digest import digest

_END_OF_STREAM = 10  # bytes, but for some bits of padding


def with_spans(lock: Lock, leave_out: Sequence[str], downloader: Downloader, scratch: Path) -> Lock:
    patterns, spans = unwanted(leave_out), []
    scratch.mkdir(parents=True, exist_ok=True)
    for package in lock.files:
        if package.file.endswith(".tar.bz2") and package.size > 2 * LARGE:
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                copy = Path(folder, "package")
                downloader.save(f"{mirrors.channel_url()}/{package.file}", package.sha256, copy)
                if span := find_span(copy, patterns):
                    spans.append(replace(span, file=package.file))
    return replace(lock, spans=tuple(spans), spans_for=digest(patterns) if spans else "")


def find_span(package: Path, unwanted: tuple[str, ...]) -> Span | None:
    """None unless it halves the download. A scratch file is written beside the package."""
    tar = package.with_name("members.tar")
    with mapped(package) as data, contextlib.suppress(Corrupt, EOFError, tarfile.TarError):
        starts = [*block_starts(data), len(data) - _END_OF_STREAM - 1]
        offsets = _decompress(data, starts, tar)
        ranges: list[Range] = []
        parts: list[Part] = []
        for start, end in _wanted(tar, unwanted):
            block, after = bisect.bisect(offsets, start) - 1, bisect.bisect_left(offsets, end)
            first, offset = starts[block], offsets[block]
            if ranges and first - ranges[-1][1] < LARGE:
                first, (offset, start) = ranges.pop()[0], (parts[-1].offset, parts.pop().start)
            ranges.append((first, starts[after] + OVERLAP + 1))
            parts.append(Part(offset, start, end))
        span = Span(tuple(ranges), hash_of(data, ranges), parts=tuple(parts))
        if 0 < span.packed_size < len(data) / 2:
            packed = b"".join(data[first:last] for first, last in ranges)
            with mapped(tar) as whole:
                expected = b"".join(whole[part.start : part.end] for part in parts)
            return span if b"".join(span_members(span, packed)) == expected else None
    return None


def _decompress(data: mmap.mmap, starts: list[int], path: Path) -> list[int]:
    """Gives the offset in the result of each of `starts`."""
    decompressor, offsets = bz2.BZ2Decompressor(), [0]
    with path.open("wb") as file:
        for first, last in itertools.pairwise([0, *(start + OVERLAP for start in starts[1:])]):
            file.write(decompressor.decompress(data[first:last]))
            while piece := decompressor.decompress(b""):
                file.write(piece)
            offsets.append(file.tell())
    return offsets


def _wanted(path: Path, unwanted: tuple[str, ...]) -> Iterator[Range]:
    """Where each wanted member is in a tar file, with its headers."""
    with tarfile.open(path, "r:") as tar:
        members = tar.getmembers()
        ends = [*(member.offset for member in members[1:]), tar.offset]
    linked = {member.linkname for member in members if member.islnk()}
    for member, end in zip(members, ends, strict=True):
        if member.name in linked or not is_left_out(member.name, unwanted):
            yield member.offset, end
