"""Which names this server answers to, and where a request comes from."""

import socket
from collections.abc import Callable
from functools import cache
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

LOOPBACK = ("127.0.0.1", "::1")
LAN_SUFFIXES = ("", ".local", ".lan", ".home.arpa")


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


def allow_own_sockets(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Names our WebSockets in the content policy, since older browsers leave them out of 'self'."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, host = get_response(request), request.get_host()
        if not host.startswith("["):  # a policy cannot name an IPv6 address
            vars(response)["_csp_update"] = {"connect-src": [f"ws://{host}", f"wss://{host}"]}
        return response

    return middleware


def is_from_this_machine(request: HttpRequest) -> bool:
    return request.META.get("REMOTE_ADDR") in (*LOOPBACK, request.META.get("SERVER_NAME"))
