import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import StaffLink
from tests.support.api import Api
from tests.support.tables import Dealer
from tournaments import urls
from tournaments.actions import ACTIONS
from tournaments.models import Player, SignUp, Tournament

DIRECTOR_ONLY = {
    "console",
    "structure",
    "design",
    "import-structure",
    "payouts",
    "share",
    "settings",
    "clock-sheet",
    "import-payouts",
    "prices",
    "flights",
    "flight",
}
DEALERS = {"station", "dealer", "scoring-sheet", "bust-sheet", "race", "bags-sheet"}
FLOOR_ONLY = {"floor", "seating", "table-sheet", "move-sheet", "dealer", "scoring-sheet"} | {
    *("questions", "question", "advice", "record", "ruling", "audit", "races", "race", "deal"),
    *("announce-sheet", "floor-tools-sheet", "countdown-sheet", "offender-sheet", "penalty-sheet"),
    *("bagging", "tags", "bags-sheet", "ticker-sheet"),
}
CASHIER_ONLY = {"desk", "desk-matches", "import-players", "ledger"} | {
    *("cage", "receipts", "receipt", "export", "add-ons", "account-sheet", "names", "settle-up"),
    *("tick-in", "take-back-sheet"),
}
POSTED_TO = {"do", "structure-library", "dealer-links", "dealer-link-sheet", "phone-sheet"}
POSTED_TO |= {"give-card"}
NOT_PAGES = {"results-csv", "table-state", "hand-phh", "hand-text", "hands-phh", "hands-text"}
NOT_PAGES |= {"export", "through-csv"}
HOSTILE = "<img src=x onerror=alert(1)>\"'{{7*7}}{name}"


@pytest.fixture
def game(unchecked_night):
    extra = {"name": HOSTILE[:28], "sale": "extra", "staff_minor": 500}
    game = unchecked_night(
        12,
        room_code=True,
        name=HOSTILE,
        staff_notes="Secret note",
        bounty_minor=2000,
        prices=[extra],
    )
    game.do("payouts", mode="automatic", goods=[{"place": 1, "name": HOSTILE}])
    game.do("alternates", name=f"{HOSTILE} too", email="private@example.com")
    game.enter(HOSTILE, email="private@example.com")
    Player.objects.update(notes="Secret note")
    game.do("clock/start")
    game.bust(game.ids[0], eliminated_by=[game.ids[-1]], reason=HOSTILE)
    game.do("seating/redraw")
    if (hostile := game.ids[-1]) not in game.at(1):
        game.do("seating/swap", entry_id=hostile, with_entry_id=game.at(1)[0])
    dealer = Dealer(game).start(*[5000] * 9)
    dealer.fold_round()
    dealer.deal()
    game.do("rulings", table=1, entry_ids=[hostile], decision=HOSTILE, note="Secret note")
    game.do("penalties", entry_id=hostile, kind="hands", amount=2, reason="Secret note")
    game.do("penalties", entry_id=hostile, kind="warning", reason=HOSTILE)
    game.do("calls/pass", call_id=game.do("calls", table=1)["id"], reason=HOSTILE)
    game.do("announcements", text=HOSTILE)
    game.do("hand-for-hand/start")
    return game


def addresses(game, patterns):
    values = {
        "number": 1,
        "hand_number": 1,
        "key": "chips",
        "name": "accounts.csv",
        "sign_up_id": SignUp.objects.get().pk,
        "ruling_id": game.items("rulings")[0]["id"],
        "entry_id": game.ids[-1],
        "event_id": game.logged("players_busted")[0]["id"],
    }
    for pattern in patterns:
        if pattern.name not in POSTED_TO:
            wanted = {name: values[name] for name in pattern.pattern.converters}
            yield pattern.name, reverse(pattern.name, kwargs={"slug": game.slug, **wanted})


@pytest.mark.parametrize(
    ("role", "forbidden"),
    [
        ("director", set()),
        ("floor", DIRECTOR_ONLY | CASHIER_ONLY),
        ("cashier", DIRECTOR_ONLY | FLOOR_ONLY),
    ],
)
def test_each_role_opens_its_own_pages_and_users_text_stays_text(game, browser_of, role, forbidden):
    browser = browser_of(role)
    for name, address in addresses(game, urls.for_staff + urls.for_everyone):
        response = browser.get(address, {"q": "<img"}, follow=True)
        assert response.status_code == (403 if name in forbidden else 200), name
        assert name in NOT_PAGES or b"<img src=x" not in response.content, name


