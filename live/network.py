"""Which names this server answers to, and the address that phones should use."""

import socket
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

EVERY_INTERFACE = ("0.0.0.0", "::", "")
LAN_SUFFIXES = ("", ".local", ".lan", ".home.arpa")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "utun", "tun", "hyper-v")


@cache
def _own_names() -> list[str]:
    full = socket.gethostname().lower()
    return ["localhost", full, *(full.split(".")[0] + suffix for suffix in LAN_SUFFIXES)]


def host_is_ours(request: HttpRequest) -> bool:
    """Stops DNS rebinding, which needs a host name. Any IP address passes, as ours can change."""
    try:
        name, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return validate_host(name, [*_own_names(), *settings.EXTRA_HOSTS])
    return True


def origin_is_ours(request: HttpRequest) -> bool:
    """Browsers always send an Origin, so a request without one is not from another site's page."""
    origin = request.headers.get("Origin")
    if origin is None or origin == settings.PUBLIC_URL:
        return True
    return origin.lower().partition("://")[2] == request.get_host().lower()


def refuse_unknown_hosts(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if host_is_ours(request):
            return get_response(request)
        advice = "This server does not answer to that name. Add it to ALLOWED_HOSTS."
        return HttpResponse(advice, status=400, content_type="text/plain")

    return middleware


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest Wi-Fi one first. Sends no traffic."""
    candidates = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), ip_address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    candidates.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [str(ip) for _virtual, ip in candidates if not (ip.is_loopback or ip.is_link_local)]


def addresses(bound_to: str, port: int) -> list[str]:
    """Where a server bound like this can be reached, best first."""
    if bound_to in EVERY_INTERFACE:
        hosts = [*lan_addresses(), "localhost"]
    else:
        hosts = [f"[{bound_to}]" if ":" in bound_to else bound_to]
    direct = [f"http://{host}:{port}" for host in hosts]
    return [settings.PUBLIC_URL, *direct] if settings.PUBLIC_URL else direct


def shareable(request: HttpRequest, path: str) -> str:
    """An address that works on another device, even if this page was opened on localhost."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    here = urlsplit(request.build_absolute_uri("/"))
    if here.hostname in ("localhost", "127.0.0.1", "::1") and settings.BOUND_TO in EVERY_INTERFACE:
        return addresses(settings.BOUND_TO, here.port or 80)[0] + path
    return request.build_absolute_uri(path)
