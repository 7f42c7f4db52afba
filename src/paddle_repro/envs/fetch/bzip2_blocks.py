"""Parts of a bzip2 file. Its blocks don't refer to each other, but they may start at any bit."""

import bz2
import mmap
import re
from collections.abc import Iterator

from paddle_repro.envs.fetch.download import Corrupt

_HEADER = b"BZh9"  # allows blocks of any size
_MAGIC = bytes.fromhex("314159265359")
_PIECE = 1 << 20
# A block is complete in the byte where the next one starts, and aligning uses up one more.
OVERLAP = 2


def block_starts(data: mmap.mmap) -> list[int]:
    """The bytes in which a block starts."""
    starts = []
    for shift in range(8):
        whole_bytes = (int.from_bytes(_MAGIC) << 8 - shift).to_bytes(7)[1:6]
        found = (match.start() - 1 for match in re.finditer(re.escape(whole_bytes), data))
        starts += [at for at in found if _aligned(data[at : at + 7], shift) == _MAGIC]
    return sorted(starts)


def decompress_blocks(packed: bytes) -> Iterator[bytes]:
    """The content of the blocks in `packed`, the first of which starts in its first byte."""
    shift = next((bits for bits in range(8) if _aligned(packed[:7], bits) == _MAGIC), 0)
    decompressor = bz2.BZ2Decompressor()
    rest = _HEADER + _aligned(packed, shift)
    try:
        while piece := decompressor.decompress(rest, _PIECE):
            yield piece
            rest = b""
    except (OSError, EOFError):
        raise Corrupt("it is not a sound bzip2 file") from None


def _aligned(data: bytes, shift: int) -> bytes:
    """Without the first `shift` bits, and a byte shorter."""
    return (int.from_bytes(data) << shift).to_bytes(len(data) + 1)[1:-1]
