"""The public's work pauses while staff are being served."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.http import HttpResponse
from django.template import engines

from live import priority
from shuffleup.server import handler
from tests.live import run, until
from tests.live.held_site import Site, bearer
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    monkeypatch.setattr(handler, "LONGEST_WAIT", 60)


class Pauses(list):
    """Stands for the event that threads wait on, and lists how long each was willing to."""

    wait = list.append

    def set(self):
        pass

    def clear(self):
        pass


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(priority, "_nothing_urgent", listed := Pauses())
    return listed


def test_public_work_pauses_at_each_query_and_each_turn_of_a_loop_only_while_staff_are_served(
    pauses,
):
    page = engines["django"].from_string("{% for each in 'abc' %}{{ each }}{% endfor %}")

    def work():
        assert page.render() == "abc"
        Tournament.objects.count()

    with priority.giving_way():
        work()
    with priority.urgent():
        work()
        assert not pauses
        with priority.giving_way():
            work()
    assert len(pauses) == 1 + 3 + 1 + 1  # at the start, the turns, the query and the end
    assert max(pauses) <= priority.LONGEST_PAUSE


def test_public_work_does_not_pause_once_it_may_hold_a_lock(pauses):
    with priority.urgent(), priority.giving_way(), transaction.atomic():
        list(Tournament.objects.select_for_update())
        Tournament.objects.count()
    assert len(pauses) == 1  # before it began


def test_a_flood_is_slowed_and_sooner_while_staff_are_served(monkeypatch):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    async def pauses_among(arrivals):
        slept.clear()
        pacer = priority.Pacer()
        for _each in range(arrivals):
            await pacer.wait_if_flooded()
        return len(slept)

    monkeypatch.setattr(priority, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(priority, "time", SimpleNamespace(monotonic=lambda: 1.0))
    assert (run(pauses_among(200)), run(pauses_among(210))) == (0, 10)
    with priority.urgent():
        assert (run(pauses_among(30)), run(pauses_among(31))) == (0, 5)


def test_a_public_request_in_mid_page_waits_for_a_request_of_the_staff_s(api, monkeypatch):
    monkeypatch.setattr(priority, "LONGEST_PAUSE", 60)
    monkeypatch.setattr(priority, "PAUSE_PER_SECOND_RUN", 10**9)
    site, order, began, go_on = Site(), [], threading.Event(), threading.Event()

    def view(request):
        if request.path == "/public":
            began.set()
            go_on.wait(60)
            Tournament.objects.count()
        else:
            go_on.set()
            for _query in range(50):
                Tournament.objects.count()
        order.append(request.path)
        return HttpResponse()

    site.pages.get_response = view

    async def scenario():
        async with site.open():
            visitor = asyncio.create_task(site.http.get("/public"))
            await until(began.is_set)
            await site.http.get("/staff", headers=bearer(api.token))
            await visitor

    run(scenario())
    assert order == ["/staff", "/public"]
