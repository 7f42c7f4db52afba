"""Odd texts. `python tests/fuzzing.py PARSER --seconds 600` is the long form."""

import ast
import json
import subprocess
import sys

import fuzzing
import pytest

from paddle_repro.errors import BadInput
from paddle_repro.workflows.triage.drafting.runnable import make_runnable
from paddle_repro.workflows.triage.drafting.script import draft_script
from paddle_repro.workflows.triage.reading.report import read_report
from paddle_repro.workflows.triage.reading.source import load_report

CODE = "import paddle\nx = paddle.ones([1])\nfor _ in x:\n    print(x)"
REPORT = "# ones is wrong\n\n```python\n" + CODE + "\n{}\n```\n\nIt crashes on paddle 2.6.2. {}"
# Work that grows with the square of this takes far longer than the whole file.
LONG = 200_000


@pytest.mark.parametrize("parser", fuzzing.PARSERS)
def test_damaged_samples_raise_nothing(parser):
    command = [sys.executable, fuzzing.__file__, parser, "--inputs", "60"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("start", "piece", "length"),
    [
        ("", "\n", LONG),
        ("\n```\na", "\n", LONG),
        ("\n", ")\n", LONG // 7),
        ("\n\n!(\n", " ", LONG),
        ("\npython ", "FLAGS_", LONG),
        ("", "cud", LONG),
        ("paddle 2.", "9", 5000),
    ],
)
def test_a_long_repetition_in_a_report_is_read_through(start, piece, length):
    report = read_report(REPORT.format("", start + piece * (length // len(piece)) + "!(\nend"))
    assert report.code.startswith(CODE)


@pytest.mark.parametrize(
    "log",
    [
        "[F  3/ 2  9: 4: 7.215 a.cc:48 \x1b[] Check failed: shape",
        f"ValueError: (InvalidArgument) {'9' * 500} is no rank",
        "signal 11 (SIGSEGW)\n#00 pc 0fb  /lib/a.so (paddle::lite::Instruction::Run()+44)",
    ],
    ids=["escape in a name", "long number", "misspelt signal"],
)
def test_a_damaged_log_gives_a_signature_that_can_be_shown_and_matched(log):
    fuzzing.feed_log(log, "")


def test_statements_on_one_line_count_towards_the_limit():
    with pytest.raises(BadInput, match="lines of code"):
        read_report(REPORT.format("print(x);" * 3000, ""))


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(f"print(0x{'f' * 9000})", id="long integer"),
        'print("\\ud800", x)',
        "if x: paddle.device.synchronize(\n); y = 1",
        "try: x\nexcept: \\\n print(1)",
        "try: x\nexcept: print(1,\n 2); print(2)",
    ],
)
def test_odd_code_gives_a_script_that_parses(code):
    fuzzing.feed_report(REPORT.format(code, ""), "[1.]")
    assert ast.parse(draft_script(make_runnable(read_report(REPORT.format(code, "")))).script).body


@pytest.mark.parametrize(
    "save",
    [
        lambda text: json.dumps({"title": text[2:15], "body": text[15:], "number": 7}),
        lambda text: "".join(f"> {line}\n" for line in text.split("\n")),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace("    ", "\u3000" * 4),
    ],
    ids=["json", "quoted", "converted twice", "wide indent"],
)
def test_a_report_reads_the_same_however_it_was_saved(tmp_path, save):
    (tmp_path / "report").write_bytes(save(REPORT.format("", "")).encode())
    report = load_report(str(tmp_path / "report"))
    assert (report.title, report.code) == ("ones is wrong", CODE + "\n")
    assert report.setup.releases == ("2.6.2",)


@pytest.mark.parametrize("opening", ["\n<!DOCTYPE html>", "{\\rtf1", "%PDF-1.7", '{\n "cells": ['])
def test_a_report_in_another_format_is_refused_and_not_answered(tmp_path, opening):
    (tmp_path / "report").write_text(opening + REPORT)
    with pytest.raises(BadInput, match="not the text of a report"):
        load_report(str(tmp_path / "report"))
