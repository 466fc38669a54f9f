"""Shootouts and heads-up brackets."""

from collections import Counter
from random import Random

import pytest

from tables.rules import rounds
from tests.support.api import Api, level
from tests.support.tables import Dealer, seated_phones, to_next_deadline, work
from tests.tournaments.busts.test_bounties import finalise


def win_tables(game, rng=None):
    """Plays every table down to one player, and returns those who lost."""
    lost = []
    for table in game.sizes:
        winner, *losers = rng.sample(game.at(table), game.sizes[table]) if rng else game.at(table)
        for loser in losers:
            game.bust(loser, eliminated_by=[winner])
        lost += losers
    return lost


def prizes(game):
    return {entry["id"]: entry["prize_minor"] or 0 for entry in game.entries if entry["place"]}


@pytest.mark.parametrize("players", range(2, 70))
def test_byes_leave_a_power_of_two_and_seat_everybody_else(players):
    matches = rounds.pair_off(range(players))
    assert [player for match in matches for player in match] == list(range(players))
    assert {len(match) for match in matches} <= {1, 2}
    assert len(matches).bit_count() == 1
    assert len(matches) < players


def test_a_bracket_of_sixteen_plays_to_final_books(night):
    game = night(16, format="heads_up")
    assert (set(game.sizes.values()), len(game.sizes)) == ({2}, 8)
    game.do("clock/start")
    for place, left in [(9, 8), (5, 4), (3, 2)]:
        game.do("clock/jump", level=3)
        assert "no winner yet" in game.refused("rounds/next")
        lost = win_tables(game)
        assert {game.places[pk] for pk in lost} == {place}
        assert (game.state["round"]["is_over"], game.proposal["id"]) == (True, "none")
        winners = [match["winner_id"] for match in game.items("rounds")]
        game.do("rounds/next")
        met = [[p["entry_id"] for p in match["players"]] for match in game.items("rounds")]
        assert met == [winners[n : n + 2] for n in range(0, left, 2)]
        assert (game.clock, game.state["chips_in_play"]) == ((1, 600, False), left * 10_000)
        assert {game.entry(pk)["chips"] for pk in game.ids} == {10_000}
        assert not game.state["registration_open"]
        game.do("clock/start")
    assert game.state["round"]["name"] == "Final"
    win_tables(game)
    assert Counter(game.places.values()) == {1: 1, 2: 1, 3: 2, 5: 4, 9: 8}
    first, second, third, fourth = sorted(filter(None, prizes(game).values()), reverse=True)
    assert first > second > third == fourth
    finalise(game)


def test_a_loser_s_place_and_prize_are_known_before_the_round_is_over(night):
    game = night(4, format="heads_up")
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    game.do("registration/close")
    loser = game.at(1)[0]
    (finish,) = game.bust(loser)["finishes"]
    assert (finish["place"], finish["prize_minor"], finish["tied"]) == (3, 4000, True)
    assert game.do("cage/pay", entry_id=loser)["amount_minor"] == 4000


@pytest.mark.parametrize(
    ("players", "terms", "shape"),
    [
        (5, {"format": "heads_up"}, [[2], [2, 2], [2]]),
        (20, {"format": "shootout"}, [[6, 7, 7], [3]]),
        (11, {"format": "shootout", "seats_per_table": 3}, [[2, 3, 3, 3], [2, 2], [2]]),
        (
            11,
            {"format": "shootout", "seats_per_table": 3, "final_table_size": 4},
            [[2, 3, 3, 3], [4]],
        ),
    ],
)
def test_an_uneven_field_plays_to_final_books(night, players, terms, shape):
    game, rng = night(players, bounty_minor=1000, **terms), Random(players)
    game.do("registration/close")
    assert game.state["round"]["rounds"] == len(shape)
    for number, sizes in enumerate(shape, 1):
        assert sorted(game.sizes.values()) == sizes
        lost = win_tables(game, rng)
        if number < len(shape):
            assert len({(game.places[pk], prizes(game)[pk]) for pk in lost}) == 1
            game.do("rounds/next")
    assert [game.places[pk] for pk in lost] == list(range(len(lost) + 1, 1, -1))
    finalise(game)


