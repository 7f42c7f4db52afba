"""Names for the frames of a glibc backtrace, which only knows a library's exported functions."""

import bisect
import io
import re
import struct
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from paddle_repro.runtimes.protocol import WORK, Root

# A library's offset, or the address in a program that is not relocated.
_UNNAMED = re.compile(rb"^(/[^\s(\[]+)(?:\(\+0x([0-9a-f]+)\))?\[0x([0-9a-f]+)\]$", re.M)
_SYMBOL = struct.Struct("<IBBHQQ")  # Elf64_Sym; pyelftools takes seconds to parse Lite's 100,000
_FUNCTION = 2

Table = tuple[list[tuple[int, int, int]], bytes]  # (address, size, name offset), and the names


def add_symbols(log: bytes, root: Root, files: Mapping[str, bytes]) -> bytes:
    """`files` is the trial's folder, where a build step may have put a program."""

    def named(frame: re.Match[bytes]) -> bytes:
        library = _find(frame[1].decode(errors="replace"), root, files)
        functions, names = _table(library) if library else ([], b"")
        address = int(frame[2] or frame[3], 16)
        # A return address may be one past the end of a function that never returns.
        if position := bisect.bisect(functions, (address + 1,)):
            start, size, name = functions[position - 1]
            if address <= start + size:
                symbol = names[name : names.find(b"\0", name)]
                return b"%s(%s+0x%x)[0x%s]" % (frame[1], symbol, address - start, frame[3])
        return frame[0]

    return _UNNAMED.sub(named, log) if b"Backtrace:" in log else log


def _find(path: str, root: Root, files: Mapping[str, bytes]) -> Path | bytes | None:
    if path.startswith(f"{WORK}/"):
        return files.get(str(Path(path).relative_to(WORK)))
    for mount in root.mounts:
        if mount.target in ("/opt/site", "/opt/extra", "/opt/paddle") and path.startswith(
            f"{mount.target}/"
        ):
            found = (mount.source / Path(path).relative_to(mount.target)).resolve()
            # The log is the script's to write, and must not lead us to other files.
            return (
                found if found.is_relative_to(mount.source.resolve()) and found.is_file() else None
            )
    return None


@lru_cache(maxsize=2)
def _table(library: Path | bytes) -> Table:
    from elftools.common.exceptions import ELFError
    from elftools.elf.elffile import ELFFile

    with io.BytesIO(library) if isinstance(library, bytes) else library.open("rb") as file:
        try:
            elf = ELFFile(file)
            if not (section := elf.get_section_by_name(".symtab")):
                return [], b""
            names = elf.get_section(section["sh_link"]).data()
            symbols = _SYMBOL.iter_unpack(section.data())
        except (ELFError, struct.error):
            return [], b""
    functions = [(at, size, n) for n, info, _, _, at, size in symbols if info & 15 == _FUNCTION]
    return sorted(functions), names
