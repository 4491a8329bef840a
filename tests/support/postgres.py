"""A real PostgreSQL server of our own, on loopback, in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from .server import free_port


def _programs():
    debian = sorted(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda p: float(p.parts[4])
    )
    found = debian[-1] if debian else shutil.which("initdb")
    assert found, "PostgreSQL is not installed: scripts/test installs it"
    return Path(found).resolve().parent


class Postgres:
    def __init__(self):
        self.programs = _programs()
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="thdaw-postgres-"))
        self.port = free_port()
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--no-sync", "-U", "thdaw", "-A", "trust", "-E", "UTF8", "--no-locale")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self.programs / program, "-D", self.folder / "data", *arguments],
            user=self._user,
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        # No test cuts the power, so nothing need wait for the disk (-F).
        options = f"-F -p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "-w", "-l", self.folder / "log", "-o", options, "start")

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "fast", "stop")

    def url(self, name="postgres"):
        return f"postgres://thdaw@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")
        shutil.rmtree(self.folder)
