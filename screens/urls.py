from django.urls import path, re_path
from django.views.generic import RedirectView

from screens.views import network, staff, tv

urlpatterns = [
    path("tv", tv.screen, name="tv"),
    path("tv/code", tv.ask_for_a_code, name="tv-code"),
    path("tvs", staff.every_tv, name="tvs"),
    path("network", network.choose, name="choose-network"),
    re_path(r"^[Tt][Vv]/?$", RedirectView.as_view(pattern_name="tv")),  # as a remote may type it
]
