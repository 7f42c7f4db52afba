"""A report, cut into its code and the text around it."""

import itertools
import re
from collections.abc import Iterator, Sequence

import msgspec

from paddle_repro.workflows.triage.reading.statements import (
    find_code,
    indent,
    parse,
    refuse_long_code,
)

_FENCE = re.compile(r"\s*+(?:```|~~~)[`~]*+\s*+([\w+#-]*+)\s*+")
# A fence that shares its line with other text.
_CROWDED_FENCE = re.compile(
    r"(?m)^([^`\n]*[^`\s>])(```\w{0,12})[ \t]*$|^(```)(?=\w+[ .(=][^`\n]*$)"
)
_WIDE_INDENT = re.compile(r"(?m)^[ \u3000]*\u3000")  # a Chinese input method types these
_OTHER_LANGUAGES = {"c", "c++", "cc", "cpp", "cmake", "java", "diff"}
_PROMPT = re.compile(r"\s*+(?:>>>(?!>)|In ?\[[\d ]*\]:) ?")
_GOES_ON = re.compile(r"\s*+\.\.\.:?(?: |$)")
_RESULT = re.compile(r"^\s*+Out ?\[\d+\]: ?")
_FRAME = re.compile(r"""\s*+File ["'].*line \d+""")
_WARNING = re.compile(r":\d+: \w*Warning: ")
_MAGIC = re.compile(r"\s*+[!%]++[a-z]")
_INLINE = re.compile(r"`([^`\n]*+)`")
_HTML = re.compile(r"<!--.{0,2000}?-->|</?(?:details|summary|pre|code)>", re.DOTALL)
# A line that is meant as Python, whether it parses or not.
_MEANT_AS_CODE = re.compile(r"\s*+(?:(?:def|class|for|with) .*:$|[\w., ]++=\s*+[\w.]++\(|paddle\.)")


class Code(msgspec.Struct, frozen=True):
    text: str
    # For each line typed at a prompt that printed something: its index in `text`, and the output.
    answers: tuple[tuple[int, str], ...] = ()


class Text(msgspec.Struct, frozen=True):
    text: str
    fenced: bool = False
    lost_code: bool = False  # it stands among code, and has lines of code that don't parse


Piece = Code | Text


def cut(report: str) -> list[Piece]:
    names: set[str] = set()
    pieces: list[Piece] = []
    size = 0
    for lines, language in _sections(report):
        if language in _OTHER_LANGUAGES:
            continue
        before = len(pieces)
        if any(map(_PROMPT.match, lines)):
            pieces += _session(lines, language is not None)
        else:
            pieces += _mixed(lines, language is not None, names)
        size += sum(_lines_in(one.text) for one in pieces[before:] if isinstance(one, Code))
        refuse_long_code(size)
    if not any(isinstance(piece, Code) and "(" in piece.text for piece in pieces):
        return [part for piece in pieces for part in (*_inline_code(piece), piece)]
    return pieces


def _lines_in(code: str) -> int:
    """Statements that share a line cost as much as those that don't."""
    return code.count("\n") + code.count(";") + 1


def _sections(report: str) -> Iterator[tuple[list[str], str | None]]:
    """The stretches inside and between code fences, each with its fence's language."""
    text = _HTML.sub("", report.replace("\xa0", " ").replace("\u200b", ""))
    text = _WIDE_INDENT.sub(lambda margin: " " * len(margin[0]), text)
    text = _CROWDED_FENCE.sub(lambda found: f"{found[1] or found[3]}\n{found[2] or ''}", text)
    lines: list[str] = []
    language = None
    for line in [*unquoted(text.split("\n")), "```"]:
        if fence := _FENCE.fullmatch(line):
            yield unquoted(lines), language
            lines, language = [], fence[1].lower() if language is None else None
        else:
            lines.append(line.rstrip())


def unquoted(lines: list[str]) -> list[str]:
    if all(re.match(r"$|>(?!>>)", line) for line in lines):
        return [re.sub("^> ?", "", line) for line in lines]
    return lines


