import pytest
from django.test import Client

from common.failures import Missing
from players import directory
from tests.support.api import Api
from tournaments.identity import player_records
from tournaments.models import Player, SignUp


@pytest.fixture
def add(api):
    return lambda name, **details: api.post("/players", {"name": name} | details)["id"]


@pytest.fixture
def twice(add):
    """One person, in the directory twice."""
    return add("Jon Marsh", email="jon@example.com"), add("John Marsh", phone="555 0100")


def merge(api, kept, duplicate, status=200, key=None, **more):
    return api.post(f"/players/{kept}/merge", {"duplicate_id": duplicate} | more, status, key)


def preview(api, kept, duplicate):
    return api.get(f"/players/{kept}/merge?duplicate_id={duplicate}")


def test_likely_duplicates_are_suggested_and_strangers_are_not(api, add):
    for name, details in [
        ("Søren O'Hare", {"email": "S@example.com"}),
        ("OHare, Soren", {"email": "s@example.com"}),
        ("Big Al", {"phone": "+44 7700 900123"}),
        ("Alan Price", {"phone": "07700 900123"}),
        ("Katharine Bell", {}),
        ("Catharine Bell", {}),
        ("Dan Frost", {}),
        ("Daniel Frost", {}),
        ("Ann Lee", {"member_number": "1"}),
        ("Ann Lee", {"member_number": "2"}),
        ("Guest player 11", {}),
        ("Guest player 12", {}),
    ]:
        add(name, **details)
    pairs = api.get("/players/duplicates")["items"]
    assert [(pair["players"][1]["name"], pair["signs"]) for pair in pairs] == [
        ("OHare, Soren", ["email", "name"]),
        ("Alan Price", ["phone"]),
        ("Catharine Bell", ["similar_name"]),
        ("Daniel Frost", ["similar_name"]),
    ]


def test_everything_moves_and_each_tournament_tells_its_screens(
    api, night, twice, monkeypatch, django_capture_on_commit_callbacks
):
    kept, duplicate = twice
    own, satellite, waiting, other = night(), night(2, seat_minor=30_000), night(), night()
    own.enter(player_id=kept)
    winner = satellite.enter(player_id=duplicate)["id"]
    satellite.do("registration/close")
    satellite.bust(*satellite.ids[:2])
    satellite.do("cage/pay", entry_id=winner)
    waiting.do("alternates", player_id=duplicate)
    assert preview(api, kept, duplicate)["moves"] == {"entries": 1, "sign-ups": 1, "tickets": 1}
    games, places, published = (own, satellite, waiting, other), satellite.places, []
    before = [game.state["version"] for game in games]
    monkeypatch.setattr("tournaments.log.publishing.publish", lambda *sent: published.append(sent))

    with django_capture_on_commit_callbacks(execute=True):
        player = merge(api, kept, duplicate, take=["name"], key="tap")
    assert player == merge(api, kept, duplicate, take=["name"], key="tap")
    assert api.get("/players?q=marsh")["items"] == [player]
    assert (player["id"], player["name"], player["email"], player["phone"]) == (
        *(kept, "John Marsh"),
        *("jon@example.com", "555 0100"),
    )
    after = [game.state["version"] for game in games]
    assert [now - was for was, now in zip(before, after, strict=True)] == [1, 1, 1, 0]
    assert sorted(frame.version for _topic, frame, _notes in published) == sorted(after[:3])
    assert (satellite.entry(winner)["player_id"], satellite.places) == (kept, places)
    assert SignUp.objects.get().player_id == kept
    other.enter(player_id=kept, ticket=api.get("/tickets")["items"][0]["code"])
    api.check(satellite.slug)


def test_a_second_entry_under_another_name_becomes_a_re_entry(api, night, twice):
    kept, duplicate = twice
    game = night(3, max_reentries=0)
    first = game.enter(player_id=kept, method="later")["id"]
    game.do("penalties", entry_id=first, kind="disqualification", amount=100, reason="Abuse")
    bust = game.logged("players_busted")[0]["id"]
    second = game.enter(player_id=duplicate, method="later")["id"]
    link = game.entry(second)["link"]
    warnings = " ".join(preview(api, kept, duplicate)["warnings"])
    assert ("more entries than Friday" in warnings, "disqualified" in warnings) == (True, True)

    merge(api, kept, duplicate)
    api.check(game.slug)
    own = [game.entry(pk) for pk in (first, second)]
    assert [(e["number"], e["bullet"], e["link"]) for e in own] == [(5, 1, link), (5, 2, link)]
    assert [each["balance_minor"] for each in game.items("cage/accounts")] == [-20_000]
    assert "still in" in game.refused("entries", player_id=kept)
    assert game.cannot_undo({"event_id": bust})
    assert "re-entered since" in game.refused("busts/reinstate", entry_id=first)
    game.undo(game.bust(second))
    game.bust(second)
    assert "disqualified" in game.refused("entries", player_id=kept)
    api.check(game.slug)


