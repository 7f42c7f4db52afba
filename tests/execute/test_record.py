import pytest

from paddle_repro.cases.project import Project
from paddle_repro.report.results import StoredResults
from paddle_repro.store.database import Store

pytestmark = pytest.mark.releases


def test_a_history_is_recorded_and_then_guards_each_release(toy):
    assert toy.statuses("divide") == ["n/a", "crash", "crash", "changed", "fixed"]
    toy("record", "divide")
    assert toy.statuses("divide", "--versions", "4.0") == ["fixed"]
    toy.write("repros/divide/repro.py", "import toy\n")
    assert "Differs from the baseline: divide" in toy("run", "divide", status=1).stdout
    assert toy.statuses("divide", "--versions", "4.0") == ["pass"], "an edit invents no fix"


def test_fixed_is_written_only_after_repeats(toy):
    toy("record", "divide", "--versions", "2.0,4.0")
    assert toy("log", "divide", "--versions", "4.0").stdout.count("-- trial") == 10


def test_a_control_that_fails_too_stops_the_record(toy):
    manifest = toy.folder / "repros/divide/repro.yaml"
    manifest.write_text(manifest.read_text() + "control: repro.py\n")
    assert "control doesn't pass" in toy("record", "divide", "--versions", "1.0", status=1).stderr
    assert not manifest.with_name("baseline.yaml").exists()


def test_a_flaky_repro_keeps_its_rate_and_raises_no_alarm(toy):
    toy.write("repros/divide/repro.py", "import toy, os\nif os.urandom(1)[0] % 2: toy.divide()")
    toy("record", "divide", "--versions", "1.0", "--repeat", "30")
    assert "status: flaky" in (toy.folder / "repros/divide/baseline.yaml").read_text()
    assert toy.statuses("divide", "--versions", "1.0")[0] in ("pass", "crash")
    (cell,) = toy.cells("divide", "--versions", "1.0", "--repeat", "30")
    assert (cell["status"], cell["trials"]) == ("flaky", 30)
    assert 0 < cell["failures"] < 30


def test_errors_are_never_recorded(toy, index):
    del index.files["toy-2.0-py3-none-any.whl"]
    toy("record", "divide", "--versions", "1.0,2.0", status=3)
    baseline = (toy.folder / "repros/divide/baseline.yaml").read_text()
    assert "'1.0'" in baseline
    assert "'2.0'" not in baseline


def test_bug_from_takes_one_releases_failure_as_the_bug(toy):
    script = ("repros/divide/repro.py", "--lane", "toy", "--versions", "2.0..")
    assert toy.statuses(*script) == ["crash", "crash", "fixed"]
    assert toy.statuses(*script, "--bug-from", "1.0") == ["crash", "changed", "fixed"]
    assert "doesn't fail on 4.0" in toy("run", *script, "--bug-from", "4.0", status=2).stderr


def test_a_build_step_runs_once_and_can_say_not_applicable(toy):
    toy.write("repros/built/repro.yaml", "build: build.sh\nlanes: [toy]")
    toy.write("repros/built/repro.py", "print('made', open('out/made').read())")
    build = "python -c 'import toy; toy.divide' || exit 77\r\nmkdir out; date +%N > out/made\r\n"
    toy.write("repros/built/build.sh", build.encode())
    logs = []
    for _ in range(2):
        assert toy.statuses("built", "--versions", "0.5,1.0") == ["n/a", "pass"]
        logs.append(toy("log", "built", "--versions", "1.0").stdout)
    assert logs[0] == logs[1]
    toy.write("repros/built/build.sh", "kill -SEGV $$")
    assert toy.statuses("built", "--versions", "1.0", status=3) == ["error"]


def publish_patches(toy, index, source):
    releases = ["5.0.0", "5.0.1", "5.0.2"]
    for release in releases:
        index.publish_toy(release, source(release))
    matrix = toy.folder / "matrix.yaml"
    matrix.write_text(matrix.read_text().replace("4.0]", f"4.0, {', '.join(releases)}]"))
    toy.write("repros/divide/repro.yaml", "lanes: [toy]")
    return ",".join(releases)


def were_forked(toy):
    with Store(toy.folder / ".paddle-repro") as store:
        results = StoredResults(Project(), store)
        return [results.observations(cell)[0].forked for cell in results.cells]


@pytest.mark.parametrize(
    ("failure", "options", "forked"),
    [
        ("raise ValueError", [], [True, True, False]),
        ("raise ValueError", ["--fresh"], [False, False, False]),
        ("os.abort()", [], [False, False, False]),
        ("assert os.getppid() == 1", [], [False, False, False]),
    ],
)
def test_older_patches_rest_on_forks_only_where_that_is_safe(toy, index, failure, options, forked):
    releases = publish_patches(toy, index, lambda release: f"def divide(): {failure}")
    toy("record", "divide", "--versions", releases, *options)
    assert were_forked(toy) == forked
    toy("run", "divide", "--versions", releases, "--fresh")


def test_a_patch_that_differs_from_the_newest_runs_fresh(toy, index):
    releases = publish_patches(toy, index, lambda r: f"def divide(): assert {r != '5.0.0'}")
    toy("record", "divide", "--versions", releases)
    assert were_forked(toy) == [False, False, False]
    assert toy.statuses("divide", "--versions", releases) == ["crash", "fixed", "fixed"]
