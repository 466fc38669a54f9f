from django.urls import path

from tournaments.identity import views

urlpatterns = [
    path("directory", views.players, name="directory"),
    path("directory/new", views.player, name="directory-new"),
    path("directory/<int:player_id>", views.player, name="directory-player"),
    path("directory/duplicates", views.likely_duplicates, name="directory-duplicates"),
    path("directory/<int:player_id>/merge", views.find_duplicate, name="directory-merge-with"),
    path("directory/<int:player_id>/merge/<int:other_id>", views.merge, name="directory-merge"),
    path("directory/<int:player_id>/erase", views.erase, name="directory-erase"),
    path("directory/<int:player_id>/bar", views.bar, name="directory-bar"),
    path("directory/<int:player_id>/bar/lift", views.lift_bar, name="directory-lift-bar"),
]
