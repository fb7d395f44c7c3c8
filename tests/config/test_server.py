"""The port and the address that `serve` takes, on made-up networks."""

import socket
from unittest import mock

import ifaddr
import pytest

from league.common.errors import Refusal
from league.config import server

LOOPBACK = ("lo", "127.0.0.1", 8)
NOT_FOR_PHONES = [
    ("docker0", "172.17.0.1", 16),
    ("br-5d2c", "192.168.16.1", 20),
    ("virbr0", "192.168.122.1", 24),
    ("tun0", "192.168.255.6", 24),
    ("utun3", "10.8.0.2", 24),
    ("tailscale0", "100.101.102.103", 32),
    ("office", "192.168.9.2", 32),
    ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", 24),
    ("Hyper-V Virtual Ethernet Adapter", "172.29.0.1", 20),
    ("TAP-Windows Adapter V9", "10.9.0.6", 24),
    ("eth1", "169.254.3.3", 16),
]


@pytest.fixture
def shared(monkeypatch, tmp_path):
    def address(*adapters, in_container=False):
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, prefix, name)])
            for name, ip, prefix in (LOOPBACK, *adapters)
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(server, "CONTAINER_SIGNS", [tmp_path] * in_container)
        return server.address_to_share("0.0.0.0", 8000)

    return address


@pytest.mark.parametrize("name", ["wlp2s0", "en0", "enp3s0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_the_qr_code_names_the_real_network(shared, name):
    assert shared(*NOT_FOR_PHONES, (name, "10.0.0.23", 24)) == "http://10.0.0.23:8000"


def test_the_wifi_is_preferred_to_a_cable(shared):
    assert shared(("eth0", "192.168.1.4", 24), ("wlan0", "10.0.0.9", 24)) == "http://10.0.0.9:8000"


def test_there_is_no_qr_code_for_an_address_that_no_phone_can_reach(shared):
    assert shared(*NOT_FOR_PHONES) is None
    assert shared(("eth0", "172.17.0.2", 16), in_container=True) is None


def test_on_windows_the_port_is_taken_for_this_server_alone(monkeypatch):
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", -5, raising=False)
    monkeypatch.setattr(socket, "socket", mock.Mock())
    [made] = server.listen("127.0.0.1", 8000)
    assert made.mock_calls[:2] == [
        mock.call.setsockopt(socket.SOL_SOCKET, -5, 1),
        mock.call.bind(("127.0.0.1", 8000)),
    ]


def test_a_server_on_loopback_is_noticed_by_one_for_every_address(monkeypatch):
    def bind_as_windows_does(address):
        if address == ("127.0.0.1", 8000):
            raise OSError(10048, "Only one usage of each socket address is permitted")

    monkeypatch.setattr(socket, "socket", lambda *_: mock.Mock(bind=bind_as_windows_does))
    with pytest.raises(Refusal, match="Try another --port"):
        server.listen("0.0.0.0", 8000)
