"""Holes in the parts of a library that nothing reads: DWARF sections, and padding."""

import contextlib
import mmap
import struct
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

_NOT_AS_EXPECTED = (ELFError, OSError, ValueError, AttributeError, struct.error)
_WORTHWHILE = 4 << 20
_NO_BITS = 8  # the section type that tells a debugger not to look
_SECTION = struct.Struct("<II16xQQ")  # Elf64_Shdr: name, type, offset, size
_TYPE_OFFSET = 4
# patchelf overwrites a table that it has moved, 20 MB in Paddle's core, with one of these.
_PADDING = (b"X" * mmap.PAGESIZE, bytes(mmap.PAGESIZE))


def trim_library(path: str) -> None:
    """Symbols and unwind tables stay, so that traces are the same."""
    if Path(path).stat().st_size < _WORTHWHILE:
        return
    with (
        contextlib.suppress(*_NOT_AS_EXPECTED),  # it only saves room
        Path(path).open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as content,
    ):
        elf = ELFFile(file)
        names, spans = elf.get_section(elf.get_shstrndx()).data(), []
        for number in range(elf.num_sections() if elf.elfclass == 64 else 0):
            at = elf["e_shoff"] + number * elf["e_shentsize"]
            name, kind, offset, size = _SECTION.unpack_from(content, at)
            if kind != _NO_BITS:
                spans.append((offset, offset + size))
            if kind != _NO_BITS and names.startswith(b".debug_", name):
                struct.pack_into("<I", content, at + _TYPE_OFFSET, _NO_BITS)
                _remove(content, _pages(offset, offset + size))
        covered = 0
        for start, end in sorted(spans):
            gap = _pages(covered, start)[1:-1]  # its ends may hold headers
            if all(content[page : page + mmap.PAGESIZE] in _PADDING for page in gap):
                _remove(content, gap)
            covered = max(covered, end)


def _pages(start: int, end: int) -> range:
    """Those that lie wholly between two offsets."""
    return range(start + -start % mmap.PAGESIZE, end - mmap.PAGESIZE + 1, mmap.PAGESIZE)


def _remove(content: mmap.mmap, pages: range) -> None:
    if pages:
        content.madvise(mmap.MADV_REMOVE, pages[0], len(pages) * mmap.PAGESIZE)
