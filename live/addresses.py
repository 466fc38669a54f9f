"""The address that QR codes hold, and whether any other device has come in by it."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from live.adapters import Adapter, adapters
from live.network import LOOPBACK, is_from_this_machine

EVERY_INTERFACE = ("0.0.0.0", "::", "")
LOOK_AGAIN_SECONDS = 5
PATIENCE_SECONDS = 120  # from the first QR code until silence needs explaining

_first_shown: dict[str, float] = {}  # by IP address, in monotonic time
_reached: set[str] = set()  # the IP addresses that another device has come in by


def offered() -> list[Adapter]:
    """The adapters that the server listens on. QR codes hold the address of the first."""
    if settings.PUBLIC_URL or settings.BOUND_TO in (*LOOPBACK, "localhost"):
        return []
    if settings.BOUND_TO not in EVERY_INTERFACE:
        return [adapter for adapter in _connected() if adapter.ip == settings.BOUND_TO]
    choice = chosen()
    return sorted(_connected(), key=lambda adapter: adapter != choice)


def chosen() -> Adapter | None:
    """The director's choice, if it is connected. It follows its adapter to a new address."""
    with suppress(OSError, ValueError):
        ip, _space, name = _choice_file().read_text(encoding="utf-8").partition(" ")
        same_name = [adapter for adapter in _connected() if adapter.name == name]
        return min(same_name, key=lambda adapter: adapter.ip != ip, default=None)
    return None


def choose(adapter: Adapter | None) -> None:
    """None leaves it to the app. The choice is about this machine, so backups do not hold it."""
    _choice_file().write_text(f"{adapter.ip} {adapter.name}" if adapter else "", encoding="utf-8")


def origins(port: int) -> list[str]:
    """Where the server can be reached, best first."""
    bound_to = settings.BOUND_TO
    if bound_to in EVERY_INTERFACE:
        useful = (adapter for adapter in offered() if adapter.reachable or adapter == chosen())
        hosts = [*(adapter.ip for adapter in useful), "localhost"]
    else:
        hosts = [f"[{bound_to}]" if ":" in bound_to else bound_to]
    direct = [f"http://{host}:{port}" for host in hosts]
    return [settings.PUBLIC_URL, *direct] if settings.PUBLIC_URL else direct


def shareable(request: HttpRequest, path: str) -> str:
    """An address that works on another device.

    If this page is itself on another device, its address is known to work, and is used unless the
    director has chosen one.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    here = urlsplit(request.build_absolute_uri("/"))
    is_local = here.hostname in ("localhost", *LOOPBACK, request.META.get("REMOTE_ADDR"))
    if (candidates := offered()) and (is_local or chosen()):
        _first_shown.setdefault(ip := candidates[0].ip, time.monotonic())
        return f"http://{ip}:{request.get_port()}{path}"
    return request.build_absolute_uri(path)


def seconds_unanswered() -> float:
    """How long QR codes have been up with no other device connecting, or 0 if all seems well."""
    ip = next((adapter.ip for adapter in offered()), "")
    if ip in _reached or ip not in _first_shown:
        return 0
    waited = time.monotonic() - _first_shown[ip]
    return waited if waited >= PATIENCE_SECONDS else 0


def note_other_devices(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_from_this_machine(request):
            _reached.add(request.META["SERVER_NAME"])  # our own end of the connection
        return get_response(request)

    return middleware


def _connected() -> list[Adapter]:
    """Windows takes a while to list them, and a page of slips has hundreds of QR codes."""
    return _adapters_during(int(time.monotonic() // LOOK_AGAIN_SECONDS))


@lru_cache(maxsize=1)
def _adapters_during(period: int) -> list[Adapter]:
    return adapters()


def _choice_file() -> Path:
    return Path(settings.DATA_FOLDER, "network-adapter")
