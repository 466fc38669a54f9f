"""However a player comes in it is one sale, which spends their ticket and says how it was paid."""

import pytest

from tests.support.pages import buttons, tap
from tournaments.models import Player

WINNER = "Ada Ashby"


@pytest.fixture
def main(night):
    return night(name="Main", buy_in_minor=20_000, fee_minor=2000, max_reentries=None)


@pytest.fixture
def win(unchecked_night, main):
    """Plays a satellite, and gives the code of its winner's ticket."""

    def play(value=22_000, target=main.slug):
        game = unchecked_night(2, draw=False, name="Sat", seat_minor=value, target=target)
        game.do("settings", guarantee_minor=value)
        game.do("registration/close")
        winner, loser = game.ids
        game.bust(loser)
        return game.do("cage/pay", entry_id=winner)["ticket"]

    return play


@pytest.fixture
def cashier(browser_of):
    return browser_of("cashier")


def spent_in(api):
    return [each["spent_in"] for each in api.get("/tickets")["items"]]


def cash(game):
    return game.get("cage")["till_minor"]


def went_out(main):
    main.enter("Una Voss", method="later")
    entry = main.enter(WINNER, method="later")["id"]
    main.bust(entry)
    return entry


def by_card(main):
    Player.objects.filter(name=WINNER).update(member_number="77", member_key="77")
    return main.do("entries", card="77")


def as_an_alternate(main):
    return main.do("sign-ups/confirm", sign_up_id=main.do("alternates", name=WINNER)["id"])


