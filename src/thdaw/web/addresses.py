"""This machine's addresses, and those of its clients."""

import ipaddress
from functools import lru_cache

import ifaddr

# Containers, virtual machines and VPNs: seldom the network that the phones are on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """The likeliest first. Interfaces are listed, so this needs no network and sends nothing."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name
        for entry in adapter.ips:
            if isinstance(entry.ip, str):
                address = ipaddress.IPv4Address(entry.ip)
                if not (address.is_loopback or address.is_link_local):
                    at_home = entry.ip.startswith("192.168.")
                    found.append((virtual, not address.is_private, not at_home, entry.ip))
    return [address for *_, address in sorted(found)]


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
