import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.api import Api, level, pause
from tests.tournaments.branding.samples import picture, wav
from tournaments.branding import editing
from tournaments.models import Player, Upload


def test_a_new_tournament_wears_the_only_look_and_a_copy_keeps_its_own(api, look, night):
    first, bare = night(), night(look_id=None)
    other = api.post("/looks", {"name": "The Anchor"})
    copy = api.post("/tournaments", {"name": "Again", "copy_from": first.slug})["slug"]
    assert api.get(f"/tournaments/{copy}/look")["look"]["name"] == "The Crown"
    assert [each.get("look")["look"] for each in (bare, night())] == [None, None]
    changed = first.do("settings", look_id=other["id"])
    assert (changed["message"], first.get("look")["look"]) == (
        "Settings changed: branding.",
        other,
    )
    first.undo(changed)
    assert first.get("look")["look"]["name"] == "The Crown"
    assert "no such branding" in first.refused("settings", 422, look_id=2**62)


def test_a_recurring_events_nights_wear_their_templates(api, look, night, time):
    template = night()
    api.post("/looks", {"name": "The Anchor"})
    plan = {"template": template.slug, "name": "Weekly", "weekdays": ["sat"], "start_time": "19:30"}
    api.post("/series", plan | {"first_date": "2026-03-07"})
    *_template, made = api.get("/tournaments")["items"]
    assert made["slug"] != template.slug
    assert api.get(f"/tournaments/{made['slug']}/look")["look"]["name"] == "The Crown"


def test_a_change_gives_open_displays_a_new_version(
    api, look, night, django_capture_on_commit_callbacks
):
    games = night(), night(look_id=None)
    with django_capture_on_commit_callbacks(execute=True):
        changed = api.post(look, {"accent": "FA0"})
    assert (changed["accent"], changed["background"]) == ("#ffaa00", "#5c1326")
    assert [game.state["version"] for game in games] == [2, 1]


def test_deleting_a_look_takes_its_files_and_leaves_its_tournaments(api, look, night):
    game = night()
    api.post(f"{look}/logo", picture())
    api.post(f"{look}/delete")
    assert (game.get("look")["look"], Upload.objects.count()) == (None, 0)
    api.get(look, 404)


def test_an_event_plays_with_its_looks_chips_unless_it_names_its_own(look, night):
    game = night(2, levels=[level(100), pause(colour_up=[50]), level(500)])
    assert game.get("tables/1/facts?question=chips")["denominations"] == [50, 250, 1000]
    assert [chip["going"] for chip in game.get("look")["legend"]] == [True, False, False]
    game.do("settings", denominations=[25, 250])
    shown = [(chip["value"], chip["colour"]) for chip in game.get("look")["legend"]]
    assert shown == [(25, None), (250, "#00aa00")]


def test_slides_are_ordered_captioned_and_removed(api, look, monkeypatch):
    for caption in "ABC":
        for _retry in range(2):
            slides = api.post(f"{look}/slides?caption={caption}", picture(), 201, caption)["slides"]
    monkeypatch.setattr(editing, "MOST_SLIDES", 3)
    assert "can have 3 slides" in api.post(f"{look}/slides", picture(), 409)["detail"]
    a, b, c = (f"{look}/slides/{slide['id']}" for slide in slides)
    api.post(c, {"position": 1, "caption": "Sea\0"})
    api.post(a, {"position": 99})
    assert [each["caption"] for each in api.get(look)["slides"]] == ["Sea", "B", "A"]
    assert len(api.post(f"{b}/delete")["slides"]) == 2
    api.post(b, {"position": 1}, 404)


def test_a_file_is_served_as_what_it_is_and_for_ever(api, look, client):
    misnamed = SimpleUploadedFile("bell.html", wav(), "text/html")
    address = api.client.post(f"/api/v1{look}/sounds/level", {"f": misnamed}).json()["sounds"][
        "level"
    ]
    served = client.get(address)
    assert (served.content, served["Content-Type"]) == (wav(), "audio/wav")
    assert (served["X-Content-Type-Options"], "immutable" in served["Cache-Control"]) == (
        "nosniff",
        True,
    )
    assert api.post(f"{look}/sounds/level/delete")["sounds"] == {}
    assert client.get(address).status_code == 404
    api.post(f"{look}/sounds/logo", wav(), 422)


def test_a_picture_may_be_larger_than_an_import_and_a_refused_one_leaves_the_old(api, look):
    logo = api.post(f"{look}/logo", picture() + bytes(7 * 2**20))["logo"]
    assert "PDF" in api.post(f"{look}/logo", b"%PDF-1.4", 422)["detail"]
    assert api.get(look)["logo"] == logo
    assert api.post(f"{look}/logo/delete")["logo"] is None


@pytest.mark.parametrize(
    ("status", "cause", "details"),
    [
        (409, "already", {"name": "the crown"}),
        (422, "a name", {"name": "\0"}),
        (422, "not a colour", {"accent": "red; }"}),
        (422, "line 2 has 121", {"ticker": "Pies\n\n" + "x" * 121}),
        (422, "two chips are worth 5", {"chips": [{"value": 5, "colour": "red"}] * 2}),
        (422, "nor one of white", {"chips": [{"value": 5, "colour": "puce"}]}),
    ],
)
def test_bad_details_are_refused_with_the_cause(api, look, status, cause, details):
    assert cause in api.post("/looks", {"name": "New"} | details, status)["detail"]


def test_only_a_director_of_the_whole_house_touches_looks(look, night):
    writes = ("", "/delete", "/logo", "/logo/delete", "/slides", "/slides/1", "/slides/1/delete")
    for other in (Api.by_link("floor"), Api.by_link("director", night().slug)):
        for path in ("/looks", look):
            other.get(path, 403)
        other.post("/looks", {}, 403)
        for path in (*writes, "/sounds/move", "/sounds/move/delete"):
            other.post(look + path, {}, 403)


def test_the_floor_sets_tonights_ticker_and_can_undo_it(look, night):
    game = night().by(Api.by_link("floor"))
    game.do("ticker", text=" Raffle \r\n\r\nTaxis")
    assert game.get("look")["ticker"] == ["Raffle", "Taxis", "Pies"]
    cleared = game.do("ticker")
    assert game.get("look")["ticker"] == ["Pies"]
    game.undo(cleared)
    assert game.get("look")["tonight"] == "Raffle\nTaxis"
    game.by(Api.by_link("cashier")).refused("ticker", 403, text="Mine")


def test_erasing_a_player_takes_their_name_off_tickers_and_captions(api, look, night):
    game = night()
    game.do("entries/unregister", entry_id=game.enter("Ada Quill")["id"])
    game.do("ticker", text="Happy birthday, Ada Quill")
    api.post(look, {"ticker": "Champion: Ada Quill"})
    api.post(f"{look}/slides?caption=Ada+Quill+won", picture())
    api.post(f"/players/{Player.objects.get().pk}/erase")
    assert "Quill" not in str([game.get("look"), game.logged("ticker_set")])
