"""The display's layouts and slots, its background, and the overlay for a stream."""

import json
import re
from datetime import timedelta

from django.utils import timezone

from tests.support.api import Api
from tests.tournaments.branding.samples import picture
from tests.tournaments.play.test_delays import DELAY, feature, knock_out  # noqa: F401
from tournaments.branding import backgrounds
from tournaments.models import Upload

EVERYTHING = ["entries", "total_chips", "buy_in", "text", "prizes", "chip_leaders", "pay_jump"]


def words_on(client, game, query=""):
    page = client.get(f"/t/{game.slug}/display{query}").text
    return " ".join(
        re.sub("<[^>]*>", " ", page[page.index("<main") : page.index("</main>")]).split()
    )


def test_a_layout_is_saved_whole_and_undone(night, director):
    game = night()
    assert game.get("settings")["display"]["layout"] == "classic"
    form = {"layout": "minimal", "slots": ["text", "none", "entries"], "text": "Hi"}
    director.post(f"/t/{game.slug}/do/display", form)
    saved = game.get("settings")["display"]
    assert saved == form | {"hide_money": False, "background": "", "table": None}
    game.do("settings", name="Saturday")
    game.undo({"event_id": game.logged("settings_changed")[0]["id"]})
    assert game.get("settings")["display"]["layout"] == "classic"
    too_many = {"layout": "minimal", "slots": EVERYTHING}
    assert "only 3 slots" in game.refused("settings", 422, display=too_many)


def test_slots_show_their_figures_and_hiding_money_hides_it_on_every_panel(night, client):
    display = {"layout": "full", "slots": EVERYTHING, "text": "Kitchen open"}
    game = night(12, max_rebuys=1, rebuy_minor=5000, display=display)
    game.do("clock/start")
    game.do("rebuys", entry_id=game.ids[0])
    game.do("counts", counts={game.ids[1]: 31_000})
    words = words_on(client, game)
    for figure in ("Entries 12 Rebuys 1", "Total chips 130,000", "Buy-in $100 Rebuy $50"):
        assert figure in words
    assert re.search("Kitchen open Prize pool 1st .* Chip leaders Bram Ashby 31,000", words)

    assert "pay jump" not in words  # more entries would change it
    game.do("registration/close")
    assert "Next pay jump $244 at 3 left" in words_on(client, game)

    game.do("settings", display=display | {"hide_money": True})
    queries = ("", "?show=payouts", "?show=rotation&panel=payouts", "?layout=stream")
    assert [query for query in queries if "$" in words_on(client, game, query)] == []
    assert "$" not in client.get(f"/t/{game.slug}/display?plain").text
    assert "Prize pool" not in client.get("/display").text
    game.bust(*game.ids[1:])
    assert "Winner Ada Ashby" in words_on(client, game)
    assert "$" not in words_on(client, game)


def test_only_a_director_previews_an_unsaved_layout(night, client, director, browser_of):
    game, unsaved = night(2), json.dumps({"slots": ["text"], "text": "Free beer"})
    assert "Free beer" in words_on(director, game, f"?preview={unsaved}")
    for other in (client, browser_of("floor"), browser_of("director", night().slug)):
        assert "Free beer" not in words_on(other, game, f"?preview={unsaved}")
    assert "Players" in words_on(director, game, "?preview=nonsense&layout=nonsense")


def test_a_league_s_leaders_are_shown_only_while_it_is_public(night, client, api):
    game = night(2, display={"slots": ["league_leaders"]})
    league = api.post("/leagues", {"name": "League", "public": True})
    season = f"/seasons/{league['seasons'][0]['id']}"
    api.post(f"{season}/imports?figures=points", b"Name,2026-03-01\nZed,40\nYan,25")
    api.post(f"{season}/nights", {"tournament": game.slug})
    assert "League leaders Zed 40 Yan 25" in words_on(client, game)
    api.post(f"/leagues/{league['slug']}", {"public": False})
    assert "Zed" not in words_on(client, game)


