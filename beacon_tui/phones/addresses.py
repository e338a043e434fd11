"""Which of the laptop's addresses the phones can reach. It lists adapters, and never connects."""

import os
import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from beacon_saves.settings import Settings

HOST_VARIABLE = "BEACON_PHONES_HOST"
LOOPBACK = "127.0.0.1"

# Home routers and hotspots nearly always use the first. Containers and VPNs favour the others.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))

# Linux and macOS give short names, and Windows gives a connection's name and its device's.
_VIRTUAL = re.compile(
    r"^(br-|cali|cni|cscotun|feth|flannel|gif|gpd|ham|ipsec|lo\d*$|lx[cd]|ppp|stf|tap|tun|utun"
    r"|veth|virbr|vnic|wg|zt|awdl|llw|bridge1\d\d)|docker|podman|vbox|vmnet|vmware|virtualbox"
    r"|hyper-v|wsl|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad"
    r"|anyconnect|pangp|fortinet|loopback|bluetooth",
    re.MULTILINE,
)
# Windows's own hotspot, which also stays listed with no phone on it.
_HOTSPOT = re.compile(r"wi-fi direct|hosted network")
_WIRELESS = re.compile(r"^wl|^en0\b|wi-?fi|wlan|wireless|802\.11")


class Address(NamedTuple):
    ip: str
    adapter: str  # as the system's settings name it


def _unlikeliness(ip: IPv4Address, names: str) -> tuple[int, ...]:
    network = next((n for n, each in enumerate(_PRIVATE) if ip in each), len(_PRIVATE))
    return (
        ip.is_link_local,
        bool(_VIRTUAL.search(names)),
        network == len(_PRIVATE),
        bool(_HOTSPOT.search(names)),
        not _WIRELESS.search(names),
        network,
    )


def addresses() -> list[Address]:
    """Every IPv4 address but the loopback's, the likeliest Wi-Fi or wired one first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    found: dict[Address, tuple[int, ...]] = {}
    for adapter in adapters:
        for each in adapter.ips:
            if isinstance(each.ip, str):
                ip = IPv4Address(each.ip)
                names = f"{each.nice_name}\n{adapter.nice_name}".lower()
                if not (ip.is_loopback or ip.is_unspecified):
                    found[Address(each.ip, each.nice_name)] = _unlikeliness(ip, names)
    return sorted(found, key=found.__getitem__)


def chosen_host(settings: Settings) -> str:
    """The variable, else the setting, else the likeliest address, else the loopback."""
    named = os.environ.get(HOST_VARIABLE, "").strip() or settings.phones.host
    return named or next((address.ip for address in addresses()), LOOPBACK)
