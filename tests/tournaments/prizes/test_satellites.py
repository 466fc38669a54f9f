import pytest


@pytest.fixture
def target(night):
    return night(name="Main", buy_in_minor=20_000, fee_minor=1000)


@pytest.fixture
def game(night, target):
    """Five entries of $100 make two seats of $210, and $80 in cash."""
    game = night(5, draw=False, seat_minor=21_000, target=target.slug)
    game.do("clock/start")
    game.do("registration/close")
    return game


def owed(game):
    return [
        (each["place"], each["balance_minor"], each["ticket_minor"])
        for each in game.items("cage/accounts")
    ]


def test_it_ends_when_all_who_are_left_have_a_seat_and_the_next_place_has_the_rest(game):
    _ann, _bo, cy, di, ed = game.ids
    assert (game.state["seats"], game.state["top_prizes_minor"]) == (2, [21_000, 21_000, 8000])
    assert game.bust(ed, di)["bubble"]
    last = game.bust(cy)
    assert last["status"] == "finished"
    assert owed(game) == [(1, 21_000, 21_000), (1, 21_000, 21_000), (3, 8000, 0)]
    assert (game.undo(last)["status"], owed(game)) == ("running", [])


def test_those_who_tie_for_the_last_seat_share_its_value_in_cash(game):
    _ann, bo, cy, di, ed = game.ids
    game.bust(ed, di)
    game.bust(cy, bo, tied=True)
    assert owed(game) == [(1, 21_000, 21_000), (2, 14_500, 0), (2, 14_500, 0)]


def test_of_two_who_go_out_together_the_larger_stack_has_the_last_seat(game):
    _ann, bo, cy, di, ed = game.ids
    game.bust(ed, di, cy, bo)
    assert owed(game) == [(1, 21_000, 21_000), (2, 21_000, 21_000), (3, 8000, 0)]


def test_with_a_seat_for_everyone_it_ends_at_the_start_and_they_share_the_rest(night):
    game = night(2, draw=False, seat_minor=21_000, guarantee_minor=50_001)
    assert game.do("registration/close")["status"] == "registering"
    assert game.do("clock/start")["status"] == "finished"
    assert owed(game) == [(1, 25_001, 21_000), (1, 25_000, 21_000)]


def test_a_ticket_pays_for_one_entry_to_the_target_by_its_winner(game, target, night, api):
    ann, bo, *out = game.ids
    game.bust(*out)
    paid = game.do("cage/pay", entry_id=ann)
    code = paid["ticket"]
    assert paid["amount_minor"] == 0
    assert "owed nothing" in game.refused("cage/pay", entry_id=ann)
    in_cash = game.do("cage/pay", entry_id=bo, as_cash=True)
    assert (in_cash["amount_minor"], in_cash["ticket"]) == (21_000, None)

    assert "another event" in night(name="Other").refused("entries", ticket=code)
    assert "was won by" in target.refused("entries", name="Una Voss", ticket=code)
    entry = target.enter(ticket=code.lower())
    assert (entry["player_name"], entry["prize_pool_minor"]) == (game.entry(ann)["name"], 20_000)
    assert (target.get("cage")["till_minor"], owed(target)) == (0, [])
    assert "has been used" in target.refused("entries", ticket=code)
    assert "Unregister it first" in game.cannot_undo(paid)

    assert target.do("entries/unregister", entry_id=entry["id"])["refund_minor"] == 0
    assert [ticket["spent_in"] for ticket in api.get("/tickets")["items"]] == [None]
    game.undo(paid)
    assert (api.get("/tickets")["items"], owed(game)[0]) == ([], (1, 21_000, 21_000))


def test_a_winner_who_has_not_paid_gets_the_ticket_and_still_owes(night):
    game = night(2, draw=False, seat_minor=21_000)
    late = game.enter(method="later")["id"]
    game.do("registration/close")
    game.bust(*game.ids[:2])
    assert owed(game)[0] == (1, 11_000, 21_000)
    assert game.do("cage/pay", entry_id=late)["ticket"]
    assert game.do("cage/take", entry_id=late)["amount_minor"] == 10_000
