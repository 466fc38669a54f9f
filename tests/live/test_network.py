import socket
from types import SimpleNamespace

import ifaddr
import pytest

from live import network


@pytest.fixture
def adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.23"}
    fakes = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: fakes)


@pytest.mark.parametrize(
    ("host", "ours"),
    [
        ("192.168.1.23:8000", True),
        ("[::1]:8000", True),
        ("localhost", True),
        (f"{socket.gethostname().split('.')[0]}.local", True),
        ("rebound.invalid", False),
        ("not a host", False),
    ],
)
def test_only_our_names_are_answered(rf, host, ours):
    assert network.host_is_ours(rf.get("/", headers={"Host": host})) is ours


def test_the_wi_fi_address_comes_first(adapters):
    assert network.addresses("0.0.0.0", 8000) == [
        "http://192.168.1.23:8000",
        "http://172.17.0.1:8000",
        "http://localhost:8000",
    ]


def test_a_qr_code_shown_on_localhost_holds_the_lan_address(rf, settings, adapters):
    settings.BOUND_TO = "0.0.0.0"
    request = rf.get("/", headers={"Host": "localhost:8000"})
    assert network.shareable(request, "/p/x") == "http://192.168.1.23:8000/p/x"
