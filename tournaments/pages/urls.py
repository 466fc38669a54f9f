from django.urls import path

from tournaments.pages import busts, console, dealer, display, floor, lobby, poster, public

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("watch/<slug:secret>/invitation", poster.invitation, name="invitation"),
    path(
        "watch/<slug:secret>/poster.png",
        poster.invitation,
        {"as_picture": True},
        "invitation-picture",
    ),
]

tournament_patterns = [
    path("", poster.front_page, name="follow"),
    path("poster.png", poster.picture, name="poster-picture"),
    path("entries/<int:entry_id>/result.png", public.result_card, name="result-card"),
    path("me", public.player, name="player"),
    path("prizes", public.prizes, name="prizes"),
    path("blinds", public.blinds, name="blinds"),
    path("display", display.display, name="display"),
    path("staff", console.station, name="station"),
    path("console", console.console, name="console"),
    path("floor", floor.floor, name="floor"),
    path("share", console.share, name="share"),
    path("print/dealers", dealer.links, name="dealer-links"),
    path("tables/<int:number>/dealer", dealer.dealer, name="dealer"),
    path("matches/bust", busts.bust_matches, name="bust-matches"),
    path("sheets/table/<int:number>", floor.table_sheet, name="table-sheet"),
    path("sheets/dealer-link/<int:number>", dealer.link_sheet, name="dealer-link-sheet"),
    path("sheets/bust/<int:entry_id>", busts.bust_sheet, name="bust-sheet"),
    path("sheets/floor", floor.tools_sheet, name="floor-tools-sheet"),
]
