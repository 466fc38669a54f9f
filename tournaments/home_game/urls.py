from django.urls import path

from tournaments.home_game.views import host, picking

tournament_patterns = [
    path("who", picking.pick, name="pick"),
    path("players/names", host.names, name="names"),
    path("settle-up", host.settle_up, name="settle-up"),
    path("sheets/who", host.who_sheet, name="who-sheet"),
    path("sheets/phone", host.phone_sheet, name="phone-sheet"),
]
