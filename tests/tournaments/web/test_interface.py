"""The promises that outside programs rely on."""

import json

import pytest

from spreadsheets.errors import MAX_BYTES
from tests.access.card_room import rolled_back
from tests.support import SHARED_DATA
from tests.support.api import LEVELS, Api, level, pause
from tournaments.log.runner import COMMANDS
from tournaments.models import Event, Tournament

IN_API = [address for address, command in COMMANDS.items() if command.in_api]


def test_a_new_tournament_is_a_public_freezeout_with_no_fee(api):
    created = api.post("/tournaments", {"name": "Only a name"}, 201)
    state = Api(None).get(f"/tournaments/{created['slug']}")
    assert (state["status"], state["entries"], state["players_left"]) == ("registering", 0, 0)
    assert (state["prize_pool_minor"], state["clock"]["level"]) == (0, 1)
    terms = api.get(f"/tournaments/{created['slug']}/settings")
    assert (terms["fee_minor"], terms["max_reentries"], terms["max_rebuys"]) == (0, 0, 0)


def test_a_preset_or_a_copy_fills_in_what_is_left_out(api, night):
    slug = api.post("/tournaments", {"name": "Sunday", "preset": "home", "buy_in_minor": 500})[
        "slug"
    ]
    terms = api.get(f"/tournaments/{slug}/settings")
    assert (terms["balancing"], terms["buy_in_minor"]) == ("random", 500)
    original = night(3, currency="EUR")
    original.do("payouts", mode="percentages", percentages=["70.5", "29.5"])
    copy = api.post("/tournaments", {"name": "Again", "copy_from": original.slug})
    assert (copy["currency"], copy["entries"], copy["levels"]) == ("EUR", 0, LEVELS)
    assert api.get(f"/tournaments/{copy['slug']}/payouts")["percentages"] == ["70.5", "29.5"]


def test_tournaments_run_side_by_side(night, time):
    one, other = night(3), night(5)
    one.do("clock/start")
    one.bust(one.ids[0])
    assert [(g.state["players_left"], g.clock[2]) for g in (one, other)] == [(2, True), (5, False)]


def test_every_command_answers_with_fresh_state_and_its_event(night):
    game = night()
    answer = game.api.post(f"{game.path}/entries", {"name": "Ada Ashby"}, 201)
    assert (answer["entries"], answer["version"]) == (1, game.state["version"])
    assert answer["event_id"] == game.items("events")[-1]["id"]
    assert answer["id"] == game.entries[0]["id"]


def test_lists_run_oldest_first_in_pages(night):
    game = night(30)
    page = game.get("entries?limit=10&offset=25")
    assert (page["count"], [e["id"] for e in page["items"]]) == (30, sorted(game.ids)[25:])
    assert "limit" in game.api.get(f"{game.path}/entries?limit=1001", 422)["detail"]


def test_entries_are_found_by_name_without_accents_or_by_seat(night):
    game = night(50)
    assert [e["name"] for e in game.get("entries?q=elan+ad")["items"]] == ["Ada Élan"]
    player, (table, seat) = next(iter(game.seats.items()))
    assert [e["id"] for e in game.get(f"entries?q={table}-{seat}")["items"]] == [player]


def test_a_repeated_key_has_one_effect_and_the_same_answer(night):
    game = night()
    first = game.api.post(f"{game.path}/entries", {}, 201, key="tap")
    game.enter()
    assert game.api.post(f"{game.path}/entries", {}, 201, key="tap") == first
    assert game.state["entries"] == 2


def test_a_key_cannot_be_reused_for_another_request(night):
    game = night()
    game.api.post(f"{game.path}/entries", {"name": "Ada Ashby"}, key="tap")
    game.api.post(f"{game.path}/entries", {"name": "Bram Birch"}, 422, key="tap")
    game.api.post(f"{game.path}/clock/start", {}, 422, key="tap")
    assert Api.director("Another").post(f"{game.path}/entries", {}, key="tap")["entries"] == 2


def test_creating_honours_a_key_and_a_refusal_does_not_use_one_up(api, night):
    assert api.post("/tournaments", {"name": "A"}, key="k") == api.post(
        "/tournaments", {"name": "A"}, key="k"
    )
    assert Tournament.objects.count() == 1
    game = night()
    api.post(f"{game.path}/clock/pause", status=409, key="retry")
    game.do("clock/start")
    api.post(f"{game.path}/clock/pause", status=200, key="retry")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"name": "  "}, "name"),
        ({"name": "x" * 101}, "name"),
        ({"seats_per_table": 11}, "seats_per_table"),
        ({"seats_per_table": 1}, "seats_per_table"),
        ({"starting_chips": 0}, "starting_chips"),
        ({"starting_chips": True}, "starting_chips"),
        ({"buy_in_minor": -1}, "buy_in_minor"),
        ({"buy_in_minor": 10.5}, "buy_in_minor"),
        ({"buy_in_minor": 10**30}, "buy_in_minor"),
        ({"currency": "DOGE"}, "currency"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"locale": "../x"}, "locale"),
        ({"buyin_minor": 5}, "buyin_minor"),
        ({"add_on_minor": 500}, "no chips"),
        ({"levels": []}, "levels"),
        ({"levels": [pause()]}, "playing level"),
        ({"levels": [level(100, 0)]}, "levels.0.seconds"),
        ({"levels": [level(100), level(200, small_blind=900)]}, "Level 2"),
    ],
)
def test_a_bad_tournament_is_refused_by_name_of_field(api, change, named):
    assert named in api.post("/tournaments", {"name": "Friday"} | change, 422)["detail"]
    assert not Tournament.objects.exists()


