"""tests/access/ walks every route. These are the details that a walk does not see."""

import re

import pytest
from django.test import Client

from accounts.models import StaffLink
from tests.support.api import Api
from tournaments.models import Tournament


@pytest.fixture
def game(unchecked_night):
    game = unchecked_night(11)
    game.enter("Wren Tarn", email="private@example.com")
    return game


def test_the_floor_prints_dealers_links_and_replaces_one(game, browser_of):
    floor, links = browser_of("floor"), StaffLink.objects.filter(role="dealer", revoked_at=None)
    for _twice in range(2):
        assert floor.post(f"/t/{game.slug}/print/dealers").content.count(b"<svg") == 2
    old = links.get(table=2)
    floor.post(f"/t/{game.slug}/sheets/dealer-link/2", {"revoke": old.pk})
    assert links.get(table=2).secret != old.secret
    assert browser_of("cashier").post(f"/t/{game.slug}/print/dealers").status_code == 403


def test_the_public_search_does_not_confirm_an_email(game, client, director):
    assert b"Nobody matches" in client.get(f"/t/{game.slug}/", {"q": "private@"}).content
    assert (
        b"Nobody matches" not in director.get(f"/t/{game.slug}/players", {"q": "private@"}).content
    )


def test_roles_hold_in_the_api(game):
    floor, cashier = game.by(Api.by_link("floor")), game.by(Api.by_link("cashier"))
    assert floor.refused("entries", 403, name="New Face") == "That needs the cashier role."
    assert cashier.refused("seating/redraw", 403) == "That needs the floor role."
    assert floor.refused("clock/pause", 403) == "That needs the director role."
    floor.api.post("/tournaments", {"name": "Mine"}, 403)
    floor.api.get("/staff/links", 403)


def test_a_link_for_one_tournament_lists_no_other(game, night):
    night()
    api = Api.by_link("director", game.slug)
    assert [each["slug"] for each in api.get("/tournaments")["items"]] == [game.slug]


def test_a_revoked_link_says_so(game, browser_of):
    browser = browser_of("floor")
    game.api.post(f"/staff/links/{StaffLink.objects.get().pk}/revoke")
    assert b"revoked" in browser.get(f"/t/{game.slug}/floor").content


def test_an_unlisted_tournament_opens_by_a_link(night):
    game = night(2, public=False)
    for link in (f"/watch/{Tournament.objects.get().watch_secret}", game.entries[0]["link"]):
        invited = Client()
        assert invited.get(link, follow=True).status_code == 200
        assert invited.get(f"/api/v1{game.path}").status_code == 200


def test_a_player_s_link_leaves_the_address_bar_and_follows_a_re_entry(night, client):
    game = night(4, max_reentries=1)
    first = game.entries[0]
    assert client.get(first["link"])["Location"] == f"/t/{game.slug}/me"
    again = game.do("entries/re-enter", entry_id=first["id"])
    assert f"Table 1, seat {again['seat']}" in client.get(f"/t/{game.slug}/me").content.decode()


@pytest.mark.parametrize("role", ["director", "floor", "cashier", None])
@pytest.mark.parametrize("for_one_event", [False, True])
def test_every_link_in_the_menu_opens(night, client, browser_of, role, for_one_event):
    game = night()
    browser = browser_of(role, game.slug if for_one_event else "") if role else client
    menu = browser.get("/rules", follow=True).text.split('class="menu"')[1].split("</details>")[0]
    links = re.findall(r'href="([^"]+)"', menu)
    statuses = {link: browser.get(link, follow=True).status_code for link in links}
    assert statuses == dict.fromkeys(links, 200)
    assert ("/backups" in links) == (role == "director" and not for_one_event)
