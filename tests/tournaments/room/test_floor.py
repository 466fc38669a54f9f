"""Sections, claims and slips."""

import pytest

from tests.tournaments.room import floor, plan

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
