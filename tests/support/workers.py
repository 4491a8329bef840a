"""A real server's workers, held still so that a test need not race with them."""

import os
import select
import signal
from contextlib import contextmanager, suppress
from pathlib import Path


def workers_of(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    found = []
    for pid in (int(each) for file in lists for each in file.read_text().split()):
        with suppress(OSError):
            if b"thdaw.slow" in Path(f"/proc/{pid}/cmdline").read_bytes():
                found.append(pid)
    return found


@contextmanager
def frozen_worker(server):
    """The server's one idle worker. The next job goes to it, and lasts as long as this block."""
    (pid,) = workers_of(server)
    os.kill(pid, signal.SIGSTOP)
    try:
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
