"""A process that does one job after another, and the server's end of its pipes.

A thread would not do: it shares the interpreter with every table, and cannot be stopped. Nor
would a `ProcessPoolExecutor`, which cannot stop one job without breaking all the others.
"""

import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from thdaw.errors import TooLarge, Unavailable
from thdaw.rules.values.refusal import Refusal

from . import progress

# Moves come first, but a computer that is busy with something else still prints.
NICENESS = 5
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
# Ctrl-C is for the server alone, which then ends its workers.
_APART: dict[str, Any]
if sys.platform == "win32":
    _APART = {"creationflags": subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
else:
    _APART = {"start_new_session": True}


class JobFailed(Exception):
    """A bug in a job. Its text is the worker's traceback."""


class Worker:
    def __init__(self) -> None:
        command = [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", _START, *sys.path]
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **_APART
            )
        except OSError as error:
            raise Unavailable("server.work.died") from error

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def do(self, job: Callable[[], object], heard: Callable[[float], None]) -> Any:
        """Blocks until the job is done, or the process has ended."""
        jobs, news = self._process.stdin, self._process.stdout
        assert jobs and news
        try:
            _send(jobs, job)
            while (message := pickle.load(news))[0] == "progress":
                heard(message[1])
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.kill()
            raise Unavailable("server.work.died") from error
        kind, content = message
        if kind == "raised":
            raise content
        return content

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        """Not while `do` runs."""
        self.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            assert pipe
            with suppress(OSError):
                pipe.close()


def serve() -> None:
    """The worker's own side. It leaves as soon as it finds the server gone."""
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Whatever a library prints must not get into the pipe.
    news = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    last = -1

    def tell(done: float) -> None:
        nonlocal last
        if last != (percent := int(done * 100)):
            last = percent
            _send(news, ("progress", done))

    progress.listener.set(tell)
    try:
        while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
            last = -1
            _send(news, _outcome())
    except BrokenPipeError:
        os._exit(0)


def _outcome() -> tuple[str, object]:
    try:
        return "returned", pickle.load(sys.stdin.buffer)()
    except Refusal as refusal:
        return "raised", refusal
    except MemoryError:
        return "raised", TooLarge("server.work.memory")
    except Exception:
        return "raised", JobFailed(traceback.format_exc())


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()
