"""Cloudflare's quick tunnels, which need its program but no account."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from .carrier import Carrier, Failure, Interrupted, News, Opened

# Its complaints name api.trycloudflare.com, which is where it asks for an address.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_SETTINGS_FOLDERS = (
    "~/.cloudflared",
    "~/.cloudflare-warp",
    "~/cloudflare-warp",
    "/etc/cloudflared",
    "/usr/local/etc/cloudflared",
)
_OWN_SETTINGS = "cloudflared.yml"


class Cloudflared(Carrier):
    notice_key = "hosting.carrier.cloudflare"
    client_header = b"cf-connecting-ip"
    # Where UDP is blocked it tries QUIC several times, and only then HTTP/2.
    patience_seconds = 180
    # An update would restart it out of our sight, and a quieter log would hide the address.
    environment: ClassVar[Mapping[str, str]] = {"NO_AUTOUPDATE": "true", "TUNNEL_LOGLEVEL": "info"}

    def __init__(self, program: str, folder: Path) -> None:
        super().__init__("Cloudflare", program, folder)

    def arguments(self, port: int) -> list[str]:
        arguments = ["tunnel", "--url", f"http://127.0.0.1:{port}"]
        if _has_settings():
            # The rules of the user's own tunnels would win over `--url`.
            (self.folder / _OWN_SETTINGS).write_text("no-autoupdate: true\n", "ascii")
            arguments += ["--config", _OWN_SETTINGS]
        return arguments

    def read(self, line: str) -> News | None:
        # A request that failed is quoted, in the words of whoever sent it.
        if " dest=" in line:
            return None
        # It would go on for ever asking for a tunnel that Cloudflare has forgotten.
        if "Unauthorized: Tunnel not found" in line:
            return Failure("hosting.failure.expired", {"name": self.name})
        if "Error unmarshaling QuickTunnel response" in line:
            return Failure("hosting.failure.cloudflare_busy")
        if "failed to request quick Tunnel" in line:
            return Failure("hosting.failure.cloudflare_unreachable")
        if "Retrying connection in" in line:
            return Interrupted(Failure("hosting.failure.cloudflare_unreachable"))
        if " ERR " not in line and (found := _ADDRESS.search(line)):
            return Opened(found[0])
        return Opened() if "Registered tunnel connection" in line else None


def _has_settings() -> bool:
    return any(any(Path(place).expanduser().glob("config.y*ml")) for place in _SETTINGS_FOLDERS)
