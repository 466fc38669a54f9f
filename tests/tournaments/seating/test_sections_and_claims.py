"""Sections, claims and slips."""

import re

import pytest

from tests.tournaments.seating.helpers import floor, plan

MOVE = {"proposal_id": "balance-110-101"}


@pytest.fixture
def game(api, unchecked_night):
    """One move is due, from Blue to Red."""
    tables = [
        {"numbers": "101-102", "seats": 5, "section": "Red"},
        {"numbers": "105", "seats": 5, "section": "Grün"},
        {"numbers": "110", "seats": 5, "section": "Blue"},
    ]
    game = unchecked_night(20, floor_plan_id=plan(api, tables))
    game.bust(*game.at(101)[:2])
    return game


def test_a_claim_is_one_person_s_until_handed_back_or_taken_over(game):
    ana, ben = floor(game, "Ana"), floor(game, "Ben")
    ana.do("seating/claim", **MOVE)
    assert game.proposal["claimed_by"] == "Ana"
    for action in ("claim", "apply", "put-off", "hand-back"):
        assert ben.refused(f"seating/{action}", **MOVE) == "Ana has taken that move."
    assert "Ana has" in ben.refused("seating/apply", proposal_id="balance-105-101")
    ben.do("seating/claim", take_over=True, **MOVE)
    assert ana.refused("seating/apply", **MOVE) == "Ben has taken that move."
    ben.do("seating/hand-back", **MOVE)
    assert ana.do("seating/apply", **MOVE)["moved"] == 1


def test_a_claim_survives_busts_elsewhere_and_runs_out(game, time):
    floor(game, "Ana").do("seating/claim", **MOVE)
    game.bust(*game.at(102)[:2])
    listed = {each["id"]: each["claimed_by"] for each in game.items("seating/proposals")}
    assert listed == {"balance-110-101": "Ana", "balance-105-102": None}
    time.shift(301)
    assert [each["claimed_by"] for each in game.items("seating/proposals")] == [None, None]


def test_a_claimed_break_cannot_be_made_by_hand_and_lapses_with_its_cause(game):
    bust = game.bust(*game.at(102)[:3])
    floor(game, "Ana").do("seating/claim", proposal_id="break-110")
    assert game.refused("tables/break", table=110) == "Ana has taken that break."
    game.undo(bust)
    game.bust(*game.at(102)[:3])
    assert (game.proposal["id"], game.proposal["claimed_by"]) == ("break-110", None)


def test_a_device_remembers_its_section_and_a_move_shows_at_both_ends(game, browser_of):
    phone, address = browser_of("floor"), f"/t/{game.slug}/floor"
    game.do("calls", table=102)
    red, blue = (phone.get(address, {"section": name}).text for name in ("Red", "Blue"))
    assert all('id="job-balance-110-101"' in page for page in (red, blue))
    assert ['id="call-' in page for page in (red, blue)] == [True, False]
    phone.get(address, {"section": "Grün"})
    page = phone.get(address).text
    assert "2 calls, moves or breaks are waiting elsewhere" in page
    assert [n for n in (101, 105, 110) if f'id="table-{n}"' in page] == [105]
    game.apply()
    assert "Just moved" not in phone.get(address).text
    assert "Just moved" in phone.get(address, {"section": ""}).text


def test_a_move_s_slip_prints_from_its_answer_and_for_as_long_as_it_is_true(game, director, client):
    answer = director.post(f"/t/{game.slug}/do/seating/apply", MOVE).text
    (step,) = game.items("seating/moves")
    (move,) = step["moves"]
    address = f"/t/{game.slug}/print/moves/{step['event_id']}"
    assert address in answer
    assert address in director.get(f"/t/{game.slug}/moves").text
    slip = director.get(address).text
    assert move["name"] in slip
    assert f'table 110, seat {move["origin"]["seat"]} <span class="section">Blue' in slip
    assert f"Table 101, seat {move['to']['seat']}" in slip
    assert 'id="section">Red' in client.get(game.entry(move["entry_id"])["link"], follow=True).text
    game.bust(move["entry_id"])
    assert move["name"] not in director.get(address).text


def ids_on(page, kind):
    return re.findall(rf'id="{kind}-((?:balance|break)-[0-9-]+)"', page.text)


