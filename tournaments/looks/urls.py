from django.urls import path, re_path

from tournaments.models.looks import LOGO
from tournaments.views import looks

COLOUR = "[0-9a-f]{6}"

urlpatterns = [
    path("looks", looks.looks, name="looks"),
    path("looks/<int:look_id>", looks.look, name="look"),
    path("looks/<int:look_id>/preview", looks.preview, name="look-preview"),
    path("looks/<int:look_id>/logo", looks.put, {"use": LOGO}, "look-logo"),
    path("looks/<int:look_id>/slides", looks.add_slide, name="look-slides"),
    path("looks/<int:look_id>/slides/<int:slide_id>", looks.change_slide, name="look-slide"),
    path("looks/<int:look_id>/sounds/<slug:use>", looks.put, name="look-sound"),
    path("looks/<int:look_id>/tournaments/<slug:slug>", looks.wear, name="look-wear"),
    re_path(
        rf"^looks/colours/(?P<background>{COLOUR})-(?P<accent>{COLOUR})\.css$",
        looks.stylesheet,
        name="look-colours",
    ),
    re_path(r"^looks/files/(?P<digest>[0-9a-f]{64})$", looks.upload, name="look-upload"),
]
