"""The values that a report says were printed, or should have been."""

import itertools
import re
from collections.abc import Iterator

import msgspec

from paddle_repro.workflows.triage.reading.cues import (
    Cue,
    Role,
    introduces_value,
    read_afterword,
    read_cue,
)
from paddle_repro.workflows.triage.reading.values import Value, find_values

_LOG_LINE = re.compile(
    r"(?m)^(?:[IWEF]\d{4} \d.*|.{0,300}Warning\b.*|[ \t]*+File \".*"
    r"|.{0,60}(?:Error|NotMet|Hint|Info): .*"
    r"|\d++ ++\S*(?:::|\().*|.{0,200}(?:it/s|s/it)\].*)$"
)
_LINK = re.compile(r"!\[[^\]\n]{0,200}\]\([^)\n]{0,2000}\)|<img [^>]{0,2000}>|https?://\S++")
_ABOUT_SETUP = re.compile(
    r"(?i)(?:version|版本号?|python|cuda|cudnn|driver|ubuntu|centos|windows|macos|\bos|seed|axis"
    r"|paddlepaddle(?:-gpu)?|nccl|xpu\w*|cinn)\W{0,6}[为是]?\W{0,3}\Z"
)
# Nobody pastes more and means each of them.
_MOST_VALUES = 200


class Claim(msgspec.Struct, frozen=True):
    value: Value
    role: Role
    maker: str = ""  # paddle or other, if the report says
    device: str = ""
    label: str = ""  # the text before it on its line
    passage: int = -1  # the values of one block or comment were printed in their order
    line: int = 0  # of the report's code: where it stands, or the last before it
    is_attached: bool = False  # it stands in a comment, or after a prompt
    is_loose: bool = False  # a bare number or word, inside a sentence

    @property
    def speaks_up(self) -> bool:
        """Not so `# [2, 3]` beside an assignment, which only documents a shape."""
        return self.role is not Role.SHOWN or bool(self.maker or self.label)


class Passage(msgspec.Struct, frozen=True):
    text: str
    line: int
    is_output: bool  # all of it was printed, so that even a bare number counts
    is_attached: bool = False
    heading: str = ""  # the prose that leads up to it


def read_claims(passages: list[Passage]) -> tuple[Claim, ...]:
    claims = (claim for at, passage in enumerate(passages) for claim in _claims(passage, at))
    return tuple(itertools.islice(claims, _MOST_VALUES))


def _claims(passage: Passage, number: int) -> Iterator[Claim]:
    text = _LOG_LINE.sub("", _LINK.sub("", passage.text))
    found = list(itertools.islice(find_values(text), 10 * _MOST_VALUES))
    outer = above = read_cue(_last_line(passage.heading))
    at = 0
    for index, (start, end, value) in enumerate(found):
        earlier, newline, label = text[at:start].rpartition("\n")
        starts_line = bool(newline) or not at
        if heading := _last_line(earlier if not at else earlier.partition("\n")[2]):
            above = read_cue(heading) if read_cue(heading) != Cue() else outer
        following = found[index + 1][0] if index + 1 < len(found) else len(text)
        tail, ends_line, _ = text[end:following].partition("\n")
        is_last = bool(ends_line) or following == len(text)
        # numpy's checks call their first argument ACTUAL, whichever framework made it.
        own = Cue() if label.strip() in ("ACTUAL:", "DESIRED:") else read_cue(label)
        afterword, taken = read_afterword(tail, is_last)
        is_alone = starts_line and is_last and not re.search(r"\w", label + tail[taken:])
        if not _is_result(value, label, tail, own, passage, is_alone, starts_line):
            continue
        at = end + taken
        cue = afterword.over(own)
        # A label that says nothing leaves it to the line above. A sentence speaks for itself.
        if passage.is_output or (starts_line and (cue.role is None or is_alone)):
            cue = cue.over(above)
        maker, device = value.maker or cue.maker, value.device or cue.device
        if passage.is_output or passage.is_attached or value.maker or cue != Cue() or is_alone:
            role = cue.role or Role.SHOWN
            # What another framework "actually" prints is still the reference.
            role = Role.SHOWN if maker == "other" and role is Role.WRONG else role
            is_loose = value.is_bare and not (passage.is_output or passage.is_attached or is_alone)
            place = (number, passage.line, passage.is_attached)
            yield Claim(value, role, maker, device, label.strip()[-100:], *place, is_loose)


def _is_result(
    value: Value,
    label: str,
    tail: str,
    cue: Cue,
    passage: Passage,
    is_alone: bool,
    starts_line: bool,
) -> bool:
    if is_alone or value.maker:
        return True
    if value.is_bare and (_ABOUT_SETUP.search(label[-40:]) or re.match(r"[:：)）、]", tail)):
        return False
    if passage.is_output:
        return True
    if re.search(r"(?i)(?:input|输入)[^,，.。]{0,12}\Z", label) or re.search(r"\w=\Z", label):
        return False
    is_first_word = starts_line and not re.search(r"\w", label)
    if passage.is_attached and is_first_word:
        return not value.is_bare or not re.match(r"\.? ?\w", tail) or read_cue(tail) != Cue()
    if not value.is_bare:
        return cue.role is not None or introduces_value(label)
    # "torch 2.3" is a version, and "gives 3 warnings" is no result.
    if re.match(r" ?(?:[个次维倍种行列]|(?![ai]s\b)[a-z]+s\b|[-+*/] ?\w)", tail):
        return False
    is_said = cue.role is not None or (cue != Cue() and not re.fullmatch(r"\d\.\d+", value.text))
    # Chinese needs no verb, as in 正确的梯度5.
    is_named = cue.role is Role.EXPECTED and not label[-1:].isascii() and not re.match(r"\w", tail)
    return is_said and (introduces_value(label) or is_named)


def _last_line(text: str) -> str:
    """The last line with words. A template's heading that names the bug says nothing of a value."""
    lines = [line for line in text[-1000:].split("\n") if re.search(r"[^\W\d]", line)]
    return "" if not lines or re.search("Describe the Bug|bug描述", lines[-1]) else lines[-1]
