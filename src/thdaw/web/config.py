"""The host's settings, and the addresses that follow from them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from thdaw.errors import Invalid, excerpt
from thdaw.hosting.addresses import lan_addresses
from thdaw.hosting.auto_backup import DAYS_KEPT
from thdaw.hosting.tunnels import ShareSettings
from thdaw.store.folder import data_folder
from thdaw.tables.limits import Limits

from .addresses import is_loopback

DEFAULT_PORT = 8052
EVERY_INTERFACE = "0.0.0.0"


@dataclass(frozen=True)
class Config:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    data: Path | None = None
    database: str | None = field(default=None, repr=False)
    # Where people reach us, when that is through a proxy or a tunnel. No slash at the end.
    base_url: str | None = None
    create_key: str | None = field(default=None, repr=False)
    metrics_key: str | None = field(default=None, repr=False)
    allowed_hosts: tuple[str, ...] = ()
    trusted_proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    log_format: str = "text"
    log_level: str = "warning"
    limits: Limits = field(default_factory=Limits)
    # Whether to open a tunnel at the start, and how one is opened at any time.
    share: bool = False
    sharing: ShareSettings = field(default_factory=ShareSettings)
    stay_awake: bool = True
    # How many days of play keep their backup. With 0, none is made.
    backup_days: int = DAYS_KEPT

    @property
    def folder(self) -> Path:
        """Where the host's own files are, whichever database has the campaigns."""
        return data_folder(self.data)

    @cached_property
    def prefix(self) -> str:
        """The sub-path, such as `/cards`, or an empty string."""
        return urlsplit(self.base_url).path if self.base_url else ""

    @property
    def local_url(self) -> str:
        """The address for a browser on this machine."""
        host = "127.0.0.1" if self.host in (EVERY_INTERFACE, "::") else self.host
        return self._url(host)

    @property
    def phone_urls(self) -> list[str]:
        """The addresses for other devices, the likeliest first. None, if they cannot reach us."""
        if self.base_url:
            return [self.base_url]
        if self.host in (EVERY_INTERFACE, "::"):
            # Asked each time: a laptop's address changes with the Wi-Fi.
            return [self._url(address) for address in lan_addresses()]
        return [] if is_loopback(self.host) else [self._url(self.host)]

    @property
    def phone_url(self) -> str | None:
        return next(iter(self.phone_urls), None)

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.prefix}"


def clean_base_url(text: str) -> str:
    try:
        parts = urlsplit(text.strip())
        valid = (
            parts.scheme in ("http", "https")
            and re.fullmatch(r"[\w.:-]+", parts.hostname or "", re.ASCII)
            and re.fullmatch(r"(/[\w.~-]+)*/*", parts.path, re.ASCII)
            and not (parts.query or parts.fragment or "@" in parts.netloc)
        )
        usual = parts.port == {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        valid = False
    if not valid:
        raise Invalid("server.base_url", text=excerpt(text))
    netloc = parts.netloc.rpartition(":")[0] if usual else parts.netloc
    return f"{parts.scheme}://{netloc.lower()}{parts.path.rstrip('/')}"
