import pytest
from made_up import segfault, series

from paddle_repro.model.case import Bug
from paddle_repro.model.observation import Frame, Lack, Observation, Raised, Setting, TestResult
from paddle_repro.report.reasons import sentence
from paddle_repro.verdict.guards import handler_decides, lack_guarded
from paddle_repro.verdict.trial import classify_trial

SETTING = Setting(python="3.8", packages={"numpy": "1.19"}, device="cpu")
FILE, MODULE = Lack("file", "x.npy"), Lack("module", "sklearn.svm")


def raised(lack=None, kind="ValueError", owner="user", message="no", **fields):
    text = f'Traceback (most recent call last):\n  File "/work/a.py", line 1, in f\n{kind}: no\n'
    frames = (Frame("/work/a.py", 1, "f", "user"), Frame("/work/a.py", 1, "g", owner))
    return Raised(text, (kind,), message, frames, lack, **fields)


def ends(*arguments, errors=(), **fields):
    return Observation(exit_code=1, uncaught=raised(*arguments, **fields), errors=errors)


def name(had_in, **fields):
    return ends(Lack("name", "paddle.foo", "paddle", had_in, **fields))


def ran(*outcomes, exit_code=0):
    tests = (o if isinstance(o, TestResult) else TestResult("t", o) for o in outcomes)
    return Observation(exit_code=exit_code, tests=tuple(tests))


def failed(lack=None):
    return TestResult("t", "failed", error=raised(lack))


@pytest.mark.parametrize(
    ("seen", "status", "words"),
    [
        (Observation(exit_code=0, log=b"Segmentation fault"), "pass", ""),
        (Observation(exit_code=1, log=b"No GPU detected. No module named 'x'"), "crash", ""),
        (Observation(exit_code=77), "n/a", "77"),
        (Observation(exit_code=127), "error", "not installed"),
        (Observation(signal="SIGKILL"), "error", "from outside"),
        (Observation(stopped="output", limit=64 << 20), "error", "64MB"),
        (Observation(stopped="timeout", limit=120), "crash", "120 s"),
        (segfault("Foo"), "crash", ""),
        (ends(), "crash", ""),
        (ends(FILE), "error", "--file"),
        (ends(MODULE), "error", "--with scikit-learn"),
        (ends(Lack("module", "util", near="src/util.py")), "error", "--file src/util.py"),
        (ends(Lack("module", "tomllib")), "n/a", "newer Python than 3.8"),
        (ends(Lack("device", "gpu")), "unavailable", "gpu"),
        (ends(Lack("name", "numpy.onez", "numpy")), "error", "numpy 1.19 has no"),
        (ends(Lack("name", "builtins.str.removeprefix", "object")), "n/a", "newer Python"),
        (ends(Lack("name", "builtins.NoneType.numpy", "object")), "crash", ""),
        (name(None), "n/a", "is missing"),
        (name(("3.0",)), "n/a", "not there yet"),
        (name(("1.0",)), "n/a", "was removed"),
        (name((), near="paddle.for"), "error", "Did you mean paddle.for?"),
        (ends(kind="NameError"), "error", "mistake"),
        (ends(kind="NameError", owner="paddle"), "crash", ""),
        (ends(cause=raised(MODULE)), "error", "--with"),
        (ends(errors=(raised(FILE, where="worker"),)), "error", "--file"),
        (ends(errors=(raised(FILE, where="daemon"),)), "crash", ""),
        (ends(owner="paddle", errors=(raised(FILE, where="daemon"),)), "error", "--file"),
        (ends(errors=(raised(MODULE, where="child"),)), "crash", ""),
        (ends(errors=(raised(MODULE, "ImportError", where="task"),)), "crash", ""),
        (ran("passed", "skipped"), "pass", ""),
        (ran("skipped"), "n/a", "skipped"),
        (ran(exit_code=5), "error", "no test"),
        (ran("passed", failed()), "crash", ""),
        (ran("passed", failed(MODULE), exit_code=1), "error", "--with"),
        (ran(failed(MODULE), failed(), exit_code=1), "crash", ""),
        (ran("passed", exit_code=1), "crash", ""),
    ],
)
def test_the_facts_of_a_trial_give_its_outcome(seen, status, words):
    outcome = classify_trial(series(Bug()), "2.0", SETTING, seen)
    assert outcome.status == status
    assert words in (sentence(outcome.reason) if outcome.reason else "")


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ("assert paddle.is_compiled_with_cuda()", "device"),
        ("gpu = paddle.is_compiled_with_cuda()\nif not gpu:\n print('no')\n sys.exit(1)", "device"),
        ("if not os.path.exists('w.bin'):\n raise SystemExit('get it')", "file"),
        ("if len(sys.argv) < 2:\n sys.exit(2)", "argument"),
        ("paddle.save(x, 'w.bin')\nassert os.path.exists('w.bin')", None),
        ("assert paddle.is_compiled_with_cuda() or x == 1", None),
        ("if not paddle.is_compiled_with_cuda():\n assert x == 1", None),
        ("if not paddle.is_compiled_with_cuda():\n sys.exit(0 if ok else 1)", None),
        ("if not paddle.is_compiled_with_cuda():\n x = f()\n sys.exit(1)", None),
    ],
)
def test_a_guard_that_asks_only_about_the_machine_is_a_lack(script, kind):
    lack = lack_guarded(script, len(script.splitlines()))
    assert (lack and lack.kind) == kind


@pytest.mark.parametrize(
    ("handler", "ending", "decides"),
    [
        ("ok = False", "sys.exit(not ok)", True),
        ("errors.append(e)", "assert not errors", True),
        ("print(e)", "assert r is not None", True),
        ("r = fallback()", "assert r == 1", False),
        ("helper = None", "sys.exit(not ok)", False),
        ("print(e)", "assert ok", False),
    ],
)
def test_a_caught_lack_counts_only_where_its_handler_leads_to_the_failure(handler, ending, decides):
    script = f"try:\n r = paddle.foo()\nexcept Exception as e:\n {handler}\n{ending}"
    assert handler_decides(script, 2, 5) == decides


@pytest.mark.parametrize(
    "log",
    [
        b"**\nERROR:../qemu-source/plugins/core.c:292:qemu_plugin_vcpu_init: assertion failed",
        b"qemu-aarch64: QEMU internal SIGSEGV {code=MAPERR, addr=0x20}",
    ],
)
def test_a_fault_of_the_emulator_is_not_paddles(log):
    def status(emulated, **ending):
        seen = Observation(log=log, **ending)
        return classify_trial(series(), "1.0", Setting(emulated=emulated), seen).status

    assert status(True, exit_code=1) == status(True, signal="SIGABRT") == "unavailable"
    assert (status(True, exit_code=0), status(False, exit_code=1)) == ("pass", "crash")
