from django.urls import path

from tournaments.tools import views

urlpatterns = [
    path("tools/replay", views.replay, name="replay-tool"),
    path("tools/equity", views.equity, name="equity-tool"),
]
