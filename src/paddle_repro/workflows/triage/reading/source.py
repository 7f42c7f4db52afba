"""Where a report comes from: a file, standard input or a GitHub issue."""

import re

import msgspec

from paddle_repro.crash import decode
from paddle_repro.errors import BadInput
from paddle_repro.workflows.triage.reading.files import opened
from paddle_repro.workflows.triage.reading.report import Report, read_report

# GitHub allows 65,536 characters in an issue. This leaves room for a thread, or an attached log.
MAX_REPORT = 2 << 20
# Read as text, these would be answered as reports that have no code, or broken code.
_OTHER_FORMATS = {
    "a web page": re.compile(r"(?i)<(?:!doctype html|html[ >])"),
    "rich text": re.compile(r"\{\\rtf"),
    "a PDF": re.compile(r"%PDF-"),
    "a notebook": re.compile(r'\{\s*+"(?:cells|nbformat|metadata)":'),
}


class _SavedIssue(msgspec.Struct):
    """As GitHub's API gives it, or `gh issue view --json title,body`."""

    title: str
    body: str | None


def load_report(name: str) -> Report:
    if name.lower().startswith(("http://", "https://")):
        from paddle_repro.workflows.triage.reading.github import fetch_issue

        issue = fetch_issue(name)
        text, title, source, size = issue.text, issue.title, issue.url, len(issue.text)
    else:
        with opened(name) as file:
            data = file.read(MAX_REPORT + 1)
        (title, text), source, size = _title_and_text(name, decode(data)), "", len(data)
    if size > MAX_REPORT:
        message = f"{name}: larger than the limit of {MAX_REPORT >> 20} MB"
        raise BadInput(message, "Keep the code and the end of the log.")
    if not text.strip() and not title:
        raise BadInput(f"{name}: is empty", "Give the text of a report.")
    if "\0" in text:
        raise BadInput(f"{name}: not a text file", "Save the report as text or Markdown.")
    try:
        return read_report(text, title, source)
    except BadInput as problem:
        raise BadInput(f"{name}: {problem.message}", problem.hint) from None


def _title_and_text(name: str, saved: str) -> tuple[str, str]:
    for kind, opening in _OTHER_FORMATS.items():
        if opening.match(saved.lstrip()):
            hint = "Give the issue's URL, or save the report as text or Markdown."
            raise BadInput(f"{name}: is {kind}, and not the text of a report", hint)
    try:
        issue = msgspec.json.decode(saved, type=_SavedIssue)
    except (msgspec.DecodeError, RecursionError):
        return "", saved
    return issue.title, issue.body or ""
