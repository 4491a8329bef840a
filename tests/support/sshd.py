"""A real OpenSSH server of our own on loopback, with throw-away keys and made-up users.

`nokey` gets in with no key and is told an address, as at a public service. `gm` needs the key in
`home`. nss_wrapper gives both ends their users, so no real account or home is touched.
"""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from .server import free_port, wait_for
from .tunnels import write_program

_NOBODY = 65534


class Sshd:
    def __init__(self):
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="thdaw-sshd-"))
        self.port, self.forwarded = free_port(), free_port()
        self.home = self.folder / "home"
        (self.home / ".ssh").mkdir(parents=True)
        self._user = _NOBODY if os.geteuid() == 0 else None
        self._key(self.home / ".ssh/id_ed25519")
        shutil.copy(self.home / ".ssh/id_ed25519.pub", self.folder / "authorized")
        announce = "echo $n.lhr.life tunneled with tls termination, https://$n.lhr.life"
        write_program(
            self.folder / "greet",
            f"echo See https://admin.localhost.run/; n=a$$; {announce}; exec cat",
        )
        (self.folder / "group").write_text(f"all:x:{os.getgid()}:\n")
        (self.folder / "config").write_text(f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {self.folder}/host-key
            AuthorizedKeysFile {self.folder}/authorized
            PidFile none
            StrictModes no
            UsePAM no
            LogLevel DEBUG1
            AllowTcpForwarding remote
            PermitListen {self.forwarded}
            PermitEmptyPasswords yes
            ForceCommand {self.folder}/greet
            Match User gm
                PasswordAuthentication no
        """)
        self.change_key()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def client_environment(self):
        """With the real `ssh` as the only program on the PATH."""
        programs = self.folder / "bin"
        if not programs.exists():
            programs.mkdir()
            (programs / "ssh").symlink_to(shutil.which("ssh"))
        me = f"someone:x:{os.getuid()}:{os.getgid()}::{self.home}:/bin/sh\n"
        return self._users("client-users", me) | {"PATH": programs, "SSH_AUTH_SOCK": ""}

    def change_key(self):
        self._key(self.folder / "host-key")
        if self._user:
            for file in (self.folder, self.folder / "host-key"):
                os.chown(file, self._user, -1)

    def start(self):
        uid = self._user or os.getuid()
        users = "".join(f"{name}::{uid}:{os.getgid()}::/:/bin/sh\n" for name in ("nokey", "gm"))
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [shutil.which("sshd"), "-D", "-e", "-f", self.folder / "config"],
                env=self._users("users", users),
                user=self._user,
                stdin=subprocess.DEVNULL,
                stderr=log,
            )
        wait_for(lambda: "Server listening" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    def stop(self):
        """With the connections that it has, as when a network goes."""
        family = [self.process.pid]
        for pid in family:
            children = Path(f"/proc/{pid}/task/{pid}/children")
            family += map(int, children.read_text().split() if children.exists() else ())
        for pid in family:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.process.wait()

    def _key(self, file):
        file.unlink(missing_ok=True)
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", file], check=True)

    def _users(self, name, entries):
        (self.folder / name).write_text(entries)
        return {
            "LD_PRELOAD": "libnss_wrapper.so",
            "NSS_WRAPPER_PASSWD": str(self.folder / name),
            "NSS_WRAPPER_GROUP": str(self.folder / "group"),
        }

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()
        shutil.rmtree(self.folder)
