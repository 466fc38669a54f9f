import os
import signal
import socket
import sys
import webbrowser
from contextlib import ExitStack, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from accounts import setup
from leagues import warm_up
from live import network
from live.protocol import CrowdProtocol
from shuffleup import locks, peers, worker
from shuffleup.management.commands.migrate import migrate_if_needed
from shuffleup.server import awake, interpreter
from tournaments import demo

BACKLOG = 8192  # for a room's phones all reconnecting at once; the system may allow fewer
# uvloop accepts one connection from each listener on each turn of the loop. Many copies of the
# listener empty the backlog sooner, so that staff do not wait behind those phones.
ACCEPTORS = 1 if sys.platform == "win32" else 32
OPEN_FILES = (65_536, 10_240)  # limits to try in turn; some Macs allow only the second


class Command(BaseCommand):
    help = "Migrate, then serve. Without REDIS_URL the Celery worker runs in this process."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.allow_abbrev = False  # the console script looks for "--demo" before Django starts
        parser.add_argument("--host", default="0.0.0.0", help="default: every interface")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument(
            "--demo", action="store_true", help="open on a tournament in mid-play; nothing is kept"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        self_contained = not settings.REDIS_URL
        settings.BOUND_TO = host
        if options["demo"]:  # cookies ignore ports, and a real game may be open in the same browser
            settings.SESSION_COOKIE_NAME += "_demo"
        raise_open_file_limit()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that clean-up still runs
        with suppress(KeyboardInterrupt), ExitStack() as stack:
            with locks.migrations():
                if self_contained:
                    stack.enter_context(locks.data_folder())
                migrate_if_needed()
            peers.check_compatible()
            listener = stack.enter_context(listen(host, port))
            links = demo.create_tournaments() if options["demo"] else setup.first_links()
            if self_contained:
                stack.enter_context(worker.running())
                stack.enter_context(awake.while_clocks_run(self.say))
            server = web_server()
            self.print_addresses(network.addresses(host, listener.getsockname()[1]), links)
            connection.close()
            warm_up.start()
            server.run(sockets=[stack.enter_context(listener.dup()) for _copy in range(ACCEPTORS)])

    def print_addresses(self, addresses: list[str], links: dict[str, str]) -> None:
        lines = ["", "Shuffle Up is running. Press Ctrl+C to stop.", ""]
        lines += [f"  {'Address':<10} {address}/" for address in addresses]
        lines += [f"  {'On a TV':<10} {addresses[0]}{reverse('tv')}"]
        lines += [f"  {'Data':<10} {settings.DATA_FOLDER}", ""]
        lines += [f"  {label:<10} {addresses[0]}{path}" for label, path in links.items()]
        self.say("\n".join(lines).rstrip())
        if links and has_desktop():
            webbrowser.open(addresses[0] + next(iter(links.values())))

    def say(self, text: str) -> None:
        self.stdout.write(text + "\n\n")
        self.stdout.flush()


def web_server() -> uvicorn.Server:
    config = uvicorn.Config(
        "shuffleup.asgi:application",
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


def has_desktop() -> bool:
    # Without one, `webbrowser` would start a text browser in this terminal.
    graphical = sys.platform in ("darwin", "win32") or "DISPLAY" in os.environ
    return graphical and sys.stdout.isatty()
