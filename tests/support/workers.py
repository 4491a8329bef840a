"""A real server's workers, held still so that a test need not race with them."""

import os
import select
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.server import wait_for


def _status(process):
    """Its state, its parent, and more."""
    return (process / "stat").read_bytes().rpartition(b")")[2].split()


def workers_of(server):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parent = _status(process)[1]
            if (
                int(parent) == server.process.pid
                and b"thdaw.slow" in (process / "cmdline").read_bytes()
            ):
                found.append(int(process.name))
    return found


@contextmanager
def frozen_worker(server):
    """The server's one idle worker. The next job goes to it, and lasts as long as this block."""
    (pid,) = workers_of(server)
    os.kill(pid, signal.SIGSTOP)
    try:
        # Until it next runs it has not stopped, and would first read a job that had come.
        wait_for(lambda: _status(Path(f"/proc/{pid}"))[0] == b"T")
        yield pid
    finally:
        if pid in workers_of(server):
            os.kill(pid, signal.SIGCONT)


def has_a_job(pid):
    """Whether anything waits in the worker's input."""
    pipe = os.open(f"/proc/{pid}/fd/0", os.O_RDONLY | os.O_NONBLOCK)
    try:
        return bool(select.select([pipe], [], [], 0)[0])
    finally:
        os.close(pipe)