def test_a_background_is_kept_while_it_is_in_use(night, client, api, monkeypatch):
    monkeypatch.setattr(backgrounds, "MOST_UNUSED", 1)
    game, upload = night(), Api.by_link("director", "elsewhere").post
    first = upload("/looks/backgrounds", picture(size=(40, 30)))
    assert upload("/looks/backgrounds", picture(size=(40, 30))) == first
    game.do("settings", display={"background": first["background"]})
    second = upload("/looks/backgrounds", picture(size=(41, 30)))
    upload("/looks/backgrounds", picture(size=(42, 30)))
    assert Upload.objects.count() == 2
    assert first["url"] in client.get(f"/t/{game.slug}/display").text
    assert client.get(first["url"]).status_code == 200
    gone = {"background": second["background"]}
    assert "Upload it again" in game.refused("settings", 422, display=gone)


def test_a_branding_keeps_a_layout_for_the_tournaments_that_take_it(night, api, director):
    earlier = night()
    look = api.post("/looks", {"name": "The Crown"})["id"]
    game = night(display={"layout": "full"})
    director.post(f"/t/{game.slug}/display/keep")
    director.post(f"/looks/{look}", {"name": "Crown", "background": "#102030", "accent": "#f0c040"})
    assert api.get(f"/looks/{look}")["name"] == "Crown"
    assert night().get("settings")["display"]["layout"] == "full"
    assert earlier.get("settings")["display"]["layout"] == "classic"
    earlier.do("settings", look_id=look)
    assert earlier.get("settings")["display"]["layout"] == "full"
    discreet = night(look_id=None, display={"hide_money": True})
    discreet.do("settings", look_id=look)
    assert discreet.get("settings")["display"]["hide_money"]


def test_erasing_a_player_takes_their_name_out_of_the_text(night, api):
    display = {"slots": ["text"], "text": "Happy birthday, Zed Quill"}
    look, game = api.post("/looks", {"name": "Crown", "display": display})["id"], night()
    game.do("settings", display=display | {"layout": "full"})
    api.post(f"/players/{api.post('/players', {'name': 'Zed Quill'})['id']}/erase")
    stored = [game.get("settings"), api.get(f"/looks/{look}"), game.items("events")]
    assert "Happy birthday" in json.dumps(stored)
    assert "Quill" not in json.dumps(stored)


def test_a_stream_keeps_its_table_s_delay(feature, client, time):  # noqa: F811
    game, dealer = feature(3, display={"slots": ["players", "average"], "layout": "stream"})
    time.shift(DELAY)
    before = words_on(client, game, "?table=1")
    assert re.fullmatch(r"Table 1 (\d \w+ Ashby 1,000 ){3}Friday 50 / 100 Players 3", before)
    knock_out(dealer, 1, 2)
    assert words_on(client, game, "?table=1") == before
    time.shift(DELAY * 2)
    assert re.search("2,0?\\d+ .* Players 2", words_on(client, game, "?table=1"))


def test_an_address_may_choose_slots_but_not_show_hidden_money(night, client):
    game = night(2, display={"hide_money": True})
    words = words_on(client, game, "?layout=stream&slots=average,buy_in")
    assert words.endswith("Average 10,000")


def test_the_lobby_display_keeps_a_price_hidden(night, client):
    starts_at = (timezone.now() + timedelta(hours=2)).isoformat()
    game = night(starts_at=starts_at, public=True)
    assert all("$100" in client.get(path).text for path in ("/display", "/display?plain"))
    game.do("settings", display={"hide_money": True})
    assert not any("$100" in client.get(path).text for path in ("/display", "/display?plain"))


def test_a_branding_cannot_keep_a_background_that_is_not_there(api):
    api.post("/looks", {"name": "Crown", "display": {"background": "a" * 64}}, status=422)
