from collections import Counter


def test_the_draw_opens_as_few_level_tables_as_it_can(night):
    game = night(23, draw=False)
    assert game.seats == {}
    game.do("draw")
    assert sorted(game.sizes.values()) == [7, 8, 8]
    assert "drawn already" in game.refused("draw")


def test_a_draw_needs_players_or_open_tables(night):
    game = night()
    assert "at least two players" in game.refused("draw")
    game.do("tables/open", table=12)
    game.do("draw")
    assert game.enter("Ada Ashby")["table"] == 12


def test_a_late_entrant_goes_to_the_shortest_table(night):
    game = night(23)
    game.enter("Late Comer")
    assert game.sizes == {1: 8, 2: 8, 3: 8}


def test_late_entrants_do_not_fill_one_new_table(night):
    game = night(45)
    late = [game.enter()["id"] for _ in range(9)]
    assert list(game.sizes.values()) == [9] * 6
    assert max(Counter(game.seats[pk][0] for pk in late).values()) <= 2


def test_a_table_opened_by_hand_is_kept_for_late_entrants(night):
    game = night(18)
    game.do("tables/open")
    assert {game.enter()["table"] for _ in range(4)} == {3}


def test_fixed_and_blocked_seats_hold_through_the_draw_and_a_redraw(night):
    game = night(17, draw=False)
    dealer, wheelchair = game.ids[:2]
    game.do("seating/fix", entry_id=dealer, table=2, seat=1)
    game.do("seating/fix", entry_id=wheelchair, seat=5)
    game.do("seating/block", table=1, seat=9)
    assert "fixed seat" in game.refused("seating/fix", entry_id=wheelchair, table=2, seat=1)
    for action in ("draw", "seating/redraw"):
        game.do(action)
        assert (game.seats[dealer], game.seats[wheelchair][1]) == ((2, 1), 5)
        assert (1, 9) not in game.seats.values()


def test_a_move_needs_an_empty_usable_seat(night):
    game = night(4, seats_per_table=6)
    mover, sitter = game.ids[:2]
    free, blocked = sorted({1, 2, 3, 4, 5, 6} - {seat for _table, seat in game.seats.values()})
    game.do("seating/block", table=1, seat=blocked)
    for table, seat, why in [
        (*game.seats[sitter], "Bram Ashby is sitting"),
        (1, blocked, "is blocked"),
        (1, 7, "only 6 seats"),
        (2, 1, "not open"),
    ]:
        assert why in game.refused("seating/move", entry_id=mover, table=table, seat=seat)
    game.do("seating/move", entry_id=mover, table=1, seat=free)
    assert game.seats[mover] == (1, free)


def test_a_swap(night):
    game = night(18)
    a, b, before = game.at(1)[0], game.at(2)[0], game.seats
    game.do("seating/swap", entry_id=a, with_entry_id=b)
    assert game.seats == before | {a: before[b], b: before[a]}


def test_the_next_big_blind_goes_to_the_worst_seat(night):  # TDA 2026 rule 12-A
    game = night(18)
    next_big_blind = game.at(1)[4]
    game.do("busts", seats=[{"table": 2, "seat": 2}, {"table": 2, "seat": 7}])
    assert (game.proposal["id"], game.proposal["kind"]) == ("balance-1-2", "balance")
    answer = game.apply(from_big_blind=4, to_big_blind=5)
    assert game.seats[next_big_blind] == (2, 7)
    assert answer["message"].endswith("from table 1, seat 5 to table 2, seat 7.")


def test_a_proposal_survives_an_unrelated_bust_and_applies_once(night):
    game = night(45)
    game.bust(*game.at(1)[:2])
    proposal = game.proposal["id"]
    game.bust(game.at(2)[0])
    game.do("seating/apply", proposal_id=proposal)
    assert "no longer due" in game.refused("seating/apply", proposal_id=proposal)


