"""Mishaps that strike the command line at a chosen point, for as long as a `with` lasts."""

import contextlib
import sys

import pytest

# It fills the disk, and afterwards copies out what the command left there.
SMALL_DISK = """
disk=$1 real=$2 room=$3 lasting=$4; shift 4
cp -a "$real/." "$disk"
fallocate -l $(($(df --output=avail "$disk" | tail -1) - room))K "$disk/filler"
"$@"; status=$?
rm "$disk/filler"
if [ "$lasting" ]; then find "$real" -mindepth 1 -delete; cp -a "$disk/." "$real"; fi
exit $status
"""
DIES_AT_AN_EVENT = """
import os, sys
from paddle_repro.cli import main
event, word = sys.argv.pop(1), sys.argv.pop(1)
def strike(name, about):
    if name == event and word in str(about):
        os.kill(os.getpid(), 9)
sys.addaudithook(strike)
main()
"""


@contextlib.contextmanager
def started_as(cli, *command):
    usual, cli.command = cli.command, list(map(str, command))
    try:
        yield
    finally:
        cli.command = usual


@pytest.fixture
def full_disk(cli, userland, tmp_path_factory):
    """A folder is on a disk with so many kilobytes free. Unless `lasting`, it is put back after."""

    def mount(folder, kilobytes, lasting=True):
        folder.mkdir(exist_ok=True)
        real = tmp_path_factory.mktemp("real")
        mounts = ("--dev-bind", "/", "/", "--bind", folder, real, "--size", 1 << 30)
        shell = ("sh", "-c", SMALL_DISK, "sh", folder, real, kilobytes, "yes" if lasting else "")
        bwrap = userland[1] / "root/bin/bwrap"
        return started_as(cli, bwrap, *mounts, "--tmpfs", folder, *shell, *cli.command)

    return mount


@pytest.fixture
def killed_at(cli):
    """SIGKILL comes at the first of Python's audit events with this name that holds the word."""
    return lambda event, word: started_as(cli, sys.executable, "-c", DIES_AT_AN_EVENT, event, word)
