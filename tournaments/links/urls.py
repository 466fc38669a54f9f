from django.urls import path

from tournaments.links.views import in_force, private_links

urlpatterns = [
    path("p/<slug:secret>", private_links.open_player_link, name="player-link"),
    path("pass/<slug:secret>", private_links.open_pass, name="pass-link"),
    path("watch/<slug:secret>", private_links.open_invitation, {"page": "follow"}, "watch-follow"),
    path(
        "watch/<slug:secret>/tv",
        private_links.open_invitation,
        {"page": "display"},
        "watch-display",
    ),
    path("r/<slug:secret>", private_links.open_room_code, name="room-link"),
    path("links", in_force.in_force, name="links"),
]

tournament_patterns = [
    path("dealer-links/revoke", in_force.revoke_dealers, name="revoke-dealers"),
]
