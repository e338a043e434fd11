"""Choosing the address for the link, among made-up adapters. Nothing is bound."""

import ifaddr
import pytest

from beacon_saves.settings import Settings
from beacon_tui.phones.addresses import HOST_VARIABLE, Address, addresses, chosen_host

LINUX = [
    ("lo", "127.0.0.1"),
    ("docker0", "172.17.0.1"),
    ("virbr0", "192.168.122.1"),
    ("br-5f2a", "192.168.49.1"),
    ("tun0", "10.8.0.6"),
    ("tailscale0", "100.101.1.2"),
    ("enp3s0", "169.254.7.7"),
    ("wlp2s0", ("fe80::1", 0, 3)),
]
MAC = [("lo0", "127.0.0.1"), ("utun3", "10.2.0.2"), ("bridge100", "192.168.64.1")]
WINDOWS = [
    ("vEthernet (WSL)", "172.29.0.1", "Hyper-V Virtual Ethernet Adapter"),
    ("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    ("Ethernet 3", "192.168.80.1", "VMware Virtual Ethernet Adapter for VMnet8"),
    ("Local Area Connection", "10.8.0.2", "TAP-Windows Adapter V9"),
    ("Local Area Connection* 1", "169.254.3.3", "Microsoft Wi-Fi Direct Virtual Adapter"),
    ("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual Adapter #2"),
    ("Loopback Pseudo-Interface 1", "127.0.0.1", "Software Loopback Interface 1"),
]


@pytest.fixture
def laptop(monkeypatch):
    def having(*adapters):
        made = [
            ifaddr.Adapter(name, device[0] if device else name, [ifaddr.IP(ip, 24, name)])
            for name, ip, *device in adapters
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)

    return having


@pytest.mark.parametrize(
    ("others", "right"),
    [
        (LINUX, ("wlp2s0", "10.0.0.23")),
        (LINUX, ("eth0", "172.20.10.2")),
        (LINUX, ("wlan0", "203.0.113.9")),
        ([("eth0", "192.168.1.4")], ("wlan0", "10.0.0.23")),
        ([("wlan0", "203.0.113.9")], ("eth0", "192.168.1.4")),
        ([*MAC, ("en5", "192.168.2.2")], ("en0", "172.20.10.2")),
        (WINDOWS, ("WLAN", "10.0.0.23", "Intel(R) Wi-Fi 6 AX201 160MHz")),
        (WINDOWS, ("Ethernet", "172.16.4.4", "Realtek PCIe GbE Family Controller")),
    ],
)
def test_the_network_that_phones_are_on_comes_first(laptop, others, right):
    laptop(*others, right)
    assert addresses()[0] == Address(right[1], right[0])


def test_the_others_follow_but_for_the_loopback_and_ipv6(laptop):
    laptop(*LINUX)
    found = [each.adapter for each in addresses()]
    assert found == ["virbr0", "br-5f2a", "tun0", "docker0", "tailscale0", "enp3s0"]


def test_the_variable_outranks_the_setting_which_outranks_the_guess(laptop, monkeypatch):
    laptop(("wlan0", "192.168.1.4"))
    settings = Settings()
    settings.phones.host = "table.test"
    monkeypatch.setenv(HOST_VARIABLE, "127.0.0.2")
    assert chosen_host(settings) == "127.0.0.2"
    monkeypatch.delenv(HOST_VARIABLE)
    assert chosen_host(settings) == "table.test"
    assert chosen_host(Settings()) == "192.168.1.4"
    laptop(("lo", "127.0.0.1"))
    assert chosen_host(Settings()) == "127.0.0.1"


def test_adapters_that_cannot_be_listed_are_none(monkeypatch):
    def refuse():
        raise OSError("not permitted")

    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    assert addresses() == []
