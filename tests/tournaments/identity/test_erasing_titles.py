"""An erased name in the names of other things, and in SQLite's files."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client

from accounts import actors
from accounts.callers import Caller
from accounts.models import StaffLink
from backups import tasks
from leagues.models import League, Night
from screens import codes
from tests.support.api import LEVELS, Api
from tests.tournaments.identity.test_erasing import DETAILS, NAME, Retrying, erase, traces_by_table
from tournaments.identity import erasing, player_records, scrubbing
from tournaments.models import Player, Tournament
from tournaments.reports import summaries
from tournaments.state.lookups import find


@pytest.fixture
def api(db):
    return Retrying.director()


def play(game, player_id):
    """They enter, and go out at once."""
    own = game.do("entries", player_id=player_id)["id"]
    game.bust(own)
    return own


def names():
    return list(Tournament.objects.order_by("id").values_list("name", flat=True))


def test_no_name_or_address_keeps_a_trace_and_all_that_led_there_still_does(api, night, time):
    player = api.post("/players", DETAILS)["id"]
    extra = {"name": "Quixote’s round", "sale": "extra", "staff_minor": 500, "chips": 100}
    party = night(2, name="Zoltán’s birthday game", prices=[extra])
    party.do("extras", entry_id=party.ids[0], price=extra["name"])
    party.do("payouts", mode="automatic", goods=[{"place": 1, "name": "The Rocinante trophy"}])
    play(party, player)
    renamed = night(name=f"{NAME} Memorial")
    renamed.do("settings", name="Memorial")
    renamed.do("flights", day=2)
    renamed.do("flights/change", flight=f"{renamed.slug}_day-2", name=f"{NAME} Day")
    satellite = night(name="Satellite", seat_minor=10_000)
    satellite.do("settings", target=party.slug)
    link = {"label": "Zoltan’s phone", "role": "director", "tournament": party.slug}
    host = Api(api.post("/staff/links", link)["token"])
    api.post("/staff/links", {"label": NAME, "role": "cashier"})
    api.post("/series", {"template": party.slug, "weekdays": ["mon"]})
    league = api.post("/leagues", {"name": "Quixote League", "season": {"name": "Zoltán’s year"}})
    season = f"/seasons/{league['seasons'][0]['id']}"
    api.post(f"{season}/nights", {"tournament": party.slug})
    api.post(f"{season}/imports", f"Night,Player,Place\nQuixote Cup,{NAME},1\n".encode())
    api.post("/house-rules", {"title": f"The {NAME} rule", "text": f"Ask {NAME}."})
    for name in ("[…] special", f"{NAME} special"):
        api.post("/structures", {"name": name, "levels": LEVELS})
    api.post("/looks", {"name": f"{NAME} red"})
    tables = [{"numbers": "1-2", "seats": 6, "section": f"{NAME} corner"}]
    api.post("/floor-plans", {"name": f"{NAME} hall", "tables": tables})
    code = codes.issue(actors.digest("a TV")).text
    api.post("/tvs", {"code": code, "name": "Zoltán’s TV", "tournament": party.slug})
    warnings = api.get(f"/players/{player}/erase")["warnings"]
    assert "The tournament “Zoltán’s birthday game” becomes “[…]’s birthday game”." in warnings

    erase(api, player)
    assert traces_by_table() == {}
    assert names() == ["[…]’s birthday game", "Memorial", "Satellite", "[…]’s birthday game"]
    assert (League.objects.get().name, Night.objects.get(tournament=None).name) == (
        "[…] League",
        "[…] Cup",
    )
    slug = find(satellite.slug).target
    assert re.fullmatch("birthday-game-[0-9a-f]{4}", slug)
    assert Client().get(f"/t/{party.slug}/").status_code == 404
    moved = type(party)(host, slug)
    moved.do("clock/start")
    bought = {"entry_id": moved.ids[0], "price": "[…]’s round"}
    assert "has had" in moved.by(api).refused("extras", **bought)


def test_an_ordinary_word_and_another_players_name_stay(api, night):
    player = api.post("/players", {"name": "Ada Friday", "nickname": "Turbo"})["id"]
    for name in ("Friday Turbo", "Ada’s party"):
        play(night(2, name=name), player)  # with Ada Ashby
    night(name="Ada’s other party")
    before = list(Tournament.objects.order_by("id").values_list("name", "slug"))
    erase(api, player)
    assert list(Tournament.objects.order_by("id").values_list("name", "slug")) == before


def test_a_name_that_a_title_runs_on_goes_and_an_events_number_stays(api, night):
    player = api.post("/players", DETAILS | {"member_number": "12"})["id"]
    for name in ("Zoltans birthday", "Quixote_Cup", "Zoltan40", "Event #12"):
        play(night(2, name=name), player)
    erase(api, player)
    assert traces_by_table() == {}
    assert names() == ["[…] birthday", "[…]_Cup", "[…]", "Event #12"]


def test_a_director_keeps_a_word_that_is_also_the_pubs_name(api, night, director):
    player = api.post("/players", {"name": "Tom Crown"})["id"]
    for name in ("The Crown Monday", "Tom’s leaving do", "Tom Crown Memorial"):
        play(night(2, name=name), player)
    page = f"/directory/{player}/erase"
    assert re.findall(r'name="keep" value="(\w+)"', director.get(page).text) == ["Tom", "Crown"]
    assert "The Crown Monday" in director.get(page).text
    assert "The Crown Monday" not in str(api.get(f"/players/{player}/erase?keep=crown"))
    director.post(f"{page}?keep=Crown", {"confirmed": "on"})
    assert names() == ["The Crown Monday", "[…]’s leaving do", "[…] Memorial"]
    assert find("the-crown-monday")


def test_an_address_does_not_change_under_a_tournament_in_play(api, night):
    player, game = api.post("/players", DETAILS)["id"], night(2, name=f"{NAME} Cup")
    game.do("clock/start")
    assert "has their name in its address" in erase(api, player, 409)["detail"]
    game.do("registration/close")
    game.bust(game.ids[0])
    erase(api, player)
    assert names() == ["[…] Cup"]


def files_with_the_name():
    database = Path(connection.settings_dict["NAME"])
    files = database.parent.glob(f"{database.name}*")
    return [file.name for file in files if b"quixote" in file.read_bytes().lower()]


@pytest.mark.sqlite
def test_sqlite_syncs_fully_and_zeroes_what_it_deletes(db):
    assert [scrubbing._pragma(name) for name in ("fullfsync", "secure_delete")] == [1, 1]


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("while_a_backup_reads", [False, True])
def test_the_name_leaves_the_file_and_its_log(api, night, while_a_backup_reads, monkeypatch):
    monkeypatch.setattr(scrubbing, "READERS_MS", 10)
    monkeypatch.setattr(tasks.rolling, "roll_if_due", lambda: None)
    player = api.post("/players", DETAILS)["id"]
    play(night(2, name=f"{NAME} Cup"), player)
    with closing(sqlite3.connect(connection.settings_dict["NAME"], isolation_level=None)) as other:
        other.executescript(  # as an earlier version could leave it
            f"PRAGMA secure_delete=OFF; CREATE TABLE old AS SELECT '{NAME * 2000}'; DROP TABLE old"
        )
        if while_a_backup_reads:
            other.execute("BEGIN")
            other.execute("SELECT * FROM tournaments_player").fetchall()
        assert files_with_the_name()
        erase(api, player)
        if while_a_backup_reads:
            assert files_with_the_name()
            other.execute("COMMIT")
            tasks.roll()
        assert files_with_the_name() == []


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_large_file_is_rewritten_only_once_play_has_stopped(api, night, time, monkeypatch):
    monkeypatch.setattr(scrubbing, "QUICK_BYTES", 0)
    player = api.post("/players", DETAILS)["id"]
    play(night(2), player)
    erase(api, player)
    scrubbing.scrub_if_needed()
    assert scrubbing._pragma("user_version") == scrubbing.NEEDED
    time.shift(scrubbing.QUIET_FOR)
    scrubbing.scrub_if_needed()
    assert (scrubbing._pragma("user_version"), files_with_the_name()) == (scrubbing.DONE, [])


def test_what_is_typed_between_the_search_and_the_erasure_is_blanked_too(api, night):
    player, game = api.post("/players", DETAILS)["id"], night(2, name=f"{NAME} Cup")
    play(game, player)
    found = erasing.search(Player.objects.get(pk=player))
    game.do("announcements", text=f"Goodbye, {NAME}")
    game.do("settings", name=f"{NAME} Memorial", staff_notes=f"{NAME} has left")
    erasing.erase(Caller(actors.SYSTEM), found)
    assert (names(), traces_by_table()) == (["[…] Memorial"], {})


def test_a_night_that_is_long_over_gets_a_new_version_and_keeps_its_report_line(api, night, time):
    player, game = api.post("/players", DETAILS)["id"], night(1, draw=False)
    own = game.do("entries", player_id=player)["id"]
    game.do("registration/close")
    version = game.bust(own)["version"]
    summaries.catch_up()
    time.shift(2 * player_records.STILL_WATCHED)
    erase(api, player)
    assert list(Tournament.objects.values_list("version", "summary_version")) == [
        (version + 1,) * 2
    ]


def test_two_erasures_that_overlap_leave_neither_name_and_the_link_follows(api, night):
    players = [api.post("/players", {"name": name})["id"] for name in (NAME, "Wanda Marlowe")]
    game = night(name=f"{NAME} and Wanda Marlowe party")
    api.by_link("floor", game.slug)
    for found in [erasing.search(player) for player in Player.objects.filter(pk__in=players)]:
        erasing.erase(Caller(actors.SYSTEM), found)
    slug = Tournament.objects.get().slug
    assert (names(), slug[:-5]) == (["[…] and […] party"], "and-party")
    assert StaffLink.objects.get().scope == slug


def test_a_form_to_revoke_that_is_sent_again_claims_nothing(api, director):
    player = Player.objects.get(pk=api.post("/players", DETAILS)["id"])

    def send(what, key):
        form = {"do": what, "idempotency_key": key}
        return director.post(f"/directory/{player.pk}/pass", form, follow=True).text

    assert "No phone is known" in send("revoke", "first")
    send("give", "second")
    assert "No phone is known as Z" not in send("revoke", "first")
    assert player.passes.count() == 1
