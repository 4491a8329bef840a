"""Stand-ins for the tunnels' programs. Give a server their `path` as its whole PATH, so that it
can find no real one."""

import json
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from .api import client
from .server import Server, wait_for


def write_program(file, body):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class StandInCloudflared:
    def __init__(self, folder):
        self.path = Path(folder)
        script = Path(__file__).with_name("stand_in_cloudflared.py")
        command = shlex.join([sys.executable, "-IS", str(script), str(folder)])
        write_program(self.path / "cloudflared", f'exec {command} "$@"')

    def run(self, number):
        """Waits until it has been started this many times."""
        file = self.path / f"run-{number}.json"
        wait_for(file.exists)
        run = SimpleNamespace(**json.loads(file.read_text()))
        run.address = f"https://{run.host}"
        return run

    def say(self, line):
        with (self.path / "say").open("a") as more:
            more.write(f"{line}\n")


@contextmanager
def shared(folder, *flags):
    """A server that shares through the stand-in, with a client at home and one in the tunnel."""
    program = StandInCloudflared(folder / "bin")
    with Server(folder, "--share", *flags, env={"PATH": program.path}) as server:
        run = program.run(1)
        wait_for(lambda: run.address in server.output)
        with client(server.url) as home, client(f"http://127.0.0.1:{run.port}") as tunnel:
            yield server, run, home, tunnel
