"""The draft of a report, improved by what a few releases make of its code."""

from collections.abc import Sequence

from paddle_repro.workflows.triage.drafting import imports
from paddle_repro.workflows.triage.drafting.prints import Origin
from paddle_repro.workflows.triage.drafting.runnable import make_runnable
from paddle_repro.workflows.triage.drafting.script import (
    Draft,
    draft_script,
    last_checked_line,
    probing_script,
)
from paddle_repro.workflows.triage.drafting.sign import Sign
from paddle_repro.workflows.triage.reading.report import Report
from paddle_repro.workflows.triage.runs import Runs


def repaired_draft(report: Report, runs: Runs, releases: Sequence[str]) -> Draft:
    """`releases` are those to ask, the one that is nearest to the report's first."""
    draft = draft_script(make_runnable(report))
    found = []
    if names := imports.importable(draft.script, draft.unknown_names):
        asked = runs.observe(imports.asking_for(names), (), releases[:1])
        found = imports.read_homes("".join(seen.text for seen in asked), names)
    runnable = make_runnable(report, found)
    draft = draft_script(runnable)
    prints = any(site.origin is Origin.PADDLE for site in runnable.program.sites)
    if not prints or (draft.sign not in (Sign.VALUE, Sign.NONE) and not report.claims):
        return draft
    probes = runs.observe(probing_script(runnable), draft.requires, releases)
    logs = [seen.text for seen in probes]
    draft = draft_script(runnable, logs)
    # Code that fails after the print in question would keep our assertion from running.
    fails = all(seen.exit_code != 0 for seen in probes)
    was_printed = all(check.event.seen for check in draft.checks)
    if (
        draft.sign is Sign.VALUE
        and fails
        and was_printed
        and (end := last_checked_line(runnable, draft))
    ):
        shorter = draft_script(make_runnable(report, found, end), logs)
        return shorter if shorter.checks == draft.checks else draft
    return draft


def try_numpy(report: Report, runs: Runs, releases: Sequence[str]) -> bool:
    """Whether the reporter's numpy can be had. It may have no wheel for a release's Python."""
    runs.use_numpy(report.setup.numpy_requirement, releases)
    results = runs.run(runs.plan("import numpy\n"), releases)
    if not (can_be_had := not any(result.attempt.obstacle for result in results)):
        runs.use_numpy("", ())
    return can_be_had