def test_a_shootout_pays_whole_rounds_and_uses_the_tables_that_were_opened(night):
    game = night(40, draw=False, format="shootout")
    for _table in range(8):
        game.do("tables/open")
    game.do("draw")
    assert (list(game.sizes.values()), game.state["paid_places"]) == ([5] * 8, 6)
    assert night(81, format="shootout").state["paid_places"] == 9


def test_a_table_s_winner_is_not_told_to_halt_or_move(night, director):
    game = night(18, format="shootout")
    game.do("clock/start")
    game.bust(*game.at(1)[1:])
    page = director.get(f"/t/{game.slug}/floor").text
    assert ("Must halt" in page, "Won" in page, game.proposal["id"]) == (False, True, "none")
    assert "its own winner" in game.refused("hand-for-hand/start")
    assert "must go on" in game.refused("busts", entry_ids=game.at(1))
    move = {"entry_id": game.at(2)[0], "table": 1, "seat": game.seats[game.at(1)[0]][1] % 9 + 1}
    assert "stay at their table" in game.refused("seating/move", **move)
    game.undo(game.do("seating/move", **move, overrule=True, reason="Sat at the wrong table"))
    assert game.sizes == {1: 1, 2: 9}


def test_a_late_entrant_meets_a_bye_until_the_bracket_is_full(night):
    game = night(7, format="heads_up")
    (bye,) = set(game.ids) - set(game.seats)
    assert "must go on" in game.refused("busts", entry_ids=[bye])
    late = game.enter("Una Voss")
    assert sorted(game.at(4)) == sorted([bye, late["id"]])
    assert "Undo the draw" in game.refused("entries", name="Wren Tarn")
    game.undo(late)
    assert [match["table"] for match in game.items("rounds")].count(None) == 1
    assert bye not in game.seats


def test_a_rebuy_returns_to_its_own_table_and_no_later_round_sells_one(night):
    levels = [level(100, ends_rebuys=True), level(200)]
    game = night(6, format="shootout", seats_per_table=3, max_rebuys=None, levels=levels)
    first, second, _winner = game.at(2)
    game.bust(first, second)
    game.do("rebuys", entry_id=first)
    assert game.seats[first][0] == 2
    win_tables(game)
    game.do("rounds/next")
    assert not game.state["rebuys_open"]
    game.refused("rebuys", entry_id=game.ids[0])
    assert "cannot reopen" in game.refused("registration/reopen")
    game.refused("entries", name="Una Voss", overrule=True, reason="Late")


def test_a_wrong_winner_is_corrected_by_undoing_the_next_draw(night):
    game = night(4, format="heads_up")
    game.do("clock/start")
    game.do("clock/jump", level=2)
    wronged, _other = win_tables(game)
    lucky, before = game.at(1)[0], (game.seats, game.state["chips_in_play"])
    drawn = game.do("rounds/next")
    assert "no winner yet" in game.refused("rounds/next")
    assert "Undo its draw" in game.refused("busts/reinstate", entry_id=wronged)
    final = game.bust(lucky)
    assert "reached round 2" in game.refused("busts/reorder", entry_id=lucky, place=4)
    assert "later step" in game.cannot_undo(drawn)
    game.undo(final)
    game.undo(drawn)
    assert (game.seats, game.state["chips_in_play"]) == before
    assert (game.clock[0], game.state["registration_open"]) == (2, True)
    game.do("busts/reinstate", entry_id=wronged)
    game.bust(lucky)
    game.do("rounds/next")
    assert wronged in game.seats


def test_the_format_is_fixed_by_the_draw_and_excludes_flights(night):
    game = night(5, draw=False)
    game.do("settings", format="heads_up")
    assert "round 1" in game.refused("busts", entry_ids=game.ids[:1])
    assert "no flights" in game.refused("flights", 422)
    drawn = game.do("draw")
    assert "Undo the draw" in game.refused("settings", format="standard")
    game.by(Api.by_link("cashier")).refused("rounds/next", 403)
    game.undo(drawn)
    game.do("settings", format="standard")
    game.do("draw")
    assert (game.sizes, game.state["round"]) == ({1: 5}, None)
    assert "Only a shootout" in game.refused("rounds/next")


