"""Choosing a carrier, from the host's settings and the programs that the computer has."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from .carrier import Carrier
from .cloudflared import Cloudflared
from .ssh import Destination, OwnServer, SshService

USUAL_SERVICE = Destination("localhost.run")
# Asking for this port is how a service is told that the traffic is HTTP.
SERVICE_PORT = 80
SERVER_PORT = 8052


@dataclass(frozen=True, slots=True)
class ShareSettings:
    service: Destination | None = None
    #: The host's own server, and the origin at which that serves what it is forwarded.
    server: Destination | None = None
    server_url: str | None = None
    remote_port: int | None = None

    @property
    def needs_ssh(self) -> bool:
        return bool(self.service or self.server)


def choose(settings: ShareSettings, folder: Path) -> Carrier | None:
    """None, if the program that it would need is not installed."""
    if not settings.needs_ssh and (cloudflared := _find("cloudflared")):
        return Cloudflared(cloudflared, folder)
    if not (ssh := _find("ssh")):
        return None
    if settings.server and settings.server_url:
        port = settings.remote_port or SERVER_PORT
        return OwnServer(ssh, folder, settings.server, port, settings.server_url)
    port = settings.remote_port or SERVICE_PORT
    return SshService(ssh, folder, settings.service or USUAL_SERVICE, port)


def _find(program: str) -> str | None:
    found = shutil.which(program)
    return str(Path(found).absolute()) if found else None
