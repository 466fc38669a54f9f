"""Who is served first, who shares an answer and who is dropped, on a real server in this process.

The credentials and their checks are real. The views are stand-ins that can be held open.
"""

import asyncio
from collections import Counter

import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.utils import timezone

from accounts.actors import digest
from accounts.models import StaffLink, User
from screens.models import Tv
from shuffleup.server import credentials, handler, lanes, request_priority
from shuffleup.server.request_priority import Credential, Priority
from tests.live import run, until
from tests.live.held_site import Site, bearer
from tournaments.models import Tournament
from tournaments.state import audience

pytestmark = pytest.mark.django_db(transaction=True)
MADE_UP = "x" * 32


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(handler, "LONGEST_WAIT", 60)


def cookies_of(browser):
    return {"cookie": "; ".join(f"{name}={each.value}" for name, each in browser.cookies.items())}


def opened(path):
    (browser := Client()).get(path)
    return browser


def test_everyone_real_is_served_at_their_first_request_while_the_public_s_lane_is_full(api, night):
    game = night(2, dealt=True, room_code=True)
    link, entry = StaffLink.objects.create(label="Floor", role="floor"), game.entries[0]
    (signed_in := Client()).force_login(
        User.objects.get(), "django.contrib.auth.backends.ModelBackend"
    )
    phone, seat = cookies_of(opened(entry["link"])), f"/api/v1{game.path}/seat"
    room_pass = game.get(f"entries/{entry['id']}/room-pass")["secret"]
    scanned = opened(audience.room_invitation(Tournament.objects.get()))
    scanned.get(f"/t/{game.slug}/who")
    scanned.post(f"/t/{game.slug}/who", {"entry_id": game.entries[1]["id"]})
    picked = cookies_of(scanned)
    Tv.objects.create(
        device=digest("t" * 22),
        name="Bar",
        sent_by_the_house=True,
        sent_at=timezone.now(),
        seen_at=timezone.now(),
    )
    expected = [
        ("staff", "/", bearer(api.token)),
        ("staff", "/", bearer(link.secret)),
        ("staff", "/", cookies_of(signed_in)),
        ("staff", "/", cookies_of(opened(link.get_absolute_url()))),
        ("staff", link.get_absolute_url(), {}),
        ("staff", f"{seat}/act", phone),
        ("staff", f"{seat}/act", picked),
        ("staff", seat, bearer(f"{entry['link'].removeprefix('/p/')}.{MADE_UP}")),
        ("staff", seat, bearer(f"{room_pass}.{MADE_UP}")),
        ("room", f"/t/{game.slug}/me", phone),
        ("room", f"{seat}ing", phone),
        ("room", entry["link"], {}),
        ("room", "/tv", {"cookie": f"shuffleup_tv={'t' * 22}"}),
        ("health", "/healthz", {}),
    ]

    async def scenario():
        async with (site := Site()).open():
            await site.fill()
            assert "server_time_ms" in (await site.http.get("/time")).json()
            for lane, path, headers in expected:
                site.priorities._valid.clear()  # as after a restart
                assert await site.lane_of(path, **headers) == lane, (path, headers)

    run(scenario())


def test_nothing_that_a_stranger_can_send_leaves_the_public_s_lane(night):
    game = night(2, room_code=True)
    link = StaffLink.objects.create(label="Gone", role="floor")
    revoked = cookies_of(opened(link.get_absolute_url()))
    StaffLink.objects.update(revoked_at=timezone.now())
    seat, pk = f"/api/v1{game.path}/seat/act", Tournament.objects.get().pk
    tried = [
        *({}, revoked, cookies_of(opened("/tv")), cookies_of(opened("/login"))),
        *map(bearer, [MADE_UP, link.secret, f"{MADE_UP}.{MADE_UP}", f"1~abc.{MADE_UP}"]),
        {"cookie": f"shuffleup_session={MADE_UP}; shuffleup_player_{pk}=1~abc"},
        {"cookie": "; ".join(f"shuffleup_player_{10**n}=999999~a" for n in range(30))},
    ]

    async def scenario():
        async with (site := Site()).open():
            for headers in tried:
                for method, path in [("GET", "/login"), ("POST", seat), ("POST", "/healthz")]:
                    assert await site.lane_of(path, method, **headers) == "public", headers
            for path in (link.get_absolute_url(), f"/p/{MADE_UP}", "/link/%00", "/healthz/"):
                assert await site.lane_of(path) == "public"

    run(scenario())


def test_a_thousand_made_up_credentials_cost_no_more_queries_than_one_of_each(
    django_assert_max_num_queries,
):
    kinds = (credentials.SESSION, credentials.TOKEN, credentials.TV, credentials.AT_SEAT)
    made_up = [Credential(kind, f"made-up-{n}") for kind in kinds for n in range(200)]
    made_up += [Credential(credentials.PLAYER, f"{n}~abc", str(n)) for n in range(200)]
    with django_assert_max_num_queries(7):
        assert credentials.priorities_of(made_up) == {}