WAYS_IN = {
    "name": lambda main: main.enter(WINNER),
    "directory": lambda main: main.enter(player_id=Player.objects.get(name=WINNER).pk),
    "card": by_card,
    "alternate": as_an_alternate,
    "re-entry": lambda main: main.do("entries/re-enter", entry_id=went_out(main)),
    "roster": lambda main: main.api.post(f"{main.path}/entries/import", WINNER.encode()),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_holder_s_ticket_pays_whichever_way_they_come_in(api, main, win, way):
    win()
    sold = WAYS_IN[way](main)
    assert sold["message"].endswith("entered for $220, by ticket.")
    assert (sold["tickets"], sold["due_minor"], cash(main), spent_in(api)) == (1, 0, 0, [main.slug])
    main.undo(sold)
    assert spent_in(api) == [None]


def at_the_desk(main, cashier):
    return cashier.post(f"/t/{main.slug}/matches/desk", {"q": WINNER})


def re_entry_at_the_desk(main, cashier):
    went_out(main)
    return at_the_desk(main, cashier)


def on_the_waiting_list(main, cashier):
    main.do("alternates", name=WINNER)
    return cashier.get(f"/t/{main.slug}/desk")


def on_a_sign_up_s_sheet(main, cashier):
    return cashier.get(f"/t/{main.slug}/sheets/sign-up/{main.do('alternates', name=WINNER)['id']}")


def on_the_player_s_sheet(main, cashier):
    return cashier.get(f"/t/{main.slug}/sheets/player/{went_out(main)}")


def at_the_door(main, cashier):
    return cashier.get(f"/t/{main.slug}/tick-in")


@pytest.mark.parametrize(
    ("screen", "button"),
    [
        (at_the_desk, "Enter by ticket"),
        (re_entry_at_the_desk, "Re-enter by ticket"),
        (on_the_waiting_list, "Enter by ticket"),
        (on_a_sign_up_s_sheet, "Enter by ticket"),
        (on_the_player_s_sheet, "Re-enter by ticket"),
        (at_the_door, f"{WINNER} Ticket"),
    ],
)
def test_every_screen_that_sells_an_entry_offers_the_ticket(
    api, main, win, cashier, screen, button
):
    win()
    answer = tap(cashier, screen(main, cashier), button, method="cash")
    assert "for $220, by ticket" in answer.text
    assert (cash(main), spent_in(api)) == (0, [main.slug])


def test_an_imported_list_shows_and_spends_its_players_tickets(api, main, win, cashier):
    win()
    page, form = f"/t/{main.slug}/players/import", {"text": f"{WINNER}\nUna Voss", "method": "card"}
    assert "$220 in all · 1 by ticket" in " ".join(cashier.post(page, form).text.split())
    stale = cashier.post(page, form | {"confirm": "1", "expected_minor": 44_000}).text
    assert "now $220, not $440" in stale
    assert "Enter these players" in stale
    cashier.post(page, form | {"confirm": "1", "expected_minor": 22_000})
    said = main.logged("players_entered")[0]["description"]
    assert said.startswith("2 players entered for $220 by card and one ticket: ")
    assert (cash(main), spent_in(api)) == (22_000, [main.slug])


def test_a_holder_who_pays_keeps_the_ticket(api, main, win):
    win()
    assert main.enter(WINNER, method="card")["message"] == f"{WINNER} entered for $220 by card."
    assert (cash(main), spent_in(api)) == (22_000, [None])


def test_a_ticket_is_not_spent_on_a_free_event_or_on_another_s(api, night, win):
    win(), win(target="")
    night(name="Free", buy_in_minor=0).enter(WINNER)
    assert spent_in(api) == [None, None]
    other = night(name="Other")
    other.enter(WINNER)
    assert spent_in(api) == [None, other.slug]


@pytest.mark.parametrize(("method", "rest"), [("card", "by card"), ("later", "not yet paid")])
def test_a_sale_says_how_the_rest_of_the_price_was_paid(main, win, method, rest):
    sold = main.enter(ticket=win(20_000), method=method)
    assert sold["message"] == f"{WINNER} entered for $220, by ticket and $20 {rest}."


def test_a_used_ticket_s_code_sells_nothing_and_names_nobody(main, win, look_up):
    code = win()
    assert main.enter(code.lower())["player_name"] == WINNER
    for typed in (code, code.lower(), f"{code[:4]} {code[4:]}"):
        matches = look_up(main, typed)
        assert "That ticket has been used, for Main." in matches.text
        assert buttons(matches) == []
        assert "has been used" in main.refused("entries", name=typed)
    assert "ticket’s code" in main.refused("alternates", 422, name=code)
    assert (main.state["entries"], cash(main), Player.objects.count()) == (1, 0, 2)


def test_another_event_s_code_and_a_mistyped_one_are_not_names(night, main, win, look_up):
    elsewhere = look_up(night(name="Other"), win())
    mistyped = look_up(main, "KX7MPQ2R")
    assert "for another event" in elsewhere.text
    assert "no such ticket" in mistyped.text
    assert buttons(elsewhere) == buttons(mistyped) == []
    assert [each["text"] for each in buttons(look_up(main, "Margaret"))] == ["Add and buy in"]


def test_a_code_at_a_full_event_queues_its_winner_who_then_enters_by_it(
    api, main, win, look_up, cashier
):
    code = win()
    main.do("settings", max_players=2)
    first = main.do("head-count/entries", count=2, method="later")["id"]
    tap(cashier, look_up(main, code), "Add as an alternate")
    assert buttons(look_up(main, code)) == []
    main.bust(first)
    tap(cashier, look_up(main, code), "Enter by ticket", method="cash")
    assert (cash(main), spent_in(api), main.items("sign-ups")) == (0, [main.slug], [])


def test_a_refund_says_where_it_goes(night, cashier):
    game = night(max_rebuys=None)
    entry = game.enter("Una Voss", method="card")["id"]
    shown = cashier.get(f"/t/{game.slug}/sheets/take-back/{entry}")
    assert "Refund $100 to their card." in shown.text
    game.do("rebuys", entry_id=entry)
    own_sheet = cashier.get(f"/t/{game.slug}/sheets/player/{entry}").text
    assert "refunds $100 to their card and $100 in cash." in own_sheet
    assert "now $200, not $100" in tap(cashier, shown, "Take them out").text
    left = game.do("entries/unregister", entry_id=entry)
    assert left["message"].endswith("with a refund of $100 to their card and $100 in cash.")
    assert (left["refund_minor"], left["refunds"]) == (20_000, {"card": 10_000, "cash": 10_000})
