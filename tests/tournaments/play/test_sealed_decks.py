"""Cards that were folded unseen can be read nowhere until the tournament has finished."""

import pytest
from django.core import serializers
from django.core.management import call_command
from django.test import Client

from tables.models import Hand
from tests.backups.helpers import Unpacked, a_backup, backed_up_models, run
from tests.support.tables import check_or_call, seated_phones, shove, to_next_deadline, work
from tests.tournaments.play.test_dealt import fold, is_over, play_until


def fold_one_and_show_down(hand):
    everyone_is_in = all(player["live"] for player in hand["players"])
    return fold(hand) if everyone_is_in and hand["street"] else check_or_call(hand)


@pytest.fixture
def played(dealt, time):
    """One hand is settled, and no other dealt. Gives the phone that folded, and its cards."""
    game, phones = dealt()
    game.do("registration/close")
    game.do("clock/pause")
    holes = {phone.state["seat"]: (phone, phone.state["hole"]) for phone in phones}
    hand = play_until(game, phones, time, is_over, fold_one_and_show_down)["hand"]
    to_next_deadline(time)
    (folded,) = (player["seat"] for player in hand["players"] if not player["shown"])
    return game, *holes[folded]


def stored_cards(hole):
    """Those of these cards that are anywhere in the database, or in a backup's decks."""
    rows = (row for model in backed_up_models() for row in model._base_manager.all())
    text = serializers.serialize("json", rows)
    decks = [
        hand[name]
        for hand in Unpacked(a_backup()).rows("tables_hand")
        for name in ("deck", "public_deck")
        if not hand[name].startswith("sealed:")
    ]
    return [card for card in hole if f'"{card}"' in text or any(card in deck for deck in decks)]


def public_history(game):
    paths = ("tables/1/hands/1.txt", "tables/1/hands/1.phh", "hands.phhs")
    assert Client().get(f"/t/{game.slug}/tables/1/hands/1").status_code == 200
    return [
        game.get("tables/1/hands/1"),
        *(Client().get(f"/t/{game.slug}/{p}").text for p in paths),
    ]


def own_cards(game, phone):
    players = game.by(phone.api).get("tables/1/hands/1")["moments"][0]["hand"]["players"]
    return next(player["cards"] for player in players if player["name"] == phone.name)


def finish(game):
    game.bust(game.ids[0])
    return game.bust(game.ids[1])


def test_they_are_sealed_until_the_finish_and_again_if_it_is_undone(played):
    game, phone, hole = played
    history = public_history(game)
    assert (stored_cards(hole), own_cards(game, phone)) == ([], hole)

    last_bust = finish(game)
    assert (stored_cards(hole), own_cards(game, phone)) == (hole, hole)
    game.undo(last_bust)
    assert (stored_cards(hole), own_cards(game, phone)) == ([], hole)
    assert public_history(game) == history


def test_another_key_opens_all_that_was_public_and_spoils_nothing(played, settings):
    game, phone, hole = played
    history, key = public_history(game), settings.SECRET_KEY
    settings.SECRET_KEY = "another"
    assert (public_history(game), own_cards(game, phone)) == (history, ["??", "??"])
    assert finish(game)["status"] == "finished"
    assert public_history(game) == history
    settings.SECRET_KEY = key
    assert own_cards(game, phone) == hole


def test_a_finished_tournament_needs_no_key(played, settings):
    game, phone, hole = played
    finish(game)
    settings.SECRET_KEY = "another"
    assert own_cards(game, phone) == hole


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_backup_from_mid_tournament_plays_on(played, time, settings, tmp_path, elsewhere):
    game, phone, hole = played
    settings.DATA_FOLDER, history = tmp_path, public_history(game)
    game.do("clock/start")
    work()
    run("backup", file := tmp_path / "night.shuffleup")
    settings.SECRET_KEY += "elsewhere" * elsewhere
    run("restore", file, "--replace")
    assert public_history(game) == history
    assert own_cards(game, phone) == (["??", "??"] if elsewhere else hole)
    play_until(game, [], time, lambda table: table["hand_number"] == 3)


def test_a_hand_that_outlasts_the_finish_is_unsealed_too(dealt, time):
    game, phones = dealt(8, seats_per_table=4, buy_in_minor=700, seat_minor=800)
    game.do("registration/close")
    while game.state["status"] != "finished":
        play_until(game, phones, time, is_over, shove)
        time.shift(6)
        work()
    assert game.get("tables/2")["hand"]
    play_until(game, phones, time, lambda table: not table["hand"], fold, number=2)
    assert [hand.deck[:7] == "sealed:" for hand in Hand.objects.all()] == [False, False]


@pytest.mark.slow
def test_decks_that_the_release_stored_in_the_clear_are_sealed(
    transactional_db, played, night, time, settings
):
    game, phone, hole = played
    history = public_history(game)
    over = night(2, name="Over", dealt=True)
    phones = seated_phones(over)
    over.do("registration/close")
    over.do("clock/start")
    play_until(over, phones, time, lambda table: "over" in table["notice"])
    before = list(Hand.objects.order_by("id").values_list("deck", "public_deck"))

    call_command("migrate", "tables", "0004", verbosity=0, skip_checks=True)
    Hand.objects.update(public_deck="")
    assert all(card in Hand.objects.order_by("id")[0].deck for card in hole)
    call_command("migrate", verbosity=0, skip_checks=True)

    first, *others = Hand.objects.order_by("id").values_list("deck", "public_deck")
    assert (first[0][:7], first[1], others) == ("sealed:", before[0][1], before[1:])
    assert own_cards(game, phone) == hole
    settings.SECRET_KEY = "another"
    assert public_history(game) == history
