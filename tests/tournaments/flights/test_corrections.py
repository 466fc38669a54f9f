"""Putting things right, where one flight's facts meet another's."""

import pytest

from tests.support.tables import Dealer, seated_phones, shove, to_act, to_next_deadline, work
from tournaments import invariants
from tournaments.state.lookups import find

pytestmark = pytest.mark.usefixtures("checked_at_the_end")
SAYS_SO = {"overrule": True, "reason": "The director says so"}


@pytest.fixture
def second_day(festival):
    first, day_two = festival(3)
    first.bag()
    return first, day_two, day_two.do("day/open")


def test_a_dealt_table_plays_on_in_its_own_flight_after_a_bust(festival, time, caplog):
    _first, second, _day_two = festival(0, 3, dealt=True)
    second.do("chips/adjust", entry_id=second.ids[0], chips=-9_000, reason="A short stack")
    phones = seated_phones(second)
    second.do("clock/start")
    work()
    while second.own["players_left"] == 3:
        table = second.get("tables/1")
        if phone := to_act(phones, table):
            phone.act(**shove(table["hand"]))
        else:
            to_next_deadline(time)
    assert "Could not tend" not in caplog.text


def test_a_player_who_also_tried_a_later_flight_can_be_put_back_in_on_day_two(festival):
    first, second, day_two = festival(3, 2)
    ada = first.id_of("Ada Ashby")
    first.bag()
    second.bust(second.enter("Ada Ashby")["id"])
    second.bag()
    day_two.do("day/open")
    day_two.bust(ada)
    assert day_two.do("busts/reinstate", entry_id=ada)["players_left"] == 5


def test_nobody_is_put_back_into_one_flight_while_playing_another(festival):
    first, second, _day_two = festival(3, 2)
    ada = first.id_of("Ada Ashby")
    first.bust(ada)
    second.enter("Ada Ashby")
    assert "still playing in Day 1B" in first.refused("busts/reinstate", entry_id=ada)


def test_a_knockout_is_credited_only_to_someone_who_played_that_flight(festival):
    first, second, _day_two = festival(3, 2, bounty_minor=1_000)
    (out, missed, _other), away = first.ids, second.ids[:1]
    first.bust(out)
    assert "did not play" in first.refused("busts/credit", entry_id=out, eliminated_by=away)
    assert "did not play" in first.refused("busts", entry_ids=[missed], eliminated_by=away, place=5)


def test_a_finish_stops_and_restarts_the_last_day_s_clock_from_any_address(second_day):
    first, day_two, _opened = second_day
    day_two.do("clock/start")
    day_two.bust(day_two.ids[0])
    seats = first.do("settings", seat_minor=15_000)
    assert (seats["status"], day_two.clock[2]) == ("finished", False)
    first.undo(seats)
    assert (first.clock[2], day_two.clock[2]) == (False, True)


@pytest.mark.parametrize("deed", ["a count", "a wrong bag", "scoring"])
def test_a_day_stays_open_once_its_stacks_have_been_touched(second_day, deed):
    _first, day_two, opened = second_day
    if deed == "a count":
        day_two.do("counts", counts={day_two.ids[0]: 9_000})
    elif deed == "a wrong bag":
        day_two.do("bags/check", entry_id=day_two.ids[0], found=9_000)
    else:
        Dealer(day_two).start()
    day_two.cannot_undo(opened)


def test_undoing_a_change_of_place_keeps_a_flight_s_own_order_through_a_merge(festival):
    first, second, day_two = festival(4, 4)
    early, late = first.ids[:2]
    first.bust(early)
    second.bust(second.ids[0])
    first.bust(late)
    second.bust(second.ids[0])
    second.bust(second.ids[0])
    first.bust(last := first.ids[0])
    moved = first.do("busts/reorder", entry_id=late, place=8)
    for each in (first, second):
        each.bag()
    day_two.do("day/open")
    first.undo(moved)
    assert first.places[early] > first.places[late] > first.places[last]


def test_an_empty_first_flight_does_not_hold_up_day_two(festival):
    first, second, day_two = festival(0, 3)
    second.do("clock/jump", level=2)
    second.bag()
    first.do("day/stop")
    first.do("day/end")
    opened = day_two.do("day/open")
    assert (opened["players_left"], opened["clock"]["level"]) == (3, 2)


def test_the_only_flight_with_nobody_in_it_cannot_end(festival):
    first, second, _day_two = festival(0, 0)
    assert "Nobody has entered" in first.refused("day/stop")
    assert "Remove it" in second.refused("day/stop")


def test_a_penalty_on_a_bag_that_is_given_up_follows_the_player(festival):
    first, second, day_two = festival(3, 2)
    first.bag()
    ada = second.enter("Ada Ashby")["id"]
    given = second.do("penalties", entry_id=ada, kind="hands", amount=3, reason="Rude")
    second.bag(14_000, 14_000, 2_000)
    day_two.do("day/open")
    counted = day_two.do("penalties/count", penalty_id=given["id"])
    assert "Ada Ashby missed a hand, and has 2 to go" in counted["message"]


def end_day(flight, dealt):
    if dealt:
        flight.do("day/stop")
        flight.do("day/end")
    else:
        flight.bag()