def test_a_link_that_is_revoked_loses_its_lane(monkeypatch):
    monkeypatch.setattr(request_priority, "RECHECK_SECONDS", 0)
    link = StaffLink.objects.create(label="Floor", role="floor")

    def revoke():
        StaffLink.objects.update(revoked_at=timezone.now())
        connection.close()

    async def scenario():
        async with (site := Site()).open():
            assert await site.lane_of("/", **bearer(link.secret)) == "staff"
            await asyncio.to_thread(revoke)
            while await site.lane_of("/", **bearer(link.secret)) != "public":
                pass

    run(scenario())


def test_staff_are_not_put_behind_the_crowd_when_their_token_cannot_be_checked():
    def check(asked):
        raise OperationalError

    async def scenario():
        async with (site := Site(check)).open():
            await site.fill()
            assert await site.lane_of("/", **bearer(MADE_UP)) == "staff"
            assert not site.priorities._valid

    run(scenario())


def test_visitors_share_the_next_answer_and_never_one_that_was_begun_before_they_asked():
    async def scenario():
        async with (site := Site()).open():
            first = asyncio.create_task(site.http.get("/held"))
            await until(lambda: site.served)
            later = [await site.queue("/held", **{"user-agent": str(n)}) for n in range(12)]
            assert (await site.http.get("/other")).text == "2"  # one page cannot take both threads
            site.release.set()
            assert (await first).text == "1"
            assert {each.text for each in await asyncio.gather(*later)} == {"3"}
            assert (await site.http.get("/held")).text == "4"

    run(scenario())


def test_no_answer_is_shared_that_could_be_one_visitor_s_own():
    asks = [
        *[("/?cookie", "GET", {}), ("/?status=404", "GET", {}), ("/", "POST", {})] * 3,
        *[
            ("/", "GET", {name: value})
            for name in ("cookie", "authorization", "host")
            for value in "ab"
        ],
        *[(f"/?q={n}", "GET", {}) for n in range(2)],
    ]

    async def scenario():
        async with (site := Site()).open():
            await site.fill()
            asked = [await site.queue(path, method, **headers) for path, method, headers in asks]
            site.release.set()
            assert len({each.text for each in await asyncio.gather(*asked)}) == len(asks)

    run(scenario())


def test_a_waiting_request_is_dropped_when_its_client_goes_and_others_for_that_page_are_not():
    async def scenario():
        async with (site := Site()).open():
            await site.fill()
            leaving = [await site.queue(path) for path in ("/left", "/left?again", "/both")]
            staying = await site.queue("/both")
            for each in leaving:
                each.cancel()
            await until(lambda: site.waiting == 1)
            site.release.set()
            assert (await staying).status_code == 200
            assert site.served[2:] == ["/both"]
            assert not site.pages.lanes[Priority.PUBLIC]._by_sharing_key

    run(scenario())


def test_addresses_take_turns_and_so_do_one_address_s_pages(monkeypatch):
    monkeypatch.setitem(handler.THREADS, Priority.PUBLIC, 1)

    async def scenario():
        async with (site := Site()).open():
            held = asyncio.create_task(site.http.get("/held"))
            await until(lambda: site.served)
            asked = [await site.queue(f"/?{n}") for n in range(3)]
            asked.append(await site.queue("/login", "POST"))
            asked.append(await site.queue("/?other", **{"x-forwarded-for": "192.0.2.7"}))
            site.release.set()
            await asyncio.gather(held, *asked)
            assert site.served == ["/held", "/?0", "/?other", "/login", "/?1", "/?2"]

    run(scenario())


def test_a_crowd_that_is_too_long_is_told_to_come_back_and_can_keep_nobody_else_out(monkeypatch):
    monkeypatch.setattr(lanes, "MOST_WAITING", 2)

    async def scenario():
        async with (site := Site()).open():
            await site.fill()
            crowd = [await site.queue(f"/?{n}") for n in range(5)]
            others = [await site.queue("/login"), await site.queue("/?0")]
            site.release.set()
            assert {each.status_code for each in await asyncio.gather(*others)} == {200}
            answers = await asyncio.gather(*crowd)
        return Counter((each.status_code, each.headers.get("Retry-After")) for each in answers)

    assert run(scenario()) == {(200, None): 2, (503, "20"): 3}


def test_a_person_who_has_waited_too_long_gets_a_page_that_comes_back_by_itself(monkeypatch):
    monkeypatch.setattr(handler, "LONGEST_WAIT", 0.01)

    async def scenario():
        async with (site := Site()).open():
            await site.fill()
            page = await site.http.get("/", headers={"Accept": "text/html"})
            assert (page.status_code, page.headers["Refresh"]) == (503, "5")
            assert "busy with other visitors" in page.text
            assert "busy" in (await site.http.get("/")).json()["detail"]
            assert not site.waiting

    run(scenario())
