"""How the layouts cut a log up, so that each character is read a bounded number of times."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

# A hundred frames of Eigen's templates fit.
_LONGEST = 1 << 17


def sections(header: re.Pattern[str], log: str) -> Iterator[tuple[re.Match[str], str]]:
    """Each header, with the text from its end to the next header."""
    for found, following in pairwise(chain(header.finditer(log), [None])):
        if found:
            end = following.start() if following else len(log)
            yield found, log[found.end() : min(end, found.end() + _LONGEST)]


def stacks(frame: re.Pattern[str], log: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each run of frames whose `number` rises: where it starts, and its `symbol`s."""
    start, last = 0, -1
    symbols: list[str] = []
    for found in frame.finditer(log):
        number = int(found["number"])
        if symbols and number == last and found["symbol"] == symbols[-1]:
            continue  # gdb prints the top frame when it loads a core, and again for `bt`
        if symbols and number <= last:
            yield start, tuple(symbols)
            symbols = []
        start, last = start if symbols else found.start(), number
        symbols.append(found["symbol"] or "")
    if symbols:
        yield start, tuple(symbols)
