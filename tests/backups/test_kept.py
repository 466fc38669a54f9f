"""The backups in `kept/` were made by released versions, of made-up people. All must open.

Never make one again to get this to pass: mend the migration that it has caught.
"""

from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from tests.backups import card_room
from tests.backups.helpers import run
from tests.backups.keep_one import KEPT
from tests.support import eventually
from tests.support.api import Api, Night
from tests.support.servers import next_state
from tests.support.tables import Dealer, stacks, to_next_deadline
from tournaments import tasks

each_kept_backup = pytest.mark.parametrize("file", sorted(KEPT.iterdir()), ids=lambda f: f.stem)


@pytest.mark.slow
@pytest.mark.postgresql
@each_kept_backup
def test_a_kept_backup_opens_and_plays_on(transactional_db, client, time, file):
    assert "Restored 9 tournaments and 15 players" in run("restore", file)
    time.shift(timedelta(hours=1))
    api = Api(card_room.TOKEN)
    check_what_is_known(api, client)
    tasks.restart_turns()  # as a worker does when it starts
    tasks.sweep()
    to_next_deadline(time)
    play_on(api)
    assert "Everything adds up" in run("verify")


@pytest.mark.slow
@each_kept_backup
@pytest.mark.parametrize("where", ["new_laptop", pytest.param("venue", marks=pytest.mark.venue)])
def test_a_kept_backup_opens_on_a_new_installation_with_a_new_key(request, where, file):
    home = request.getfixturevalue(where)
    restored = home.run("restore", file)
    assert (restored.returncode, restored.stderr) == (0, "")
    home.token = card_room.TOKEN
    if where == "venue":
        home.worker()
    server = home.serve()
    api, http = home.api(server), server.http
    check_what_is_known(api, http)
    with server.socket("main-event") as socket:
        play_on(api)
        assert next_state(socket, lambda state: state["entries"] == 13)
    http.get("/login")
    form = {"username": "Director", "password": card_room.PASSWORD}
    form["csrfmiddlewaretoken"] = http.cookies["shuffleup_csrf"]
    assert http.post("/login", data=form).status_code == 302

    refused = home.run("restore", file, "--replace")
    assert (refused.returncode, "already running" in refused.stderr) == (1, True)
    home.verify()


def check_what_is_known(api, http):
    main = Night(api, "main-event")
    state = main.state
    assert (state["entries"], state["players_left"], state["alternates"]) == (12, 11, 1)
    assert (state["prize_pool_minor"], state["chips_in_play"]) == (120_000, 120_000)
    assert state["clock"]["remaining_ms"] == 586_346
    ada, bram, *_rest = main.entries
    assert (ada["name"], ada["table"], ada["seat"]) == ("Ada Ashby", 1, 3)
    assert (bram["bounties_won_minor"], main.places) == (2500, {10: 12})
    assert main.items("rulings")[0]["decision"] == "It is a call of 1,100."
    assert main.items("events")[2]["description"] == "Seats were drawn for 10 players at 2 tables."
    prizes = [entry["prize_minor"] for entry in Night(api, "last-friday").entries]
    assert prizes == [45_778, 27_111, 27_111, None]
    assert [bag["chips"] for bag in Night(api, "festival").items("bags")] == [25_000, 10_000, 5000]
    assert Night(api, "mystery").get("bounties")["envelopes_minor"] == [1010, 780, 655]
    assert Night(api, "dealt").get("tables/1/hands/1")["boards"] == [["Tc", "4c", "Td", "5d", "2s"]]
    standings = api.get("/seasons/1/standings")["items"]
    assert [line["points"] for line in standings] == [26.35, 12.25, 5, 1.25]
    (zoe,) = api.get("/players?card=7")["items"]
    assert (zoe["name"], zoe["notes"]) == ("Zoë 山田 🂡", 'a "b"\n\\u0000')
    assert api.get("/tickets")["items"][0]["spent_in"] == "main-event"
    assert api.get("/series/1")["start_time"] == "19:30:00"
    assert api.get("/tvs")["items"][0]["name"] == "Bar TV"
    logo = http.get(api.get("/looks/1")["logo"]).content
    assert Image.open(BytesIO(logo)).convert("RGB").getcolors() == [(40 * 20, (0, 128, 128))]
    own_page = http.get(f"/p/{card_room.PLAYER_LINK}").headers["Location"]
    assert "Ada Ashby" in http.get(own_page).text


def play_on(api):
    main = Night(api, "main-event")
    retried = api.post(f"{main.path}/entries", {"name": "Late Comer"}, key="late-comer")
    assert (retried["id"], main.state["entries"]) == (11, 12)
    assert main.enter("New Arrival")["id"] == 36
    main.undo({"event_id": main.logged("clock_paused")[-1]["id"]})
    floor = main.by(api.holding(card_room.FLOOR_LINK))
    assert floor.bust(2, eliminated_by=[1])["players_left"] == 11

    # Its clock was running, so the director is offered the time that it showed.
    mystery = Night(api, "mystery")
    mystery.do("clock/put-back")
    assert mystery.clock[0] == 1

    feature = Dealer(Night(api, "feature-table"))
    feature.play("f f")
    assert stacks(feature.confirm()) == {1: 10_100, 2: 10_000, 3: 9900}
    dealt = Night(api, "dealt")
    eventually(lambda: [hand["void"] for hand in dealt.items("hands")][:2] == [False, True])
