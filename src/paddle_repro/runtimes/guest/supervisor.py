"""Starts trials, one at a time, and reports how each ended.

It runs inside the container as PID 1, which no trial can signal, on Python 2.7 or 3, and needs
nothing of ours but its neighbours in this folder. Messages go over standard input and output:
a line of JSON, and then the bytes of the files that it lists. It ends when its input does.

Usage: supervisor.py WORK_FOLDER TEMP_FOLDER [OTHER_SCRATCH_FOLDER...]
"""

import errno
import fcntl
import json
import os
import resource
import select
import signal
import sys
import time

import process_tree
import scratch

POLL = 0.05  # a runaway allocation gains about 100 MB in this time
IDLE = 0.2  # a trial that has used no CPU for this long is waiting
LOG_HEAD, LOG_TAIL = 256 << 10, 768 << 10  # the failure is at the end
REPORT = ".uncaught"

FOLDERS = sys.argv[1:]
REQUESTS, REPLIES = os.fdopen(0, "rb"), os.fdopen(1, "wb")
now = getattr(time, "monotonic", time.time)

if False:
    from typing import Any


def receive():
    # type: () -> tuple[Any, dict[str, bytes]]
    message = json.loads(REQUESTS.readline().decode("utf-8") or "null")
    listing = message["files"] if message else []
    return message, {name: REQUESTS.read(size) for name, size in listing}


def send(message, files):
    # type: (dict[str, Any], dict[str, bytes]) -> None
    message["files"] = [[name, len(data)] for name, data in files.items()]
    for data in [json.dumps(message).encode("ascii") + b"\n"] + list(files.values()):
        REPLIES.write(data)
    REPLIES.flush()


def pipe():
    # type: () -> tuple[int, int]
    ends = os.pipe()
    for end in ends:
        fcntl.fcntl(end, fcntl.F_SETFD, fcntl.FD_CLOEXEC)
    fcntl.fcntl(ends[0], fcntl.F_SETFL, os.O_NONBLOCK)
    return ends


def read_now(descriptor):
    # type: (int) -> bytes
    try:
        return os.read(descriptor, 1 << 20)
    except OSError:
        return b""


class Child(object):
    """A process that we started, with the pipe that takes its output."""

    def __init__(self, argv, variables, channel=None):
        # type: (list[str], dict[str, str], int | None) -> None
        self.output, self._writer = pipe()  # we keep the writer, so that select never spins
        self.pid = os.fork()
        if self.pid == 0:
            try:
                self._become(argv, variables, channel)
            except Exception as error:
                os.write(self._writer, ("cannot start %r: %s\n" % (argv[0], error)).encode())
            os._exit(127)

    def _become(self, argv, variables, channel):
        # type: (list[str], dict[str, str], int | None) -> None
        os.setsid()
        os.chdir(FOLDERS[0])
        os.dup2(os.open(os.devnull, os.O_RDONLY) if channel is None else channel, 0)
        os.dup2(self._writer, 1)
        os.dup2(self._writer, 2)
        for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
            signal.signal(ignored_by_python, signal.SIG_DFL)
        encoded = {key.encode("utf-8"): value.encode("utf-8") for key, value in variables.items()}
        os.execvpe(argv[0].encode("utf-8"), [word.encode("utf-8") for word in argv], encoded)

    def close(self):
        # type: () -> None
        os.close(self.output)
        os.close(self._writer)


class ForkServer(Child):
    """A Python that has run a script's opening imports, and forks for each trial."""

    def __init__(self, request):
        # type: (Any) -> None
        import socket

        self.channel, theirs = socket.socketpair()
        program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "forkserver.py")
        argv = [request["argv"][0], program, request["prelude"]] + FOLDERS[1:]
        Child.__init__(self, argv, request["env"], theirs.fileno())
        theirs.close()
        self.preamble = b""


