"""A draft as a repro's folder, for `new` and for `triage --output`."""

import hashlib
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
import yaml

from paddle_repro.cases.disk import write_atomically
from paddle_repro.cases.repro import DEFAULT_LANE, MANIFEST
from paddle_repro.crash import Signature, Symptom, symptom_of
from paddle_repro.errors import BadInput
from paddle_repro.workflows.triage.drafting.script import Draft
from paddle_repro.workflows.triage.drafting.sign import Sign
from paddle_repro.workflows.triage.reading.report import TITLE_WIDTH, Report
from paddle_repro.workflows.triage.symptom import our_symptom

SCRIPT = "repro.py"
_NO_SCRIPT = "raise SystemExit(77)  # The report holds no Python. Write the script here.\n"
# A manifest's first line. With it, a draft that nobody has edited can be told from their work.
_STAMP = "# Drafted by paddle-repro: {}\n"


def lane_of(report: Report) -> str:
    is_lite = re.search(r"paddlelite|paddle::lite\b", report.code or report.text)
    return "lite" if is_lite else DEFAULT_LANE


def symptoms_of(draft: Draft, seen: Sequence[Signature] = ()) -> list[Symptom]:
    """How the bug shows: as it was `seen` to, or else as the report's log has it."""
    logged = [draft.failure] if draft.failure and not seen else []
    # The log of a failed check has its values, which differ from run to run.
    logged = [one for one in logged if draft.sign is not Sign.OWN_CHECK or one.frames]
    ours = [Symptom(assertion=check)] if (check := our_symptom(draft)) else []
    theirs = (symptom_of(one) for one in (*seen, *logged) if not ours or check not in one.message)
    return list(dict.fromkeys(filter(None, [*ours, *theirs])))


def folder_files(report: Report, draft: Draft, bug: Sequence[Symptom]) -> dict[str, bytes]:
    setup = report.setup
    reported = {
        "release": "".join(setup.releases[:1]),
        "platform": setup.platform,
        "device": "gpu" if draft.on_gpu else setup.device,
    }
    fields = {
        "title": report.title,
        "source": report.source,
        "reported": {key: value for key, value in reported.items() if value},
        "bug": msgspec.to_builtins(list(bug)),
        "requires": [*draft.requires, *([setup.numpy_requirement] if setup.numpy else [])],
        "lanes": [lane_of(report)],
    }
    manifest = yaml.safe_dump(
        {key: value for key, value in fields.items() if value},
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=True,
        width=TITLE_WIDTH,
    ).encode(errors="replace")
    script = (draft.script or _NO_SCRIPT).encode(errors="replace")
    return {SCRIPT: script, MANIFEST: _stamp(script, manifest) + manifest}


def refuse_taken(folder: Path, hint: str) -> None:
    """It may be absent, or empty, or hold a draft of ours that nobody has edited or recorded."""
    try:
        if not folder.exists() or (folder.is_dir() and _is_ours(folder)):
            return
    except OSError as error:
        raise BadInput(f"{folder}: can't be read: {error.strerror}", hint) from None
    raise BadInput(f"{folder}: exists already, and is not an unedited draft", hint)


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    is_new = not folder.exists()
    try:
        for name, data in files.items():
            write_atomically(folder / name, data)
    except OSError as error:
        if is_new:
            shutil.rmtree(folder, ignore_errors=True)
        hint = "Use a folder that you can write."
        raise BadInput(f"{folder}: can't be made: {error.strerror}", hint) from None


def _is_ours(folder: Path) -> bool:
    names = {path.name for path in folder.iterdir()}
    if names != {SCRIPT, MANIFEST}:
        return not names
    first, _, manifest = (folder / MANIFEST).read_bytes().partition(b"\n")
    return first + b"\n" == _stamp((folder / SCRIPT).read_bytes(), manifest)


def _stamp(script: bytes, manifest: bytes) -> bytes:
    return _STAMP.format(hashlib.sha256(script + manifest).hexdigest()[:12]).encode()