def _mixed(lines: Sequence[str], fenced: bool, names: set[str]) -> Iterator[Piece]:
    candidates = _without_quoted_source(lines)
    blocks = list(find_code(candidates, names))
    at = 0
    for start, end, code in [*blocks, (len(lines), len(lines), "")]:
        if text := "\n".join(lines[at:start]).strip("\n"):
            lost = (fenced or bool(blocks)) and any(map(_MEANT_AS_CODE.match, candidates[at:start]))
            yield Text(text, fenced, lost)
        if code:
            yield Code(code)
        at = end


def _session(lines: Sequence[str], fenced: bool) -> Iterator[Piece]:
    """What was typed at a prompt is code, and what follows it is its output."""
    prompts = [at for at, line in enumerate(lines) if _PROMPT.match(line)]
    refuse_long_code(len(prompts))
    first = prompts[0]
    yield from _mixed(lines[:first], fenced, set())
    typed: list[str] = []
    answers: list[tuple[int, str]] = []
    rest: list[Piece] = []
    for statement, output in _exchanges(lines[first:]):
        if _MAGIC.match(statement):
            continue
        if parse(statement) is None:
            rest.append(Text(statement, fenced, lost_code=True))
            continue
        typed += statement.split("\n")
        # Outside a fence, only a blank line tells the output from the prose that follows it.
        answer, prose = (output, "") if fenced else re.split(r"\n\n(?!\s)|\Z", output, maxsplit=1)
        if answer.strip():
            answers.append((len(typed) - 1, answer))
        if prose.strip():
            rest.append(Text(prose))
    if typed:
        yield Code("\n".join(typed), tuple(answers))
    yield from rest


def _exchanges(lines: Sequence[str]) -> Iterator[tuple[str, str]]:
    statement: list[str] = []
    output: list[str] = []
    for line in lines:
        prompt = _PROMPT.match(line)
        typed = line[prompt.end() :] if prompt else line
        if prompt and statement and (output or not _is_unfinished(statement, typed)):
            yield "\n".join(statement).strip(), "\n".join(output)
            statement, output = [], []
        if prompt:
            statement.append(typed)
        elif not output and (more := _GOES_ON.match(line)):
            statement.append(line[more.end() :])
        elif not output and line.strip() and _is_unfinished(statement, ""):
            statement.append(line)
        elif output or line.strip():
            output.append(_RESULT.sub("", line))
    yield "\n".join(statement).strip(), "\n".join(output)


def _is_unfinished(statement: Sequence[str], following: str) -> bool:
    """Some people put the first prompt before every line, and some leave out the second."""
    text = "\n".join(statement[-400:]).rstrip()
    brackets = sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
    if text.endswith(":") or text.startswith("@") > ("def " in text or "class " in text):
        return True
    continues = not following or re.match(r"\s|(?:else|elif|except|finally)\b", following)
    is_compound = statement[0].rstrip().endswith(":") or text.startswith("@")
    return (brackets > 0 and parse(text) is None) or bool(following and continues and is_compound)


def _without_quoted_source(lines: Sequence[str]) -> list[str]:
    """The same lines, with a blank for a notebook's command and for source that a log quotes."""
    kept, frame = [], None
    for before, line in itertools.pairwise(["", *lines]):
        warned = _WARNING.search(before) and indent(line) > indent(before)
        quoted = frame is not None and indent(line) > frame and not _FRAME.match(line)
        frame = frame if quoted else indent(line) if _FRAME.match(line) else None
        # A paste that lost its indentation still has the source right below each frame.
        quoted = quoted or bool(_FRAME.match(before) and not _FRAME.match(line))
        kept.append("" if warned or quoted or _MAGIC.match(line) else line)
    return kept


def _inline_code(piece: Piece) -> Iterator[Code]:
    """A one-line report may have its whole code in a sentence."""
    if isinstance(piece, Text) and not piece.fenced:
        for span in _INLINE.findall(piece.text):
            if re.search(r"\bpaddle\.[\w.]{1,200}\([^)]", span) and parse(span.strip()):
                yield Code(span.strip())
