"""What a run printed, as lines of words and numbers. Pure.

A release may word a tensor in another way, and a run its times, paths and addresses. None of that
is kept.
"""

import re
from collections.abc import Iterator

import msgspec

from paddle_repro.crash.terminal import without_escapes

_LONGEST_LINE, _LONGEST_ARRAY = 20_000, 200  # characters, and lines
_CHATTER = re.compile(
    r"[IWEF]\d{4,8} \d\d:\d\d|WARNING: Logging before|\[paddle-repro "
    r"|--- +(fused|detected|Running)"
    r"|.{0,80}\d+%\|"  # a progress bar
)
_WARNING = re.compile(r"\S{1,400}:\d+: \w*Warning: ")
_TIME_LABEL = (
    r"(?i:time|cost|eta|elapsed|took|ips|speed|pid|duration|latency|fps|qps|throughput"
    r"|mem\w{0,40})"
    r"|耗时|用时|时间"
)
_UNIT = r"[mnuµ]?s|secs?|seconds?|min|minutes?|[KMG]i?B|[\w.]{1,12}/(?:s|sec)|秒"
_NUMBER = r"[-+]?(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?\d{1,4}+)?"
_UNSAID = tuple(
    re.compile(pattern)
    for pattern in (
        r"\b0x[0-9a-fA-F]+|\b(?=[a-f]{0,16}\d)(?=\d{0,32}[a-f])[0-9a-f-]{12,}\b",  # addresses, ids
        r"\b\d{4}[-/]\d\d?[-/]\d\d?T?",  # dates
        r"(?<![\d.])\d+:\d\d(?::\d\d)?(?:[.,]\d+)?\b",  # clocks
        r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun) \w{3} +\d+",
        r"(?<![\w)\]%/])(?:~|\.{0,2})(?:/[\w.@+=-]+)+/?",  # paths
        r"(?<![\w.])v?\d+\.\d+\.\d+[\w.+]*",  # versions
        rf"(?<![^\W_])(?:{_TIME_LABEL})s?(?:\s*\(\w+\))?['\":=：\s]*{_NUMBER}\s*(?:(?:{_UNIT})\b)?",
        rf"(?<![\w.]){_NUMBER} ?(?:{_UNIT})(?![A-Za-z_=:])",
        r"\bshape=[\[(][\d, -]*[\])]",  # the rest is how tensors and arrays are worded
        r"\b(?:dtype|place|stop_gradient|name)=[\w.:'<>]+(?:\([\w:]*\))?",
        r"\b(?:(?:paddle|np|numpy)\.)?(?:Tensor|array|Size|(?:b?float|u?int)\d+|bool_|str_)(?=\()",
        r"\b(?:paddle|np)\.(?=(?:b?float|u?int|complex)\d|bool|True|False)|Parameter containing:",
    )
)
_TOKEN = re.compile(rf"(?<![\w.])(?P<number>{_NUMBER}|[-+]?(?:nan|inf)\b)|(?P<word>[^\W\d]\w*)")
NUMBERS = "#"  # stands for a run of numbers among a line's words


class Line(msgspec.Struct, frozen=True):
    text: str
    words: tuple[str, ...]
    numbers: tuple[str, ...]  # as they were printed, which tells how they were rounded


def read_lines(log: str) -> list[Line]:
    lines = (_read_line(text) for text in _whole_lines(log))
    return [line for line in lines if line.words]


def _read_line(text: str) -> Line:
    said = text
    for pattern in _UNSAID:
        said = pattern.sub(" ", said)
    words: list[str] = []
    numbers = []
    for token in _TOKEN.finditer(said):
        if token["number"]:
            numbers.append(token["number"])
        word = token["word"].rstrip("_") if token["word"] else NUMBERS
        if word != NUMBERS or words[-1:] != [NUMBERS]:
            words.append(word)
    return Line(" ".join(text.split()), tuple(words), tuple(numbers))


def _whole_lines(log: str) -> Iterator[str]:
    """The script's own, with an array that is wrapped over several as one."""
    held: list[str] = []
    depth, quoting = 0, False
    for raw in without_escapes(log).replace("\r\n", "\n").split("\n"):
        line = raw.rpartition("\r")[2][:_LONGEST_LINE]
        if quoting and line.startswith("  "):  # the source that a warning or a traceback quotes
            continue
        quoting = bool(_WARNING.match(line)) or line.startswith("Traceback (most recent")
        if quoting or _CHATTER.match(line):
            continue
        if held and (depth <= 0 or line[:1] not in " " or len(held) >= _LONGEST_ARRAY):
            yield " ".join(held)
            held, depth = [], 0
        held.append(line)
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
    yield " ".join(held)
