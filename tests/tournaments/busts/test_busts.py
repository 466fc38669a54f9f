from tests.support.api import Api


def test_busts_on_one_hand_run_from_worst_place_up(night):
    game = night(6)
    a, b, winner = game.ids[:3]
    answer = game.bust(a, b, eliminated_by=[winner])
    assert game.places == {a: 6, b: 5}
    assert (game.entry(a)["table"], game.entry(a)["eliminated_by"]) == (None, [winner])
    assert answer["message"] == "Ada Ashby and Bram Ashby are out, knocked out by Cleo Ashby."


def test_a_bust_by_table_and_seat(night):
    game = night(6)
    player, (table, seat) = next(iter(game.seats.items()))
    game.do("busts", seats=[{"table": table, "seat": seat}])
    assert game.places == {player: 6}
    assert "Nobody is sitting" in game.refused("busts", seats=[{"table": table, "seat": seat}])


def test_the_second_to_bust_a_player_is_told_who_did_and_when(night, time):
    game = night(4, time_zone="Europe/Berlin")
    player = game.ids[0]
    game.by(Api.by_link("floor")).bust(player)
    assert (
        game.refused("busts", entry_ids=[player])
        == "Ada Ashby is already out: Floor recorded it at 21:00."
    )


def test_impossible_busts_are_refused(night):
    game, other = night(3), night(2)
    a, b, c = game.ids
    assert "Someone has to win" in game.refused("busts", entry_ids=[a, b, c])
    assert "listed twice" in game.refused("busts", entry_ids=[a, a])
    assert "also knock someone out" in game.refused("busts", entry_ids=[a], eliminated_by=[a])
    assert "no entry" in game.refused("busts", 404, entry_ids=[other.ids[0]])
    assert "Say who is out" in game.refused("busts", 422, entry_ids=[])


def test_places_are_provisional_until_registration_closes(night):
    game = night(4)
    first = game.ids[0]
    game.bust(first)
    game.enter("Late Comer")
    assert game.places == {first: 5}


def test_a_missed_bust_is_inserted_and_later_ones_move_up(night):
    game = night(8)
    a, b, missed = game.ids[:3]
    game.bust(a)
    game.bust(b)
    late = game.bust(missed, place=7)
    assert game.places == {a: 8, missed: 7, b: 6}
    game.undo(late)
    assert game.places == {a: 8, b: 7}
    assert "between 6 and 8" in game.refused("busts", entry_ids=[missed], place=2)


def test_a_bust_is_reordered_either_way(night):
    game = night(8)
    a, b, c = game.ids[:3]
    game.bust(a, b, c)
    down = game.do("busts/reorder", entry_id=c, place=8)
    assert game.places == {c: 8, a: 7, b: 6}
    game.undo(down)
    game.do("busts/reorder", entry_id=a, place=6)
    assert game.places == {b: 8, c: 7, a: 6}


def test_one_of_several_busts_is_reinstated(night):
    game = night(6)
    a, b = game.ids[:2]
    game.bust(a, b, tied=True)
    back = game.do("busts/reinstate", entry_id=a)
    assert (game.places, a in game.seats) == ({b: 6}, True)
    game.undo(back)
    assert game.places == {a: 5, b: 5}


def test_a_tie_on_the_bubble_shares_the_last_prize(night):  # TDA 2026 RP-8-A
    game = night(4)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    a, b = game.ids[:2]
    game.bust(a, b, tied=True)
    assert [(game.entry(pk)["place"], game.entry(pk)["prize_minor"]) for pk in (a, b)] == [
        (3, 4000)
    ] * 2


def test_the_money_is_not_announced_a_player_early(night):
    game = night(66)
    game.do("payouts", mode="amounts", amounts_minor=[40_000] + [10_000] * 62)
    answer = game.bust(*game.ids[:2])
    assert (answer["players_left"], answer["bubble"], answer["in_the_money"]) == (64, True, False)
    assert game.bust(game.ids[0])["in_the_money"]


def test_it_finishes_when_one_is_left_and_registration_is_closed(night):
    game = night(5)
    game.do("clock/start")
    *losers, winner = game.ids
    assert game.bust(*losers)["status"] == "running"
    assert game.do("registration/close")["status"] == "finished"
    assert game.entry(winner)["place"] == 1
    assert sum(entry["prize_minor"] or 0 for entry in game.entries) == 50_000
    assert "has finished" in game.refused("entries", name="Too Late")


def test_payouts_can_be_corrected_after_the_finish(night):
    game = night(3)
    game.do("registration/close")
    game.bust(*game.ids[:2])
    game.do("payouts", mode="amounts", amounts_minor=[18_000, 12_000])
    assert [entry["prize_minor"] for entry in game.entries] == [None, 12_000, 18_000]


def test_typed_amounts_must_match_the_pool(night):
    refusal = night(3).refused("payouts", mode="amounts", amounts_minor=[25_000, 10_000])
    assert refusal == "The prizes add up to $350, which is $50 more than the pool of $300."


def test_chips_from_nowhere_are_flagged(night):
    game = night(3)
    a, b, _c = game.ids
    assert game.do("counts", counts={a: 25_000})["surplus"] == 0
    assert game.do("counts", counts={b: 7400})["surplus"] == 2400
    assert (game.entry(a)["chips"], game.state["chips_in_play"]) == (25_000, 30_000)


def test_an_impossible_count_is_refused(night):
    game = night(3)
    for chips in (0, 30_001):
        assert "Ada Ashby cannot have" in game.refused("counts", counts={game.ids[0]: chips})
