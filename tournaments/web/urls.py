from django.urls import path

from tournaments.web import command_views

tournament_patterns = [
    path("progress", command_views.show_progress, name="progress"),
    path("do/<path:name>", command_views.do, name="do"),
]
