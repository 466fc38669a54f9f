from django.urls import path, re_path

from tournaments.branding import views
from tournaments.models.looks import LOGO

COLOUR = "[0-9a-f]{6}"

urlpatterns = [
    path("looks", views.looks, name="looks"),
    path("looks/<int:look_id>", views.look, name="look"),
    path("looks/<int:look_id>/preview", views.preview, name="look-preview"),
    path("looks/<int:look_id>/logo", views.put, {"use": LOGO}, "look-logo"),
    path("looks/<int:look_id>/slides", views.add_slide, name="look-slides"),
    path("looks/<int:look_id>/slides/<int:slide_id>", views.change_slide, name="look-slide"),
    path("looks/<int:look_id>/sounds/<slug:use>", views.put, name="look-sound"),
    path("looks/<int:look_id>/tournaments/<slug:slug>", views.wear, name="look-wear"),
    re_path(
        f"^looks/colours/(?P<background>{COLOUR})-(?P<accent>{COLOUR})\\.css$",
        views.stylesheet,
        name="look-colours",
    ),
    re_path("^looks/files/(?P<digest>[0-9a-f]{64})$", views.upload, name="look-upload"),
]

tournament_patterns = [
    path("sheets/announce", views.announce_sheet, name="announce-sheet"),
    path("sheets/ticker", views.ticker_sheet, name="ticker-sheet"),
]
