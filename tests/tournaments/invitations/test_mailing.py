"""Invitations by mail, against a real SMTP server."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from tests.support import eventually
from tests.support.api import Night
from tests.support.flights import Festival
from tests.support.mail import MailServer
from tournaments import tasks

ORIGIN = "http://poker.test"
NEXT_WEEK = {"self_registration": True, "starts_at": "2026-03-16T19:00:00Z"}  # in ten days


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.MAIL_IS_ON, settings.PUBLIC_URL = True, ORIGIN
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


def regular(api, name, agrees=True):
    pk = api.post("/players", {"name": name, "email": f"{name.lower()}@example.com"})["id"]
    api.post(f"/players/{pk}/mail", {"agrees": agrees})
    return pk


def after(time, smtp, **wait):
    """Who is mailed what, by two runs of the task after this long."""
    time.shift(timedelta(**wait))
    tasks.mail()
    tasks.mail()
    return [(to.partition("@")[0], subject.partition(":")[0]) for to, subject in smtp.take()]


def test_those_who_agreed_get_one_invitation_and_one_reminder(night, api, time, smtp):
    _ada, bram, cleo, dov = (regular(api, name) for name in ("Ada", "Bram", "Cleo", "Dov"))
    regular(api, "Esme", agrees=False)
    api.post(f"/players/{dov}/bar", {"reason": "Made up"})
    game = night(**NEXT_WEEK)
    game.do("replies", player_id=cleo, answer="in")
    assert after(time, smtp, days=2) == []
    assert after(time, smtp, days=1) == [("ada", "Invitation"), ("bram", "Invitation")]
    game.do("replies", player_id=bram, answer="out")
    assert game.do("invitations/mail", kind="invitation") == {"queued": 0}
    assert after(time, smtp, days=6) == [("ada", "Reminder"), ("cleo", "Reminder")]
    assert after(time, smtp, hours=20) == []
    assert [each["sent"] for each in game.items("invitations")] == [2, 2]


def test_nothing_goes_while_the_host_is_still_setting_up_or_has_said_no(night, api, time, smtp):
    regular(api, "Ada")
    game = night(self_registration=True, starts_at="2026-03-07T19:00:00Z")
    assert after(time, smtp, minutes=14) == []
    game.do("settings", mail_regulars=False)
    assert after(time, smtp, minutes=16) == []
    game.do("settings", mail_regulars=True)
    assert after(time, smtp, minutes=16) == [("ada", "Invitation")]


def test_an_unlisted_game_is_mailed_only_to_its_own_regulars(night, api, time, smtp):
    ada, _bram = regular(api, "Ada"), regular(api, "Bram")
    night(public=False).enter(player_id=ada)
    night(public=False, **NEXT_WEEK).do("invitations/mail", kind="invitation")
    tasks.mail()
    (mail,) = smtp.mails
    (link,) = (word for word in mail.get_content().split() if "/watch/" in word)
    assert (mail["To"], Client().get(link.removeprefix(ORIGIN)).status_code) == (
        "ada@example.com",
        200,
    )


def test_unsubscribing_takes_a_post_and_outlasts_a_merge(night, api, time, smtp):
    ada = regular(api, "Ada")
    game = night(**NEXT_WEEK)
    game.do("invitations/mail", kind="invitation")
    tasks.mail()
    link = smtp.mails[0]["List-Unsubscribe"].strip("<> ").removeprefix(ORIGIN)
    assert link in smtp.mails.pop().get_content()
    kept = api.post("/players", {"name": "Ada A"})["id"]
    api.post(f"/players/{kept}/merge", {"duplicate_id": ada})
    mail_app = Client(enforce_csrf_checks=True)
    mail_app.get(link)
    time.shift(timedelta(days=1))
    assert game.do("invitations/mail", kind="reminder") == {"queued": 1}
    assert "has stopped" in mail_app.post(link, {"List-Unsubscribe": "One-Click"}).text
    assert (after(time, smtp, days=8), api.get(f"/players/{kept}/mail")) == ([], {"agrees": False})


def test_mail_waits_for_a_server_that_is_down_and_one_bad_address_stops_nothing(
    night, api, time, smtp, settings
):
    for name in ("Ada", "Bram", "Cleo"):
        regular(api, name)
    game = night(**NEXT_WEEK)
    game.do("invitations/mail", kind="invitation")
    settings.EMAIL_PORT = MailServer().port
    assert after(time, smtp) == []
    settings.EMAIL_PORT = smtp.port
    smtp.refusals = {"ada@example.com": "550 No such user", "bram@example.com": "451 Later"}
    assert after(time, smtp) == [("cleo", "Invitation")]
    smtp.refusals = {}
    assert after(time, smtp) == [("bram", "Invitation")]
    assert game.items("invitations")[0]["refused"] == 1


@pytest.mark.parametrize("undone", [False, True])
def test_somebody_who_moves_up_from_the_waiting_list_is_mailed(night, api, time, smtp, undone):
    game = night(max_players=2, **NEXT_WEEK)
    for name in ("Ada", "Bram", "Cleo"):
        regular(api, name)
        Client().post(f"/t/{game.slug}/join", {"name": name})
    tasks.alert()
    dropped = game.do("replies", name="Ada", answer="out")
    tasks.alert()
    tasks.alert()
    if undone:
        game.undo(dropped)
    assert after(time, smtp) == [("cleo", "You have a seat")] * (not undone)


def test_several_flights_make_one_invitation_and_a_reminder_of_the_one_chosen(
    night, api, time, smtp
):
    ada, _bram = regular(api, "Ada"), regular(api, "Bram")
    flight = {"starts_at": NEXT_WEEK["starts_at"]}
    _first, second, _day_two = Festival.create(night, 0, 0, flight=flight, self_registration=True)
    second.do("replies", player_id=ada, answer="in")
    assert after(time, smtp, days=4) == [("bram", "Invitation")]
    time.shift(timedelta(days=5, hours=1))
    tasks.mail()
    assert [subject[-2:] for _to, subject in smtp.take()] == ["1B", "1A"]


def test_an_address_that_was_not_agreed_gets_nothing_and_a_stranger_stops_nothing(
    night, api, time, smtp
):
    _ada, bram = regular(api, "Ada"), regular(api, "Bram")
    api.post(f"/players/{bram}", {"email": "other@example.com"})
    Client().post(f"/t/{night(**NEXT_WEEK).slug}/join", {"name": "Ada", "answer": "out"})
    assert after(time, smtp, days=4) == [("ada", "Invitation")]


def test_with_no_mail_server_or_no_address_it_says_so(night, api):
    assert "EMAIL_URL" in night().refused("invitations/mail", kind="invitation")
    pk = api.post("/players", {"name": "Ada"})["id"]
    assert "email" in api.post(f"/players/{pk}/mail", {"agrees": True}, 422)["detail"]


def test_a_real_worker_sends_it(laptop):
    with MailServer() as smtp:
        url = f"smtp://127.0.0.1:{smtp.port}"
        laptop.options["env"] |= {"EMAIL_URL": url, "SHUFFLEUP_URL": ORIGIN}
        server = laptop.serve()
        regular(api := laptop.api(server), "Ada")
        starts_at = (datetime.now(UTC) + timedelta(days=30)).isoformat()
        Night.create(api, name="Søndag", starts_at=starts_at).do(
            "invitations/mail", kind="invitation"
        )
        (mail,) = eventually(lambda: smtp.mails, 60)
    assert (mail["Subject"], mail["From"]) == ("Invitation: Søndag", "poker@poker.test")


def test_mail_is_in_the_language_that_a_player_agreed_in_or_else_the_event_s(
    night, api, time, smtp, client
):
    regular(api, "Ada")
    bram = regular(api, "Bram", agrees=False)
    client.get(f"/pass/{api.post(f'/players/{bram}/pass')['secret']}")
    form = {"do": "mail", "email": "bram@example.com"}
    client.post("/me", form, headers={"Accept-Language": "de"})
    night(language="sv", **NEXT_WEEK)
    assert after(time, smtp, days=3) == [("ada", "Inbjudan"), ("bram", "Einladung")]
