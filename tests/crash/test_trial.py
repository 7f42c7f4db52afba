from pathlib import Path

import pytest

from paddle_repro.crash import Kind, read_trial, same_failure

PASTES = Path(__file__).parent / "pastes"
SEGFAULT = (PASTES / "cpp-traceback.txt").read_text()
NO_STACK = (PASTES / "cpp-traceback-empty.txt").read_text()
RAISED = (PASTES / "exception.txt").read_text()
SITE = "/opt/lib/python3.7/site-packages"
SCRIPT = """\
import paddle
first.numpy()
second.numpy()
np.testing.assert_allclose(
    got,  # what Paddle gave
    [1, 2],
)
"""


def read(log="", script=SCRIPT, path="/work/repro.py", **ending):
    ending = {"signal": None, "exit_code": None, "uncaught": "", "stopped": None} | ending
    return read_trial(log, sources={path: script}, **ending)


def dump(line, path="/work/repro.py", fatal="Fatal Python error: Segmentation fault\n\n"):
    header = "Current thread 0x00007f01 (most recent call first):"
    return f'{fatal}{header}\n  File "{path}", line {line} in <module>\n'


def traceback(last, line=2, library=""):
    inner = f'  File "{SITE}/{library}", line 9, in check\n    assert ok\n' if library else ""
    outer = f'  File "/work/repro.py", line {line}, in <module>\n    a line\n'
    return f"Traceback (most recent call last):\n{outer}{inner}{last}\n"


def test_a_printed_crash_log_does_not_fail_a_trial():
    assert read(SEGFAULT + RAISED, exit_code=0) is None


def test_a_printed_crash_log_does_not_make_an_exit_a_signal():
    assert read(SEGFAULT + RAISED, exit_code=3).line == "exit status 3"
    assert read(SEGFAULT, exit_code=1).line == "exit status 1"


@pytest.mark.parametrize(
    "ending", [{"exit_code": 1}, {"signal": "SIGSEGV"}, {"stopped": Kind.TIMEOUT}]
)
def test_the_first_failure_wins(ending):
    signature = read(SEGFAULT, uncaught=traceback("KeyError: 'a'"), **ending)
    assert signature.line == "KeyError: 'a'"


def test_exit_status_1_takes_the_last_traceback_of_a_main_thread():
    log = traceback("KeyError: 1") + RAISED + "Exception in thread T:\n" + traceback("OSError")
    assert read(log, exit_code=1).exception == "IndexError"


def test_native_frames_are_preferred_to_pythons():
    assert read(dump(2) + SEGFAULT, signal="SIGSEGV").line == "SIGSEGV in phi::RollKernel"


@pytest.mark.parametrize("log", [SEGFAULT + dump(2), SEGFAULT + dump(2) + NO_STACK])
def test_an_earlier_trace_is_not_this_deaths(log):
    assert read(log, signal="SIGSEGV").frames == ("script: first.numpy()",)


def test_another_signals_trace_is_not_this_deaths():
    assert read(dump(2) + SEGFAULT, signal="SIGABRT").line == "SIGABRT"


def test_a_death_with_no_trace_is_known_by_its_statement():
    first, second = (read(dump(line), signal="SIGSEGV") for line in (2, 3))
    moved = read(dump(1, "small.py"), "first.numpy()\n", "/work/small.py", signal="SIGSEGV")
    assert not same_failure(first, second)
    assert same_failure(first, moved)


@pytest.mark.parametrize("line", [4, 5, 6])
def test_a_check_is_whole_whichever_line_python_blames(line):
    uncaught = traceback("AssertionError: \nMismatch: 50%", line, "numpy/testing/_private/utils.py")
    signature = read(uncaught=uncaught, exit_code=1)
    assert signature.kind is Kind.ASSERTION
    assert signature.message == "np.testing.assert_allclose(got, [1, 2])"


def test_paddles_own_assertion_is_an_exception():
    uncaught = traceback("AssertionError: bad dtype", library="paddle/tensor/math.py")
    signature = read(uncaught=uncaught, exit_code=1)
    assert (signature.kind, signature.line) == (Kind.EXCEPTION, "AssertionError: bad dtype")
    assert signature.frames == ("paddle.tensor.math.check", "script: first.numpy()")


@pytest.mark.parametrize(
    ("last", "name"),
    [
        ("_queue.Empty", "Empty"),
        ("struct.error: short", "error"),
        ("f.<locals>.Odd: a", "Odd"),
        ("f.<locals>.Odd", "Odd"),
        ("odd", "odd"),
    ],
)
def test_any_type_can_be_an_exception(last, name):
    assert read(uncaught=traceback(last), exit_code=1).exception == name


def test_a_traceback_quoted_in_a_message_is_not_the_failure():
    uncaught = traceback(f"RuntimeError: a worker failed:\n{RAISED}")
    assert read(uncaught=uncaught, exit_code=1).line.startswith(
        "RuntimeError: a worker failed: Attr("
    )


@pytest.mark.parametrize(
    "ending",
    [
        {"stopped": Kind.MEMORY, "signal": "SIGKILL"},
        {"uncaught": traceback("MemoryError"), "exit_code": 1},
        {"uncaught": traceback("numpy._core._exceptions._ArrayMemoryError: 8 TiB"), "exit_code": 1},
        {"uncaught": traceback("core_avx.EnforceNotMet: Alloc 4096 error!"), "exit_code": 1},
        {"log": (PASTES / "bad-alloc.txt").read_text(), "signal": "SIGABRT"},
    ],
)
def test_running_out_of_memory_is_its_own_kind(ending):
    assert read(**ending).kind is Kind.MEMORY


def test_a_hang_is_placed_in_the_main_thread():
    other = (
        'Thread 0x00007f02 (most recent call first):\n  File "/work/repro.py", line 3 in run\n\n'
    )
    signature = read(RAISED + other + dump(2, fatal=""), stopped=Kind.TIMEOUT, signal="SIGKILL")
    assert signature.line == "timeout in first.numpy()"


def test_a_crash_after_the_script_ended_says_so():
    log = "Fatal Python error: Aborted\n\nThread 0x7f01 (most recent call first):\n"
    assert read(log, signal="SIGABRT").line == "SIGABRT at interpreter exit"
    assert read(NO_STACK, signal="SIGSEGV", exiting=True).line == "SIGSEGV at interpreter exit"


def test_a_flood_of_output_does_not_hide_the_death():
    assert read("x" * 3_000_000 + dump(2), signal="SIGSEGV").line == "SIGSEGV in first.numpy()"
