from datetime import timedelta

import pytest
from django.test import Client

from screens import codes
from screens.models import Code, Tv
from tests.screens.conftest import Television
from tests.support.api import Api
from tests.support.flights import Festival

HOSTILE = "<img src=x onerror=alert(1)>"


def test_a_code_typed_any_old_way_turns_the_tv_into_an_unlisted_event_s_display(api, night, tv):
    game, other = night(name="Back Room", public=False), night(public=False)
    code = tv.code
    typed = f" {code[:3].lower()} - {code[3:]} "
    answer = api.post("/tvs", {"code": typed, "tournament": game.slug}, 201)
    assert answer["message"] == "TV 1 now shows Back Room · Clock."
    assert tv.code is None
    assert b"Back Room" in tv.browser.get(tv.path).content
    assert tv.browser.get(f"/t/{other.slug}/display").status_code == 404
    assert "No TV is showing" in api.post("/tvs", {"code": code, "show": "lobby"}, 422)["detail"]


def test_a_tv_holds_no_staff_rights_and_is_given_no_keys_or_token(api, night, tv):
    game = night()
    display = tv.browser.get(tv.paired(api, game).path).content.decode()
    assert "hotkeys" not in display
    assert "csrf" not in display + tv.page
    assert tv.browser.post(f"/t/{game.slug}/do/clock/start").status_code == 403
    assert tv.browser.get("/tvs")["Location"].startswith("/login")
    Api(tv.browser.cookies["shuffleup_tv"].value).get("/tvs", 401)


def test_only_this_tournament_s_director_gets_keys_on_its_display(night, browser_of):
    game, other = night(), night()
    staff = [("director", ""), ("director", game.slug), ("director", other.slug), ("floor", "")]
    pages = [browser_of(*each).get(f"/t/{game.slug}/display").content for each in staff]
    assert [b"hotkeys.js" in page for page in pages] == [True, True, False, False]
    assert [b"csrf" in page for page in pages] == [True, True, False, False]


def test_a_wrong_code_or_order_is_explained_and_the_right_code_still_works(api, night, tv):
    game, code = night(), tv.code
    for body, said in [
        ({"code": "CFH"}, "has 6 letters and digits"),
        ({"code": "\0"}, "has 6 letters and digits"),
        ({"code": "CFH 0KM"}, "No code has “0”"),
        ({"code": "C" * 500}, "at most 40"),
        ({"tournament": "nowhere\0"}, "no such tournament"),
        ({"tournament": ""}, "Choose a tournament"),
        ({"show": "football"}, "choose one of clock,"),
        ({"show": "table", "table": 10**30}, "table:"),
    ]:
        usual = {"code": code, "tournament": game.slug}
        assert said in api.post("/tvs", usual | body, 422)["detail"]
    first = api.post("/tvs", usual, key="tap")
    assert api.post("/tvs", usual, key="tap") == first


def test_a_code_is_renewed_and_the_old_one_outlasts_it_a_little(time, api):
    slow, late = Television(), Television()
    old = [slow.code, late.code]
    time.shift(timedelta(minutes=11))
    assert slow.code != old[0]
    api.post("/tvs", {"code": old[0], "show": "lobby"}, 201)
    time.shift(timedelta(minutes=2))
    api.post("/tvs", {"code": old[1], "show": "lobby"}, 422)
    assert late.paired(api, show="lobby").path == slow.path == "/display"


def test_strangers_cannot_fill_the_database(monkeypatch, api, tv):
    monkeypatch.setattr(codes, "MOST_CODES", 3)
    for _each in range(6):
        Television()
    assert (Code.objects.count(), Tv.objects.count()) == (3, 0)
    assert tv.paired(api, show="lobby").path == "/display"


def test_a_flood_from_one_address_pushes_out_no_code_from_another(monkeypatch, db):
    monkeypatch.setattr(codes, "MOST_CODES", 3)
    Client().get("/tv", REMOTE_ADDR="192.168.1.20")
    shown = Code.objects.get()
    for _each in range(6):
        Client().get("/tv", REMOTE_ADDR="192.168.1.66")
    assert (Code.objects.count(), codes.redeem(shown.text)) == (3, shown.device)


def test_a_browser_that_drops_cookies_is_told_so(db):
    assert b"refuses cookies" in Client().get("/tv", headers={"X-Refresh": "true"}).content
    assert not Code.objects.exists()


@pytest.mark.parametrize("typed", ["/TV", "/Tv", "/tv/"])
def test_the_address_may_be_typed_as_a_remote_does(client, typed):
    assert client.get(typed)["Location"] == "/tv"


def test_staff_name_a_tv_send_it_about_and_forget_it(time, api, night, tv):
    game, festival = night(), Festival.create(night, 0, 0, name="Main")
    later = festival.flights[1].slug
    tv.paired(api, game)
    for orders, path in [
        ({"show": "table", "table": 3}, f"/t/{game.slug}/display?show=table&table=3"),
        ({"name": "Bar"}, f"/t/{game.slug}/display?show=table&table=3"),
        ({"show": "seating", "tournament": later}, f"/t/{later}/display?show=seating"),
        ({"show": "lobby"}, "/display"),
        ({"tournament": game.slug}, f"/t/{game.slug}/display?show=clock"),
    ]:
        api.post(tv.route, orders)
        assert tv.path == path
    time.shift(timedelta(minutes=1))
    assert [(each["name"], each["on"]) for each in api.get("/tvs")["items"]] == [("Bar", False)]
    assert tv.path
    assert api.get("/tvs")["items"][0]["on"]
    api.post(f"{tv.route}/forget")
    assert tv.code
    api.post(tv.route, {"name": "Gone"}, 404)
    api.post(f"/tvs/{10**30}/forget", status=404)


