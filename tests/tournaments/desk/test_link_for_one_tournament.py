"""A link for one tournament sees only enough of a stranger to tell them from a namesake."""

import pytest

from tests.support.api import Api
from tests.support.pages import tap
from tournaments.models import Player
from tournaments.state.player_visibility import hints

NAME, CARD, REASON = "Zed Quill", "7301942", "Marked the cards"
DETAILS = {"email": "zq.private@example.com", "phone": "555 867 5309", "notes": "Owes the bar"}
PRIVATE = (CARD, REASON, "2031", *DETAILS.values())


@pytest.fixture
def game(night):
    return night(max_players=9, self_registration=True)


@pytest.fixture
def zed(member):
    return member(NAME, CARD, **DETAILS)


@pytest.fixture(params=["cashier", "director"])
def role(request):
    return request.param


@pytest.fixture
def desk(browser_of, game):
    return browser_of("cashier", scope=game.slug)


def search(browser, game, text, **more):
    return browser.post(f"/t/{game.slug}/matches/desk", {"q": text, **more})


def found(browser, game, text, **more):
    return [each.player.name for each in search(browser, game, text, **more).context["customers"]]


def private_in(text):
    return [each for each in PRIVATE if each in text]


def test_details_are_shown_while_their_entry_stands_and_not_before_or_after(game, zed, desk):
    def seen():
        record = desk.get(f"/directory/{zed}")
        return private_in(search(desk, game, "zed").text), record.status_code

    assert found(desk, game, "zed") == [NAME]
    assert seen() == ([], 403)
    sale = game.enter(player_id=zed)
    assert seen() == ([CARD, *DETAILS.values()], 200)
    game.undo(sale)
    assert seen() == ([], 403)


def test_the_house_s_cashier_sees_them_all_along(game, zed, look_up):
    assert private_in(look_up(game, "zq.priv").text) == [CARD, *DETAILS.values()]


@pytest.mark.parametrize("probe", ["zq.priv", DETAILS["email"], "555", "7301", "zed zq", "zed 73"])
def test_a_detail_cannot_be_spelt_out_by_searching(game, zed, desk, probe):
    assert found(desk, game, probe) == []
    entry = game.enter(player_id=zed)["id"]
    assert found(desk, game, probe) == [NAME]
    game.do("entries/unregister", entry_id=entry)
    assert found(desk, game, probe) == []
    for page in ("tick-in/matches", "players", "receipts", "matches/bust"):
        assert NAME not in desk.get(f"/t/{game.slug}/{page}", {"q": probe}).text, page


def test_a_scanned_card_still_sells(game, zed, desk):
    matches = search(desk, game, f";00{CARD}?", scanned="true")
    assert matches.context["picked"].player.pk == zed
    assert DETAILS["email"] not in matches.text
    assert f"{NAME} entered" in tap(desk, matches, "Buy in").text


def test_namesakes_alone_get_hints(game, zed, desk, member, night):
    night(name="Private", public=False).enter(player_id=zed)
    assert "ends" not in (alone := search(desk, game, "zed").text)
    assert "last played" not in alone
    member(NAME, "88", email="other@test.org")
    both = " ".join(search(desk, game, "zed").text.split())
    assert "card ends 42 · phone ends 09 · z…@e… · last played" in both
    assert "card ends 8 · o…@t…" in both
    assert private_in(both) == []


def test_a_hint_is_never_the_whole_detail():
    assert hints(Player(member_number="0007", phone="1", email="not an email")) == ""


def test_a_bar_is_enforced_without_its_reason(api, game, zed, member, role, browser_of, client):
    api.post(f"/players/{zed}/bar", {"reason": REASON, "until": "2031-05-01"})
    link, browser = game.by(Api.by_link(role, game.slug)), browser_of(role, scope=game.slug)
    numbered, entrant = game.enter()["id"], member("Ada Ashby")
    game.enter(player_id=entrant)
    client.post(f"/t/{game.slug}/join", {"name": NAME})
    told = [
        link.refused("entries", player_id=zed),
        link.refused("entries", card=CARD),
        link.refused("entries", name=NAME, email="someone.else@example.com"),
        link.refused("alternates", name=NAME),
        link.refused("entries/names", names={numbered: NAME}),
        link.refused("sign-ups/confirm", sign_up_id=game.items("sign-ups")[0]["id"]),
        search(browser, game, NAME).text,
        browser.get(f"/t/{game.slug}/desk").text,
        browser.post(f"/directory/{entrant}", {"name": NAME}, follow=True).text,
    ]
    for said in told:
        assert f"{NAME} is barred" in said
        assert private_in(said) == []
    assert REASON in game.refused("entries", player_id=zed)