def test_a_shootout_satellite_ends_when_a_round_s_winners_have_the_seats(night):
    game = night(9, format="shootout", seats_per_table=3, seat_minor=22_500)
    game.do("clock/start")
    game.do("registration/close")
    win_tables(game)
    assert (game.state["status"], game.state["seats"]) == ("finished", 3)
    assert sorted(prizes(game).values()) == [3750] * 6 + [22_500] * 3
    finalise(game)


def test_a_scored_table_starts_its_next_round_from_fresh_stacks(night):
    game = night(4, format="heads_up")
    game.do("clock/start")
    Dealer(game).start(4000, 16_000)
    win_tables(game)
    game.do("rounds/next")
    assert [seat["stack"] for seat in game.get("tables/1")["seats"]] == [10_000, 10_000]


def test_a_dealt_bracket_plays_to_its_end(night, time):
    levels = [level(20_000)]
    game = night(3, format="heads_up", dealt=True, levels=levels, turn_seconds=1)
    seated_phones(game)
    game.do("registration/close")
    game.do("clock/start")
    work()
    for _step in range(500):
        if (state := game.state)["status"] == "finished":
            break
        if state["round"]["is_over"]:
            assert game.do("rounds/next")["chips_in_play"] == 20_000
            game.do("clock/start")
            work()
        to_next_deadline(time)
    assert sorted(game.places.values()) == [1, 2, 3]
    finalise(game)


def test_the_public_bracket_keeps_a_table_s_delay(night, client, time):
    game = night(4, format="heads_up")
    game.do("tables/delay", table=1, seconds=600)
    win_tables(game)
    game.do("rounds/next")
    for address in ("bracket", "display?show=bracket"):
        page = client.get(f"/t/{game.slug}/{address}")
        semis, final = page.context["tree"]
        assert [bool(match.winner) for match in semis.matches] == [False, True]
        assert len(final.matches[0].players) == 1


def test_an_earlier_round_s_entries_and_chips_stand(night):
    game = night(4, format="heads_up", add_on_minor=1000, add_on_chips=5000)
    game.do("clock/start")
    winner, other = game.at(1)[0], game.at(2)[0]
    add_on = game.do("add-ons", entry_id=winner, overrule=True, reason="Early")
    penalty = game.do("penalties", entry_id=other, kind="chips", amount=1000, reason="Slow")
    win_tables(game)
    drawn = game.do("rounds/next")
    for action in ("entries/no-show", "entries/unregister"):
        assert "entry stands" in game.refused(action, entry_id=other, overrule=True, reason="Gone")
    for answer in (add_on, penalty):
        assert "earlier round" in game.cannot_undo(answer)
    game.undo(drawn)
    game.undo(penalty)
    assert game.state["chips_in_play"] == 45_000


@pytest.mark.parametrize("players", [9, 12, 15, 17, 31])
def test_a_bracket_s_automatic_prizes_pay_the_winner_well_above_the_rest(night, players):
    first, second, *_rest, last = night(players, format="heads_up").state["top_prizes_minor"]
    assert first > 1.3 * second > 1.3 * last


def test_a_deal_in_the_middle_of_a_round_ties_nobody_with_its_loser(night):
    game = night(4, format="heads_up")
    game.do("payouts", mode="percentages", percentages=[40, 30, 15, 15])
    game.do("registration/close")
    game.bust(loser := game.at(1)[0])
    dealing = game.ids
    game.do("counts", counts=dict(zip(dealing, (20_000, 12_000, 8000), strict=True)))
    deal = game.do("deals", method="even")["id"]
    game.do("deals/consent", deal_id=deal, entry_ids=dealing)
    game.do("deals/make", deal_id=deal)
    assert [game.places[entry_id] for entry_id in (*dealing, loser)] == [1, 2, 3, 4]
    finalise(game)
