"""This laptop's addresses on local networks, the likeliest one first."""

import ipaddress
import re
from typing import NamedTuple

import ifaddr

_WIFI = re.compile(r"(?i)^wl|^en0$|wi-?fi|wireless|wlan|802\.11")
_VIRTUAL = re.compile(
    r"(?i)^(u?tun|tap|wg|ppp|ipsec|zt|docker|br-|bridge|veth|virbr|vmnet|vbox)"
    r"|vpn|tailscale|wireguard|zerotier|hamachi|wintun|nordlynx|anyconnect|virtual|vmware|hyper-v|vethernet"
)


class Network(NamedTuple):
    address: str
    name: str
    kind: str

    @property
    def label(self) -> str:
        return f"{self.kind}: {self.address} ({self.name})"


def _kind(name: str, address: ipaddress.IPv4Address) -> tuple[int, str]:
    if address.is_loopback:
        return 4, "This laptop only"
    # Windows calls its own hotspot a virtual adapter.
    if "Wi-Fi Direct" in name:
        return 1, "Hotspot"
    if _VIRTUAL.search(name) or not address.is_private:
        return 3, "VPN or other"
    return (0, "Wi-Fi") if _WIFI.search(name) else (2, "Network")


def networks() -> list[Network]:
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address := ipaddress.IPv4Address(ip)).is_link_local:
                rank, kind = _kind(adapter.nice_name, address)
                found.append((rank, Network(ip, adapter.nice_name, kind)))
    return [network for _, network in sorted(found)]
