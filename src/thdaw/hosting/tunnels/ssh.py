"""Tunnels over the system's `ssh`: to a service that needs no account, or to the host's server."""

import re
from dataclasses import dataclass
from pathlib import Path

from .carrier import Carrier, Failure, News, Opened

KNOWN_HOSTS = "known_hosts"
# Neither part may begin with a dash, which `ssh` would read as an option.
_DESTINATION = re.compile(
    r"(?:(?P<user>\w[\w.+-]*)@)?(?:(?P<host>\w[\w.-]*)|\[(?P<ipv6>[\da-fA-F:]+)\])"
    r"(?::(?P<port>[1-9]\d{0,4}))?",
    re.ASCII,
)
_OPTIONS = (
    # Nobody is there to answer a question.
    "BatchMode=yes",
    "ConnectTimeout=20",
    "ExitOnForwardFailure=yes",
    "ServerAliveInterval=15",
    "ServerAliveCountMax=3",
    # A name in the folder that it runs in: `ssh` reads spaces and `%` in a path as its own syntax.
    f"UserKnownHostsFile={KNOWN_HOSTS}",
    "StrictHostKeyChecking=accept-new",
    "CheckHostIP=no",
    # So that the host can tell which line is whose.
    "HashKnownHosts=no",
    # A connection shared with the user's own would outlive us.
    "ControlPath=none",
    "ForwardAgent=no",
    "ForwardX11=no",
)
_ANONYMOUS = (
    "PubkeyAuthentication=no",
    "IdentityAgent=none",
    "GSSAPIAuthentication=no",
    "HostbasedAuthentication=no",
)
_UNREACHABLE = re.compile(
    "Could not resolve hostname|connect to host|Connection timed out|not responding"
)
# As localhost.run and Serveo announce it. Their greetings hold other addresses too.
_ANNOUNCED = re.compile(
    r"(?:tunneled with tls termination,|Forwarding HTTP traffic from) "
    r"(https://[a-z0-9.-]+(?::\d{1,5})?)/?(?:\s|$)"
)


@dataclass(frozen=True, slots=True)
class Destination:
    host: str
    user: str | None = None
    port: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Destination | None":
        """From `[user@]host[:port]`."""
        found = _DESTINATION.fullmatch(text.strip())
        if not found or int(found["port"] or 0) > 65535:
            return None
        port = int(found["port"]) if found["port"] else None
        return cls(found["host"] or found["ipv6"], found["user"], port)


class _Ssh(Carrier):
    denied_key: str
    refused_key: str

    def __init__(self, program: str, folder: Path, to: Destination, remote_port: int) -> None:
        super().__init__(to.host, program, folder)
        self._to = to
        self._remote_port = remote_port

    def _forwarding(self, port: int, user: str | None, *options: str) -> list[str]:
        return [
            "-T",
            *(word for option in (*_OPTIONS, *options) for word in ("-o", option)),
            *(("-p", str(self._to.port)) if self._to.port else ()),
            *("-R", f"{self._remote_port}:127.0.0.1:{port}"),
            f"{user}@{self._to.host}" if user else self._to.host,
        ]

    def read(self, line: str) -> News | None:
        params = {"name": self.name}
        if "Host key verification failed" in line:
            file = {"file": str(self.folder / KNOWN_HOSTS)}
            return Failure("hosting.failure.key_changed", params | file, final=True)
        if "Permission denied (" in line or "Too many authentication failures" in line:
            return Failure(self.denied_key, params, final=True)
        # Not final: a server keeps the port of a broken connection until it notices.
        if "remote port forwarding failed" in line:
            return Failure(self.refused_key, {**params, "port": self._remote_port})
        if _UNREACHABLE.search(line):
            return Failure("hosting.failure.unreachable", params)
        return None


class SshService(_Ssh):
    """A stranger's server, which is told nothing about the user and names the address itself."""

    notice_key = "hosting.carrier.service"
    denied_key = "hosting.failure.service_denied"
    refused_key = "hosting.failure.service_refused"

    def arguments(self, port: int) -> list[str]:
        # The user's settings could name keys. Without a user, `ssh` would send their login name.
        return ["-F", "none", *self._forwarding(port, self._to.user or "nokey", *_ANONYMOUS)]

    def read(self, line: str) -> News | None:
        found = _ANNOUNCED.search(line)
        return Opened(found[1]) if found else super().read(line)


class OwnServer(_Ssh):
    """The host's own server, reached with their own keys and settings, at a known address."""

    notice_key = "hosting.carrier.server"
    denied_key = "hosting.failure.server_denied"
    refused_key = "hosting.failure.server_refused"

    def __init__(
        self, program: str, folder: Path, to: Destination, remote_port: int, address: str
    ) -> None:
        super().__init__(program, folder, to, remote_port)
        self._address = address

    def arguments(self, port: int) -> list[str]:
        # Only with `-v` does it say that the server agreed to forward.
        return ["-N", "-v", *self._forwarding(port, self._to.user)]

    def read(self, line: str) -> News | None:
        if not line.startswith("debug"):
            return super().read(line)
        # Among the rest are failures that it goes on from, such as one address of several.
        agreed = re.search(rf"remote forward success for: listen (\S+:)?{self._remote_port},", line)
        return Opened(self._address) if agreed else None
