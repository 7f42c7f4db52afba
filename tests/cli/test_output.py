import os
import pty
import subprocess

import pytest


def on_a_terminal(cli, *arguments):
    ours, theirs = pty.openpty()
    env = cli.env | {"TERM": "xterm"}
    process = subprocess.Popen(
        [*cli.command, *arguments], cwd=cli.folder, env=env, stdout=theirs, stderr=theirs
    )
    os.close(theirs)
    shown = subprocess.run(["cat"], stdin=ours, capture_output=True, text=True).stdout
    os.close(ours)
    assert process.wait() == 0
    return shown


@pytest.mark.releases
def test_results_are_ranges_of_releases(toy):
    assert toy("run", "divide").stdout == (
        "divide on toy\n"
        "  0.5        n/a       toy.divide is not there yet\n"
        "  1.0, 2.0   crash     SIGABRT in toy.divide\n"
        "  3.0        changed   ValueError: the divisor is not supported\n"
        "  4.0        fixed     gone: SIGABRT in toy.divide\n"
        "\n"
        "Present from the first release that can run it, 1.0. "
        "Gives way to another failure in 3.0. Fixed in 4.0.\n"
        "Log: paddle-repro log divide --lane toy --versions 2.0\n"
    )
    coloured = on_a_terminal(toy, "run", "divide")
    assert "cells" in coloured
    assert "\x1b[31mcrash" in coloured
    toy.env["NO_COLOR"] = "1"
    assert "\x1b[31m" not in on_a_terminal(toy, "run", "divide")


@pytest.mark.releases
def test_a_strangers_text_stays_text(toy):
    name = "报告 1/a b.py"
    toy.write(name, r"raise ValueError('[red]a\x1b]0;title\x07 word')")
    shown = on_a_terminal(toy, "run", name, "--lane", "toy", "--versions", "4.0")
    assert "log '报告 1/a b.py'" in shown
    assert "\x1b]" not in shown + on_a_terminal(toy, "log", name)


@pytest.mark.releases
def test_a_shell_has_the_repro_in_place(toy):
    result = toy("shell", "divide", "--versions", "1.0", typed="python repro.py", status=134)
    assert "Fatal Python error" in result.stderr


@pytest.mark.releases
def test_doctor_says_what_each_lane_needs(cli):
    rows = {line.split()[0]: line for line in cli("doctor").stdout.splitlines()}
    assert "39 of 39 releases can run" in rows["cpu"]
    assert "not ready" in rows["aarch64-lite"]
    assert "--vendor" in rows["aarch64-lite"]


def test_help_loads_nothing_heavy(cli):
    cli.env["PYTHONPROFILEIMPORTTIME"] = "1"
    loaded = {line.split()[-1] for line in cli("--help").stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"msgspec", "yaml", "rich", "requests", "sqlite3"}


def test_the_shell_completes_repros_and_lanes(cli):
    for words, expected in (("run box-c", "box-clip"), ("run --lane cuda1", "cuda10")):
        cli.env |= {
            "_PADDLE_REPRO_COMPLETE": "bash_complete",
            "COMP_WORDS": f"paddle-repro {words}",
        }
        cli.env["COMP_CWORD"] = str(len(words.split()))
        assert cli().stdout == f"plain,{expected}\n"


@pytest.mark.releases
@pytest.mark.parametrize(("release", "status"), [("4.0", 0), ("1.0", 1), ("0.5", 125)])
def test_check_exits_as_git_bisect_expects(toy, release, status):
    toy("run", "divide", "--versions", release, "--check", status=status)


@pytest.mark.releases
def test_our_own_failure_is_no_verdict_under_check(toy, index):
    assert "404" in toy("run", "divide", "--index", f"{index.url}/no", "--check", status=125).stderr


def test_the_list_says_which_repros_have_no_baseline_or_no_report(cli):
    rows = {row.split()[0]: row for row in cli("list").stdout.splitlines()}
    assert rows["trainer-exit"].endswith("(no baseline)")
    assert rows["while-loop-grad"].endswith("(from a pull request)")
    assert rows["uniform-default-min"].endswith("(found by a scan)")
    assert rows["box-clip"].endswith("no LoD")
