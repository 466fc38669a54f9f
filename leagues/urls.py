from django.urls import include, path

from leagues.views import imports, nights, public, settings

for_everyone = [
    path("", public.standings, name="season"),
    path("points", public.grid, name="season-grid"),
    path("all-time", public.all_time, name="league-all-time"),
    path("display", public.display, name="season-display"),
    path("nights", nights.nights, name="season-nights"),
    path("nights/<int:night_id>", nights.night, name="season-night"),
    path("standings.png", public.download, {"kind": "png"}, "season-png"),
    path("standings.html", public.download, {"kind": "html"}, "season-html"),
    path("standings.csv", public.download, {"kind": "csv"}, "season-csv"),
]

for_directors = [
    path("nights/add", nights.add_night, name="season-add-night"),
    path("nights/new", nights.new_night, name="season-new-night"),
    path("nights/<int:night_id>/edit", nights.edit_night, name="season-edit-night"),
    path("nights/<int:night_id>/results/new", nights.edit_result, name="season-new-result"),
    path("nights/<int:night_id>/results/<int:result_id>", nights.edit_result, name="season-result"),
    path("scoring", settings.scoring_rules, name="season-scoring"),
    path("bonuses", settings.bonuses, name="season-bonuses"),
    path("bonuses/<int:bonus_id>", settings.bonuses, name="season-bonus"),
    path("import", imports.import_results, name="season-import"),
    path("imports/<int:import_id>/remove", imports.remove_import, name="season-remove-import"),
    path("settings", settings.settings, name="season-settings"),
]

urlpatterns = [
    path("leagues", public.leagues, name="leagues"),
    path("new-league", settings.new_league, name="new-league"),
    path("leagues/<slug:slug>", public.league, name="league"),
    path("leagues/<slug:slug>/embed", public.embedded, name="league-embedded"),
    path("seasons/<int:season_id>/", include(for_everyone + for_directors)),
    path("players/<int:player_id>", public.history, name="player-history"),
    path("t/<slug:slug>/leagues", nights.of_a_tournament, name="tournament-leagues"),
]
