from django.urls import path

from tournaments.desk.views import add_ons, counter, joining, players, roster_import, slips, tick_in

urlpatterns = [
    path("q/<slug:secret>", joining.open_sign_up_link, name="sign-up-link"),
]

tournament_patterns = [
    path("join", joining.join, name="join"),
    path("desk", counter.desk, name="desk"),
    path("desk/card", counter.give_card, name="give-card"),
    path("tick-in", tick_in.tick_in, name="tick-in"),
    path("tick-in/matches", tick_in.matches, name="tick-in-matches"),
    path("sheets/take-back/<int:entry_id>", players.take_back_sheet, name="take-back-sheet"),
    path("players", players.players, name="players"),
    path("players/import", roster_import.import_players, name="import-players"),
    path("add-ons", add_ons.add_ons, name="add-ons"),
    path("print/slips", slips.slips, name="slips"),
    path("matches/desk", counter.desk_matches, name="desk-matches"),
    path("sheets/player/<int:entry_id>", players.player_sheet, name="player-sheet"),
    path("sheets/sign-up/<int:sign_up_id>", joining.sign_up_sheet, name="sign-up-sheet"),
]
