"""Logs of real releases, as `paddle-repro log` gave them, less their memory maps.

Each folder of trials/ is one bug: its script, a log for each release, and the expected signatures.
"""

import itertools
import json
from pathlib import Path

import pytest

from paddle_repro.crash import Symptom, read_paste, read_trial, same_failure, shows

BUGS = sorted((Path(__file__).parent / "trials").iterdir())


def expected(bug):
    return json.loads((bug / "expected.json").read_text())


def signatures(bug):
    found = {}
    for release, entry in expected(bug).items():
        log = (bug / f"{release}.log").read_text()
        raised = entry["ending"] == "exception"
        found[release] = read_trial(
            log,
            signal=None if raised else entry["ending"],
            exit_code=1 if raised else None,
            uncaught=log[log.index("Traceback") :] if raised else "",
            stopped=None,
            sources={"/work/repro.py": (bug / "script.txt").read_text()},
        )
    return found


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.name)
def test_a_bug_has_its_signature_and_one_identity_on_every_release(bug):
    found = signatures(bug)
    for release, entry in expected(bug).items():
        assert found[release].line == entry["line"]
    for a, b in itertools.product(found, repeat=2):
        assert same_failure(found[a], found[b]), (a, b)


def test_no_two_bugs_share_an_identity():
    for these, those in itertools.combinations(map(signatures, BUGS), 2):
        for a, b in itertools.product(these.values(), those.values()):
            assert not same_failure(a, b), (a, b)


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: bug.name)
def test_a_trials_log_reads_the_same_when_pasted(bug):
    for release, signature in signatures(bug).items():
        pasted = read_paste((bug / f"{release}.log").read_bytes())
        assert (pasted.kind, pasted.headline) == (signature.kind, signature.headline), release
        # A paste comes without the script, so only native frames can be compared.
        assert not signature.statements or pasted.frames == signature.frames, release


def test_where_a_kernel_has_no_symbol_a_symptom_can_name_the_statement():
    found = signatures(BUGS[0].parent / "solve-grad-frozen-rhs")
    symptom = Symptom(signal="SIGSEGV", frames=("sum().backward()",))
    assert [release for release in found if shows(symptom, found[release])] == ["2.3.2"]
