"""This machine's network adapters, and which of them a phone is likeliest to reach."""

import re
import socket
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

# A VPN can hold the default route, and still be of no use to the room.
VPN_NAMES = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec)|tailscale|zerotier|wireguard|wintun|nordlynx|anyconnect|vpn"
)
# These lead to virtual machines and containers, unless they hold the default route.
VIRTUAL_NAMES = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|vnic|bridge\d)|vmnet|vmware|vbox|virtualbox|hyper-v|parallels"
)
BEYOND_THE_LAN = ("192.0.2.1", 9)  # reserved for examples, so only a default route leads there


class Adapter(NamedTuple):
    name: str
    ip: str
    reachable: bool  # whether it seems to be a real Wi-Fi or cable network


def adapters() -> list[Adapter]:
    """One for each IPv4 address that another device might use, the likeliest first."""
    default_ip, found = _ip_with_default_route(), []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name
        is_vpn, is_virtual = (names.search(name.lower()) for names in (VPN_NAMES, VIRTUAL_NAMES))
        for ip in (entry.ip for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local):
                found.append(Adapter(name, ip, not is_vpn and (ip == default_ip or not is_virtual)))

    def rank(adapter: Adapter) -> tuple[bool, ...]:
        return adapter.reachable, adapter.ip == default_ip, adapter.ip.startswith("192.168.")

    return sorted(found, key=rank, reverse=True)


def _ip_with_default_route() -> str | None:
    """Connecting a UDP socket only looks up its route. It sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        return None if probe.connect_ex(BEYOND_THE_LAN) else str(probe.getsockname()[0])
