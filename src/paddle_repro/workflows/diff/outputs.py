"""The lines whose values differ between two releases, beyond what differs from run to run. Pure."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from difflib import SequenceMatcher
from typing import NamedTuple

from paddle_repro.workflows.diff.printed import NUMBERS, Line

Printed = Sequence[Line]
# A value that varies by itself still counts if the two sides lie this many spreads apart.
_SPREADS, _RUNS_FOR_A_SPREAD = 10, 4
_LONGEST_ALIGNED = 2000  # lines that don't pair up by their words alone
_NEAREST = 3  # of those, how many a line is tried against
_FEW_WORDS = 3


class Tolerance(NamedTuple):
    rtol: float | None = None
    atol: float | None = None

    def allows(self, a: str, b: str) -> bool:
        x, y = float(a), float(b)
        if a == b or x == y or not (math.isfinite(x) and math.isfinite(y)):
            return a == b or x == y or (math.isnan(x) and math.isnan(y))
        is_count = all(text.lstrip("+-").isdigit() for text in (a, b))
        rtol = (0 if is_count else 1e-4) if self.rtol is None else self.rtol
        atol = 1e-6 if self.atol is None else self.atol
        return abs(x - y) <= atol + rtol * abs(x) + _rounding(a, b)


class Differing(NamedTuple):
    at: int  # the line's place in the first run of the first release
    before: Line
    after: Line


def differing_lines(
    before: Sequence[Printed], after: Sequence[Printed], tolerance: Tolerance
) -> list[Differing]:
    """Each side has one or more runs. A line counts only if every run printed it."""
    return [line for line, differs in _compared(before, after, tolerance) if differs]


def likeness(
    before: Sequence[Printed], after: Sequence[Printed], tolerance: Tolerance
) -> dict[int, bool]:
    """For the place of each line that every run printed, whether it is the same on both sides."""
    compared = _compared(before, after, tolerance) if after else ()
    return {line.at: not differs for line, differs in compared}


def _compared(
    before: Sequence[Printed], after: Sequence[Printed], tolerance: Tolerance
) -> Iterator[tuple[Differing, bool]]:
    first = before[0]
    paired = [dict(enumerate(first)), *(_pair_up(first, run) for run in (*before[1:], *after))]
    rows = {
        at: ([run[at] for run in paired[: len(before)]], [run[at] for run in paired[len(before) :]])
        for at in range(len(first))
        if all(at in run for run in paired)
    }
    # What varies in one line of a kind may agree by chance in the next.
    varying: dict[tuple[str, ...], set[int]] = defaultdict(set)
    for at, sides in rows.items():
        for side in sides:
            varying[first[at].words].update(_varying(side, tolerance))
    for at, (old, new) in rows.items():
        yield Differing(at, old[0], new[0]), _differs(old, new, varying[first[at].words], tolerance)


def unpaired(before: Printed, after: Printed) -> int:
    """How many lines only one of two runs printed."""
    return len(before) + len(after) - 2 * len(_pair_up(before, after))


def _pair_up(first: Printed, other: Printed) -> dict[int, Line]:
    """The n-th line with some words is paired with the other run's n-th. Then the rest are."""
    waiting: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for at, line in reversed(list(enumerate(other))):
        waiting[line.words].append(at)
    pairs = {at: waiting[line.words].pop() for at, line in enumerate(first) if waiting[line.words]}
    rest = [at for at in range(len(first)) if at not in pairs][:_LONGEST_ALIGNED]
    free = sorted(at for places in waiting.values() for at in places)[:_LONGEST_ALIGNED]
    for at in rest:
        expected = pairs[at - 1] + 1 if at - 1 in pairs else at
        middle = bisect_left(free, expected)
        around = free[max(middle - _NEAREST, 0) : middle + _NEAREST]
        near = sorted(around, key=lambda place: abs(place - expected))[:_NEAREST]
        alike = (p for p in near if _is_rewording(first[at], other[p], adjoins=p == expected))
        if (place := next(alike, None)) is not None:
            pairs[at] = place
            free.remove(place)
    return {at: other[place] for at, place in pairs.items()}


def _is_rewording(a: Line, b: Line, adjoins: bool) -> bool:
    only_values = set(a.words + b.words) <= {"True", "False", NUMBERS}
    if adjoins and (only_values or max(len(a.words), len(b.words)) <= _FEW_WORDS):
        return True
    return SequenceMatcher(None, a.words[:200], b.words[:200]).ratio() >= 0.5


def _varying(runs: Sequence[Line], tolerance: Tolerance) -> Iterator[int]:
    """The positions of the numbers that differ between runs. -1 stands for the line's shape."""
    first = runs[0]
    for line in runs[1:]:
        if (line.words, len(line.numbers)) != (first.words, len(first.numbers)):
            yield -1
        else:
            pairs = enumerate(zip(first.numbers, line.numbers, strict=True))
            yield from (at for at, (a, b) in pairs if not tolerance.allows(a, b))


def _differs(
    old: Sequence[Line], new: Sequence[Line], varying: set[int], tolerance: Tolerance
) -> bool:
    if len({(line.words, len(line.numbers)) for line in (*old, *new)}) > 1:
        return -1 not in varying
    for at, (a, b) in enumerate(zip(old[0].numbers, new[0].numbers, strict=True)):
        if tolerance.allows(a, b):
            continue
        values = ([float(line.numbers[at]) for line in side] for side in (old, new))
        if (at not in varying and -1 not in varying) or _lie_apart(*values):
            return True
    return False


def _lie_apart(old: Sequence[float], new: Sequence[float]) -> bool:
    if min(len(set(old)), len(set(new))) < _RUNS_FOR_A_SPREAD:
        return False
    spread = max(max(side) - min(side) for side in (old, new))
    return max(min(old) - max(new), min(new) - max(old)) > _SPREADS * spread


def _rounding(a: str, b: str) -> float:
    """What printing may have added. A last digit may flip, unless it is one of only a few."""
    if "." not in a + b:
        return 0
    x, y = (Decimal(text).as_tuple() for text in (a, b))
    coarse = max(x, y, key=lambda parts: parts.exponent)
    unit = 10.0 ** min(int(coarse.exponent), 0)
    if x.exponent == y.exponent:
        return unit * 1.001 if len(coarse.digits) >= 4 else 0
    return unit / 2 if len(coarse.digits) >= 4 else 0
