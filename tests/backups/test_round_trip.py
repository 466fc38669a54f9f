from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection, connections
from django.db.models import JSONField, Value

from accounts.models import StoredAnswer
from backups import archive, restoring, saving
from engine.cards import DECK
from tables.models import Hand
from tests.backups import card_room
from tests.backups.helpers import Unpacked, a_backup, everything, run
from tests.support.api import Api
from tests.support.tables import seated_phones, stacks, to_next_deadline, work
from tournaments import tasks
from tournaments.models import Player, Tournament


def done(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.postgresql
def test_every_row_of_every_table_comes_back_by_way_of_a_new_laptop(db, new_laptop, file):
    """On PostgreSQL, that is there and back between the two databases."""
    card_room.build()
    restoring.void_dealt_hands()  # or that would be a difference
    before, epochs = everything(), set(Tournament.objects.values_list("epoch", flat=True))
    assert [label for label, rows in before.items() if not rows] == [], "add one to the card room"
    assert "Backed up 10 tournaments and 15 players" in run("backup", file)
    Api(card_room.TOKEN).post("/players", {"name": "After The Backup"})

    assert "Restored 10 tournaments" in done(new_laptop.run("restore", file))
    done(new_laptop.run("backup", file))
    run("restore", file, "--replace")

    assert everything() == before
    assert len(set(Tournament.objects.values_list("epoch", flat=True)) - epochs) == 10
    assert "Everything adds up" in run("verify")


def test_the_id_of_a_deleted_row_is_not_given_out_again(api, file):
    api.post("/players", {"name": "Stays"})
    gone = api.post("/players", {"name": "Goes"})["id"]
    Player.objects.filter(pk=gone).delete()
    run("backup", file)
    for _again in range(2):  # the second backup is of sequences that are yet to be used
        run("restore", file, "--replace")
        run("backup", file)
    assert api.post("/players", {"name": "Arrives"})["id"] == gone + 1


def test_a_time_keeps_its_microseconds_and_json_its_null(db, file):
    times = [datetime(2026, 3, 6, 20, 0, 0, n, tzinfo=UTC) for n in (0, 1, 999_999)]
    answers = [None, {"big": 2**70, "float": 0.1, "text": 'a\n"🂡"\u2028\\u0000'}, [[], {}, None]]
    for at, answer in zip(times, answers, strict=True):
        StoredAnswer.objects.create(key=str(at), created_at=at, answer=answer)
    StoredAnswer.objects.create(key="null", answer=Value(None, JSONField()))
    run("backup", file)
    run("restore", file, "--replace")
    assert [StoredAnswer.objects.get(created_at=at).answer for at in times] == answers
    assert StoredAnswer.objects.get(answer=None).key == "null"
    assert StoredAnswer.objects.get(answer__isnull=True).created_at == times[0]


def test_text_that_only_sqlite_takes_is_mended_for_postgresql_and_reported(api, file):
    api.post("/players", {"name": "Ada"}, key="once")
    odd = Unpacked(a_backup()).change("tournaments_player", name="A\0da", phone="5" * 41)
    answer = r'["\u0000", "\\u0000", "\ud83c\udca1", "\ud83c", "\udca1"]'
    file.write_bytes(odd.change("accounts_storedanswer", answer=answer).packed())
    said = run("restore", file, "--replace")
    player, answer = Player.objects.get(), StoredAnswer.objects.get().answer
    if connection.vendor == "postgresql":
        assert (player.name, player.phone) == ("A\ufffdda", "5" * 40)
        assert answer == ["\ufffd", r"\u0000", "🂡", "\ufffd", "\ufffd"]
        assert "In tournaments_player.name, PostgreSQL could not store 1 of" in said
    else:
        assert (player.name, player.phone) == ("A\0da", "5" * 41)
        assert answer == ["\0", r"\u0000", "🂡", "\ud83c", "\udca1"]


def test_a_hand_in_play_has_no_deck_in_a_backup_and_is_void_when_restored(night, time, file):
    game = night(3, dealt=True)
    phones = seated_phones(game)
    game.do("clock/start")
    work()
    sealed = Hand.objects.get().deck.rpartition(":")[2].encode()
    run("backup", file)
    assert not any(sealed in member for member in Unpacked(file.read_bytes()).members.values())

    run("restore", file, "--replace")  # under the same key, which would have opened it
    for phone in phones:
        assert set(phone.api.get(f"{game.path}/seat/cards")["hole"]).isdisjoint(DECK)
        phone.act("call", 409)
    tasks.restart_turns()
    to_next_deadline(time)
    table = game.get("tables/1")
    assert (table["hand_number"], set(stacks(table).values())) == (2, {10_000})
    assert game.get("tables/1/hands/1")["void"]
    assert all(set(phone.state["hole"]) < set(DECK) for phone in phones)


def test_staff_stay_signed_in_where_the_backup_is_restored(director, file):
    run("backup", file)
    run("restore", file, "--replace")
    assert director.get("/backups").status_code == 200


def test_a_backup_is_of_one_moment_and_holds_up_no_command(transactional_db, night, file):
    game = night(6)
    game.do("clock/start")
    before, waiting = everything(), game.ids[1:]

    def bust_in_another_thread(done, total):
        if waiting:
            with ThreadPoolExecutor(1) as other:
                other.submit(game.bust, waiting.pop()).result()
                other.submit(connections.close_all).result()

    with file.open("w+b") as opened:
        saving.write(opened, bust_in_another_thread)
    assert game.state["players_left"] == 1
    with archive.opened(file) as backup:
        restoring.restore(backup)
    assert everything() == before
