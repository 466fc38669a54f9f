from django.urls import path

from tournaments.alerts import views

urlpatterns = [
    path("alerts", views.subscribe, name="pass-alerts"),
    path("alerts.js", views.worker, name="alerts-worker"),
]

tournament_patterns = [
    path("alerts", views.subscribe, name="alerts"),
]
