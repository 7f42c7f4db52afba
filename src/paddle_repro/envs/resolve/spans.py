"""Which bytes of a wheel a lane needs, worked out once from the whole wheel.

A library is one deflate stream, and most of it may become holes: GPU code and debug information.
Inflating can stop where a hole starts. It can start again shortly before the hole's end, at a block
that begins on a byte. What it then gives is wrong wherever it refers back to the skipped bytes, so
each part is tried against the real thing.
"""

import bisect
import contextlib
import hashlib
import itertools
import mmap
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from paddle_repro.envs.cache.tree import write_pieces
from paddle_repro.envs.fetch.download import Corrupt
from paddle_repro.envs.fetch.zip_members import NO_HISTORY, inflate
from paddle_repro.envs.install.members import Treatment, inflate_part, is_script
from paddle_repro.envs.install.trim import trim_library
from paddle_repro.envs.resolve.locks import Part, Range, Span

LARGE = 1 << 20  # packed bytes that are worth a request of their own
_STEP = 64 << 10
_FURTHEST_BACK = 8 << 20
_ZEROS = bytes(_STEP)
# The first three bits of a block that has codes of its own, and is not the last.
_BLOCK_START = re.compile(b"[%s]" % re.escape(bytes(range(4, 256, 8))))


def find_spans(wheel: Path, treatment: Treatment) -> tuple[Span, ...]:
    """One for each large member that is wanted, and one for all the small ones.

    Scratch files are written beside the wheel.
    """
    with zipfile.ZipFile(wheel) as archive, mapped(wheel) as data:
        members = sorted(archive.infolist(), key=lambda member: member.header_offset)
        ends = [*(member.header_offset for member in members[1:]), archive.start_dir]
        spans: list[Span] = []
        small: list[Range] = []
        for member, end in zip(members, ends, strict=True):
            deflated = member.compress_type == zipfile.ZIP_DEFLATED
            if member.compress_size < LARGE or not deflated or is_script(member.filename):
                joins = small and small[-1][1] == member.header_offset
                small.append((small.pop()[0] if joins else member.header_offset, end))
            elif treatment.wants(member.filename):
                spans.append(_Member(data, member, treatment).span(wheel.with_name("member")))
        if len(small) == 1 and small[0] == (0, archive.start_dir):
            return ()
        spans.sort(key=lambda span: -span.packed_size)  # the longest download starts first
        return (*spans, Span(tuple(small), hash_of(data, small)))


class _Member:
    def __init__(self, data: mmap.mmap, info: zipfile.ZipInfo, treatment: Treatment) -> None:
        self._data, self._name, self._treatment = data, info.filename, treatment
        name_and_extra = struct.unpack_from("<HH", data, info.header_offset + 26)
        self._first = info.header_offset + 30 + sum(name_and_extra)
        self._last, self._size = self._first + info.compress_size, info.file_size
        self._inflated_by_step: list[int] = []

    def span(self, scratch: Path) -> Span:
        ranges, parts = [(self._first, self._last)], [Part(0, 0, self._size)]
        if self._treatment.trims(self._name):
            self._write(scratch)
            trim_library(str(scratch))
            with mapped(scratch) as trimmed:
                holes = [h for h in _holes(trimmed) if self._at(h[1]) - self._at(h[0]) > LARGE]
            if holes:
                self._write(scratch)  # untrimmed, as inflating gives it
                with mapped(scratch) as expected:
                    self._cut(ranges, parts, holes, expected)
        sha256 = hash_of(self._data, ranges)
        return Span(tuple(ranges), sha256, self._name, self._size, tuple(parts))

    def _cut(
        self, ranges: list[Range], parts: list[Part], holes: list[Range], expected: mmap.mmap
    ) -> None:
        """From the last hole backwards, the first part is cut in two."""
        for start, end in reversed(holes):
            stop = min(self._at(start) + 2 * _STEP, self._last)  # an inflater holds some back
            head = Part(0, 0, start)
            if not self._gives(head, (self._first, stop), expected):
                continue
            if end == parts[0].end:  # nothing follows
                ranges[0], parts[0] = (self._first, stop), head
                continue
            for first, offset in self._restarts(end, stop):
                tail, last = Part(offset, end, parts[0].end), ranges[0][1]
                if offset <= end and self._gives(tail, (first, last), expected):
                    ranges[:1], parts[:1] = [(self._first, stop), (first, last)], [head, tail]
                    break

    def _restarts(self, end: int, earliest: int) -> Iterator[tuple[int, int]]:
        """Blocks ever further before the offset `end`, each with the offset that it inflates to."""
        near, distance = self._at(end), _STEP
        while distance <= _FURTHEST_BACK and near - 2 * distance > earliest:
            for found in _BLOCK_START.finditer(self._data, near - 2 * distance, near - distance):
                with contextlib.suppress(zlib.error, Corrupt):
                    first, probe = found.start(), zlib.decompressobj(-15, NO_HISTORY)
                    probe.decompress(self._data[first : first + 4096])
                    if not probe.eof:
                        rest = inflate(self._packed((first, self._last)), midway=True)
                        yield first, self._size - sum(map(len, rest))
                        break
            distance *= 2

    def _gives(self, part: Part, packed: Range, expected: mmap.mmap) -> bool:
        at = part.start
        with contextlib.suppress(Corrupt):
            inflated = inflate_part(part, self._packed(packed))
            for piece in self._treatment.content(self._name, inflated):
                data = bytes(piece)
                if expected[at : at + len(data)] != data:
                    return False
                at += len(data)
        return at == part.end

    def _write(self, path: Path) -> None:
        inflated, self._inflated_by_step = 0, []

        def packed() -> Iterator[bytes]:
            for step in self._packed((self._first, self._last)):
                yield step
                self._inflated_by_step.append(inflated)

        def counted() -> Iterator[bytes]:
            nonlocal inflated
            for piece in inflate(packed()):
                inflated += len(piece)
                yield piece

        with path.open("wb") as file:
            write_pieces(file, self._treatment.content(self._name, counted()))

    def _at(self, offset: int) -> int:
        """About where in the wheel the member's byte `offset` is packed."""
        return self._first + bisect.bisect_left(self._inflated_by_step, offset) * _STEP

    def _packed(self, packed: Range) -> Iterator[bytes]:
        return _steps(self._data, packed)


def _holes(content: mmap.mmap) -> Iterator[Range]:
    """The long runs of zeros, to the byte."""
    steps = range(0, len(content), _STEP)
    for zero, run in itertools.groupby(steps, lambda at: content[at : at + _STEP] == _ZEROS):
        if zero:
            offsets = list(run)
            start, end = offsets[0], offsets[-1] + _STEP
            before, after = content[max(start - _STEP, 0) : start], content[end : end + _STEP]
            start -= len(before) - len(before.rstrip(b"\0"))
            yield start, end + len(after) - len(after.lstrip(b"\0"))


def _steps(data: mmap.mmap, packed: Range) -> Iterator[bytes]:
    first, last = packed
    return (data[at : min(at + _STEP, last)] for at in range(first, last, _STEP))


def hash_of(data: mmap.mmap, ranges: list[Range]) -> str:
    found = hashlib.sha256()
    for packed in ranges:
        for step in _steps(data, packed):
            found.update(step)
    return found.hexdigest()


def mapped(path: Path) -> mmap.mmap:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
