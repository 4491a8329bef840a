"""A real `thdaw serve` process.

with Server(tmp_path) as server:
    server.url                        # http://127.0.0.1:PORT
    server.restart()                  # same port, same data; kill=True uses SIGKILL
"""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

THDAW = [sys.executable, "-c", "from thdaw.cli import main; main()"]

#: The same with a loaded die, for a screen that depends on how many cards are Lost.
ROLLING_TENS = [
    *THDAW[:-1],
    f"from thdaw.rules import RandomChance; RandomChance.roll = lambda _: 10; {THDAW[-1]}",
]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.02)
    return value


def clean_environment(**more):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("THDAW_")}
    return kept | {"LANGUAGE": "en"} | {name: str(value) for name, value in more.items()}


class Server:
    def __init__(self, folder, *flags, port=0, env=None, program=THDAW):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.flags = [str(flag) for flag in flags]
        self.port, self.program = port, program
        # With `--database`, the host's own files go to the user's data folder.
        home = {"XDG_DATA_HOME": self.folder / "home"} if "--database" in self.flags else {}
        self.env = clean_environment(**home | (env or {}))
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """Standard output and the log, since the last start."""
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def start(self):
        command = [*self.program, "serve", "--no-browser", "--port", str(self.port), *self.flags]
        if "--database" not in self.flags and "THDAW_DATABASE" not in self.env:
            command += ["--data", str(self.data)]
        with (self.folder / "server.log").open("wb") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.env
            )
        try:
            self.port = int(wait_for(self._announced, 60)[1])
        except BaseException:
            self.kill()
            raise
        return self

    def _announced(self):
        assert self.process.poll() is None, self.output
        return re.search(r"http://127\.0\.0\.1:(\d+)\S*\s", self.output)

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self, *, kill=False):
        self.stop(signal.SIGKILL if kill else signal.SIGTERM)
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
