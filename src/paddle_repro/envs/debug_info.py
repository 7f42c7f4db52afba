"""Holes in place of a library's DWARF sections: 0.7 GB over the cpu lane."""

import contextlib
import mmap
import struct
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

_NO_BITS = struct.pack("<I", 8)  # the section type that tells a debugger not to look
_TYPE_OFFSET = 4


def drop_debug_info(path: str) -> None:
    """Symbols and unwind tables stay, so that traces are the same."""
    with (
        contextlib.suppress(ELFError, OSError, ValueError, AttributeError),  # it only saves room
        Path(path).open("r+b") as file,
        mmap.mmap(file.fileno(), 0) as content,
    ):
        elf = ELFFile(file)
        names = elf.get_section(elf.get_shstrndx()).data()
        for number in range(elf.num_sections()):
            at = elf["e_shoff"] + number * elf["e_shentsize"]
            header = elf.structs.Elf_Shdr.parse(content[at : at + elf["e_shentsize"]])
            if names.startswith(b".debug_", header["sh_name"]):
                content[at + _TYPE_OFFSET : at + _TYPE_OFFSET + len(_NO_BITS)] = _NO_BITS
                start = -(-header["sh_offset"] // mmap.PAGESIZE) * mmap.PAGESIZE
                pages = (header["sh_offset"] + header["sh_size"] - start) // mmap.PAGESIZE
                if pages > 0:
                    content.madvise(mmap.MADV_REMOVE, start, pages * mmap.PAGESIZE)
