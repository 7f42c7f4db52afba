"""Everything that is read from a report, in one value."""

import re
import textwrap
from collections.abc import Sequence
from typing import Literal

import msgspec

from paddle_repro.crash import Signature, read_paste
from paddle_repro.crash.terminal import without_escapes
from paddle_repro.workflows.triage.reading.claims import Claim, Passage, read_claims
from paddle_repro.workflows.triage.reading.comments import comments
from paddle_repro.workflows.triage.reading.complaint import Complaint, read_complaint
from paddle_repro.workflows.triage.reading.pieces import Code, Piece, Text, cut, unquoted
from paddle_repro.workflows.triage.reading.setup import Setup, read_setup
from paddle_repro.workflows.triage.reading.statements import parse

Language = Literal["en", "zh"]

TITLE_WIDTH = 100
# The headings of Paddle's issue templates, which have both languages.
_TEMPLATE = re.compile(
    r"(?m)^.{0,30}(?:Describe the Bug|Additional Supplementary Information|Please ask your question"
    r"|Feature Description|Issue Description|Version & Environment Information|_No response_).*$"
)
_LOG_LINE = re.compile(
    r"(?m)^[ \t]*+(?:File \"|Traceback|[IWEF]\d{4} |\[(?:Hint|\w+Info)"
    r"|[\w.]*+(?<=Error):|@ |\d++ ++\S*::).*"
)
_FIELD = re.compile(
    r"(?i)[^:：]{0,30}(?:version|版本|环境|\bos|system|python|paddle|error)\s?[:：]"
)


class Report(msgspec.Struct, frozen=True):
    text: str
    title: str
    source: str  # its link
    language: Language
    code: str  # each stretch of Python, in order and once
    blocks: tuple[int, ...]  # the line of `code` at which each stretch starts, counting from 1
    shown_lines: frozenset[int]  # those typed at a prompt that printed something
    lost_code: bool  # some of its code doesn't parse, and is not in `code`
    claims: tuple[Claim, ...]
    failure: Signature | None
    complaint: Complaint
    setup: Setup


def read_report(text: str, title: str = "", source: str = "") -> Report:
    text = "\n".join(unquoted(without_escapes(text).replace("\r\r\n", "\n").splitlines()))
    heading = _heading(text) if not title else ""
    # A title may look like code, or hold a value, and is neither.
    body = text.strip().partition("\n")[2] if heading and text.lstrip().startswith("#") else text
    pieces = cut(body)
    code, blocks, passages = _assemble(pieces)
    if heading in code.splitlines():
        heading = ""
    failure = _failure(pieces) or _failure([Text(title)])
    title = _one_line(title or heading)
    texts = [piece.text for piece in pieces if isinstance(piece, Text) and not piece.fenced]
    prose = _LOG_LINE.sub("", _TEMPLATE.sub("", "\n".join([title, *texts])))
    remarks = "\n".join([prose, *(remark for _, remark in comments(code))])
    return Report(
        text=text,
        title=title or _one_line(failure.line if failure else ""),
        source=source,
        language=_language(prose),
        code=code,
        blocks=tuple(blocks),
        shown_lines=frozenset(p.line for p in passages if p.is_attached and p.is_output),
        lost_code=any(isinstance(piece, Text) and piece.lost_code for piece in pieces),
        claims=read_claims(passages),
        failure=failure,
        complaint=read_complaint(remarks),
        setup=read_setup(f"{title}\n{text}", remarks, code),
    )


def _assemble(pieces: Sequence[Piece]) -> tuple[str, list[int], list[Passage]]:
    lines: list[str] = []
    starts: dict[str, int] = {}
    passages: list[Passage] = []
    heading = ""
    for piece in pieces:
        if isinstance(piece, Text):
            passages.append(Passage(piece.text, len(lines), piece.fenced, heading=heading))
            heading = "" if piece.fenced else piece.text
            continue
        heading = ""
        if piece.text not in starts:
            # Such an import is allowed only at the top, and Python 3 needs none of them.
            code = re.sub(r"(?m)^from __future__ import (?!annotations)[\w, ]+$", "", piece.text)
            lines += [""] if lines else []
            starts[piece.text] = len(lines)
            passages += [Passage(text, len(lines) + n, False, True) for n, text in comments(code)]
            lines += code.split("\n")
        first = starts[piece.text] + 1
        passages += [Passage(text, first + at, True, True) for at, text in piece.answers]
    code = "".join(f"{line}\n" for line in lines)
    return code if parse(code) else "", [start + 1 for start in starts.values()], passages


def _failure(pieces: Sequence[Piece]) -> Signature | None:
    """The failure in the text, or in what the code printed, or else in its comments."""
    texts, remarks = [], []
    for piece in pieces:
        if isinstance(piece, Code):
            texts += [answer for _, answer in piece.answers]
            remarks += [remark for _, remark in comments(piece.text)]
        else:
            texts.append(piece.text)
    found = (read_paste("\n".join(part).encode(errors="replace")) for part in (texts, remarks))
    return next(filter(None, found), None)


def _heading(text: str) -> str:
    """The first line, unless it is a template's field, code or a log."""
    line = text.strip().partition("\n")[0]
    words = re.sub(r"^(?:#+\s*|(?i:title|标题)[:：]\s*)", "", line).strip()
    if _TEMPLATE.match(line) or re.match(r"#!|#.*coding[:=]", line):
        return ""
    if line.startswith("# ") or line.lower().startswith(("title", "标题")):
        return words
    is_other = re.search(r"```|Traceback|^[^\w\[【`]|^[IWEF]\d{4} |[:：]$", words)
    return "" if is_other or _FIELD.match(words) else words


def _one_line(text: str) -> str:
    line = "".join(filter(str.isprintable, " ".join(text[:1000].split())))
    return textwrap.shorten(line, TITLE_WIDTH, placeholder="") or line[:TITLE_WIDTH]


def _language(prose: str) -> Language:
    """Chinese prose is full of English names, so a character weighs as much as two words."""
    words = re.findall(r"(?<![\w.`])[A-Za-z]{2,}(?= )", prose)
    return "zh" if 2 * len(re.findall(r"[\u4e00-\u9fff]", prose)) > len(words) else "en"
