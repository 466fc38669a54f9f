import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.engine.test_phh import DEALT, phh

ALL_IN = f"{DEALT}, p3 cbr 5000, p1 cc, p2 f, d db 2c7d8h, d db Js, d db 3s"


@pytest.fixture
def director(api, client):
    client.get(api.post("/staff/links", {"label": "Floor", "role": "floor"})["path"])
    return client


def moments(response):
    return json.loads(re.search(rb'json">(\[.*?)</script>', response.content, re.S)[1])


def test_equity_with_outs(api):
    answer = api.post("/calc/equity", {"hands": ["As Ks", "qhqd"], "board": "2s7sJd3c"})
    draw, queens = answer["hands"]
    assert (answer["boards"], draw["wins"], len(draw["outs"])) == (44, 15, 15)
    assert (draw["label"], queens["equity"]) == ("AKs", pytest.approx(29 / 44))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"hands": ["AsKs", "AsQd"]}, "As appears twice"),
        ({"hands": ["AsKs", "Q1Qd"]}, "is not a card"),
        ({"hands": ["AsKs"]}, "2"),
        ({"hands": ["AsKs", "QhQd"], "board": "2s7s"}, "board"),
    ],
)
def test_equity_names_a_bad_input(api, director, body, cause):
    assert cause in api.post("/calc/equity", body, 422)["detail"]
    page = director.get("/tools/equity", body | {"hands": "\n".join(body["hands"])})
    assert (page.status_code, cause in page.content.decode()) == (422, True)


def test_the_api_replays_each_hand_of_a_file(api):
    file = f"[a]\n{phh(ALL_IN)}\n[b]\n{phh(DEALT + ', p3 cbr 250')}"
    good, bad = api.post("/calc/replay", file.encode())["items"]
    assert (good["hand"], good["stacks"], good["error"]) == ("a", [10200, 4800, 0], None)
    assert "Seat 1 wins the pot, 10,200" in good["history"]
    assert bad["error"] == "action 4 (p3 cbr 250): the minimum raise is to 400"


def test_the_replayer_has_sums_at_each_decision_and_equity_once_all_in(director):
    steps = moments(director.post("/tools/replay", {"text": phh(ALL_IN)}))
    assert steps[0]["sums"] == {
        "pot_odds": 200 / 500,
        "effective_stack": 5000,
        "stack_to_pot": 5000 / 300,
    }
    assert steps[0]["hand"]["offer"] == {
        "call": 200,
        "min_raise_to": 400,
        "max_raise_to": 5000,
        "pot_raise_to": 700,
        "half_pot_raise_to": 450,
    }
    equities = [[player["equity"] for player in step["hand"]["players"]] for step in steps]
    assert equities[2] == [None, None, None]
    assert equities[-2] == [pytest.approx(42 / 44), None, pytest.approx(2 / 44)]
    assert steps[-1]["sums"] is None


def test_a_short_call_can_win_only_what_it_matches(director):
    text = phh(f"{DEALT}, p3 cbr 5000", starting_stacks=[1000, 5000, 5000])
    sums = moments(director.post("/tools/replay", {"text": text}))[-1]["sums"]
    assert (sums["pot_odds"], sums["effective_stack"]) == (900 / 2200, 900)


def test_the_page_lists_faults_and_keeps_names_as_text(director):
    file = f"[1]\n{phh(ALL_IN, players=['<img src=x>'] * 3)}\n[2]\n{phh(variant='PO')}"
    upload = SimpleUploadedFile("night.phhs", file.encode("utf-16"))
    page = director.post("/tools/replay", {"file": upload}).content.decode()
    assert "1 with an error" in page
    assert "is not supported" in page
    assert "<img src=x>" not in page
    assert director.post("/tools/replay", {"text": " "}).status_code == 422


def test_the_tools_are_for_staff(db, client):
    for tool in ("equity", "replay"):
        assert client.get(f"/tools/{tool}")["Location"].startswith("/login")


def test_a_showdown_with_an_unknown_board_card_is_an_error_and_not_a_lost_pot(api):
    actions = ["d dh p1 AsAh", "d dh p2 KsKh", "p2 cbr 500", "p1 cc"]
    actions += ["d db 2c7d9h", "d db Js", "d db ??"]
    history = 'variant="NT"\nantes=[0,0]\nblinds_or_straddles=[100,200]\nmin_bet=200\n'
    history += f"starting_stacks=[500,500]\nactions={actions}"
    assert "do not decide the showdown" in str(api.post("/calc/replay", history.encode()))
