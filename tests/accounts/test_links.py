"""Links are listed while they are in force, and none takes a device's role unasked."""

import re

import pytest
from django.test import Client

from accounts import staff
from accounts.models import Role, StaffLink
from tests.screens.conftest import Television
from tests.support.api import Api
from tests.support.flights import Festival


def link(label, role, scope="", table=None):
    return StaffLink.objects.create(label=label, role=role, scope=scope, table=table)


def listed(browser, address="/links"):
    ids = re.findall(r'id="link-(\d+)"', browser.get(address).text)
    return set(StaffLink.objects.filter(pk__in=ids).values_list("label", flat=True))


def test_every_link_in_force_is_listed_for_those_who_may_give_it(unchecked_night, browser_of):
    game, later = unchecked_night(4), Festival.create(unchecked_night, 2, 2).flights[1]
    link("House", "cashier")
    link("Desk", "cashier", game.slug)
    link("Closed table", "dealer", game.slug, 7)
    link("Second flight", "dealer", later.slug, 1)
    link("Next year", "floor", "not-yet")
    game.api.post(f"/staff/links/{link('Gone', 'floor').pk}/revoke")
    dealers = {"Closed table", "Second flight"}
    assert listed(browser_of("director")) == dealers | {"director", "House", "Desk", "Next year"}
    assert listed(browser_of("floor")) == dealers
    own = browser_of("director", game.slug)
    assert listed(own) == {"director", "Desk", "Closed table"}
    assert own.get(f"/links?for={later.slug}").status_code == 403
    assert "Table closed" in own.get(f"/links?for={game.slug}").text
    by_floor = game.by(Api.by_link("floor", game.slug)).get("links")
    assert [each["label"] for each in by_floor["staff"]] == ["Closed table"]


def test_a_tv_is_listed_and_forgotten_there(night, director):
    tv = Television().paired((game := night(2)).api, game, name="Back bar")
    assert "Back bar" in director.get("/links").text
    forgotten = director.post("/tvs", {"tv": tv.id, "forget": "", "back": "links"})
    assert (forgotten.url, game.api.get("/tvs")["count"]) == ("/links", 0)


def test_revoking_all_dealers_spares_a_link_made_since_the_page_was_drawn(night, browser_of):
    game, floor = night(2), browser_of("floor")
    *_others, newest = (link(f"Table {n}", "dealer", game.slug, n) for n in (1, 2))
    link("New", "dealer", game.slug, 1)
    answer = floor.post(f"/t/{game.slug}/dealer-links/revoke", {"newest": newest.pk})
    assert (answer.url, listed(floor)) == ("/links", {"New"})


@pytest.mark.parametrize("play_resumed", [False, True])
def test_a_dealer_undoes_nothing_once_their_table_has_broken(night, play_resumed):
    game = night(10)
    game.do("clock/start")
    dealer = game.by(Api(link("Dealer", "dealer", game.slug, 2).secret))
    bust = dealer.bust(game.at(2)[0])["event_id"]
    game.do("tables/break", table=2)
    assert "floor must undo" in dealer.refused(
        f"events/{bust}/undo", 403, play_resumed=play_resumed
    )
    assert game.do(f"events/{bust}/undo", play_resumed=play_resumed)["players_left"] == 10


def test_a_dealers_undo_opens_no_table(night):
    game = night(10)
    game.do("clock/start")
    dealer = game.by(Api(link("Dealer", "dealer", game.slug, 1).secret))
    bust = dealer.bust(game.at(1)[0])["event_id"]
    game.do("tables/break", table=2)
    assert "open a table" in dealer.refused(f"events/{bust}/undo", 403, play_resumed=True)


@pytest.mark.parametrize("by_password", [False, True])
def test_a_link_asks_before_it_takes_the_place_of_a_role(night, by_password):
    game, tablet = night(2), Client()
    if by_password:
        user = staff.create_account("Dana", Role.DIRECTOR, None)
        tablet.force_login(user, "django.contrib.auth.backends.ModelBackend")
    else:
        own = link("Dana", "director").get_absolute_url()
        assert [tablet.get(own).status_code for _twice in range(2)] == [302, 302]
    dealers = link("Dealer, table 1", "dealer", game.slug, 1).get_absolute_url()
    asked = tablet.get(dealers).text
    assert ("Stay as Dana (Director)" in asked, "Switch to Dealer, table 1<" in asked) == (
        True,
        True,
    )
    assert tablet.get(f"/t/{game.slug}/console").status_code == 200
    assert tablet.post(dealers, follow=True).redirect_chain[-1][0].endswith("/tables/1/dealer")
    assert tablet.get(f"/t/{game.slug}/console").status_code == 403


def test_a_revoked_link_gives_way_unasked(api):
    phone, old = Client(), link("Old", "floor")
    phone.get(old.get_absolute_url())
    api.post(f"/staff/links/{old.pk}/revoke")
    assert phone.get(link("New", "floor").get_absolute_url()).status_code == 302
    assert phone.get("/access").status_code == 204


def test_another_players_link_asks_before_it_takes_a_phone(night):
    game, phone = night(2), Client()
    ada, bram = game.entries
    phone.get(ada["link"])
    assert f"Stay as {ada['name']}" in phone.get(bram["link"]).text
    assert f"<h1>{ada['name']}</h1>" in phone.get(ada["link"], follow=True).text
    assert f"<h1>{bram['name']}</h1>" in phone.post(bram["link"], follow=True).text


def test_a_misspelt_field_gives_no_more_access_than_was_meant(api):
    wanted = {"label": "Door", "role": "cashier", "tornament": "friday"}
    assert "tornament" in api.post("/staff/links", wanted, 422)["detail"]
    account = staff.create_account("Dana", Role.FLOOR, None)
    api.post(f"/staff/accounts/{account.pk}", {"role": "floor", "is_active": False}, 422)
    assert not StaffLink.objects.exists()
