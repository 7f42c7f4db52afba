import random

import pytest

import paddle_repro
from paddle_repro.cases.project import Project
from paddle_repro.crash import read_paste
from paddle_repro.workflows.triage.matching import find_matches

FOUNDING = ["box-clip", "custom-op-abi", "ifelse-fill-constant", "lite-attach", "trainer-exit"]


@pytest.fixture(scope="module")
def repros():
    return Project()


def matched(text, repros):
    return [match.repro for match in find_matches(read_paste(text), repros)]


def glog(signal, *frames):
    head = f"*** {signal} (@0x0) received by PID 7 (TID 0x7f00) from PID 0; stack trace: ***\n"
    return (head + "".join(f"    @     0x7f1b5011292 {frame}()\n" for frame in frames)).encode()


@pytest.mark.parametrize("name", FOUNDING)
def test_a_report_matches_its_own_repro_and_no_other(shared, repros, name):
    assert matched((shared / "reports" / f"{name}.txt").read_bytes(), repros) == [name]


def test_made_up_logs_match_nothing(shared, repros):
    logs = sorted((shared / "logs").glob("*.txt"))
    assert logs
    assert [log.name for log in logs if matched(log.read_bytes(), repros)] == []


@pytest.mark.parametrize(
    "error",
    [
        "TypeError: f() takes 2 positional arguments but 3 were given",
        "TypeError: '<' not supported between instances of 'str' and 'int'",
        "TypeError: f() argument after * must be an iterable, not int",
        "TypeError: only 0-dimensional arrays can be converted to Python scalars",
        "ValueError: too many values to unpack (expected 2)",
        "ValueError: (InvalidArgument) Required tensor shall not be nullptr, but received nullptr.",
        "RuntimeError: Tensor 'x' has been modified by an inplace operation.",
    ],
)
def test_an_error_that_any_script_may_raise_matches_nothing(repros, error):
    log = f'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n{error}\n'
    assert matched(log.encode(), repros) == []


def test_a_crash_in_what_attach_calls_is_not_the_crash_in_attach(repros):
    callers = ["paddle::lite::OpLite::Attach", "paddle::lite::Program::Build"]
    inner = "paddle::lite::operators::ActivationOp::AttachImpl"
    assert matched(glog("SIGSEGV", *callers), repros) == ["lite-attach"]
    assert matched(glog("SIGSEGV", inner, *callers), repros) == []


def test_a_kill_from_outside_is_named_and_matches_nothing(cli):
    told = cli("match", "-", stdin=glog("SIGTERM", "phi::BoxClipKernel")).stdout
    assert "killed from outside" in told
    assert "Matches" not in told


def test_json_holds_the_signature_and_the_matches(cli):
    answer = cli("match", "-", "--json", stdin=glog("SIGSEGV", "phi::BoxClipKernel"))
    assert (answer["kind"], answer["signal"], answer["exception"]) == ("signal", "SIGSEGV", None)
    assert answer["signature"] == "SIGSEGV in phi::BoxClipKernel"
    assert [(m["repro"], m["score"] > 0) for m in answer["matches"]] == [("box-clip", True)]


@pytest.mark.parametrize(
    "data",
    [b"", random.Random(0).randbytes(5000), b"All is well.\n"],
    ids=["empty", "binary", "prose"],
)
def test_a_text_without_a_failure_gets_a_plain_answer(cli, data):
    assert "holds no failure" in cli("match", "-", stdin=data).stdout


@pytest.mark.parametrize("name", ["absent.log", "."])
def test_what_is_no_file_is_bad_input(cli, name):
    assert cli("match", name, status=2).stderr.startswith(f"error: {name}: ")


@pytest.mark.parametrize(
    ("report", "related"),
    [
        ("# 结果不对\n```python\nprint(paddle.logcumsumexp(x))\n```", "logcumsumexp-nan"),
        ("# box_clip gives boxes outside the image\nSee the picture.", "box-clip"),
        ("# Chained assignment does nothing\n```python\nprint(x[0][1])\n```", "chained-setitem"),
        ("# Wrong result\n```python\npaddle.to_tensor([1.0]).sum().backward()\n```", None),
    ],
)
def test_a_report_is_related_to_bugs_about_its_api_or_its_subject(tmp_path, report, related):
    (tmp_path / "report.md").write_text(report)
    result = paddle_repro.match(tmp_path / "report.md")
    assert result.matches == ()
    assert [(one.repro, one.relation) for one in result.related[:1]] == (
        [(related, "related")] if related else []
    )


def test_a_related_bug_is_not_called_a_match(cli):
    told = cli("match", "-", stdin=b"# box_clip gives boxes outside the image").stdout
    assert "Related, and maybe another bug: box-clip" in told
    assert "Matches" not in told
