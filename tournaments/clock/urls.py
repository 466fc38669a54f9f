from django.urls import path

from tournaments.clock import views

tournament_patterns = [
    path("sheets/clock", views.clock_sheet, name="clock-sheet"),
]