def test_roles_hold(api, night, tv, browser_of):
    game = night()
    dealer = api.post(
        "/staff/links", {"label": "D", "role": "dealer", "tournament": game.slug, "table": 1}
    )
    tv.paired(Api.by_link("floor"), game)
    for refused in (Api.by_link("cashier"), Api(dealer["token"])):
        refused.get("/tvs", 403)
        refused.post("/tvs", {"code": Television().code, "tournament": game.slug}, 403)
        refused.post(tv.route, {"name": "Mine"}, 403)
        refused.post(f"{tv.route}/forget", status=403)
    assert browser_of("cashier").get("/tvs").status_code == 403
    assert browser_of("cashier").post("/tvs", {"tv": tv.id, "forget": ""}).status_code == 403


def test_a_link_for_one_tournament_reaches_only_its_own_tvs(api, night, tv, browser_of):
    game, other = night(), night(name="Back Room", public=False)
    floor, theirs = Api.by_link("floor", game.slug), Television().paired(api, other, name="Theirs")
    floor.post("/tvs", {"code": tv.code, "tournament": other.slug}, 403)
    assert game.slug in tv.paired(floor).path
    floor.post(tv.route, {"tournament": other.slug}, 403)
    floor.post(tv.route, {"show": "lobby"})
    assert [each["id"] for each in floor.get("/tvs")["items"]] == [tv.id]
    floor.post(theirs.route, {"tournament": game.slug}, 404)
    floor.post(f"{theirs.route}/forget", status=404)
    page = browser_of("floor", game.slug).get("/tvs", {"for": other.slug}).content.decode()
    assert "Theirs" not in page
    assert "Back Room" not in page

    theirs.browser.get("/tv/code")  # somebody has its remote
    assert game.slug in theirs.paired(floor).path
    assert Tv.objects.get(pk=theirs.id).name == "Theirs"


def test_the_pages_pair_change_and_forget(night, tv, director):
    game = night(name=HOSTILE)
    assert f'value="{tv.code}"' in director.get("/tvs", {"code": tv.code}).content.decode()
    form = {"tournament": game.slug, "back": "console"}
    wrong = director.post(
        f"/tvs?for={game.slug}", form | {"code": "cfh", "name": "Bar", "back": ""}
    )
    assert wrong.status_code == 422
    assert all(text in wrong.content.decode() for text in ("6 letters", '"cfh"', '"Bar"'))

    paired = director.post(f"/tvs?for={game.slug}", form | {"code": tv.code, "name": HOSTILE})
    assert paired["Location"] == f"/t/{game.slug}/console"
    for address in (paired["Location"], f"/t/{game.slug}/share", "/tvs"):
        page = director.get(address).content.decode()
        assert "&lt;img" in page
        assert HOSTILE not in page + tv.page

    own = {"tv": Tv.objects.get().pk}
    assert director.post("/tvs", own | {"show": "table", "table": "0"}).status_code == 422
    director.post("/tvs", own | {"show": "payouts", "table": "", "name": "Bar"})
    assert tv.path.endswith("show=payouts")
    director.post("/tvs", own | {"forget": ""})
    assert tv.code
    assert b"has been forgotten" in director.post("/tvs", own | {"name": "Bar"}).content


def test_next_week_a_tv_waits_by_name_and_needs_no_code(time, api, night, tv):
    game = night(2)
    tv.paired(api, game, name="Bar", show="rotation")
    game.do("registration/close")
    game.bust(game.ids[0])
    time.shift(timedelta(hours=3))
    assert game.slug in tv.path
    time.shift(timedelta(days=7))
    assert "Bar is ready" in tv.page
    api.post(tv.route, {"tournament": night(name="Next").slug})
    assert tv.path == "/t/next/display?show=rotation"


def test_a_tv_follows_a_series_but_no_further_than_its_sender_could(time, api, night, tv):
    plan = {"template": night().slug, "public": False, "weekdays": ["fri"], "start_time": "21:00"}
    series = api.post("/series", plan | {"days_ahead": 8})
    tonight, next_week = (
        each["slug"] for each in api.get(f"/series/{series['id']}/dates?limit=2")["items"]
    )
    tv.paired(api, tournament=tonight)
    guest = Television().paired(Api.by_link("floor", tonight))
    api.post(f"/tournaments/{tonight}/clock/start")  # and nobody ever finishes it
    time.shift(timedelta(days=3))
    assert tv.path == f"/t/{tonight}/display?show=clock"
    time.shift(timedelta(days=4))
    assert tv.path == f"/t/{next_week}/display?show=clock"
    assert tv.browser.get(tv.path).status_code == 200
    assert next_week not in guest.page


def test_a_tv_goes_on_to_the_next_flight_in_the_morning(time, api, night, tv):
    first, second, _day_two = Festival.create(night, 3, 0)
    tv.paired(api, first)
    first.bag()
    time.shift(timedelta(hours=1))
    assert tv.path.startswith(f"/t/{first.slug}/")
    time.shift(timedelta(hours=14))
    assert tv.path.startswith(f"/t/{second.slug}/")


def test_a_tv_that_is_forgotten_or_sent_elsewhere_is_shut_out_of_an_unlisted_event(api, night, tv):
    first, second = night(public=False), night(public=False)

    def opens():
        tv.browser.get("/tv")
        return [tv.browser.get(f"/t/{each.slug}/display").status_code for each in (first, second)]

    tv.paired(api, first)
    assert opens() == [200, 404]
    api.post(tv.route, {"tournament": second.slug})
    assert opens() == [404, 200]
    api.post(f"{tv.route}/forget")
    assert opens() == [404, 404]
