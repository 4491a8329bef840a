"""Telling what kind of address a client or a Host header has."""

import ipaddress
from functools import lru_cache


@lru_cache(1024)
def parse_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = parse_ip(host)
    return address.is_loopback if address else host.rpartition(".")[2] == "localhost"


@lru_cache(1024)
def household(client: str) -> str:
    """What limits are counted by: an IPv4 address, or the /64 that one IPv6 customer has."""
    address = parse_ip(client)
    if address is None or address.version == 4:
        return str(address or client)
    return str(ipaddress.ip_network((int(address), 128)).supernet(new_prefix=64))


def host_name(header: str) -> str:
    """The name in a Host header, without its port."""
    header = header.lower()
    name = header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]
    return name.removesuffix(".")
