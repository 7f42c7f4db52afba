"""The places where forking could lie."""

import pytest
from msgspec.structs import replace

from paddle_repro.cases.project import Project
from paddle_repro.execute import execution
from paddle_repro.execute.cell_spec import Start
from paddle_repro.execute.session import Session
from paddle_repro.model.request import Request
from paddle_repro.report.results import StoredResults
from paddle_repro.runtimes.container import Container
from paddle_repro.store.database import Store

pytestmark = pytest.mark.releases

CLEAN = """
import paddle, numpy, os, sys
assert paddle.get_default_dtype() == "float32" and paddle.in_dynamic_mode()
assert os.listdir(".") == ["repro.py"] and not os.path.exists("/tmp/left")
assert "LEFT" not in os.environ
assert numpy.random.rand() != numpy.random.RandomState(1).rand(2)[1]
assert __name__ == "__main__" and sys.argv == [__file__] and sys.path[0] == os.getcwd()
"""
SCRIPTS = {  # each with its status, and whether it can be forked
    "at_exit": (
        "import paddle, ctypes\nc = ctypes.CDLL(None)\nc.__cxa_atexit(c.abort, 0, 0)",
        *("crash", True),
    ),
    "finalizer": (
        "import paddle, os\nclass A:\n def __del__(self, abort=os.abort): abort()\nkept = A()",
        *("crash", True),
    ),
    "flag_first": (
        "import os\nos.environ['FLAGS_check_nan_inf'] = '1'\nimport paddle\n"
        "assert paddle.get_flags('FLAGS_check_nan_inf')['FLAGS_check_nan_inf']",
        *("pass", False),
    ),
    "meddler": (
        "import paddle, numpy, os\npaddle.set_default_dtype('float64')\npaddle.enable_static()\n"
        "numpy.random.seed(1)\nnumpy.random.rand()\nos.environ['LEFT'] = '1'\n"
        "open('left', 'w')\nopen('/tmp/left', 'w')",
        *("pass", True),
    ),
    "next_one": (CLEAN, "pass", True),
    "openmp": (
        "import paddle\npaddle.base.core.set_num_threads(4)\nx = paddle.ones([500, 500])\n"
        "assert float((x @ x)[0, 0]) == 500",
        *("pass", True),
    ),
    "workers": (
        "import paddle, numpy\ndata = list(numpy.ones([8, 2], 'float32'))\n"
        "assert len(list(paddle.io.DataLoader(data, batch_size=2, num_workers=2))) == 4",
        *("pass", True),
    ),
    "kills_the_server": ("import paddle, os\nos.kill(os.getppid(), 9)", "pass", False),
    "png": (
        "import paddle\nfrom PIL import Image\nImage.new('L', (8, 8)).save('a.png')",
        "crash",
        True,
    ),
    "png_zlib_first": (
        "import zlib, paddle\nfrom PIL import Image\nImage.new('L', (8, 8)).save('a.png')",
        *("pass", True),
    ),
}


def run(paths, start, repeat=1, release="2.6.2"):
    request = Request(targets=tuple(map(str, paths)), versions=release, repeat=repeat, jobs=1)
    with Session(request) as session:
        specs = [replace(spec, start=start) for spec in session.plan()]
        return [future.result() for future in session.submit(specs)]


def test_forked_trials_end_as_fresh_ones_do(cli):
    paths = [cli.write(f"{name}.py", script[0]) for name, script in SCRIPTS.items()]
    forked, fresh = run(paths, Start.FORK), run(paths, Start.FRESH)
    assert [(r.cell.status, r.forked) for r in forked] == [s[1:] for s in SCRIPTS.values()]
    assert [r.cell.outcomes for r in forked] == [r.cell.outcomes for r in fresh]


def test_forked_trials_draw_their_own_random_numbers(cli):
    script = "import paddle, numpy, random\n"
    script += "print('>', random.random(), numpy.random.rand(), float(paddle.rand([1])))"
    (result,) = run([cli.write("draw.py", script)], Start.FORK, repeat=2)
    draws = [seen.text.rpartition(">")[2].split() for seen in result.attempt.observations]
    assert result.forked
    assert len({*draws[0], *draws[1]}) == 6


def was_forked(toy):
    with Store(toy.folder / ".paddle-repro") as store:
        results = StoredResults(Project(), store)
        return {cell.repro: results.observations(cell)[0].forked for cell in results.cells}


def test_only_what_record_proved_is_forked(toy):
    scripts = {"a": "", "b": "", "edited": "", "tells": "import os\nassert os.getppid() == 1"}
    for name, script in scripts.items():
        toy.write(f"repros/{name}/repro.yaml", "lanes: [toy]")
        toy.write(f"repros/{name}/repro.py", f"import toy\n{script}")
    toy("record", *scripts, "--versions", "4.0")
    toy.write("repros/edited/repro.py", "import toy\nprint()")
    assert set(toy.statuses("--lane", "toy", "--versions", "4.0")) == {"pass"}
    assert [name for name, forked in was_forked(toy).items() if forked] == ["a", "b"]

    baseline = toy.folder / "repros/a/baseline.yaml"
    baseline.write_text(baseline.read_text().replace("status: pass", "status: n/a"))
    toy("run", "a", "b", "--versions", "4.0", status=1)
    assert (was_forked(toy)["a"], was_forked(toy)["b"]) == (False, True)
    toy("run", "a", "b", "--versions", "4.0", "--fresh", status=1)
    assert not was_forked(toy)["b"]


def test_a_fork_that_hangs_is_given_up_for_a_fresh_trial(cli, monkeypatch):
    monkeypatch.setattr(execution, "_FORKED_SECONDS", 3)
    limits, run_trial = [], Container.run

    def noting(container, command, *others):
        limits.append(command.limits.seconds)
        return run_trial(container, command, *others)

    monkeypatch.setattr(Container, "run", noting)
    script = "import paddle, os, time\nwhile os.getppid() != 1: time.sleep(1)"
    (result,) = run([cli.write("hangs_if_forked.py", script)], Start.FORK_AND_CONFIRM)
    assert (result.cell.status, result.forked, limits[-2:]) == ("pass", False, [3, 120])


@pytest.mark.parametrize("release", ["1.8.5", "2.6.2", "3.3.1"])
def test_one_server_serves_every_trial(cli, release):
    script = cli.write("parent.py", "import paddle, os\nprint('>', os.getppid())")
    (result,) = run([script], Start.FORK, repeat=3, release=release)
    assert result.forked
    assert len({seen.text.rpartition(">")[2] for seen in result.attempt.observations}) == 1
