from django.urls import path

from tournaments.identity.views import directory, phones

urlpatterns = [
    path("directory", directory.players, name="directory"),
    path("directory/new", directory.player, name="directory-new"),
    path("directory/<int:player_id>", directory.player, name="directory-player"),
    path("directory/import", directory.import_directory, name="directory-import"),
    path("directory/players.csv", directory.export_directory, name="directory-export"),
    path("directory/duplicates", directory.likely_duplicates, name="directory-duplicates"),
    path("directory/<int:player_id>/merge", directory.find_duplicate, name="directory-merge-with"),
    path("directory/<int:player_id>/merge/<int:other_id>", directory.merge, name="directory-merge"),
    path("directory/<int:player_id>/erase", directory.erase, name="directory-erase"),
    path("directory/<int:player_id>/pass", phones.player_pass, name="directory-pass"),
    path("directory/<int:player_id>/bar", directory.bar, name="directory-bar"),
    path("directory/<int:player_id>/bar/lift", directory.lift_bar, name="directory-lift-bar"),
]
