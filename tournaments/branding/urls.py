from django.urls import path, re_path

from tournaments.branding.views import assets, background_edits, layout, looks, sheets
from tournaments.models.looks import LOGO

COLOUR = "[0-9a-f]{6}"

urlpatterns = [
    path("looks", looks.list_looks, name="looks"),
    path("looks/backgrounds", layout.add_background, name="add-background"),
    path("looks/<int:look_id>", looks.edit_look, name="look"),
    path("looks/<int:look_id>/preview", looks.preview, name="look-preview"),
    path("looks/<int:look_id>/logo", background_edits.set_file, {"use": LOGO}, "look-logo"),
    path("looks/<int:look_id>/slides", background_edits.add_slide, name="look-slides"),
    path(
        "looks/<int:look_id>/slides/<int:slide_id>",
        background_edits.change_slide,
        name="look-slide",
    ),
    path("looks/<int:look_id>/sounds/<slug:use>", background_edits.set_file, name="look-sound"),
    path(
        "looks/<int:look_id>/tournaments/<slug:slug>",
        background_edits.use_in_tournament,
        name="look-wear",
    ),
    re_path(
        f"^looks/colours/(?P<background>{COLOUR})-(?P<accent>{COLOUR})\\.css$",
        assets.stylesheet,
        name="look-colours",
    ),
    re_path("^looks/files/(?P<digest>[0-9a-f]{64})$", assets.uploaded_file, name="look-upload"),
]

tournament_patterns = [
    path("display/keep", layout.keep_in_look, name="keep-layout"),
    path("sheets/announce", sheets.announce_sheet, name="announce-sheet"),
    path("sheets/ticker", sheets.ticker_sheet, name="ticker-sheet"),
]
