"""The addresses at which phones on the same network may find this computer."""

import ipaddress
import re
import time
from collections.abc import Iterable, Sequence
from functools import lru_cache

import ifaddr

from .routes import Route, default_routes, is_unplugged

# Interfaces by their names on Linux and macOS, and by their descriptions on Windows.
_VPN = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|cscotun|gpd|nordlynx|proton)"
    r"|vpn|wireguard|wintun|tailscale|zerotier|anyconnect|pangp|fortinet|hamachi"
)
_VIRTUAL = re.compile(r"^(docker|podman|cni|br-|bridge|veth|virbr|lx[cd]br|vmnet|vbox)|virtual")
# A laptop's address changes with the Wi-Fi, but macOS starts a program to tell its routes.
_FRESH_SECONDS = 3


def lan_addresses() -> list[str]:
    """The likeliest first. Interfaces and routes are read, so this needs no network."""
    return list(_addresses_at(int(time.monotonic() // _FRESH_SECONDS)))


@lru_cache(1)
def _addresses_at(_moment: int) -> list[str]:
    adapters = [each for each in ifaddr.get_adapters() if not is_unplugged(each.name)]
    return ranked(adapters, default_routes())


def ranked(adapters: Iterable[ifaddr.Adapter], routes: Sequence[Route]) -> list[str]:
    """The default route's address first, unless a VPN took that route: phones are not on it."""
    to_routers = [route.interface for route in routes if route.has_gateway]
    found = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        places = (n for n, each in enumerate(to_routers) if each in (adapter.name, adapter.index))
        rank = bool(_VPN.search(name)), next(places, len(to_routers)), bool(_VIRTUAL.search(name))
        for entry in adapter.ips:
            if isinstance(entry.ip, str):
                address = ipaddress.IPv4Address(entry.ip)
                if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                    at_home = entry.ip.startswith("192.168.")
                    found.append((rank, not address.is_private, not at_home, entry.ip))
    return list(dict.fromkeys(address for *_, address in sorted(found)))
