"""The host's settings: flags first, then `THDAW_*` environment variables, then defaults."""

import ipaddress
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from urllib.parse import urlsplit

from thdaw.errors import Invalid, excerpt
from thdaw.tables.limits import Limits

from .addresses import is_loopback, lan_addresses

DEFAULT_PORT = 8052
EVERY_INTERFACE = "0.0.0.0"
LOG_FORMATS = ("text", "json")
LOG_LEVELS = ("debug", "info", "warning", "error")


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
    def phone_url(self) -> str | None:
        """The address for other devices, or None if they cannot reach us."""
        if self.base_url:
            return self.base_url
        if self.host in (EVERY_INTERFACE, "::"):
            # Asked each time: a laptop's address changes with the Wi-Fi.
            return next(map(self._url, lan_addresses()), None)
        return None if is_loopback(self.host) else self._url(self.host)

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


def from_environment(environment: Mapping[str, str]) -> Config:
    """The settings that have no flag."""

    def choice(name: str, choices: tuple[str, ...], default: str) -> str:
        value = environment.get(name, "").strip().lower() or default
        if value not in choices:
            listed = ", ".join(choices)
            raise Invalid("server.setting_choice", name=name, text=excerpt(value), choices=listed)
        return value

    def listed(name: str) -> tuple[str, ...]:
        return tuple(environment.get(name, "").lower().replace(",", " ").split())

    return Config(
        create_key=environment.get("THDAW_CREATE_KEY", "").strip() or None,
        metrics_key=environment.get("THDAW_METRICS_KEY", "").strip() or None,
        allowed_hosts=listed("THDAW_ALLOWED_HOSTS"),
        trusted_proxies=_networks(listed("THDAW_TRUSTED_PROXIES")) or Config.trusted_proxies,
        log_format=choice("THDAW_LOG_FORMAT", LOG_FORMATS, Config.log_format),
        log_level=choice("THDAW_LOG_LEVEL", LOG_LEVELS, Config.log_level),
        limits=_limits(environment),
    )


def _networks(texts: tuple[str, ...]) -> tuple[str, ...]:
    for text in texts:
        try:
            ipaddress.ip_network(text)
        except ValueError:
            raise Invalid("server.setting_proxy", text=excerpt(text)) from None
    return texts


def _limits(environment: Mapping[str, str]) -> Limits:
    known = {f"THDAW_LIMIT_{limit.name.upper()}": limit.name for limit in fields(Limits)}
    values = {}
    for name, text in environment.items():
        if not name.startswith("THDAW_LIMIT_") or not text:
            continue
        if name not in known:
            raise Invalid("server.setting_unknown", name=excerpt(name), choices=", ".join(known))
        if not re.fullmatch("[1-9][0-9]{0,11}", text.strip()):
            raise Invalid("server.setting_number", name=name, text=excerpt(text))
        values[known[name]] = int(text)
    return Limits(**values)
