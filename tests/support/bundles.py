"""A bundle, unpacked in a folder with spaces and accents, on a computer that has nothing else."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from .server import wait_for
from .tunnels import write_program

FOLDER = "Giochi di Niccolò (più nuovi)"


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Computer:
    """`launcher` is its command, `home` the user's folder, and `opened` the browser's history."""

    def unpack(self, file):
        shutil.rmtree(self.home / FOLDER, ignore_errors=True)
        subprocess.run(["unzip", "-q", file, "-d", self.home / FOLDER], check=True)
        self.zip, self.top = file, self.home / FOLDER / "thdaw"

    def run(self, *arguments, program=None, env=None, **options):
        return subprocess.run(
            [*(program or self.launcher), *map(str, arguments)],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
            stdin=subprocess.DEVNULL,
            env=self.env | (env or {}),
            cwd=self.home,
            timeout=300,
        )

    def says(self, *arguments, **options):
        ran = self.run(*arguments, **options)
        assert ran.returncode == 0, ran.stderr.decode(errors="replace")
        return ran.stdout.decode()

    @contextmanager
    def serving(self, *arguments, port=0, env=None):
        """It is killed at the end, and has no chance to tidy up."""
        log = self.home / "window.txt"
        with log.open("wb") as output:
            # By way of a pipe, since Python under Wine cannot write to a Unix file.
            window = subprocess.Popen("cat", stdin=subprocess.PIPE, stdout=output)
        with window.stdin as output:
            process = subprocess.Popen(
                [*self.launcher, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                env=self.env | self.desktop | {"THDAW_PORT": str(port)} | (env or {}),
                cwd=self.home,
            )

        def announced():
            assert process.poll() is None, log.read_text("utf-8")
            return re.search(r"(http://127\.0\.0\.1:(\d+))\s", log.read_text("utf-8"))

        try:
            url, port = wait_for(announced, 300).groups()
            yield SimpleNamespace(url=url, port=int(port), said=lambda: log.read_text("utf-8"))
        finally:
            process.kill()
            process.wait()
        wait_for(lambda: not is_listening(int(port)))
        window.wait(60)
        assert "Traceback" not in log.read_text("utf-8")

    def opened(self):
        return self.history.read_text().split() if self.history.exists() else []


class Linux(Computer):
    def __init__(self, file, folder):
        self.home, self.history, self.env = folder, folder / "opened", {}
        self.unpack(file)
        self.launcher = [self.top / "thdaw"]
        write_program(folder / "browser", f'echo "$1" >>{self.history}')
        # All that a double-click is given: so that it keeps out of the real home, and browser.
        self.desktop = {"HOME": str(folder), "BROWSER": str(folder / "browser")}
        self.data = folder / ".local/share/thdaw"


class Wine(Computer):
    def __init__(self, file, folder):
        self.prefix, self.file = folder / "prefix", file
        self.env = {
            "HOME": str(folder),
            "PATH": "/usr/bin:/bin",
            # Enough for Wine to read accents in names, and nothing that thdaw looks at.
            "LC_CTYPE": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,wbemprox,winedbg.exe=d",
        }
        self.desktop = {"BROWSER": r"C:\browser.bat"}
        self.home = self.prefix / "drive_c"
        self.history = self.home / "opened.txt"

    def __enter__(self):
        self.prefix.mkdir()
        # It stays up between programs, so that none of them inherits another's pipes.
        self._quietly("wineserver", "--persistent")
        try:
            self._set_up()
        except BaseException:
            self.__exit__()
            raise
        return self

    def _set_up(self):
        self._quietly("wine", "wineboot", "--init")
        self._quietly("wine", "winecfg", "-v", "win10")
        # Wine 8 lacks a library that Windows has, and that pydantic-core needs.
        library = self.home / "windows/system32/bcryptprimitives.dll"
        if not library.exists():
            exports = self.prefix / "bcryptprimitives.def"
            exports.write_text(
                "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
            )
            self._quietly("x86_64-w64-mingw32-ld", "--shared", "-e", "0", exports, "-o", library)
        (self.home / "browser.bat").write_text("@echo %1 >>C:\\opened.txt\r\n")
        self.unpack(self.file)
        self.launcher = ["wine", self.top / "thdaw.exe"]
        self.python = ["wine", self.top / "python/python.exe", "-I"]
        (local,) = self.home.glob("users/*/AppData/Local")
        self.data = local / "thdaw"

    def _quietly(self, *command):
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, env=self.env, check=True, timeout=300, **quiet)

    def __exit__(self, *_):
        # Each prefix has a server of its own, so this ends only what was started here.
        self._quietly("wineserver", "--kill")
        shutil.rmtree(self.prefix, ignore_errors=True)
