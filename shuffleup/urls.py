from django.urls import include, path

from accounts import api as staff_api
from backups import api as backups_api
from festivals import api as festivals_api
from leagues import api as leagues_api
from live.views import cached_forever, server_time
from me import api as me_api
from schedule import api as schedule_api
from screens import api as screens_api
from shuffleup.server.health import healthz
from tdt import api as tdt_api
from tournaments.api import api

api.add_router("/staff", staff_api.router)
api.add_router("", leagues_api.router)
api.add_router("/festivals", festivals_api.router)
api.add_router("", tdt_api.router)
api.add_router("", schedule_api.router)
api.add_router("", me_api.router)
api.add_router("", screens_api.router)
api.add_router("", backups_api.router)
# Serialising the OpenAPI document blocks every other thread, so it is done only once.
api.docs_decorator = cached_forever

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("time", server_time),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("tournaments.urls")),
    path("", include("leagues.urls")),
    path("", include("festivals.urls")),
    path("", include("tdt.urls")),
    path("", include("schedule.urls")),
    path("", include("me.urls")),
    path("", include("screens.urls")),
    path("", include("backups.urls")),
    path("", include("manual.urls")),
]

handler400 = "accounts.errors.bad_request"
handler403 = "accounts.errors.forbidden"
handler404 = "accounts.errors.not_found"
handler500 = "shuffleup.server.outage_responses.server_error"
