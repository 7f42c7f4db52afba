"""What a lane makes of each member of a wheel."""

import fnmatch
import functools
import re
from collections.abc import Container, Iterable, Iterator, Sequence

import msgspec

from paddle_repro.envs.cache.tree import Piece
from paddle_repro.envs.fetch.download import Corrupt
from paddle_repro.envs.fetch.zip_members import Stream, inflate
from paddle_repro.envs.install.fatbin import without_gpu_code
from paddle_repro.envs.resolve.locks import Part, Span
from paddle_repro.envs.spec import EnvSpec
from paddle_repro.model.digest import digest

_LIBRARY = re.compile(r"\.so(\.|$)")
_DATA = re.compile(r"[^/]+\.data/(purelib|platlib|scripts|headers|data)/(.+)")
# Paddle 1.7 to 2.5 ship oneDNN again under its old name, with the same code and soname. Only the
# search path in its header differs, and no library asks for it.
_TWINS = {"paddle/libs/libmkldnn.so.0": "paddle/libs/libdnnl.so.1"}


class Treatment(msgspec.Struct, frozen=True):
    leave_out: tuple[str, ...]
    cpu_only: bool
    keeps_debug_information: bool  # for gdb

    def key(self, *of: object) -> str:
        return digest(*of, self.leave_out, self.cpu_only, self.keeps_debug_information)

    def wants(self, member: str) -> bool:
        return not (member.endswith(("/", ".pyc")) or is_left_out(member, self.leave_out))

    def twins(self, members: Container[str]) -> dict[str, str]:
        """The members that become a link to another one. A user's own build is left as it is."""
        known = {} if self.keeps_debug_information else _TWINS
        return {
            twin: other for twin, other in known.items() if twin in members and other in members
        }

    def needed(self, spans: Sequence[Span]) -> list[Span]:
        """Those to download. The sources come first, to be compiled while the others arrive."""
        twins = self.twins({span.member for span in spans})
        return sorted((s for s in spans if s.member not in twins), key=lambda s: bool(s.member))

    def drops_gpu_code(self, member: str) -> bool:
        return self.cpu_only and bool(_LIBRARY.search(member))

    def trims(self, member: str) -> bool:
        return not self.keeps_debug_information and bool(_LIBRARY.search(member))

    def content(self, member: str, inflated: Iterable[bytes]) -> Iterable[Piece]:
        if is_script(member):
            return [re.sub(rb"\A#!pythonw?", b"#!/usr/bin/env python", b"".join(inflated))]
        return without_gpu_code(inflated) if self.drops_gpu_code(member) else inflated

    def span_content(self, span: Span, packed: Iterable[bytes]) -> Iterator[Piece]:
        """A large member, from the parts of it that were downloaded."""
        stream, written = Stream(packed), 0
        for (first, last), part in zip(span.ranges, span.parts, strict=True):
            yield part.start - written
            yield from self.content(span.member, inflate_part(part, stream.take(last - first)))
            written = part.end
        yield span.size - written


def treatment_for(spec: EnvSpec) -> Treatment:
    return Treatment(spec.lane.leave_out, not spec.lane.gpu, spec.origin.is_own_build)


def inflate_part(part: Part, packed: Iterator[bytes]) -> Iterator[bytes]:
    """The bytes that it gives right. Before them come some that lack what they refer back to."""
    yield from right_bytes(part, inflate(packed, midway=bool(part.offset)))
    for _ in packed:
        pass


def right_bytes(part: Part, pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Those between the part's start and its end, of pieces that begin at its offset."""
    at = part.offset
    for piece in pieces:
        yield piece[max(part.start - at, 0) : part.end - at]
        if (at := at + len(piece)) >= part.end:
            return
    raise Corrupt("a range of it ends early")


def is_left_out(name: str, patterns: tuple[str, ...]) -> bool:
    return bool(patterns and _any_of(patterns).match(name))


@functools.cache
def _any_of(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(fnmatch.translate, patterns)))


def is_script(member: str) -> bool:
    return place(member, "lib").startswith("bin/")


def place(member: str, packages: str) -> str:
    if not (data := _DATA.fullmatch(member)):
        return f"{packages}/{member}"
    folder = {"scripts": "bin/", "headers": "include/", "data": ""}.get(data[1], f"{packages}/")
    return folder + data[2]
