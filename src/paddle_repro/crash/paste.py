"""The signature of a log that someone else pasted or saved."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

from paddle_repro.crash.signature import Signature

_BLOCK = 1 << 20
# What terminals and editors save. Left to choose among all, the detector takes short logs for EBCDIC.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "big5", "cp1252"]


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), errors="replace").removeprefix("\ufeff")


def read_paste(data: bytes) -> Signature | None:
    """None if the text holds no failure."""
    return read_stream(io.BytesIO(data))


def read_stream(file: BinaryIO) -> Signature | None:
    """As `read_paste`, in linear time and bounded memory."""
    from paddle_repro.crash.damage import repair
    from paddle_repro.crash.excerpts import excerpts
    from paddle_repro.crash.layouts import read_traces
    from paddle_repro.crash.ranking import failures

    found = (
        failure
        for text in excerpts(_blocks(file))
        for failure in failures(read_traces(repair(text)))
    )
    return max(found, key=lambda failure: failure[0], default=(None, None))[1]


def _encoding(data: bytes) -> str:
    import charset_normalizer

    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return best.encoding if best else "utf_8"


def _blocks(file: BinaryIO) -> Iterator[str]:
    block = file.read(_BLOCK)
    decoder = codecs.getincrementaldecoder(_encoding(block))(errors="replace")
    while block:
        yield decoder.decode(block)
        block = file.read(_BLOCK)
