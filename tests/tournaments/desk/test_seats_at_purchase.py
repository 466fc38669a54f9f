from tests.support import NAMES
from tests.support.api import Night
from tests.tournaments.seating.helpers import plan


def test_the_casino_seats_the_first_sale_and_the_pub_has_a_bonus(api, night):
    def first_sale(**terms):
        sold = Night(api, api.post("/tournaments", {"name": "New", **terms})["slug"]).enter("Ada")
        return sold["table"], sold["bonus_chips"]

    assert first_sale(preset="casino") == (1, 0)
    assert first_sale(preset="pub") == (None, 500)
    assert first_sale() == (None, 0)
    assert first_sale(copy_from=night(seat_at_purchase=True, on_time_chips=9).slug) == (1, 9)


def test_those_imported_before_are_drawn_and_no_slip_goes_stale_as_tables_open(night):
    game = night(3, draw=False, seat_at_purchase=True, seats_per_table=4)
    assert game.seats == {}
    game.enter("Dov")
    before = game.seats
    sold = game.enter("Esme")
    assert (len(before), sold["table"]) == (4, 2)
    assert before.items() < game.seats.items()
    game.undo(sold)
    assert game.seats == before


def test_undoing_the_first_sale_leaves_the_second_seated(night):
    game = night(seat_at_purchase=True)
    first, second = game.enter("Ada"), game.enter("Bram")
    game.undo(first)
    assert game.seats == {second["id"]: (1, second["seat"])}


def test_buyers_fill_a_floor_plan_in_its_order_and_the_last_seat_is_the_cap(api, night):
    tables = [{"numbers": "7", "seats": 3}, {"numbers": "2", "seats": 4}]
    game = night(seat_at_purchase=True, floor_plan_id=plan(api, tables))
    assert [game.enter(name)["table"] for name in NAMES[:7]] == [7, 7, 7, 2, 2, 2, 2]
    assert "full at 7" in game.refused("entries", name="Late Comer")


def test_reserved_seats_spread_the_first_buyers_across_the_room(api, night):
    game = night(seat_at_purchase=True, floor_plan_id=plan(api), late_seats=16)
    assert {game.enter(name)["table"] for name in NAMES[:4]} == {101, 102, 110, 111}
    game.do("registration/close")
    assert (game.proposal["kind"], game.proposal["put_off"]) == ("final_table", False)


def test_the_first_sale_tells_of_the_whole_draw_and_not_of_one_table(night):
    game = night(12, draw=False, seat_at_purchase=True, seats_per_table=4)
    assert game.enter("Late Comer")["also"] == ["Seats were drawn for 12 players at 3 tables."]
