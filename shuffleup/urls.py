from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.urls import include, path
from django.views.decorators.cache import never_cache

from accounts import api as staff_api
from backups import api as backups_api
from leagues import api as leagues_api
from live.views import server_time
from schedule import api as schedule_api
from screens import api as screens_api
from tournaments.api.root import api

api.add_router("/staff", staff_api.router)
api.add_router("", leagues_api.router)
api.add_router("", schedule_api.router)
api.add_router("", screens_api.router)
api.add_router("", backups_api.router)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return JsonResponse({"database": "unreachable"}, status=503)
    return JsonResponse({"database": "ok"})


urlpatterns = [
    path("healthz", healthz),
    path("time", server_time),
    path("api/v1/", api.urls),
    path("", include("accounts.urls")),
    path("", include("tournaments.urls")),
    path("", include("leagues.urls")),
    path("", include("schedule.urls")),
    path("", include("screens.urls")),
    path("", include("backups.urls")),
]

handler400 = "accounts.views.errors.bad_request"
handler403 = "accounts.views.errors.forbidden"
handler404 = "accounts.views.errors.not_found"