def disqualified_with_a_bag(festival, dealt=False):
    first, second, day_two = festival(3, 2, dealt=dealt)
    end_day(first, dealt)
    again = second.enter("Ada Ashby")["id"]
    second.do("penalties", entry_id=again, kind="disqualification", amount=10_000, reason="Abuse")
    return first.id_of("Ada Ashby"), again, second, day_two


@pytest.mark.parametrize("dealt", [False, True])
def test_a_disqualification_takes_the_bag_from_another_flight(festival, dealt):
    ada, _again, second, day_two = disqualified_with_a_bag(festival, dealt)
    end_day(second, dealt)
    opened = day_two.do("day/open")
    assert (opened["players_left"], opened["chips_in_play"], day_two.places[ada]) == (4, 40_000, 5)
    assert "so their 10,000 chips leave play" in opened["also"][-1]
    assert invariants.differences(find(day_two.slug)) == []

    back = day_two.undo({"event_id": day_two.logged("bag_forfeited")[0]["id"]})
    assert (back["players_left"], back["chips_in_play"]) == (5, 50_000)
    assert day_two.entry(ada)["chips"] == 10_000
    day_two.undo(opened)


def test_a_player_who_was_let_back_in_keeps_their_bag(festival):
    _ada, again, second, day_two = disqualified_with_a_bag(festival)
    second.bust(second.do("entries/re-enter", entry_id=again, **SAYS_SO)["id"])
    second.bag()
    assert day_two.do("day/open")["players_left"] == 5


def test_a_penalty_that_followed_a_re_entry_can_be_undone(night):
    game = night(3, max_reentries=1)
    given = game.do("penalties", entry_id=game.ids[0], kind="hands", amount=3, reason="Rude")
    game.do("entries/re-enter", entry_id=game.ids[0])
    game.undo(given)
    assert game.items("penalties") == []


def test_a_fixed_table_stays_in_its_own_room(festival):
    first, second, _day_two = festival(3, 0)
    first.do("tables/open", table=7)
    first.do("seating/fix", entry_id=first.id_of("Ada Ashby"), table=7, seat=2)
    first.bag()
    second.enter("Ada Ashby")
    second.enter("Zed")
    second.do("draw")
    assert second.seats[second.id_of("Ada Ashby")] == (1, 2)


def test_no_hand_is_scored_at_a_table_that_has_bagged(festival):
    first, _day_two = festival(3)
    dealer = Dealer(first).start()
    first.do("clock/start")
    first.do("day/stop", last_hands=3)
    first.do("bags", bags={first.ids[0]: 10_000})
    assert "has bagged" in dealer.deal(409)["detail"]


def test_an_alternate_is_not_called_to_a_flight_that_has_stopped(festival, client):
    first, _day_two = festival(3, max_players=3)
    link = first.do("alternates", name="Zed")["link"]
    first.bust(first.ids[0])
    first.bag()
    page = client.get(link, follow=True).content.decode()
    assert "Your seat is ready" not in page
    assert "Play has stopped" in page


def test_a_link_shows_the_flight_being_played_before_one_bought_ahead(festival, client):
    first, second, _day_two = festival(2, 0)
    second.enter("Ada Ashby", **SAYS_SO)
    first.do("clock/start")
    shown = client.get(first.entries[0]["link"], follow=True)
    assert shown.request["PATH_INFO"].split("/")[2] == first.slug


def test_the_envelopes_wait_for_rebuys_in_any_flight(festival):
    levels = [{"small_blind": 50, "big_blind": 100, "seconds": 600, "ends_rebuys": True}]
    terms = {"bounty_minor": 1_000, "bounty_kind": "mystery", "max_rebuys": None}
    first, day_two = festival(3, levels=levels, **terms)
    first.bag()
    day_two.do("day/open")
    assert "not final" in first.refused("bounties/envelopes")


def test_a_penalty_has_nothing_to_do_with_another_room_s_table_of_that_number(festival):
    first, second, _day_two = festival(2, 2)
    given = first.do("penalties", entry_id=first.ids[0], kind="hands", amount=3, reason="Rude")
    assert "is in Day 1A" in Dealer(second).night.refused("penalties/count", penalty_id=given["id"])
    second.do("calls", table=1)
    second.do("penalties", entry_id=first.ids[0], kind="warning", reason="Rude again")
    assert len(second.get("floor")["calls"]) == 1


def test_chips_moved_between_dealt_stacks_keep_the_day_open(festival):
    first, day_two = festival(2, dealt=True)
    first.do("day/stop")
    first.do("day/end")
    opened = day_two.do("day/open")
    for entry_id, chips in zip(day_two.ids, (500, -500), strict=True):
        day_two.do("chips/adjust", entry_id=entry_id, chips=chips, reason="A misdeal")
    assert "play has gone on" in day_two.cannot_undo(opened)


def test_a_hand_history_names_its_flight(festival):
    _first, second, _day_two = festival(0, 2)
    dealer = Dealer(second).start()
    second.do("clock/start")
    dealer.fold_round()
    dealer.confirm()
    assert "Day 1B, table 1" in second.api.send("GET", f"{second.path}/hands.txt").content.decode()
