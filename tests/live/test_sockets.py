"""Real sockets, on a real server."""

import re
from itertools import islice

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.api import Night
from tests.support.servers import frames, next_state


def test_the_state_arrives_on_connect_and_on_every_change(house):
    server, api = house
    game = Night.create(api, 3)
    with server.socket(game.slug) as socket:
        first, fetched = next_state(socket), game.state
        assert first | {"server_time_ms": 0} == fetched | {"server_time_ms": 0}
        answer = game.bust(game.ids[0])
        assert next_state(socket)["version"] == answer["version"]


def test_a_later_socket_is_greeted_with_the_time_left_now(house):
    server, api = house
    game = Night.create(api)
    game.do("clock/start")
    with server.socket(game.slug) as early:
        next_state(early)
        before = game.state
        with server.socket(game.slug) as late:
            assert next_state(late)["server_time_ms"] >= before["server_time_ms"]


def test_a_move_is_told_only_to_the_phones_it_concerns(house):
    server, api = house
    game = Night.create(api, 6, seats_per_table=3)
    mover, other, _third, bystander, *_rest = sorted(game.entries, key=lambda e: e["table"])
    with (
        server.socket(game.slug, f"?player={mover['number']}") as moved,
        server.socket(game.slug, f"?player={bystander['number']}") as unmoved,
    ):
        next_state(moved), next_state(unmoved)
        game.do("seating/swap", entry_id=mover["id"], with_entry_id=other["id"])
        note = next(frame for frame in frames(moved) if "you" in frame)
        assert "clock" not in note
        assert (note["you"]["from_seat"], note["you"]["seat"]) == (mover["seat"], other["seat"])
        last = game.do("clock/start")["version"]
        for frame in frames(unmoved):
            assert "you" not in frame
            if frame.get("version") == last:
                break


def test_another_site_s_page_cannot_listen(house):
    server, api = house
    game = Night.create(api)
    with server.socket(game.slug, origin=f"http://127.0.0.1:{server.port}") as own:
        assert next_state(own)["slug"] == game.slug
    with pytest.raises(InvalidStatus, match="403"):
        server.socket(game.slug, origin="http://elsewhere.invalid").__enter__()


def test_an_unlisted_tournament_needs_a_token(house):
    server, api = house
    game = Night.create(api, public=False)
    for slug in (game.slug, "nowhere"):
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(slug).__enter__()
    with server.socket(
        game.slug, additional_headers={"Authorization": f"Bearer {api.token}"}
    ) as staff:
        assert next_state(staff)["slug"] == game.slug


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(house, chunked):
    _server, api = house
    body = b"a" * 7 * 1024 * 1024
    response = api.send("POST", "/calc/read-players", iter([body]) if chunked else body)
    assert (response.status_code, "5 MB" in response.json()["detail"]) == (413, True)


def test_a_phone_that_was_away_is_told_its_seat_with_the_state(house):
    server, api = house
    game = Night.create(api, 4)
    mover, other, *_rest = game.entries
    left_at = game.state["version"]
    game.do("seating/swap", entry_id=mover["id"], with_entry_id=other["id"])
    with (
        server.socket(game.slug, f"?player={mover['number']}&since={left_at}") as back,
        server.socket(game.slug, "?player=%00%C2%B2&since=never") as nobody,
    ):
        state, note = islice(frames(back), 2)
        assert note["version"] == state["version"] > left_at
        assert (note["you"]["from_seat"], note["you"]["seat"]) == (mover["seat"], other["seat"])
        version = game.do("clock/start")["version"]
        assert next_state(nobody, lambda state: state["version"] == version)


def test_static_text_is_compressed_for_those_who_take_it(house):
    server, _api = house
    path = re.search(r'/static/[^"]+/page\.js', server.http.get("/login").text)[0]
    packed, plain, refused = (
        server.http.get(path, headers={"Accept-Encoding": offer})
        for offer in ("br, gzip", "identity", "gzip;q=0")
    )
    assert packed.content == plain.content == refused.content
    assert packed.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert "Content-Encoding" not in refused.headers
    for name in ("Content-Type", "Cache-Control", "Vary"):
        assert packed.headers[name] == plain.headers[name]
