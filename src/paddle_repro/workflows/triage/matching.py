"""`match`: the known repros that a log or a report fits, and what their baselines say."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

import msgspec

from paddle_repro.cases.options import PathLike
from paddle_repro.cases.project import Project
from paddle_repro.cases.repro import Repro
from paddle_repro.cases.series import series_of
from paddle_repro.crash import Kind, Signature, decode, outside_cause, read_stream, score
from paddle_repro.errors import BadInput
from paddle_repro.report.conclusion import advice
from paddle_repro.verdict.timeline import recorded_timeline
from paddle_repro.workflows.triage.reading.files import opened

if TYPE_CHECKING:
    from paddle_repro.workflows.triage.reading.report import Report

# GitHub allows 65,536 characters in an issue. What is much longer is a log, and has no subject.
_LONGEST_REPORT = 256 << 10


class Relation(StrEnum):
    SAME = auto()  # it fails in the same way
    RELATED = auto()  # it is about the same API or subject


class Match(msgspec.Struct, frozen=True):
    repro: str
    relation: Relation
    score: float
    title: str
    source: str
    releases: dict[str, str]  # a sentence for each lane where the bug is recorded


@dataclass(frozen=True)
class MatchResult:
    """docs/triage.md describes the fields."""

    kind: Kind | None
    signal: str | None
    exception: str | None
    signature: str | None
    frames: tuple[str, ...]
    cause: str | None
    matches: tuple[Match, ...]
    related: tuple[Match, ...]


def match(log: PathLike) -> MatchResult:
    """Say what went wrong in a log or a report, and whether it is a known bug. Nothing is run."""
    with opened(os.fspath(log)) as file:
        start = file.read(_LONGEST_REPORT + 1)
        failure = read_stream(file, start)
    project = Project()
    matches = find_matches(failure, project)
    cause = outside_cause(failure) if failure else None
    related = []
    if not matches and not cause and len(start) <= _LONGEST_REPORT:
        # Compiling the patterns that read a report takes time that a known log needn't spend.
        from paddle_repro.workflows.triage.reading.report import read_report

        with contextlib.suppress(BadInput):  # with so much code it has no one subject
            related = _related(read_report(decode(start)), project)
    return MatchResult(
        kind=failure.kind if failure else None,
        signal=failure.signal if failure else None,
        exception=failure.exception if failure else None,
        signature=failure.line if failure else None,
        frames=failure.frames if failure else (),
        cause=cause,
        matches=tuple(matches),
        related=tuple(related),
    )


def find_matches(signature: Signature | None, project: Project) -> list[Match]:
    """Best first. A failure that came from outside matches nothing, wherever it struck."""
    if signature is None or outside_cause(signature):
        return []
    matches = []
    for repro in project.repros():
        symptoms = {way for recipe in (repro.recipe, *repro.lanes.values()) for way in recipe.bug}
        if best := max((score(symptom, signature) for symptom in symptoms), default=0):
            matches.append(_describe(repro, Relation.SAME, best, project))
    return sorted(matches, key=lambda match: -match.score)


def known_bugs(report: "Report", seen: Sequence[Signature], project: Project) -> list[Match]:
    """By the report's log, or the failures `seen` on running it, or else by its subject."""
    # A failed check is known by its text, which says nothing in another script.
    failures = [report.failure, *(one for one in seen if one.kind is not Kind.ASSERTION)]
    found = (find_matches(failure, project) for failure in dict.fromkeys(failures))
    return next(filter(None, found), None) or _related(report, project)


def _related(report: "Report", project: Project) -> list[Match]:
    from paddle_repro.workflows.triage.related import find_related, known_subjects, subject_of

    # A log's own first line is no title, and its words would fit by chance.
    title = "" if report.failure and not report.code else report.title
    subject = subject_of(title, report.code)
    if not (subject.calls or subject.words):
        return []
    repros = {repro.name: repro for repro in project.repros()}
    found = find_related(subject, known_subjects(project))
    return [_describe(repros[name], Relation.RELATED, fit, project) for name, fit in found]


def _describe(repro: Repro, relation: Relation, fit: float, project: Project) -> Match:
    series = (series_of(repro, project.lanes[lane], {}) for lane in repro.lanes)
    told = {one.lane: advice(recorded_timeline(one)) for one in series}
    releases = {lane: text for lane, text in told.items() if text}
    return Match(repro.name, relation, fit, repro.title, repro.source, releases)