def test_errors_are_json_with_a_detail(night):
    game = night()
    assert game.api.post(f"{game.path}/entries", b"{not json", 400)["detail"]
    assert game.api.get("/tournaments/nowhere", 404)["detail"]
    assert game.api.get("/tournaments/a%00b/entries", 404)["detail"]
    assert game.api.get("/nothing-here", 404)["detail"]
    assert game.refused(f"events/{10**30}/undo", 404)
    assert Api("wrong").get(f"{game.path}/entries", 401)["detail"]


def test_nonsense_never_crashes_a_command(night):
    game = night(3)
    for action in IN_API:
        with rolled_back():
            for junk in (None, -1, 10**30, "\x00\ud800", [], [[]], {}, 1.5):
                body = json.dumps(dict.fromkeys(COMMANDS[action].body.model_fields, junk)).encode()
                answer = game.api.send("POST", f"{game.path}/{action}", body)
                assert answer.status_code < 500, (action, junk)
            game.api.check(game.slug)


def test_unprintable_characters_never_reach_the_database(night):
    game = night()
    game.enter("Ada\x00 \u202eAshby\n")
    assert game.entries[0]["name"] == "Ada Ashby"


def test_the_log_holds_ids_and_no_names(night):
    game = night(4)
    game.bust(game.ids[0], eliminated_by=[game.ids[1]])
    assert "Ashby" not in str(list(Event.objects.values()))


def test_results_download_as_csv_with_formulas_kept_as_text(night, time):
    game = night(currency="JPY", buy_in_minor=500)
    loser, winner = game.enter("=1+1")["id"], game.enter("Zoë, “Z”")["id"]
    game.do("registration/close")
    game.bust(loser, eliminated_by=[winner])
    assert game.api.send("GET", f"{game.path}/results.csv").content.decode().splitlines() == [
        "\ufeffPlace,Name,Prize,Currency,Entry,Knocked out by,Out at",
        '1,"Zoë, “Z”",1000,JPY,1,,',
        '2,\'=1+1,,JPY,1,"Zoë, “Z”",2026-03-06 20:00',
    ]


def test_the_directory_and_saved_structures(api):
    player = api.post("/players", {"name": "Søren O'Hara", "email": "s@example.com"}, 201)
    api.post(f"/players/{player['id']}", {"nickname": "Ace"})
    assert [(p["nickname"], p["email"]) for p in api.get("/players?q=soren+ohara")["items"]] == [
        ("Ace", "s@example.com")
    ]
    saved = api.post("/structures", {"name": "Turbo", "levels": LEVELS}, 201)
    api.post("/structures", {"name": "Turbo", "levels": LEVELS}, 409)
    assert api.get("/structures")["items"] == [saved]
    api.post(f"/structures/{saved['id']}/delete")
    assert api.get("/structures")["count"] == 0


def test_the_payouts_calculator(api):
    body = {"entries": 60, "pool_minor": 600_000, "buy_in_minor": 10_000, "unit_minor": 500}
    prizes = api.post("/calc/payouts", body, 200)["prizes_minor"]
    assert (len(prizes), sum(prizes)) == (9, 600_000)


def test_the_file_calculators(api):
    assert (
        api.post("/calc/read-players", b"1. Ada Ashby\n2. Bram Birch", 200)["players"][1]["name"]
        == "Bram Birch"
    )
    assert api.post("/calc/read-structure", b"25/50\nBreak 10 min\n50/100", 200)["levels"] == [
        level(50, None),
        pause(600),
        level(100, None),
    ]
    assert api.post("/calc/read-players", b"", 422)["detail"]
    assert "5 MB" in api.post("/calc/read-players", b"a" * (MAX_BYTES + 1), 413)["detail"]


@pytest.mark.skipif(not SHARED_DATA.exists(), reason="The reference data is not here.")
def test_a_published_sheet_can_be_played_once_it_has_lengths(api, night):
    sheet = (SHARED_DATA / "structures" / "wsop-2023-main-event.txt").read_bytes()
    levels = [row | {"seconds": 7200} for row in api.post("/calc/read-structure", sheet)["levels"]]
    stored = night(levels=levels).get("structure")
    assert (stored["levels"], stored["warnings"]) == (levels, [])


def test_openapi_and_health_need_no_token(client, db):
    assert client.get("/healthz").status_code == 200
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert all(f"/api/v1/tournaments/{{slug}}/{action}" in paths for action in IN_API)


def test_a_retry_may_order_and_space_its_json_differently(night):
    game = night()
    first = game.api.post(f"{game.path}/entries", b'{"name":"Ada","email":""}', key="tap")
    assert (
        game.api.post(f"{game.path}/entries", b'{"email": "", "name": "Ada"}', key="tap") == first
    )


def test_each_operation_is_named_after_its_route(api):
    paths = api.get("/openapi.json")["paths"]
    names = [details["operationId"] for methods in paths.values() for details in methods.values()]
    assert len(set(names)) == len(names)
    move = paths["/api/v1/tournaments/{slug}/seating/move"]["post"]
    assert move["operationId"] == "post_tournaments_slug_seating_move"