def test_each_proposal_is_put_off_by_itself_and_stays_applicable(night):
    game = night(36)
    game.bust(*game.at(1)[:2], *game.at(2)[:2])
    first, second = (each["id"] for each in game.items("seating/proposals"))
    game.do("seating/put-off", proposal_id=first)
    assert game.proposal["id"] == second
    game.apply()
    assert game.proposal["kind"] == "none"
    game.do("seating/apply", proposal_id=first)
    assert list(game.sizes.values()) == [8, 8, 8, 8]


def test_a_table_three_short_is_told_to_halt(night):
    game = night(27)
    game.bust(*game.at(2)[:3])
    assert [table["must_halt"] for table in game.items("tables")] == [False, True, False]


def test_tables_break_in_the_director_s_order_and_nobody_else_moves(night):
    game = night(19)
    game.do("tables/break-order", tables=[2, 1, 3])
    game.bust(game.ids[0])
    staying = {pk: seat for pk, seat in game.seats.items() if seat[0] != 2}
    game.apply()
    assert game.sizes == {1: 9, 3: 9}
    assert staying.items() <= game.seats.items()


def test_a_table_cannot_be_broken_without_room_for_its_players(night):
    assert "free seats for" in night(19).refused("tables/break", table=1)


def test_nobody_is_sent_to_a_table_that_is_about_to_break(night):
    game = night(36)
    game.bust(*[pk for table in (1, 2, 3) for pk in game.at(table)[:6]])
    game.apply()
    assert game.sizes[3] == 3


def test_a_redraw_at_two_tables(night):
    game = night(19, redraw_at=[2])
    game.bust(game.ids[0])
    assert (game.proposal["kind"], game.proposal["redraw"]) == ("break", True)
    assert game.apply()["message"] == "Table 3 broke, and all 18 players drew new seats."


def test_the_final_table_can_take_an_extra_chair(night):
    game = night(10, seats_per_table=8, final_table_size=9)
    game.bust(game.ids[0])
    assert game.proposal["kind"] == "final_table"
    game.apply()
    assert sorted(game.seats.values()) == [(1, seat) for seat in range(1, 10)]


def test_tables_opened_by_hand_are_not_broken_before_the_first_bust(night):
    game = night()
    for _table in range(3):
        game.do("tables/open")
    game.do("draw")
    for _entrant in range(11):
        game.enter()
        assert game.proposal["kind"] == "none"
    game.bust(game.ids[0])
    assert game.proposal["kind"] == "break"


def test_a_final_table_that_was_put_off_returns_when_a_table_cannot_deal(night):
    game = night(10)
    game.bust(game.at(1)[0])
    game.do("seating/put-off", proposal_id="final-table")
    game.bust(*game.at(1)[1:], *game.at(2)[1:])
    assert game.proposal["kind"] == "final_table"
    assert [table["must_halt"] for table in game.items("tables")] == [True, True]
    assert "cannot wait" in game.refused("seating/put-off", proposal_id="final-table")


def test_a_needed_seat_is_kept_through_a_break_even_if_it_is_taken(night):
    game = night(27)
    wheelchair = game.at(3)[0]
    game.do("seating/fix", entry_id=wheelchair, seat=1)
    game.do("tables/break-order", tables=[3, 2, 1])
    game.bust(*game.at(1)[6:], *game.at(2)[6:], *game.at(3)[6:])
    game.apply()
    assert game.seats[wheelchair][1] == 1


def test_a_fixed_seat_is_released_and_a_blocked_one_unblocked(night):
    game = night(8)
    player, (_table, seat) = next(iter(game.seats.items()))
    (empty,) = set(range(1, 10)) - {seat for _table, seat in game.seats.values()}
    game.do("seating/fix", entry_id=player, seat=seat)
    game.do("seating/block", table=1, seat=empty)
    assert [(t["fixed"], t["blocked"]) for t in game.items("tables")] == [([seat], [empty])]
    game.do("seating/release", entry_id=player)
    game.do("seating/unblock", table=1, seat=empty)
    assert [(t["fixed"], t["blocked"]) for t in game.items("tables")] == [([], [])]
