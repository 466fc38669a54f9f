from django.urls import path

from festivals.views import editing, public

urlpatterns = [
    path("festivals", editing.every_festival, name="festivals"),
    path("festivals/<slug:slug>", public.schedule, name="festival"),
    path("festivals/<slug:slug>/results", public.results, name="festival-results"),
    path("festivals/<slug:slug>/leaderboard", public.leaderboard, name="festival-leaderboard"),
    path("festivals/<slug:slug>/settings", editing.settings, name="festival-settings"),
    path("festivals/<slug:slug>/import", editing.import_schedule, name="festival-import"),
]
