"""A restore takes the data back, and not who may come in."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import actors, setup, staff
from accounts.models import ApiToken, Role, StaffLink, User, new_secret
from backups import storage
from backups.credentials import CREDENTIALS
from screens import codes
from screens.models import Tv
from tables.models import Occupant
from tests.backups import card_room
from tests.backups.helpers import backed_up_models, run
from tests.backups.keep_one import KEPT
from tests.support.api import Api, Night
from tests.support.tables import seated_phones
from tournaments.models import Entry, SignUp, Tournament

OLD, NEW = "the old password", "the new password"
LIKE_A_SECRET = re.compile(r"secret|pass|token|digest|device|code|pin\b|key|hash|picked|revoked")
LETS_NOBODY_IN = {
    "accounts_storedanswer.key",  # only repeats an answer, to the actor who had it
    "tournaments_event.key",
    "tournaments_upload.digest",  # of a public picture
    "leagues_night.sheet_digest",
    "leagues_night.source_digest",
    "tournaments_alias.digest",
    "tournaments_importchoices.sheet_digest",
    "tournaments_ticket.code",  # never replaced, and only the cage takes it
    "tables_dealtin.device",  # who was dealt a past hand
    "tournaments_ruling.search_key",
    *(f"tournaments_player.{kind}_key" for kind in ("name", "search", "contact", "member")),
}


def test_every_column_that_looks_like_a_secret_is_declared():
    fields = {
        f"{model._meta.db_table}.{field.column}": field
        for model in backed_up_models()
        for field in model._meta.concrete_fields
    }
    declared = {
        f"{each.table}.{column}"
        for each in CREDENTIALS
        for column in (*each.columns, *each.switches, *each.revoked_by_deleting)
    }
    suspects = {
        name
        for name, field in fields.items()
        if LIKE_A_SECRET.search(field.column) or field.default is new_secret
    }
    assert suspects - declared == LETS_NOBODY_IN, "add it to backups/credentials.py"
    assert declared <= fields.keys()


@pytest.fixture
def back_up(tmp_path, time):
    """Takes one, with a minute on either side."""

    def take():
        time.shift(timedelta(minutes=1))
        run("backup", file := tmp_path / f"{new_secret()}.shuffleup")
        time.shift(timedelta(minutes=1))
        return file

    return take


@pytest.fixture
def restore(time):
    def over_the_data(file):
        time.shift(timedelta(minutes=1))
        return run("restore", file, "--replace")

    return over_the_data


def signed_in(name, password):
    browser = Client()
    answer = browser.post("/login", {"username": name, "password": password})
    return browser if answer.status_code == 302 else None


def works(token):
    return Api(token).send("GET", "/players").status_code != 401


def opens(link):
    return Client().get(link).status_code == 302


def wipe():
    """Leaves a new database, which gives out the same ids."""
    call_command("flush", interactive=False)


def test_staff_who_were_shut_out_stay_out(api, back_up, restore):
    ada, bram, cleo = (staff.create_account(n, Role.DIRECTOR, OLD) for n in ("Ada", "Bram", "Cleo"))
    stolen, token = signed_in("Ada", OLD), staff.issue_token(ada)
    revoked, kept = (api.post("/staff/links", {"label": n, "role": "director"}) for n in "AB")
    on_a_link = Client()
    on_a_link.get(revoked["path"])
    lost, bar = (
        api.post("/tvs", {"code": codes.issue(actors.digest(n)).text, "show": "lobby"})["id"]
        for n in ("lost", "bar")
    )
    file = back_up()
    staff.change_account(ada, Role.DIRECTOR, True, NEW)
    staff.change_account(bram, Role.DIRECTOR, False)
    staff.change_account(cleo, Role.CASHIER, True)
    ada.tokens.all().delete()
    api.post(f"/staff/links/{revoked['id']}/revoke")
    api.post(f"/tvs/{lost}/forget")
    own = signed_in("Ada", NEW)

    said = restore(file)
    assert "left so: accounts (3), API tokens (1), staff links (1), paired TVs (1)." in said
    assert (signed_in("Ada", OLD), signed_in("Bram", OLD)) == (None, None)
    assert signed_in("Cleo", OLD).get("/backups").status_code == 403
    assert [each.get("/backups").status_code == 200 for each in (own, stolen, on_a_link)] == [
        True,
        False,
        False,
    ]
    assert [works(each) for each in (token, revoked["token"])] == [False, False]
    assert [works(each) for each in (api.token, kept["token"])] == [True, True]
    assert [tv.pk for tv in Tv.objects.all()] == [bar]


def test_links_and_codes_that_were_replaced_stay_so(night, back_up, restore):
    def ways_in():
        return (
            list(Tournament.objects.values_list("watch_secret", "room_secret", "public")),
            list(Entry.objects.order_by("id").values_list("secret", "picked_by")),
            list(SignUp.objects.values_list("secret")),
            list(Occupant.objects.order_by("id").values_list("devices", "claimed_at")),
        )

    game = night(2, dealt=True, room_code=True, self_registration=True)
    first, second = seated_phones(game)
    Client().post(f"/t/{game.slug}/join", {"name": "Late Comer"})
    late = game.do("sign-ups/confirm", sign_up_id=SignUp.objects.get().pk)["id"]
    Entry.objects.filter(pk=second.id).update(picked_by="a stranger's phone")
    old = [game.entry(first.id)["link"], SignUp.objects.get().get_absolute_url()]
    file, then = back_up(), ways_in()
    for entry in (first.id, late):
        game.do("entries/new-link", entry_id=entry)
    game.do("entries/free-name", entry_id=second.id)
    game.do("settings", public=False, name="Renamed")
    game.do("links/new-unlisted")
    game.do("links/new-room-code")
    now, new = ways_in(), game.entry(first.id)["link"]
    assert all(before != after for before, after in zip(then, now, strict=True))

    restore(file)
    assert (ways_in(), game.state["name"]) == (now, "Friday")
    assert [opens(link) for link in (*old, new)] == [False, False, True]
    assert "Everything adds up" in run("verify")


def test_players_who_were_merged_part_with_a_link_each_and_the_erased_are_named(
    api, night, back_up, restore
):
    game = night(4, max_reentries=1)
    first, second, *_rest = game.entries
    game.do("clock/start")
    game.bust(first["id"])
    game.bust(second["id"])
    file = back_up()
    api.post(f"/players/{second['player_id']}/merge", {"duplicate_id": first["player_id"]})
    api.post(f"/players/{second['player_id']}/erase")

    assert restore(file).splitlines()[-3:] == [
        "These players had been erased, and are back. Erase them again:",
        *(f"  {each['name']}, at /directory/{each['player_id']}/erase" for each in (first, second)),
    ]
    assert len({each["link"] for each in game.entries} - {first["link"], second["link"]}) == 4


def test_trying_one_backup_after_another_revives_nothing_and_loses_nothing(
    api, night, back_up, restore
):
    too_old = back_up()
    game, ada = night(2), staff.create_account("Ada", Role.DIRECTOR, OLD)
    revoked, kept = staff.issue_token(ada), staff.issue_token(ada)
    link = game.entries[0]["link"]
    right = back_up()
    ApiToken.objects.filter(digest=actors.digest(revoked)).delete()
    staff.change_account(ada, Role.DIRECTOR, True, NEW)
    game.do("entries/new-link", entry_id=game.ids[0])

    restore(too_old)
    staff.issue_token(staff.create_account("Takes Her Id", Role.FLOOR, OLD))
    restore(right)
    assert (works(revoked), works(kept), opens(link)) == (False, True, False)
    assert signed_in("Ada", NEW).get("/backups").status_code == 200


def test_another_installation_keeps_its_own_though_ids_and_names_coincide(
    transactional_db, back_up, restore
):
    def set_up(password):
        wipe()
        api = Api(staff.issue_token(staff.create_account("Sam", Role.DIRECTOR, password)))
        link = api.post("/staff/links", {"label": "Floor", "role": "floor"})
        return api, link, Night.create(api, 2).entries[0]

    theirs, their_link, their_player = set_up(OLD)
    file = back_up()
    ours, our_link, our_player = set_up(NEW)
    assert (our_link["id"], our_player["id"]) == (their_link["id"], their_player["id"])
    ours.post(f"/staff/links/{our_link['id']}/revoke")
    Night(ours, "friday").do("entries/unregister", entry_id=our_player["id"])
    ours.post(f"/players/{our_player['player_id']}/erase")

    said = restore(file)
    assert ("as they were in the backup" in said, "erased" in said) == (True, False)
    assert (bool(signed_in("Sam", OLD)), signed_in("Sam", NEW)) == (True, None)
    assert [works(t) for t in (theirs.token, their_link["token"], ours.token)] == [
        True,
        True,
        False,
    ]
    assert opens(their_player["link"])


def test_an_installation_with_only_an_account_is_known_by_it(db, back_up, restore):
    ada = staff.create_account("Ada", Role.DIRECTOR, OLD)
    file = back_up()
    staff.change_account(ada, Role.DIRECTOR, True, NEW)
    restore(file)
    assert (signed_in("Ada", OLD), bool(signed_in("Ada", NEW))) == (None, True)


def test_a_standby_takes_the_changes_in_a_newer_backup_and_keeps_its_own(
    transactional_db, night, back_up, restore
):
    game = night(2)
    ada, bram = (staff.create_account(name, Role.DIRECTOR, OLD) for name in ("Ada", "Bram"))
    monday, link = back_up(), game.entries[0]["link"]
    staff.change_account(ada, Role.DIRECTOR, True, NEW)
    game.do("entries/new-link", entry_id=game.ids[0])
    tuesday = back_up()

    wipe()
    restore(monday)
    staff.change_account(bram, Role.DIRECTOR, False)
    restore(tuesday)
    assert (signed_in("Ada", OLD), signed_in("Bram", OLD), opens(link)) == (None, None, False)
    restore(monday)
    assert (signed_in("Ada", OLD), signed_in("Bram", OLD), opens(link)) == (None, None, False)


def test_a_newer_backup_revokes_on_a_copy_that_has_fallen_behind(
    transactional_db, api, night, back_up, restore
):
    game, ada = night(2, public=False, dealt=True), staff.create_account("Ada", Role.DIRECTOR, OLD)
    seated_phones(game)
    link = api.post("/staff/links", {"label": "Floor", "role": "floor"})
    old = [link["path"], game.entries[0]["link"], game.get("links")["unlisted_path"]]
    before = back_up()
    ada.set_password(NEW)  # as `changepassword` does
    ada.save()
    api.post(f"/staff/links/{link['id']}/revoke")
    game.do("entries/new-link", entry_id=game.ids[0])
    game.do("links/new-unlisted")
    after = back_up()

    wipe()
    restore(before)
    assert all(map(opens, old))
    assert "left so" not in restore(after)
    assert (signed_in("Ada", OLD), any(map(opens, old))) == (None, False)
    assert Occupant.objects.filter(claimed_at=None).count() == 1


def test_a_revoked_pass_and_mail_that_was_stopped_stay_so(api, back_up, restore):
    ada = f"/players/{api.post('/players', {'name': 'Ada', 'email': 'ada@example.com'})['id']}"
    kept = api.post(f"/players/{api.post('/players', {'name': 'Bram'})['id']}/pass")["link"]
    lost = api.post(f"{ada}/pass")["link"]
    api.post(f"{ada}/mail", {"agrees": True})
    file = back_up()
    api.post(f"{ada}/pass/revoke")
    api.post(f"{ada}/mail", {"agrees": False})
    restore(file)
    assert (opens(lost), opens(kept), api.get(f"{ada}/mail")["agrees"]) == (False, True, False)


def test_a_used_set_up_link_and_a_league_that_was_hidden_stay_shut(api, back_up, restore):
    link, league = setup.first_links()["Set up"], api.post("/leagues", {"name": "Pub"})["slug"]
    file = back_up()
    assert Client().post(link, {"name": "Dana", "password": NEW}).status_code == 302
    api.post(f"/leagues/{league}", {"public": False})
    restore(file)
    pages = link, setup.first_links()["Set up"], f"/leagues/{league}"
    assert [Client().get(page).status_code for page in pages] == [403, 200, 404]


def test_with_the_database_gone_the_newest_kept_backup_says_what_was_revoked(
    transactional_db, api, back_up, restore
):
    link = api.post("/staff/links", {"label": "Floor", "role": "floor"})
    file = back_up()
    api.post(f"/staff/links/{link['id']}/revoke")
    storage.keep(storage.Reason.ROLLING)
    wipe()
    restore(file)
    assert (works(link["token"]), works(api.token)) == (False, True)


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_backup_with_an_older_schema_revives_nothing(transactional_db, restore):
    file = KEPT / "0.1.0-before-totals.shuffleup"
    restore(file)
    api = Api(card_room.TOKEN)
    api.post(f"/staff/links/{StaffLink.objects.get(secret=card_room.FLOOR_LINK).pk}/revoke")
    Night(api, "main-event").do("entries/new-link", entry_id=1)
    staff.change_account(User.objects.get(), Role.DIRECTOR, True, NEW)
    printed = list(Tournament.objects.order_by("id").values_list("room_secret"))

    assert "left so: accounts (1), staff links (1), players’ links (1)." in restore(file)
    assert (works(card_room.FLOOR_LINK), opens(f"/p/{card_room.PLAYER_LINK}")) == (False, False)
    assert signed_in("Director", card_room.PASSWORD) is None
    assert list(Tournament.objects.order_by("id").values_list("room_secret")) == printed
