"""What the words beside a value say of it, in English and Chinese."""

import re
from enum import Enum, auto

import msgspec


class Role(Enum):
    SHOWN = auto()  # it was printed
    WRONG = auto()
    EXPECTED = auto()


class Cue(msgspec.Struct, frozen=True):
    role: Role | None = None
    maker: str = ""  # paddle, or other for another framework
    device: str = ""

    def over(self, other: "Cue") -> "Cue":
        """This cue, with what it leaves open taken from one that stands further away."""
        role = other.role if self.role in (None, Role.SHOWN) and other.role else self.role
        return Cue(role, self.maker or other.maker, self.device or other.device)


def _pattern(*alternatives: str) -> re.Pattern[str]:
    # In ASCII mode a Chinese character ends an English word.
    return re.compile("|".join(alternatives), re.IGNORECASE | re.ASCII)


WRONG = (
    r"\b(?:wrong(?:ly)?|incorrect(?:ly)?|unexpected(?:ly)?|buggy|broken|bad|garbage)\b"
    r"|(?:\bnot|n't) (?:\w+ ){0,3}?(?:expect(?:ed)?|correct|right)\b|\bshould(?: not|n't)"
    r"|不符合?(?:预期|期望|期待)|(?:预期|期望|期待)(?:结果|值)?不(?:符|一致|同)|不正确|不正常|不对|不应该?"
    r"|错误|错的|错了|有误|异常|(?<!没)有问题|❌"
)
RIGHT = (
    r"\b(?:correct(?:ly)?|(?:is|are) right|fine|ok|works|no problem|as expected)\b"
    r"|\b(?:the|a) (?:right|true|exact|proper) \w"
    r"|正确|正常|对的|才对|没有?此?问题|无此?问题|符合预期|✅"
)
_OTHERS = (
    r"\b(?:py)?torch(?![a-z])|\btensorflow|\btf(?![a-z])|(?<!\.)\b(?:numpy|np|scipy|jax)(?![a-z])"
)
_ROLES = _pattern(
    rf"(?P<WRONG>{WRONG}|\bactual(?:ly)?\b|\bobserved\b|实际|却|竟然|居然)",
    rf"(?P<EXPECTED>{RIGHT}|\b(?:expect\w*|should|ought|supposed|desired|want(?:ed)?|must be"
    r"|instead of|rather than|reference|ground truth)\b|\bnot\W*$"
    r"|期望|预期|期待|希望|应该|应当|理应|本应|应[为是得输返]|理论[上值]|而不是|而非)",
)
# `gives 1 instead of 2` ends in the right value, and `should be 2 instead of 1` in the wrong one.
_WISH_THEN_CONTRAST = _pattern(
    r"(?:\b(?:should|ought to|must|expected to) (?!not)|(?<!不)(?:应该|应当|本应|理应))"
    r".{1,200}(?:\binstead of|\brather than|而不是|而非)\W*\Z"
)
_SHOWN = _pattern(
    r"\b(?:outputs?|results?|print(?:s|ed)?|return(?:s|ed)?|gives?|gave|gets?|got|produce[sd]?"
    r"|yields?|shows?|see|becomes?|comes? out|current(?:ly)?)\b",
    r"输出|结果|得到|返回|打印|显示|变成|算出|给出|目前|当前",
)
_MAKERS = _pattern(rf"(?P<other>{_OTHERS})", r"(?P<paddle>\bpaddle|\bpd(?![a-z])|飞桨)")
_DEVICES = _pattern(
    r"(?P<gpu>(?<![a-z-])(?:gpu|cuda)(?![a-z]))", r"(?P<cpu>(?<![a-z])cpu(?![a-z]))"
)
# These name the other side, and not the one whose value follows.
_COMPARISON = _pattern(
    r"\b(?:unlike|from|than|compared (?:to|with)|inconsistent with|vs\.?) (?:the )?\w+",
    r"[与和跟同] ?\w+ ?(?:的?结果|的?输出)?(?:不一致|不同|不一样|不对齐|有差异|相比)",
)
_NEW_CLAUSE = _pattern(
    r"[.!?;] +(?=\S)|[。！？；](?=\s*\S)",
    r"\b(?:but|however|while|whereas|yet)\b|但是?|然而|可是|而(?!不是|非)",
)
# What may follow a value and still be about it: `[1] (wrong)`, `[1] is correct`, `[1] 才对`.
_AFTERWORD = _pattern(
    r"[`*\s]*+(?:[(（#←]|<-+|//|,? ?which is|is\b|are\b|，?这?是|(?=[才正不错✅❌]|as expected))"
    r"(?P<words>[^,，.。;；:：)）]{0,30}+)(?![:：])",
)
_DIRECTLY_BEFORE = _pattern(
    r"(?:[:：=>→|为是了]|\b(?:is|be|of|than|not|it's|get|got|gives?|gave|returns?|returned|prints?"
    r"|outputs?|yields?|produces?|expect(?:ed|s)?|actual|becomes?)"
    r"|输出|结果|得到|返回|打印|变成|期望|预期|实际|而非|给出)[\s`*\"']*\Z"
)


def read_cue(lead: str) -> Cue:
    """What the last clause before a value says of it."""
    clause = _COMPARISON.sub(" ", _NEW_CLAUSE.split(lead[-300:].strip())[-1])
    role = "WRONG" if _WISH_THEN_CONTRAST.search(clause) else _last(_ROLES, clause)
    shown = Role.SHOWN if _SHOWN.search(clause) else None
    return Cue(Role[role] if role else shown, _side(_MAKERS, clause), _side(_DEVICES, clause))


def read_afterword(tail: str, is_last: bool) -> tuple[Cue, int]:
    """What the words right after a value say of it, and how many characters they take."""
    found = _AFTERWORD.match(tail)
    # In `[1] (should be [2])` they introduce the next value.
    if not found or (not is_last and found.end() == len(tail)):
        return Cue(), 0
    cue = read_cue(found["words"])
    if re.search(r"should|应", found["words"]):
        return Cue(Role.WRONG), found.end()
    return cue, found.end() if cue != Cue() else 0


def introduces_value(lead: str) -> bool:
    """Whether a number that follows these words is a result, and not part of the sentence."""
    return bool(_DIRECTLY_BEFORE.search(lead[-40:]))


def _last(pattern: re.Pattern[str], text: str) -> str:
    return next((found.lastgroup or "" for found in reversed([*pattern.finditer(text)])), "")


def _side(pattern: re.Pattern[str], clause: str) -> str:
    """The side that is named last. "Paddle and PyTorch print" names neither."""
    both = [*pattern.finditer(clause)][-2:]
    if len(both) == 2 and both[0].lastgroup != both[1].lastgroup:
        between = clause[both[0].end() : both[1].start()]
        if re.fullmatch(r"\s*(?:and|then|vs\.?|[和与及/、&])\s*", between):
            return ""
    return _last(pattern, clause)
