import socket

import pytest

from live import network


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


def test_the_content_policy_names_our_sockets(client, db):
    policy = client.get("/", headers={"Host": "192.168.1.23:8000"})["Content-Security-Policy"]
    sources = next(part for part in policy.split("; ") if part.startswith("connect-src"))
    assert set(sources.split()[1:]) == {
        "'self'",
        "ws://192.168.1.23:8000",
        "wss://192.168.1.23:8000",
    }
