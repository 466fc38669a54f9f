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
from shuffleup.server import credentials, revocations  # noqa: E402
from shuffleup.server.assets import Assets  # noqa: E402
from shuffleup.server.body_limits import limit_bodies  # noqa: E402
from shuffleup.server.handler import PooledHandler  # noqa: E402
from shuffleup.server.ranks import Ranks  # noqa: E402
from tournaments import sockets  # noqa: E402
from tournaments.branding import uploads  # noqa: E402

ranks = Ranks(credentials.carried_by, credentials.ranks_of)
pages = limit_bodies(PooledHandler(ranks.of), larger=uploads.LIMITS)
# Straight from the packages, with no collect step. STATIC_URL changes whenever a file does.
http = Assets(pages)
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
    route(r"^ws/access$", TopicConsumer.as_asgi(admit=revocations.admit)),
    route("", TopicConsumer.as_asgi(admit=lambda request: None)),
]
application = ProtocolTypeRouter({"http": ranks.pace(http), "websocket": URLRouter(socket_routes)})
