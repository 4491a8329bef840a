"""The system's default routes, read from its own tables. Nothing is sent anywhere."""

import struct
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_LINUX_UP, _LINUX_GATEWAY = 0x1, 0x2
_WINDOWS_ROW = struct.Struct("<14I")
_WINDOWS_INDIRECT = 4


@dataclass(frozen=True, slots=True)
class Route:
    #: Its name, or on Windows its index.
    interface: str | int
    #: A Wi-Fi or a cable leads to a router. Most VPNs lead to none.
    has_gateway: bool


def default_routes() -> list[Route]:
    """The one that the system prefers first. None, if its table cannot be read."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if sys.platform == "win32":
            return from_windows_table(_windows_table())
        if sys.platform == "linux":
            return from_proc(Path("/proc/net/route").read_text("utf-8", "replace"))
        return from_netstat(_netstat())
    return []


def is_unplugged(interface: str) -> bool:
    """Linux keeps the address, and even the route, of a dock whose cable was pulled out."""
    try:
        state = Path("/sys/class/net", interface, "operstate").read_text("ascii")
    except (OSError, ValueError):
        return False
    return state.strip() in ("down", "lowerlayerdown")


def from_proc(table: str) -> list[Route]:
    found = []
    for line in table.splitlines()[1:]:
        interface, destination, _, flags, _, _, metric, mask, *_ = line.split()
        if destination == mask == "00000000" and int(flags, 16) & _LINUX_UP:
            found.append((int(metric), Route(interface, bool(int(flags, 16) & _LINUX_GATEWAY))))
    return _cheapest_first(found)


def from_netstat(table: str) -> list[Route]:
    rows = [line.split() for line in table.splitlines()]
    # Older systems have two more columns before the interface.
    column = next((row.index("Netif") for row in rows if "Netif" in row), 3)
    # The flag I marks a route that serves only what is already bound to its interface.
    return _cheapest_first(
        [
            (int("I" in row[2]), Route(row[column], "G" in row[2]))
            for row in rows
            if len(row) > column and row[0] == "default"
        ]
    )


def from_windows_table(table: bytes) -> list[Route]:
    """A MIB_IPFORWARDTABLE: the number of rows, and then the rows."""
    count = int.from_bytes(table[:4], "little")
    rows = _WINDOWS_ROW.iter_unpack(table[4 : 4 + count * _WINDOWS_ROW.size])
    return _cheapest_first(
        [
            (metric, Route(index, kind == _WINDOWS_INDIRECT))
            for destination, mask, _, _, index, kind, _, _, _, metric, *_ in rows
            if destination == mask == 0
        ]
    )


def _cheapest_first(costed: list[tuple[int, Route]]) -> list[Route]:
    return [route for _, route in sorted(costed, key=lambda pair: pair[0])]


def _netstat() -> str:
    program = "/usr/sbin/netstat" if sys.platform == "darwin" else "netstat"
    return subprocess.check_output(
        [program, "-rn", "-f", "inet"], stderr=subprocess.DEVNULL, timeout=2
    ).decode(errors="replace")


if sys.platform == "win32":
    import ctypes

    def _windows_table() -> bytes:
        read, size = ctypes.windll.iphlpapi.GetIpForwardTable, ctypes.c_ulong(0)
        read(None, ctypes.byref(size), False)
        # With room for routes that appear between the two calls.
        size.value += 64 * _WINDOWS_ROW.size
        table = ctypes.create_string_buffer(size.value)
        if error := read(table, ctypes.byref(size), False):
            raise ctypes.WinError(error)
        return table.raw