def test_a_list_s_preview_neither_shows_nor_confirms_details(api, game, zed, desk):
    def verdicts(client, email):
        text = f"name,email\n{NAME},{email}\nNew Face,"
        answer = client.post(f"{game.path}/entries/import/preview", text.encode())
        return [each["verdict"] for each in answer["players"]]

    link, guesses = Api.by_link("cashier", game.slug), (DETAILS["email"], "wrong@example.com")
    assert [verdicts(api, each) for each in guesses] == [["known", "new"], ["new", "new"]]
    assert [verdicts(link, each) for each in guesses] == [["known", "new"]] * 2
    page = desk.post(f"/t/{game.slug}/players/import", {"text": f"{NAME}\n{NAME}"}).text
    assert (NAME in page, private_in(page)) == (True, [])

    api.post(f"/players/{zed}/bar", {"reason": REASON})
    assert [verdicts(link, each) for each in guesses] == [["like_barred", "new"]] * 2


def test_only_those_whom_a_public_event_has_named_are_listed(game, zed, desk, night, director):
    night(name="Open").enter("Ada Ashby")
    night(name="Private", public=False).enter("Una Voss")
    game.enter()
    everyone = [NAME, "Ada Ashby", "Una Voss"]
    for page in ("tick-in?from=**", "players/names"):
        for browser, listed in ((desk, ["Ada Ashby"]), (director, everyone)):
            text = browser.get(f"/t/{game.slug}/{page}").text
            assert [name for name in everyone if name in text] == listed, page
    regulars = Api.by_link("cashier", game.slug).get(f"{game.path}/regulars?source=**")
    assert [each["name"] for each in regulars["items"]] == ["Ada Ashby"]
    assert NAME in desk.get(f"/t/{game.slug}/tick-in/matches?q=zed").text


def test_a_ticket_pays_without_its_code_being_shown(game, desk, unchecked_night):
    satellite = unchecked_night(2, draw=False, name="Sat", seat_minor=10_000)
    satellite.do("settings", guarantee_minor=10_000, seat_minor=20_000)
    satellite.do("registration/close")
    winner, loser = satellite.ids
    satellite.bust(loser)
    code = satellite.do("cage/pay", entry_id=winner)["ticket"]
    matches = search(desk, game, "Ada Ashby")
    assert code not in matches.text + desk.get(f"/t/{game.slug}/tick-in").text

    elsewhere = unchecked_night(name="Other")
    spent = elsewhere.enter("Ada Ashby")
    assert "hold no ticket" in tap(desk, matches, "Enter by ticket", method="cash").text
    elsewhere.undo(spent)
    assert "by ticket" in tap(desk, matches, "Enter by ticket", method="cash").text


def test_another_unlisted_event_is_not_named_or_quoted(game, zed, night, browser_of):
    for name, public in (("Back room", False), ("Open", True)):
        earlier = night(name=name, public=public)
        entry = earlier.enter(player_id=zed)["id"]
        earlier.do("penalties", entry_id=entry, kind="warning", reason=f"Rude at {name}")
    entry = game.enter(player_id=zed)["id"]

    def offences(api):
        return [p["offence"] for p in game.by(api).get(f"entries/{entry}/conduct")["penalties"]]

    assert offences(game.api) == ["Rude at Back room", "Rude at Open"]
    assert offences(Api.by_link("floor", game.slug)) == ["Rude at Open"]
    for page in ("settings", f"sheets/penalty/{entry}"):
        text = browser_of("director", scope=game.slug).get(f"/t/{game.slug}/{page}").text
        assert ("Open" in text, "Back room" in text) == (True, False), page
