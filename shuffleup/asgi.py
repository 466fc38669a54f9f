"""The ASGI application: static files, pages and sockets."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.contrib.staticfiles.finders import AppDirectoriesFinder
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")
django.setup(set_prefix=False)  # before any import of a model

from live.consumer import TopicConsumer  # noqa: E402
from shuffleup.server import access_socket, credentials  # noqa: E402
from shuffleup.server.body_limits import limit_bodies  # noqa: E402
from shuffleup.server.guess_delay import delay_guessers  # noqa: E402
from shuffleup.server.handler import PooledHandler  # noqa: E402
from shuffleup.server.request_priority import PriorityCache  # noqa: E402
from shuffleup.server.static_files import StaticFiles  # noqa: E402
from tdt import uploads as tdt_uploads  # noqa: E402
from tournaments import sockets  # noqa: E402
from tournaments.branding import uploads  # noqa: E402

priorities = PriorityCache(credentials.in_request, credentials.priorities_of)
pages = limit_bodies(
    delay_guessers(PooledHandler(priorities.of)), larger=uploads.LIMITS | tdt_uploads.LIMITS
)
# Static files come straight from the packages. STATIC_URL changes whenever one of them does.
http = StaticFiles(pages)
for storage in AppDirectoriesFinder().storages.values():
    http.add_files(storage.location, prefix=settings.STATIC_URL)

route: Any = re_path  # its stubs know only HTTP views
socket_routes = [
    route(r"^ws/tournaments/(?P<slug>[-\w]+)/?$", TopicConsumer.as_asgi(admit=sockets.admit)),
    route(
        r"^ws/tournaments/(?P<slug>[-\w]+)/tables/(?P<number>[0-9]{1,5})$",
        TopicConsumer.as_asgi(admit=sockets.admit_to_table),
    ),
    route(r"^ws/lobby$", TopicConsumer.as_asgi(admit=sockets.admit_to_lobby)),
    route(r"^ws/access$", TopicConsumer.as_asgi(admit=access_socket.admit)),
    route("", TopicConsumer.as_asgi(admit=lambda request: None)),
]
application = ProtocolTypeRouter(
    {"http": priorities.pace(http), "websocket": URLRouter(socket_routes)}
)