def test_two_who_are_both_in_are_merged_once_one_is_unregistered(api, night, twice):
    game = night(2)
    first, second = (game.enter(player_id=pk)["id"] for pk in twice)
    assert "at the same time" in merge(api, *twice, 409)["detail"]
    refund = game.do("entries/unregister", entry_id=second)
    merge(api, *twice)
    api.check(game.slug)
    assert "who were merged" in game.cannot_undo(refund)
    assert "still in" in game.refused("entries", player_id=twice[0])
    assert Client().get(game.entry(first)["link"]).status_code == 302


@pytest.mark.parametrize("in_turn", [True, False])
def test_final_books_and_results_stand_when_both_played(api, night, twice, in_turn):
    game = night(2, bounty_minor=1000)
    game.do("payouts", mode="percentages", percentages=[50, 30, 20])
    own = [game.enter(player_id=pk)["id"] for pk in twice]
    game.do("registration/close")
    for pk in [game.ids[1], *(own if in_turn else own[::-1])]:
        game.bust(pk, eliminated_by=game.ids[:1])
    owed = game.get("cage")["drawers"][0]["expected_minor"]
    game.do("cage/count", counted_minor={"cash": owed})
    game.do("cage/finalise")
    results, cage = [(e["place"], e["prize_minor"]) for e in game.entries], game.get("cage")
    assert ("may be two people" in preview(api, *twice)["warnings"][0]) != in_turn

    merge(api, *twice)
    api.check(game.slug)
    assert [(e["place"], e["prize_minor"]) for e in game.entries] == results
    assert game.get("cage") == cage
    assert len(game.items("cage/accounts")) == (2 if in_turn else 3)


def test_a_player_keeps_their_better_place_in_a_queue_and_none_once_seated(api, night, twice):
    kept, duplicate = twice
    queue, seated = night(), night()
    for who in ({"player_id": duplicate}, {"name": "Odile Gale"}, {"player_id": kept}):
        queue.do("alternates", **who)
    seated.enter(player_id=duplicate)
    seated.do("alternates", player_id=kept)
    merge(api, kept, duplicate)
    assert [each["name"] for each in queue.items("sign-ups")] == ["Jon Marsh", "Odile Gale"]
    assert seated.items("sign-ups") == []
    api.check(seated.slug)


def test_namesakes_keep_the_lower_number_and_both_their_notes(api, add):
    first, second, third = (add("Ann Lee", notes=note) for note in ("Left-handed", "Deaf", ""))
    assert merge(api, second, first)["notes"] == "Deaf\nLeft-handed"
    assert [directory.find(pk).label for pk in (second, third)] == ["Ann Lee", "Ann Lee (3)"]


def test_a_merge_that_cannot_be_is_refused_and_a_stale_form_revives_nobody(api, add, twice):
    kept, duplicate = twice
    assert "two different" in merge(api, kept, kept, 422)["detail"]
    merge(api, kept, 10**9, 404)
    long = [add("Ann Lee", notes=letter * 3000) for letter in "ab"]
    assert "Shorten" in merge(api, *long, 409)["detail"]
    stale = directory.find(duplicate)
    merge(api, kept, duplicate)
    with pytest.raises(Missing):
        directory.save(stale, notes="Late")


def test_every_key_to_a_player_is_followed_even_without_a_reverse_name():
    followed = {rows.model.__name__ for _key, rows in player_records.rows_of(Player(pk=1))}
    assert followed >= {"Entry", "SignUp"}


def test_a_director_compares_chooses_and_confirms(twice, director):
    kept, duplicate = twice
    page = f"/directory/{kept}/merge/{duplicate}"
    for way_there in ("/directory/duplicates", f"/directory/{kept}/merge?q=marsh"):
        assert f'href="{page}"' in director.get(way_there).text
    unconfirmed = director.post(page, {"name": "duplicate"})
    assert 'value="duplicate" checked' in unconfirmed.text
    assert Player.objects.count() == 2
    form = {"name": "duplicate", "confirmed": "on", "idempotency_key": "tap"}
    for _double_tap in range(2):
        assert "now one player, John Marsh" in director.post(page, form, follow=True).text


def test_only_a_director_of_the_house_merges_or_erases(night, twice, browser_of):
    kept, duplicate = twice
    pages = ["duplicates", f"{kept}/merge", f"{kept}/merge/{duplicate}", f"{kept}/erase"]
    for role, scope in [("floor", ""), ("cashier", ""), ("director", night().slug)]:
        api, browser = Api.by_link(role, scope), browser_of(role, scope)
        for path in ("duplicates", f"{kept}/merge?duplicate_id={duplicate}", f"{kept}/erase"):
            api.get(f"/players/{path}", 403)
        merge(api, kept, duplicate, 403)
        api.post(f"/players/{kept}/erase", status=403)
        for page in pages:
            assert browser.post(f"/directory/{page}", {"confirmed": "on"}).status_code == 403