class Trial(object):
    """Watches one execution, and stops it at its limits."""

    def __init__(self, limits, child, spared):
        # type: (Any, Child, list[int]) -> None
        self.limits, self.child, self.spared = limits, child, spared
        self.pid = child.pid
        self.status = None  # type: int | None
        self.stopped = ""
        self.head, self.tail, self.written = b"", b"", 0
        self.started = self.polled = self.last_busy = now()
        self.cpu = 0.0
        self.queued = {}  # type: dict[int, float]
        self.waiting = False

    def wait(self, also=None):
        # type: (int | None) -> None
        """Until the trial ends or is stopped, or `also` has something to say."""
        watched = [0, WAKE, self.child.output] + ([] if also is None else [also])
        while self.status is None and not self.stopped:
            try:
                ready = select.select(watched, [], [], POLL)[0]
            except select.error:  # Python 2 does not retry after a signal
                ready = []
            if 0 in ready:  # the harness has gone
                self.end()
                sys.exit(0)
            read_now(WAKE)
            self.drain()
            self.status = reap().get(self.child.pid)
            if also in ready:
                return
            if self.status is None and now() - self.polled >= POLL:
                self.stopped = self.poll()

    def drain(self):
        # type: () -> bool
        data = read_now(self.child.output)
        self.written += len(data)
        room = LOG_HEAD - len(self.head)
        self.head += data[:room]
        self.tail += data[room:]
        if len(self.tail) > 2 * LOG_TAIL:
            self.tail = self.tail[-LOG_TAIL:]
        return bool(data)

    def log(self):
        # type: () -> bytes
        left_out = self.written - len(self.head) - len(self.tail)
        gap = ("\n[%d bytes left out]\n" % left_out).encode() if left_out else b""
        return self.head + gap + self.tail

    def poll(self):
        # type: () -> str
        """The limit that the trial has passed, if any."""
        self.polled = now()
        tree = process_tree.members(self.pid, self.spared)
        if len(tree) > self.limits["processes"]:
            return "processes"
        if process_tree.exceeds_memory(tree, self.limits["memory"]):
            return "memory"
        if self.written > self.limits["output"]:
            return "output"
        if any(map(scratch.is_full, FOLDERS)):
            return "disk"
        self.note_activity(tree)
        # Time spent waiting for a core doesn't count, so a busy machine makes no timeout.
        wall = self.polled - self.started
        elapsed = max(wall - sum(self.queued.values()), min(wall, self.cpu))
        return "timeout" if elapsed > self.limits["seconds"] else ""

    def note_activity(self, tree):
        # type: (list[process_tree.Process]) -> None
        cpu = sum(process.cpu for process in tree)
        if cpu - self.cpu > POLL / 2 or any(process.running for process in tree):
            self.last_busy = self.polled
        self.cpu = cpu
        for process in tree:
            queued = process_tree.seconds_queued(process.pid)
            self.queued[process.pid] = max(queued, self.queued.get(process.pid, 0.0))
        if self.waiting != (self.polled - self.last_busy >= IDLE):
            self.waiting = not self.waiting
            send({"waiting": self.waiting}, {})

    def end(self):
        # type: () -> None
        """Leave no process of the trial behind."""
        if self.stopped == "timeout":
            # The hook answers with the Python stacks. SIGTERM would make Paddle print a crash.
            kill(self.pid, signal.SIGUSR2)
            time.sleep(0.25)
        for attempt in range(200):
            tree = process_tree.members(self.pid, self.spared)
            if not tree:
                break
            if attempt == 20 and os.getpid() == 1:  # they fork faster than we list them
                kill(-1, signal.SIGKILL)
            for pid in [-self.pid] + [process.pid for process in tree]:
                kill(pid, signal.SIGKILL)
            time.sleep(0.0005 * (attempt + 1))
            reap()
        while self.drain():
            pass


def kill(pid, number):
    # type: (int, int) -> None
    try:
        os.kill(pid, number)
    except OSError as error:
        if error.errno not in (errno.ESRCH, errno.EPERM):
            raise


def reap():
    # type: () -> dict[int, int]
    ended = {}  # type: dict[int, int]
    while True:
        try:
            pid, status = os.waitpid(-1, os.WNOHANG)
        except OSError:
            pid = 0
        if not pid:
            break
        ended[pid] = status
    for key in [key for key, server in SERVERS.items() if server.pid in ended]:
        del SERVERS[key]
    return ended


def server_pids():
    # type: () -> list[int]
    return [server.pid for server in SERVERS.values()]


def run_fresh(request, files):
    # type: (Any, dict[str, bytes]) -> Trial
    scratch.fill(FOLDERS[0], files)
    trial = Trial(request["limits"], Child(request["argv"], request["env"]), server_pids())
    trial.wait()
    trial.end()
    trial.child.close()
    return trial


