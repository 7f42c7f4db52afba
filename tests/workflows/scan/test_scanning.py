"""Whole scans of a few APIs, on real releases."""

import signal
import subprocess
import sys
import time

import pytest

import paddle_repro

PAIR = ("--versions", "3.2.2,3.3.1")


@pytest.mark.releases
def test_each_kind_of_edge_finds_its_bug_and_the_scripts_stand_alone(cli):
    apis = "uniform,nn.LayerNorm,zeros,narrow,linalg.qr,nn.LSTM"
    result = cli("scan", *PAIR, "--apis", apis, "--json", status=1)
    found = [(one["api"], one["kind"], one["regression"]) for one in result["findings"]]
    assert found[:2] == [
        ("paddle.uniform", "value", True),
        ("paddle.nn.LayerNorm", "signature", True),
    ]
    assert set(found[2:]) >= {
        ("paddle.linalg.qr", "signal", False),
        ("paddle.narrow", "value", False),
        ("paddle.nn.LSTM", "signal", False),
        ("paddle.zeros", "value", False),
    }
    assert not any(regression for _, _, regression in found[2:])
    assert result["counts"]["signatures"] >= 2
    uniform = result["findings"][0]
    assert "the default of min went from -1.0 to 0" in uniform["summary"]
    assert uniform["cause"] == "paddle"
    cells = cli("run", uniform["script"], *PAIR, "--fresh", "--json")["cells"]
    assert [cell["status"] for cell in cells] == ["pass", "crash"]


@pytest.mark.releases
def test_a_release_against_itself_has_no_regression_though_results_are_random_or_unset(tmp_path):
    apis = ["paddle.empty", "paddle.empty_like", "paddle.randn"]
    result = paddle_repro.scan(versions="3.3.1,3.3.1", apis=apis, store=tmp_path)
    assert (result.regressions, result.exit_status) == ([], 0)
    assert result.counts.examples >= 3
    assert result.counts.variants > 20


@pytest.mark.releases
def test_the_tensors_of_releases_before_eager_mode_are_compared_too(tmp_path):
    result = paddle_repro.scan(versions="2.3.2,2.6.2", apis="paddle.trace", store=tmp_path)
    assert any("has shape [], where 2.3.2 gives [1]" in one.summary for one in result.regressions)
    assert result.counts.variants > 20


def test_an_interrupted_scan_goes_on_from_where_it_was(tmp_path):
    command = [sys.executable, "-m", "paddle_repro", "scan", *PAIR, "--store", tmp_path]
    command += ["--only", "api", "--apis", "paddle.uniform"]
    process, journal = subprocess.Popen(command), tmp_path / "scan/journal"
    while process.poll() is None and len(list(journal.glob("?" * 20))) < 2:
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    kept = {path: path.stat().st_mtime_ns for path in journal.glob("?" * 20)}
    assert b"paddle.uniform (signature)" in subprocess.run(command, capture_output=True).stdout
    assert {path: path.stat().st_mtime_ns for path in kept} == kept


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"versions": "3.3.1"}, "names 1"),
        ({"versions": "minors,3.3.1"}, "not one release"),
        ({"versions": "3.2.2,9.9"}, 'no release "9.9"'),
        ({"versions": "1.8.5,3.3.1"}, "too old"),
        ({"versions": "2.11,2.12", "lane": "lite"}, "not a wheel of Paddle"),
        ({"versions": "3.2.2,3.3.1", "only": "edge"}, 'Did you mean "edges"'),
        ({"versions": "3.2.2,3.3.1", "apis": ","}, "names nothing"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, options, message):
    with pytest.raises(paddle_repro.Error, match=message):
        paddle_repro.scan(store=tmp_path / "store", **options)
    assert not list(tmp_path.iterdir())
