import struct

import ifaddr

from thdaw.hosting import addresses, routes
from thdaw.hosting.addresses import ranked
from thdaw.hosting.routes import Route


def adapters(**found):
    return [
        ifaddr.Adapter(name, name.replace("_", " "), [ifaddr.IP(address, 24, name)], index)
        for index, (name, address) in enumerate(found.items(), 1)
    ]


def test_the_default_routes_address_comes_first_and_the_others_follow():
    found = adapters(lo="127.0.0.1", dock="192.168.0.9", bridge100="192.168.64.1", en0="10.0.0.7")
    assert ranked(found, [Route("en0", True)]) == ["10.0.0.7", "192.168.0.9", "192.168.64.1"]
    assert ranked(found, [Route("dock", True), Route("en0", True)])[0] == "192.168.0.9"


def test_a_vpn_that_takes_the_default_route_does_not_win():
    found = adapters(tun0="192.168.200.2", office="192.168.100.2", wlan0="10.0.0.7")
    taken = [Route("tun0", True), Route("office", False), Route("wlan0", True)]
    assert ranked(found, taken) == ["10.0.0.7", "192.168.100.2", "192.168.200.2"]


def test_a_virtual_switch_that_leads_to_the_router_is_the_network():
    found = adapters(Realtek="192.168.5.5", Hyper_V_Virtual_Ethernet_Adapter="10.0.0.7")
    assert ranked(found, [Route(2, True)])[0] == "10.0.0.7"


def test_with_no_route_the_home_network_comes_before_containers():
    found = adapters(docker0="192.168.99.1", eth0="169.254.3.3", en0="10.0.0.7")
    assert ranked(found, []) == ["10.0.0.7", "192.168.99.1"]


def test_an_unplugged_dock_is_not_offered(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters(dock="10.0.0.2", wifi="10.0.0.7"))
    monkeypatch.setattr(addresses, "default_routes", lambda: [Route("dock", True)])
    monkeypatch.setattr(addresses, "is_unplugged", lambda name: name == "dock")
    monkeypatch.setattr(addresses, "_addresses_at", addresses._addresses_at.__wrapped__)
    assert addresses.lan_addresses() == ["10.0.0.7"]


def test_linuxs_table():
    table = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
        tun0 00000000 0100080A 0003 0 0 0 00000080 0 0 0
        wg0 00000000 00000000 0001 0 0 50 00000000 0 0 0
        wlan0 0001A8C0 00000000 0001 0 0 600 00FFFFFF 0 0 0"""
    assert routes.from_proc(table) == [Route("wg0", False), Route("wlan0", True)]


def test_a_macs_table():
    table = """Routing tables

        Internet:
        Destination  Gateway      Flags   Netif Expire
        default      192.168.1.1  UGScIg  en0
        default      link#22      UCSg    utun4
        127          127.0.0.1    UCS     lo0"""
    assert routes.from_netstat(table) == [Route("utun4", False), Route("en0", True)]


def test_windowss_table():
    def row(destination, mask, index, kind, metric):
        return struct.pack("<14I", destination, mask, 0, 0, index, kind, 3, 0, 0, metric, *[0] * 4)

    rows = row(0, 0, 12, 4, 50) + row(127, 255, 1, 3, 1) + row(0, 0, 7, 4, 25)
    table = struct.pack("<I", 3) + rows + bytes(100)
    assert routes.from_windows_table(table) == [Route(7, True), Route(12, True)]