def run_forked(request, files):
    # type: (Any, dict[str, bytes]) -> Trial | None
    """None if the server can't serve: it died, or would not be true to a fresh process."""
    key = json.dumps([request["prelude"], request["env"]], sort_keys=True)
    server = SERVERS.get(key)
    if server is None:
        server = ForkServer(request)
        start = Trial(request["limits"], server, server_pids())
        if hear(server, start) is None:
            start.end()
            return None
        while start.drain():
            pass
        server.preamble = start.log()
        SERVERS[key] = server
    scratch.fill(FOLDERS[0], files)
    trial = Trial(request["limits"], server, server_pids())
    trial.head = server.preamble[:LOG_HEAD]
    trial.written = len(trial.head)
    pid = hear(server, trial, request["argv"][1:])
    trial.pid = pid or trial.pid
    trial.status = hear(server, trial) if pid else None
    if not pid or trial.status is None:  # the server still owes an answer: it goes as well
        SERVERS.pop(key, None)
        trial.spared = server_pids()
    trial.end()
    return trial if pid and (trial.stopped or trial.status is not None) else None


def hear(server, trial, argv=None):
    # type: (ForkServer, Trial, list[str] | None) -> int | None
    """The next number that the server says, while `trial` is watched."""
    try:
        if argv:
            server.channel.sendall(json.dumps(argv).encode("ascii") + b"\n")
        trial.wait(server.channel.fileno())
        return None if trial.stopped or trial.status is not None else int(server.channel.recv(12))
    except (EnvironmentError, ValueError):
        return None


def serve(request, files):
    # type: (Any, dict[str, bytes]) -> bool
    """Run one trial, and say whether the container is clean enough for another."""
    report = os.path.join(FOLDERS[1], REPORT)
    if request["python"]:
        request["env"]["PADDLE_REPRO_REPORT"] = report
    reap()
    forked = run_forked(request, files) if request["prelude"] else None
    if request["prelude"] and not forked:
        clean()
    trial = forked or run_fresh(request, files)
    status = trial.status or 0
    outputs = {"log": trial.log(), "uncaught": b""}
    if os.path.isfile(report):
        with open(report, "rb") as file:
            outputs["uncaught"] = file.read(LOG_TAIL)
    if request["collect"] and not status and not trial.stopped:
        made = scratch.collect(FOLDERS[0], files)
        outputs.update(("made/" + name, data) for name, data in made.items())
    full = status and any(map(scratch.is_full, FOLDERS))
    exiting = os.path.exists(report + ".exiting")
    reusable = clean()
    reply = {
        "exit_code": os.WEXITSTATUS(status) if os.WIFEXITED(status) and not trial.stopped else None,
        "signal": os.WTERMSIG(status) if os.WIFSIGNALED(status) else None,
        "stopped": trial.stopped or ("disk" if full else ""),
        "seconds": now() - trial.started,
        "exiting": exiting,
        "forked": bool(forked),
        "reusable": reusable,
    }
    send(reply, outputs)
    return reusable


def clean():
    # type: () -> bool
    try:
        for folder in FOLDERS:
            scratch.wipe(folder)
    except (EnvironmentError, RuntimeError):  # nested too deeply, say
        return False
    return True


def take_charge():
    # type: () -> int
    """Put this process out of the trials' reach. The result is readable when a child ends."""
    if sys.platform.startswith("linux"):
        import ctypes

        set_dumpable, set_child_subreaper = 4, 36
        ctypes.CDLL(None).prctl(set_dumpable, 0, 0, 0, 0)  # hides our pipes and memory
        ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)  # orphans come to us
    if os.getpid() == 1:
        # A backstop for a fork bomb between two polls. Threads count too, so it is generous.
        hard = resource.getrlimit(resource.RLIMIT_NPROC)[1]
        most = 8192 if hard < 0 else min(hard, 8192)
        resource.setrlimit(resource.RLIMIT_NPROC, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.umask(0o022)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # PID 1 only gets the signals that it handles
    wake, waker = pipe()
    fcntl.fcntl(waker, fcntl.F_SETFL, os.O_NONBLOCK)
    signal.signal(signal.SIGCHLD, lambda number, frame: None)
    signal.siginterrupt(signal.SIGCHLD, False)
    signal.set_wakeup_fd(waker)
    return wake


SERVERS = {}  # type: dict[str, ForkServer]
WAKE = take_charge()
send({"ready": True}, {})
while True:
    REQUEST, FILES = receive()
    if REQUEST is None or not serve(REQUEST, FILES):
        break
