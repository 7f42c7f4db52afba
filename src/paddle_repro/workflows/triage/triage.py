"""`triage`: from a report to an answer."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack, get_args

from msgspec.structs import replace

from paddle_repro.cases.matrix import Lane
from paddle_repro.cases.options import Options, PathLike, make_request
from paddle_repro.cases.project import Project
from paddle_repro.errors import BadInput
from paddle_repro.execute.progress import Progress
from paddle_repro.execute.session import Session
from paddle_repro.report.public import BoundaryResult, CellResult
from paddle_repro.workflows.triage import folder
from paddle_repro.workflows.triage.drafting.runnable import make_runnable
from paddle_repro.workflows.triage.drafting.script import draft_script
from paddle_repro.workflows.triage.findings import Findings, Need, Seen, Verdict
from paddle_repro.workflows.triage.investigation import investigate
from paddle_repro.workflows.triage.matching import Match, known_bugs
from paddle_repro.workflows.triage.reading.report import Language
from paddle_repro.workflows.triage.reading.source import load_report
from paddle_repro.workflows.triage.reply.markdown import describe_changes, render_reply
from paddle_repro.workflows.triage.runs import Runs


@dataclass(frozen=True)
class TriageResult:
    """docs/triage.md describes the fields."""

    verdict: Verdict
    needs: tuple[Need, ...]
    shows_on: tuple[str, ...]
    not_on: tuple[str, ...]
    unknown_on: tuple[str, ...]
    title: str
    language: Language
    script: str
    changes: tuple[str, ...]
    matches: tuple[Match, ...]
    boundaries: tuple[BoundaryResult, ...]
    cells: tuple[CellResult, ...]
    markdown: str


def triage(
    report: PathLike,
    *,
    output: PathLike | None = None,
    language: Language | None = None,
    progress: Progress | None = None,
    **options: Unpack[Options],
) -> TriageResult:
    """Run a report's code, and answer it. `report` is a file, or the URL of a GitHub issue."""
    if language not in (None, *get_args(Language)):
        raise BadInput(f'unknown language "{language}"', "Give en or zh.")
    request = make_request([], options)
    if request.runtime == "host":
        raise BadInput("a report's code runs only in a container", "Leave out --runtime host.")
    if output is not None:
        folder.refuse_taken(Path(output), "Name a new folder with --output.")
    read = load_report(os.fspath(report))
    lane, is_search = request.lane or folder.lane_of(read), request.versions is None
    versions = _every_release(Project().lane(lane)) if is_search else request.versions
    request = replace(request, lane=lane, versions=versions, store=None)
    with Session(request, progress) as session, tempfile.TemporaryDirectory() as scratch:
        runs = Runs(session, lane, Path(scratch))
        draft = draft_script(make_runnable(read))
        findings = Findings(Verdict.CANNOT_TELL, (Need.SCRIPT,))
        if draft.script:
            session.progress.expect(None)
            draft, findings = investigate(read, runs, is_search)
        matches = known_bugs(read, findings.failures, session.project)
        if output is not None:
            kept = replace(draft, requires=(*draft.requires, *request.requires))
            files = folder.folder_files(read, kept, folder.symptoms_of(draft, findings.failures))
            folder.write_folder(Path(output), {**runs.plan(draft.script)[0].files, **files})
    language = language or read.language
    return TriageResult(
        verdict=findings.verdict,
        needs=findings.needs,
        shows_on=findings.where(Seen.BUG),
        not_on=findings.where(Seen.RIGHT),
        unknown_on=findings.where(*(set(Seen) - {Seen.BUG, Seen.RIGHT})),
        title=read.title,
        language=language,
        script=draft.script,
        changes=describe_changes(draft.changes, language),
        matches=tuple(matches),
        boundaries=tuple(map(BoundaryResult.of, findings.boundaries)),
        cells=tuple(CellResult.of(cell) for cell, _ in findings.releases),
        markdown=render_reply(read, draft, findings, matches, language),
    )


def _every_release(lane: Lane) -> str:
    """A report may be about a pre-release."""
    return "all,pre" if any(source.prereleases for source in lane.sources) else "all"
