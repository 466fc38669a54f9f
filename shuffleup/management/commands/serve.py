import os
import signal
import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from accounts import setup
from festivals.demo import create_festival
from live import addresses
from live.protocol import CrowdProtocol
from shuffleup import locks, peers, worker
from shuffleup.management.commands.migrate import migrate_if_needed
from shuffleup.server import awake, interpreter
from tournaments import demo

BACKLOG = 8192  # for a room's phones all reconnecting at once; the system may allow fewer
# uvloop accepts one connection from each listener on each turn of the loop. Many copies of the
# listener empty the backlog sooner, so that staff do not wait behind those phones.
ACCEPTORS = 1 if sys.platform == "win32" else 32
LOOP = "shuffleup.server.accepting:WindowsLoop" if sys.platform == "win32" else "uvloop"
OPEN_FILES = (65_536, 10_240)  # limits to try in turn; some Macs allow only the second
STANDARD_INPUT, QUICK_EDIT, EXTENDED_FLAGS = -10, 0x40, 0x80  # from Windows' console API


class Command(BaseCommand):
    help = "Migrate, then serve. Without REDIS_URL the Celery worker runs in this process."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # the console script looks for "--demo" before Django starts
        parser.add_argument("--host", default="0.0.0.0", help="default: every interface")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--open", action="store_true", help="open the app in the browser")
        parser.add_argument(
            "--demo", action="store_true", help="open on a tournament in mid-play; nothing is kept"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self_contained = not settings.REDIS_URL
        settings.BOUND_TO = host
        if options["demo"]:  # cookies ignore ports, and a real game may be open in the same browser
            settings.SESSION_COOKIE_NAME += "_demo"
        raise_open_file_limit()
        ignore_clicks_in_the_console()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that clean-up still runs
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            with locks.migrations():
                if self_contained:
                    stack.enter_context(locks.data_folder())
                migrate_if_needed()
            peers.check_compatible()
            listener = stack.enter_context(listen(host, port))
            is_demo = options["demo"]
            links = (
                demo.create_tournaments() | create_festival() if is_demo else setup.first_links()
            )
            if self_contained:
                stack.enter_context(worker.running())
                stack.enter_context(awake.while_clocks_run(self.say))
            server = web_server()
            origins = addresses.origins(listener.getsockname()[1])
            self.print_addresses(origins, links)
            if options["open"] or (links and has_desktop()):
                # The last is localhost, where a sign-in outlasts a change of Wi-Fi.
                open_in_browser((settings.PUBLIC_URL or origins[-1]) + [*links.values(), "/"][0])
            connection.close()
            server.run(sockets=[stack.enter_context(listener.dup()) for _copy in range(ACCEPTORS)])

    def print_addresses(self, origins: list[str], links: dict[str, str]) -> None:
        lines = ["", "Shuffle Up is running. Keep this window open, and press Ctrl+C to stop.", ""]
        lines += [f"  {'Address':<10} {origin}/" for origin in origins]
        lines += [f"  {'On a TV':<10} {origins[0]}{reverse('tv')}"]
        lines += [f"  {'Data':<10} {settings.DATA_FOLDER}", ""]
        lines += [f"  {label:<10} {origins[0]}{path}" for label, path in links.items()]
        self.say("\n".join(lines).rstrip())

    def say(self, text: str) -> None:
        self.stdout.write(text + "\n\n")
        self.stdout.flush()


def web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        "shuffleup.asgi:application",
        loop=LOOP,
        lifespan="off",
        ws=CrowdProtocol,
        backlog=BACKLOG,
        log_config=None,
        access_log=False,  # it would record private links
        server_header=False,
        timeout_keep_alive=75,  # a phone keeps its connection from one turn to the next
        timeout_graceful_shutdown=3,
        ws_max_size=1024,  # sockets only send
        ws_per_message_deflate=False,  # it costs 46 KB a socket
    )
    config.load()
    interpreter.tune()
    return uvicorn.Server(config)


def raise_open_file_limit() -> None:
    """Each socket counts as an open file, and a shell's usual limit is 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in OPEN_FILES:
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and soft < limit:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return


def ignore_clicks_in_the_console() -> None:
    """A click in a Windows console starts a selection, which stops any thread that prints."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        windows, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(windows.GetStdHandle(STANDARD_INPUT))
        if windows.GetConsoleMode(console, ctypes.byref(mode)):
            windows.SetConsoleMode(console, mode.value & ~QUICK_EDIT | EXTENDED_FLAGS)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another with --host or --port."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def open_in_browser(address: str) -> None:
    # Some browsers' commands do not return until the page has loaded, or the window is closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()


def has_desktop() -> bool:
    # Without one, `webbrowser` would start a text browser in this terminal.
    graphical = sys.platform in ("darwin", "win32") or "DISPLAY" in os.environ
    return graphical and sys.stdout.isatty()