def test_a_dealer_opens_their_own_table_and_nothing_else(game, client):
    client.get(Dealer(game).link["path"])
    for name, address in addresses(game, urls.for_staff):
        refused = 404 if name == "undo-sheet" else 403
        assert client.get(address, follow=True).status_code == (200 if name in DEALERS else refused)
    for address in ("tables/2/dealer", "sheets/scoring/2", f"sheets/bust/{game.at(2)[0]}"):
        assert client.get(f"/t/{game.slug}/{address}").status_code == 403
    for address in ("/tools/equity", "/directory", "/staff"):
        assert client.get(address).status_code == 403


def test_the_floor_prints_dealers_links_and_replaces_one(game, browser_of):
    floor, links = browser_of("floor"), StaffLink.objects.filter(role="dealer", revoked_at=None)
    for _twice in range(2):
        assert floor.post(f"/t/{game.slug}/print/dealers").content.count(b"<svg") == 2
    old = links.get(table=2)
    floor.post(f"/t/{game.slug}/sheets/dealer-link/2", {"revoke": old.pk})
    assert links.get(table=2).secret != old.secret
    assert browser_of("cashier").post(f"/t/{game.slug}/print/dealers").status_code == 403


def test_a_stranger_is_sent_to_sign_in_and_can_change_nothing(game, client):
    version = game.state["version"]
    for name, address in addresses(game, urls.for_staff):
        assert client.get(address)["Location"].startswith("/login"), name
    for action in ACTIONS:
        assert client.post(f"/t/{game.slug}/do/{action}").status_code == 403
        Api(None).post(f"{game.path}/{action}", status=401)
    assert game.state["version"] == version


def test_the_public_never_sees_emails_links_or_staff_notes(game, client):
    secrets = ["private@example.com", "Secret note", *(entry["link"] for entry in game.entries)]
    pages = [address for _name, address in addresses(game, urls.for_everyone)]
    pages += [f"/t/{game.slug}/display?show={show}" for show in ("seating", "counts", "rotation")]
    client.get(game.entries[-1]["link"])
    for address in ["/", f"/api/v1{game.path}", *pages]:
        text = client.get(address, follow=True).content.decode()
        assert [secret for secret in secrets if secret in text] == [], address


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


def test_a_link_for_one_tournament_opens_no_other(game, night, browser_of):
    other = night(2)
    browser, api = browser_of("director", game.slug), Api.by_link("director", game.slug)
    assert browser.get(f"/t/{game.slug}/console").status_code == 200
    for address in (f"/t/{other.slug}/console", "/staff", "/new", "/designer", "/directory"):
        assert browser.get(address).status_code == 403
    api.get(f"{other.path}/entries", 403)
    api.post("/staff/links", {"label": "Me", "role": "director"}, 403)
    assert [each["slug"] for each in api.get("/tournaments")["items"]] == [game.slug]


def test_a_revoked_link_stops_at_once(game, browser_of):
    browser = browser_of("floor")
    StaffLink.objects.update(revoked_at=timezone.now())
    assert b"revoked" in browser.get(f"/t/{game.slug}/floor").content
    assert browser.post(f"/t/{game.slug}/do/seating/redraw").status_code == 403


def test_an_unlisted_tournament_opens_only_by_a_link(night, client):
    game = night(2, name="Back Room", public=False)
    assert b"Back Room" not in client.get("/").content
    for page in urls.for_everyone:
        numbers = [1] * len(page.pattern.converters)
        assert client.get(reverse(page.name, args=[game.slug, *numbers])).status_code == 404
    Api(None).get(game.path, 401)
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


def test_the_content_security_policy_is_strict_and_pages_keep_to_it(game, director):
    for name, address in addresses(game, urls.for_staff + urls.for_everyone):
        response = director.get(address, follow=True)
        policy = response["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert not re.search(
            r"<style| style=|<script>|(src|href)=\"(https?:)?//", response.content.decode()
        ), name