@pytest.fixture
def ballroom(api, unchecked_night):
    """Red has tables 101 to 125 and Green 301 to 305, which break first. All seat six."""
    tables = [
        {"numbers": "101-125", "seats": 6, "section": "Red"},
        {"numbers": "301-305", "seats": 6, "section": "Green"},
    ]
    return unchecked_night(180, floor_plan_id=plan(api, tables), hold_breaks=True)


def test_a_held_break_is_offered_in_its_section_and_its_maker_sees_all_who_moved(
    ballroom, browser_of
):
    game, address = ballroom, f"/t/{ballroom.slug}/floor"
    game.bust(*(game.at(table)[0] for table in (101, 102, 301, 302, 303, 304)))
    mine, theirs = browser_of("floor"), browser_of("floor")
    offered = ["Break 305 now" in mine.get(address, {"section": s}).text for s in ("Green", "Red")]
    assert offered == [True, False]
    mine.post(f"/t/{game.slug}/do/tables/break", {"table": 305})
    moved = [each.get(address, {"section": "Red"}).context["moved"] for each in (mine, theirs)]
    assert [len(each) for each in moved] == [6, 2]


def test_the_floor_reaches_a_table_by_its_number_and_enter_busts_nobody(ballroom, api, director):
    game = ballroom
    game.bust(*game.at(101)[:2])
    for name, number in (("Ada Whole", "117"), ("Bo Part", "1189")):
        game.enter(player_id=api.post("/players", {"name": name, "member_number": number})["id"])
    for typed, table in (("117", 117), ("118", 118), ("Table 305", 305)):
        found = director.get(f"/t/{game.slug}/matches/bust", {"q": typed})
        seats = [each.seat for each in found.context["matches"][: game.sizes[table]]]
        assert seats == sorted(seats)
        assert {seat.table for seat in seats} == {table}
        assert found.context["picked"] is None
        assert f"/sheets/table/{table}" in found.text
    assert "Nobody still in" in director.get(f"/t/{game.slug}/matches/bust?q=306").text
    red = director.get(f"/t/{game.slug}/floor?section=Red").text
    assert red.count('id="table-1') == 25
    assert "Every table" in director.get(f"/t/{game.slug}/floor?section=").text


def test_only_the_first_move_and_one_s_own_are_in_full_and_halts_are_one_warning(
    ballroom, browser_of
):
    game, address = ballroom, f"/t/{ballroom.slug}/floor"
    game.bust(*game.at(101)[:3], *game.at(102)[:3], *game.at(103)[:5])
    mine, theirs = browser_of("floor"), browser_of("floor")
    due = [each["id"] for each in game.items("seating/proposals")]
    page = mine.get(address)
    assert (ids_on(page, "job"), ids_on(page, "line")) == (due[:1], due[1:])
    assert page.text.count('class="notice bad"') == 1
    for words in ("3 tables must halt", "one player: <b>103</b>", "12-D): <b>101, 102</b>"):
        assert words in page.text
    mine.post(f"/t/{game.slug}/do/seating/claim", {"proposal_id": due[-1]})
    assert due[-1] in ids_on(mine.get(address), "job")
    page = theirs.get(address)
    assert len(ids_on(page, "job")) == 1
    assert due[-1] in ids_on(page, "line")


def test_the_chip_race_keeps_to_the_device_s_section(ballroom, browser_of):
    phone, address = browser_of("floor"), f"/t/{ballroom.slug}/chips/race"
    phone.get(f"/t/{ballroom.slug}/floor?section=Green")
    page = phone.get(address, {"chip": 100})
    assert [number for number, _raced in page.context["tables"]] == [301, 302, 303, 304, 305]
    assert (page.context["left"], page.context["sections"]) == (5, {"Red": 25, "Green": 5})
    assert "?chip=100&amp;section=Red" in page.text
    assert phone.get(address, {"section": ""}).context["left"] == 30


def test_a_big_field_s_seating_is_sixty_to_a_page_with_a_key_to_the_sections(ballroom, client):
    shown = client.get(f"/t/{ballroom.slug}/display?show=seating").context
    assert (shown["page"].paginator.num_pages, shown["dense"]) == (3, True)
    assert shown["sections"] == [("Red", "101-125"), ("Green", "301-305")]
