"""Reading the host's settings: a flag wins over its `THDAW_*` variable."""

import ipaddress
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from urllib.parse import urlsplit

from thdaw.errors import Invalid, excerpt
from thdaw.hosting.tunnels import Destination, ShareSettings
from thdaw.tables.limits import Limits

from .config import DEFAULT_PORT, Config, clean_base_url

LOG_FORMATS = ("text", "json")
LOG_LEVELS = ("debug", "info", "warning", "error")
_YES, _NO = ("1", "true", "yes"), ("0", "false", "no")


def read_config(
    environment: Mapping[str, str],
    flags: Mapping[str, str | None] | None = None,
    limits: Sequence[str] = (),
) -> Config:
    """All but where to listen and where the data is. `limits` are those of `--limit NAME=N`."""
    given = _Given(environment, flags or {})
    base_url = clean_base_url(text) if (text := given.text("--base-url")) else None
    return Config(
        base_url=base_url,
        create_key=given.text("--create-key") or None,
        metrics_key=given.text("--metrics-key") or None,
        allowed_hosts=given.listed("--allowed-hosts"),
        trusted_proxies=given.networks("--trusted-proxies") or Config.trusted_proxies,
        log_format=given.choice("--log-format", LOG_FORMATS) or Config.log_format,
        log_level=given.choice("--log-level", LOG_LEVELS) or Config.log_level,
        limits=read_limits(environment, limits),
        share=given.choice("--share", _YES + _NO) in _YES,
        sharing=_sharing(given, urlsplit(base_url or "").path),
        stay_awake=given.choice("--allow-sleep", _YES + _NO) not in _YES,
        backup_days=given.days("--backup-days", Config.backup_days),
    )


def read_limits(environment: Mapping[str, str], flags: Sequence[str] = ()) -> Limits:
    return _limits(_limit_variables(environment) | _limit_flags(flags))


def read_port(environment: Mapping[str, str]) -> int:
    """The port to listen on, where 0 is any that is free."""
    given = _Given(environment, {})
    return 0 if given.text("--port") == "0" else given.port("--port") or DEFAULT_PORT


class _Given:
    """Each setting by its flag. A complaint names the flag or the variable, whichever was used."""

    def __init__(self, environment: Mapping[str, str], flags: Mapping[str, str | None]) -> None:
        self._environment = environment
        self._flags = flags

    def name(self, flag: str) -> str:
        variable = f"THDAW_{flag.removeprefix('--').replace('-', '_').upper()}"
        return flag if self._flags.get(flag) else variable

    def text(self, flag: str) -> str:
        return (self._flags.get(flag) or self._environment.get(self.name(flag), "")).strip()

    def refusal(self, code: str, flag: str, **params: str) -> Invalid:
        return Invalid(code, name=self.name(flag), text=excerpt(self.text(flag)), **params)

    def listed(self, flag: str) -> tuple[str, ...]:
        return tuple(self.text(flag).lower().replace(",", " ").split())

    def choice(self, flag: str, choices: tuple[str, ...]) -> str:
        value = self.text(flag).lower()
        if value and value not in choices:
            raise self.refusal("server.setting_choice", flag, choices=", ".join(choices))
        return value

    def networks(self, flag: str) -> tuple[str, ...]:
        for text in self.listed(flag):
            try:
                ipaddress.ip_network(text)
            except ValueError:
                name = self.name(flag)
                raise Invalid("server.setting_proxy", name=name, text=excerpt(text)) from None
        return self.listed(flag)

    def destination(self, flag: str) -> Destination | None:
        destination = Destination.parse(self.text(flag))
        if self.text(flag) and destination is None:
            raise self.refusal("hosting.setting.destination", flag)
        return destination

    def port(self, flag: str) -> int | None:
        text = self.text(flag)
        if text and not (re.fullmatch("[1-9][0-9]{0,4}", text) and int(text) <= 65535):
            raise self.refusal("hosting.setting.port", flag)
        return int(text) if text else None

    def days(self, flag: str, usual: int) -> int:
        if not re.fullmatch("[0-9]{0,4}", self.text(flag)):
            raise self.refusal("hosting.setting.days", flag)
        return int(self.text(flag) or usual)

    def origin(self, flag: str, prefix: str) -> str | None:
        if not self.text(flag):
            return None
        try:
            parts = urlsplit(clean_base_url(self.text(flag)))
        except Invalid:
            raise self.refusal("hosting.setting.url", flag) from None
        # The pages are under one sub-path, whichever way they are reached.
        if parts.path not in ("", prefix):
            raise self.refusal("hosting.setting.url", flag)
        return f"{parts.scheme}://{parts.netloc}"


def _sharing(given: _Given, prefix: str) -> ShareSettings:
    settings = ShareSettings(
        service=given.destination("--share-service"),
        server=given.destination("--share-server"),
        server_url=given.origin("--share-url", prefix),
        remote_port=given.port("--share-port"),
    )
    if settings.service and settings.server:
        raise Invalid("hosting.setting.both")
    if bool(settings.server) != bool(settings.server_url):
        raise Invalid("hosting.setting.server_and_url")
    return settings


def _limits(given: dict[str, int]) -> Limits:
    """Raising what a table can hold raises the import limit too, unless that is given."""
    usual = Limits()
    scale = max(given.get("table_bytes", 0) / usual.table_bytes, 1)
    return Limits(**{"import_bytes": int(usual.import_bytes * scale)} | given)


def _limit_variables(environment: Mapping[str, str]) -> dict[str, int]:
    known = {f"THDAW_LIMIT_{limit.name.upper()}": limit.name for limit in fields(Limits)}
    given = {name: text for name, text in environment.items() if name.startswith("THDAW_LIMIT_")}
    return dict(_limit(known, name, text) for name, text in given.items() if text)


def _limit_flags(pairs: Sequence[str]) -> dict[str, int]:
    known = {limit.name.replace("_", "-"): limit.name for limit in fields(Limits)}
    given = (pair.partition("=") for pair in pairs)
    return dict(_limit(known, name.lower().replace("_", "-"), text) for name, _, text in given)


def _limit(known: Mapping[str, str], name: str, text: str) -> tuple[str, int]:
    if name not in known:
        raise Invalid("server.setting_unknown", name=excerpt(name), choices=", ".join(known))
    if not re.fullmatch("[1-9][0-9]{0,11}", text.strip()):
        raise Invalid("server.setting_number", name=name, text=excerpt(text))
    return known[name], int(text)
