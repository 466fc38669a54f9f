"""Which address QR codes hold, and what a host is told when no phone arrives."""

import json
import subprocess
import sys
from types import SimpleNamespace

import ifaddr
import pytest

from live import adapters, addresses
from tests.support import ROOT, missing
from tests.support.api import Api

WI_FI, CABLE = "10.0.0.7", "172.20.1.5"
DECOYS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.1",
    "Hyper-V Virtual Ethernet Adapter": "172.29.0.1",
    "Tailscale Tunnel": "100.101.1.2",
    "bridge100": "192.168.64.1",
    "vboxnet0": "192.168.57.1",
    "docker0": "172.17.0.1",
    "utun4": "192.168.200.2",
}
ON_THE_LAPTOP = {"headers": {"Host": "localhost:8000"}, "SERVER_PORT": 8000}
FROM_A_PHONE = {"REMOTE_ADDR": "10.0.0.99", "SERVER_NAME": WI_FI}


@pytest.fixture
def machine(monkeypatch, settings, tmp_path):
    """A laptop that listens on every interface. A test may change its adapters and its time."""
    machine = SimpleNamespace(adapters=DECOYS | {"Wi-Fi": WI_FI}, default_ip=WI_FI, seconds=0)
    settings.BOUND_TO, settings.DATA_FOLDER = "0.0.0.0", tmp_path

    def listed():
        found = {"lo": "127.0.0.1", "Bluetooth": "169.254.3.4"} | machine.adapters
        return [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=found[n])]) for n in found]

    monkeypatch.setattr(ifaddr, "get_adapters", listed)
    monkeypatch.setattr(adapters, "_ip_with_default_route", lambda: machine.default_ip)
    monkeypatch.setattr(addresses, "_connected", adapters.adapters)
    monkeypatch.setattr(addresses, "time", SimpleNamespace(monotonic=lambda: machine.seconds))
    monkeypatch.setattr(addresses, "_first_shown", {})
    monkeypatch.setattr(addresses, "_reached", set())
    return machine


@pytest.fixture
def in_a_qr_code(rf):
    return lambda **request: addresses.shareable(rf.get("/", **request or ON_THE_LAPTOP), "/p/x")


@pytest.mark.parametrize("default_ip", [WI_FI, None, DECOYS["Tailscale Tunnel"], DECOYS["utun4"]])
def test_no_vpn_or_virtual_machine_comes_before_the_wi_fi(machine, in_a_qr_code, default_ip):
    machine.default_ip = default_ip
    assert in_a_qr_code() == f"http://{WI_FI}:8000/p/x"
    assert addresses.origins(8000) == [f"http://{WI_FI}:8000", "http://localhost:8000"]


@pytest.mark.parametrize("name", ["Ethernet", "Hyper-V Virtual Ethernet Adapter #2"])
def test_the_adapter_with_the_default_route_is_preferred(machine, in_a_qr_code, name):
    machine.adapters |= {"Wi-Fi": "192.168.1.23", name: CABLE}
    machine.default_ip = CABLE
    assert CABLE in in_a_qr_code()


@pytest.mark.slow
def test_the_default_route_is_read_from_the_system():
    """In a network namespace, whose only links lead back into it."""
    if subprocess.run("unshare -rn ip link add name one type veth", shell=True).returncode:
        missing("Needs network namespaces and iproute2.")
    script = """
        ip link add wlan0 type veth peer name eth0
        ip address add 192.168.1.23/24 dev wlan0; ip link set wlan0 up
        ip address add 10.0.0.7/24 dev eth0; ip link set eth0 up
        show="import json, live.adapters as a; print(json.dumps([x.name for x in a.adapters()]))"
        "$0" -c "$show"
        ip route add default via 10.0.0.1
        "$0" -c "$show"
    """
    command = ["unshare", "-rn", "sh", "-ec", script, sys.executable]
    before, after = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    assert (before, after) == (["wlan0", "eth0"], ["eth0", "wlan0"])


def test_a_page_on_another_device_shares_the_address_that_it_came_by(machine, in_a_qr_code):
    machine.adapters["Ethernet"] = CABLE
    assert CABLE in in_a_qr_code(headers={"Host": f"{CABLE}:8000"}, REMOTE_ADDR="172.20.1.99")
    decoy = DECOYS["bridge100"]
    assert WI_FI in in_a_qr_code(headers={"Host": f"{decoy}:8000"}, REMOTE_ADDR=decoy)


def test_a_choice_follows_its_adapter_and_lapses_while_it_is_gone(machine, in_a_qr_code, api):
    machine.adapters["Ethernet"] = CABLE
    for _twice in range(2):
        assert CABLE in api.post("/network", {"address": CABLE})["message"]
    assert CABLE in in_a_qr_code(headers={"Host": f"{WI_FI}:8000"}, **FROM_A_PHONE)
    network = api.get("/network")
    assert network["chosen"]
    assert network["adapters"][0] == {"name": "Ethernet", "address": CABLE, "reachable": True}

    del machine.adapters["Ethernet"]
    assert WI_FI in in_a_qr_code()
    assert "does not have" in api.post("/network", {"address": CABLE}, 409)["detail"]
    machine.adapters["Ethernet"] = "172.20.1.6"
    assert "172.20.1.6" in in_a_qr_code()
    Api.by_link("floor").post("/network", {"address": None}, 403)
    api.post("/network", {"address": None})
    assert WI_FI in in_a_qr_code()


def test_a_director_chooses_on_share(machine, night, director):
    share, hotspot = f"/t/{night().slug}/share", DECOYS["bridge100"]
    assert f"<b>{WI_FI}</b>, on Wi-Fi" in director.get(share).text
    page = director.post("/network", {"address": hotspot, "next": share}, follow=True).text
    assert f"<code>http://{hotspot}:80/t/" in page
    assert f"http://{WI_FI}" not in page


def test_the_host_is_told_what_to_check_until_a_device_connects(machine, night, client, director):
    game = night()

    def warned():
        on_share = "No phone has come in" in director.get(f"/t/{game.slug}/share").text
        return on_share, "phones" in client.get("/healthz").json()

    machine.seconds = 3600
    assert warned() == (False, False)  # no QR code has gone up
    client.get(f"/t/{game.slug}/display", **ON_THE_LAPTOP)
    machine.seconds += 119
    assert warned() == (False, False)
    machine.seconds += 1
    assert warned() == (True, True)
    assert game.api.get("/network")["unanswered"]
    machine.seconds += 3600
    assert warned() == (True, False)
    client.get("/", REMOTE_ADDR="100.101.9.9", SERVER_NAME=DECOYS["Tailscale Tunnel"])
    assert warned() == (True, False)  # that says nothing about the Wi-Fi
    client.get("/", **FROM_A_PHONE)
    assert warned() == (False, False)


def test_a_laptop_on_no_network_is_told_so(machine, night, director, settings):
    del machine.adapters["Wi-Fi"]
    machine.default_ip, share = None, f"/t/{night().slug}/share"
    assert "not on a Wi-Fi or cable network" in director.get(share).text
    settings.PUBLIC_URL = "http://poker.example.com"
    page = director.get(share).text
    assert "not on a Wi-Fi" not in page
    assert "QR codes send phones" not in page
