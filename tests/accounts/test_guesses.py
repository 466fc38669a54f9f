"""Guessers are stopped, and the room that shares their address is not."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts import guesses, staff, tasks
from accounts.guesses import SECRETS
from accounts.models import Guess, Role, StaffLink
from accounts.signing_in import FOR_ONE_NAME, FROM_ONE_ADDRESS
from tests.screens.conftest import Television
from tests.support.api import Api
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db
PASSWORD = "felt and chips"
HERE, ELSEWHERE = "127.0.0.1", "192.0.2.7"


def spend(allowance, who, but=0):
    for number in range(allowance.most - but):
        allowance.spend(who, f"earlier {number}")


def sign_in(name, password=PASSWORD, browser=None, address=HERE):
    form = {"username": name, "password": password}
    return (browser or Client()).post("/login", form, REMOTE_ADDR=address).status_code


def test_every_kind_of_secret_counts_and_good_ones_go_on_working(unchecked_night, time):
    game = unchecked_night(2, public=False, room_code=True)
    event, state = Tournament.objects.get(), f"/api/v1{game.path}"
    link, own = StaffLink.objects.create(role="floor"), game.entries[0]["link"]
    ways = [
        *((f"/{kind}/{{}}", {}) for kind in ("link", "p", "q", "watch", "setup")),
        ("/api/v1/tournaments", {"Authorization": "Bearer {}"}),
        (state, {"Authorization": "Bearer {}"}),
        (f"{state}/seat", {"Authorization": "Bearer {}.device"}),
        (state, {"Cookie": f"shuffleup_watch_{event.pk}={{}}"}),
        (f"/t/{game.slug}/me", {"Cookie": f"shuffleup_player_{event.pk}={{}}"}),
        (f"/t/{game.slug}/me", {"Cookie": f"shuffleup_player_{event.pk}=1~{{}}"}),
    ]

    def guess(address=HERE):
        for number, (path, headers) in enumerate(ways):
            sent = {name: value.format(number) for name, value in headers.items()}
            yield Client().get(path.format(number), headers=sent, REMOTE_ADDR=address)

    spend(SECRETS, HERE, but=len(ways))
    assert {each.status_code for each in guess()} == {401, 403, 404}
    assert {(each.status_code, each["Retry-After"]) for each in guess()} == {(429, "300")}
    assert Guess.objects.count() == SECRETS.most
    for good in (link.get_absolute_url(), own, f"/watch/{event.watch_secret}", "/"):
        assert Client().get(good, follow=True).status_code == 200
    game.api.get(f"{game.path}/entries")
    game.api.get("/tournaments/nowhere", 404)
    Api(None).get(game.path, 401)
    assert {each.status_code for each in guess(ELSEWHERE)} == {401, 403, 404}
    time.shift(timedelta(minutes=5, seconds=1))
    tasks.tidy()
    assert not Guess.objects.exists()
    assert {each.status_code for each in guess()} == {401, 403, 404}


def test_a_screen_that_retries_a_dead_link_counts_once():
    for _try in range(3):
        Api("revoked").get("/tournaments", 401)
    assert Guess.objects.count() == 1
    assert "revoked" not in str(list(Guess.objects.values()))


def test_many_names_from_one_address_are_stopped_but_not_a_browser_that_has_signed_in(time):
    staff.create_account("Host", Role.DIRECTOR, PASSWORD)
    staff.create_account("Floor", Role.FLOOR, PASSWORD)
    assert sign_in("Host", browser=(laptop := Client())) == 302
    spend(FROM_ONE_ADDRESS, HERE, but=2)
    assert [sign_in(f"Nobody {number}") for number in range(3)] == [200, 200, 429]
    assert (sign_in("Host"), sign_in("Floor", browser=laptop)) == (429, 429)
    assert (sign_in("host", browser=laptop), sign_in("Floor", address=ELSEWHERE)) == (302, 302)
    time.shift(timedelta(minutes=5, seconds=1))
    assert sign_in("Floor") == 302


def test_one_name_from_many_addresses_is_stopped_however_it_is_spelt():
    staff.create_account("Host", Role.DIRECTOR, PASSWORD)
    assert sign_in("Host", browser=(laptop := Client())) == 302
    for number in range(FOR_ONE_NAME.most):
        name = ("Host", " HOST ", "Ｈost")[number % 3]
        assert sign_in(name, "wrong", address=f"192.0.2.{number}") == 200
    assert sign_in("Host", address="198.51.100.1") == 429
    assert sign_in("Host", browser=laptop) == 302


def test_a_prankster_in_the_room_cannot_lock_out_the_director_s_own_laptop():
    staff.create_account("Host", Role.DIRECTOR, PASSWORD)
    assert sign_in("Host", browser=(laptop := Client())) == 302
    assert [sign_in("Host", "wrong") for _guess in range(8)][-1] == 429
    assert sign_in("Host", browser=laptop) == 302
    assert [sign_in("Host", "wrong", laptop) for _guess in range(8)][-1] == 429  # if it is stolen


def test_a_forged_cookie_makes_no_browser_known():
    staff.create_account("Host", Role.DIRECTOR, PASSWORD)
    sign_in("Host", browser=(laptop := Client()))
    for name in [name for name in laptop.cookies if "known" in name]:
        laptop.cookies[name] = "x" + laptop.cookies[name].value
    spend(FOR_ONE_NAME, "host")
    assert sign_in("Host", browser=laptop) == 429


@pytest.mark.parametrize(
    ("sent", "counted"),
    [
        ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("fe80::1%eth0", "fe80::"),
        ("unknown", "0.0.0.0"),
    ],
)
def test_an_address_is_counted_by_its_subscriber(rf, sent, counted):
    assert guesses.address_of(rf.get("/", REMOTE_ADDR=sent)) == counted
    assert sign_in("Nobody", address=sent) == 200


def test_ten_wrong_tv_codes_stop_that_member_of_staff_alone(api, time):
    tv, floor = Television(), Api.by_link("floor")
    for letter in "CFHJKMNPRT":
        floor.post("/tvs", {"code": letter * 6, "show": "lobby"}, 422)
    assert "Too many" in floor.post("/tvs", {"code": tv.code, "show": "lobby"}, 429)["detail"]
    browser = Client()
    browser.get(f"/link/{floor.token}")
    assert b"Too many" in browser.post("/tvs", {"code": tv.code, "show": "lobby"}).content
    tv.paired(api, show="lobby")
