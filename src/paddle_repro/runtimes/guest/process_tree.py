"""What the processes of a trial use. Runs in the container, on Python 2.7 or 3."""

import os

_PAGE = os.sysconf("SC_PAGE_SIZE")
_TICKS = float(os.sysconf("SC_CLK_TCK"))


class Process(object):
    def __init__(self, pid, parent, group, resident, cpu, state):
        # type: (int, int, int, int, float, bytes) -> None
        self.pid = pid
        self.parent = parent
        self.group = group
        self.resident = resident
        self.cpu = cpu
        self.running = state in (b"R", b"D")
        self.ended = state == b"Z"


def members(group, spared):
    # type: (int, list[int]) -> list[Process]
    """All that descends from us or is in `group`, but for the `spared` processes themselves."""
    everyone = _from_proc() if os.path.exists("/proc/self/stat") else _from_ps()
    children = {}  # type: dict[int, list[int]]
    for process in everyone:
        children.setdefault(process.parent, []).append(process.pid)
    found = [os.getpid()] + [process.pid for process in everyone if process.group == group]
    for pid in found:
        found.extend(children.pop(pid, []))
    # Importing Paddle 1.x leaves a child that nobody waits for. It goes only with the fork server.
    left_over = {process.pid for process in everyone if process.ended and process.parent in spared}
    wanted = set(found) - set(spared) - left_over - {os.getpid()}
    return [process for process in everyone if process.pid in wanted]


def exceeds_memory(tree, limit):
    # type: (list[Process], int) -> bool
    """Summed RSS is cheap, but counts the pages of a fork many times, so PSS confirms it."""
    return sum(process.resident for process in tree) > limit and sum(map(_share, tree)) > limit


def seconds_queued(pid):
    # type: (int) -> float
    """How long the unluckiest thread of a process has waited for a core."""
    try:
        threads = os.listdir("/proc/%d/task" % pid)
    except OSError:
        return 0.0
    rows = [_read("/proc/%d/task/%s/schedstat" % (pid, thread)).split() for thread in threads]
    return max([int(row[1]) / 1e9 for row in rows if row] + [0.0])


def _share(process):
    # type: (Process) -> int
    rows = [row.split() for row in _read("/proc/%d/smaps_rollup" % process.pid).splitlines()]
    return sum(int(row[1]) << 10 for row in rows if row[0] == b"Pss:") or process.resident


def _read(path):
    # type: (str) -> bytes
    try:
        with open(path, "rb") as file:
            return file.read()
    except EnvironmentError:  # the process has gone
        return b""


def _from_proc():
    # type: () -> list[Process]
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        stat = _read("/proc/%s/stat" % name).rpartition(b")")[2].split()
        if stat:
            cpu = sum(map(int, stat[11:15])) / _TICKS
            resident = int(stat[21]) * _PAGE
            found.append(Process(int(name), int(stat[1]), int(stat[2]), resident, cpu, stat[0]))
    return found


def _from_ps():
    # type: () -> list[Process]
    """macOS has no /proc."""
    import subprocess

    ps = subprocess.Popen(["/bin/ps", "-Ao", "pid,ppid,pgid,rss,state"], stdout=subprocess.PIPE)
    rows = [line.split() for line in ps.communicate()[0].splitlines()[1:]]
    return [
        Process(int(row[0]), int(row[1]), int(row[2]), int(row[3]) << 10, 0.0, row[4][:1])
        for row in rows
        if int(row[0]) != ps.pid
    ]
