"""Web Push, against a stand-in service that decrypts what it gets."""

import pytest
from django.test import Client

from accounts.models import StaffLink
from tests.support.flights import Festival
from tests.support.push import PushService
from tests.support.tables import Phone, to_act
from tournaments import tasks
from tournaments.alerts import push
from tournaments.models import Subscription, Tournament


@pytest.fixture
def service(settings, db):
    with PushService() as stand_in:
        settings.PUSH_IS_ON, settings.EXTRA_PUSH_SERVICES = True, [stand_in.origin]
        yield stand_in


@pytest.fixture
def listen(service):
    """Subscribes a browser that has opened this link, and returns its mailbox."""

    def subscribe(game, link="", phone=None, **more):
        phone, box = phone or Client(), service.mailbox()
        if link:
            phone.get(link)
        path = f"/t/{game.slug}/alerts" if game else "/alerts"
        assert phone.post(path, box.offer | more, "application/json").status_code == 204
        return box

    return subscribe


def told(*boxes):
    """What each has been sent after two rounds of the worker, the second of which adds nothing."""
    tasks.alert()
    tasks.alert()
    push.outbox.join()
    return [box.take() for box in boxes]


def move(game, entry_id):
    seat = next(n for n in range(1, 10) if (1, n) not in game.seats.values())
    game.do("seating/move", entry_id=entry_id, table=1, seat=seat)
    return f"Please move to table 1, seat {seat}."


def starring(game, *entries):
    phone = Client()
    pk = Tournament.objects.get(slug=game.slug).pk
    phone.cookies[f"shuffleup_stars_{pk}"] = ".".join(str(entry["number"]) for entry in entries)
    return phone


def test_a_move_reaches_its_own_player_alone_and_not_from_inside_the_command(running, listen):
    game = running(4)
    ada, bram = (listen(game, entry["link"]) for entry in game.entries[:2])
    text = move(game, game.ids[0])
    push.outbox.join()
    assert ada.messages == []
    tasks.alert()
    push.outbox.join()
    (message,) = ada.messages
    assert (message["title"], message["path"]) == ("Friday", f"/t/{game.slug}/me")
    assert (message["key"], 590 < message["ttl"] <= 600) == (push.public_key(), True)
    assert told(ada, bram) == [[text], []]


def test_a_pass_follows_its_player_to_an_event_that_the_phone_never_opened(running, listen):
    box = listen(None, running(4).entries[0]["link"])
    game = running(4, name="Back Room", public=False)
    move(game, game.ids[0])
    tasks.alert()
    push.outbox.join()
    assert [message["title"] for message in box.messages] == ["Shuffle Up"]
    box.take()
    game.api.post(f"/players/{game.entries[0]['player_id']}/pass/revoke")
    assert Subscription.objects.count() == 0


def test_players_who_are_in_are_told_two_minutes_before_a_break_ends(running, listen, time):
    game = running(4)
    out, ada = (listen(game, entry["link"]) for entry in game.entries[:2])
    game.bust(game.ids[0])
    time.shift(1200 + 179)
    assert told(ada, out) == [[], []]
    time.shift(2)
    assert told(ada, out) == [["The break ends in two minutes."], []]


def test_whoever_gets_a_seat_is_told(night, listen, time):
    game = night(2, draw=False, max_players=3, self_registration=True)
    boxes = []
    for name in ("Xan", "Yves"):
        (phone := Client()).post(f"/t/{game.slug}/join", {"name": name})
        boxes.append(listen(game, phone=phone))
    boxes.append(listen(game, game.do("alternates", name="Zed")["link"]))
    assert told(*boxes) == [[], [], []]
    game.do("replies", name="Xan", answer="out")
    assert told(*boxes) == [[], ["A seat has come free, and it is yours."], []]
    game.bust(game.ids[0])
    assert told(*boxes) == [[], [], ["Your seat is ready. Go to the desk now."]]


def test_a_turn_is_pushed_only_to_a_player_who_has_not_acted_at_once(dealt, listen, time):
    game, phones = dealt(3)
    boxes = {phone: listen(game, f"/p/{phone.secret}") for phone in phones}
    awaited = to_act(phones, phones[0].state["table"])
    time.shift(3)
    assert told(*boxes.values()) == [[], [], []]
    time.shift(2)
    assert told(*boxes.values()) == [["It is your turn."] * (phone is awaited) for phone in boxes]


def test_a_player_who_bagged_is_told_their_seat_for_day_two(night, listen, time):
    first, day_two = Festival.create(night, 3)
    box = listen(first, first.entries[0]["link"])
    first.bag()
    day_two.do("day/open")
    table, seat = day_two.seats[day_two.id_of("Ada Ashby")]
    assert told(box) == [[f"Your seat for Day 2 is table {table}, seat {seat}."]]


def test_a_starred_player_s_bust_waits_for_their_table_s_delay(running, listen, time):
    game = running(4)
    ada, bram, *_rest = game.entries
    fan = listen(game, phone=starring(game, ada))
    game.do("tables/delay", table=1, seconds=300)
    game.bust(ada["id"], bram["id"])
    time.shift(299)
    assert told(fan) == [[]]
    time.shift(2)
    assert told(fan) == [["Ada Ashby is out."]]


def test_a_client_with_a_player_s_token_subscribes_and_stars_by_the_api(running, service):
    game, box = running(4), service.mailbox()
    ada, bram, cleo, _dev = game.entries
    api, path = Phone(game, ada).api, f"{game.path}/alerts"
    assert api.get(path) == {"key": push.public_key()}
    for starred in (bram, cleo):
        api.post(path, box.offer | {"stars": [starred["number"]]})
    game.bust(bram["id"])
    game.bust(cleo["id"])
    assert told(box) == [[f"{cleo['name']} is out."]]
    moved = move(game, ada["id"])
    assert told(box) == [[moved]]
    api.post(path, box.offer | {"star": [1]}, 422)
    api.post(path, box.offer | {"stars": list(range(1, 22))}, 422)
    api.post(path, box.offer | {"endpoint": f"{service.origin}0/a"}, 422)


def test_an_unlisted_tournament_names_nobody(running, listen):
    game = running(4)
    fan = listen(game, phone=starring(game, game.entries[0]))
    game.do("settings", public=False)
    game.bust(game.ids[0])
    assert told(fan) == [["A player whom you starred is out."]]


def test_the_floor_is_told_of_each_call_and_move_until_their_link_is_revoked(
    running, listen, browser_of
):
    game = running(14)
    cashier = listen(game, phone=browser_of("cashier"), section="")
    floor = listen(game, phone=browser_of("floor"), section="")
    game.do("calls", table=2)
    assert told(floor, cashier) == [["Table 2 needs the floor."], []]
    game.bust(*game.at(1)[:2])
    assert told(floor) == [["A move is due from table 2 to table 1."]]
    game.do("announcements", text="Made up")
    assert told(floor) == [[]]
    game.api.post(f"/staff/links/{StaffLink.objects.get(role='floor').pk}/revoke")
    game.do("calls", table=1)
    assert told(floor) == [[]]


def test_a_replaced_link_is_told_no_more(running, listen):
    game = running(4)
    box = listen(game, game.entries[0]["link"])
    game.do("entries/new-link", entry_id=game.ids[0])
    move(game, game.ids[0])
    assert told(box) == [[]]


@pytest.mark.parametrize(("status", "kept"), [(404, 0), (410, 0), (307, 2), (500, 2)])
def test_an_expired_subscription_is_dropped_and_no_redirect_is_followed(
    running, listen, status, kept
):
    game = running(4)
    box = listen(game, game.entries[0]["link"])
    box.status, text = status, move(game, game.ids[0])
    assert told(box) == [[text]]
    tasks.alert()
    assert Subscription.objects.count() == kept


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.com/a", False),
        ("https://fcm.googleapis.com@example.com/a", False),
        ("https://example.com/.push.apple.com/a", False),
        ("https://example.com\\.push.apple.com/a", False),
    ],
)
def test_only_the_browsers_own_services_are_allowed(endpoint, allowed):
    """Nothing is sent here."""
    assert push.is_a_push_service(endpoint) == allowed


def test_a_subscription_that_cannot_be_used_is_refused(night, service, client, settings):
    path, offer = f"/t/{night().slug}/alerts", service.mailbox().offer
    off_the_curve = {"keys": offer["keys"] | {"p256dh": "B" + "A" * 86}}
    for bad in (offer | {"endpoint": f"{service.origin}0/a"}, offer | off_the_curve, {}):
        assert client.post(path, bad, "application/json").status_code == 422
    assert client.post(path, "{}", "text/plain").status_code == 422
    settings.PUSH_IS_ON = False
    assert client.post(path, offer, "application/json").status_code == 409
    assert Subscription.objects.count() == 0


def test_on_plain_http_the_page_says_that_a_locked_phone_is_not_told(running, client):
    page = client.get(running(2).entries[0]["link"], follow=True).text
    assert ("A locked phone will not be told" in page, "Keep the screen on" in page) == (True, True)
    assert "Turn on alerts" not in page


def test_each_phone_is_told_in_its_own_language(running, listen):
    game = running(4)
    link = game.entries[0]["link"]
    swedish, english = (
        listen(game, link, Client(headers={"Accept-Language": tag})) for tag in ("sv", "en")
    )
    text = move(game, game.ids[0])
    (in_swedish,), in_english = told(swedish, english)
    assert ("bord 1" in in_swedish, in_english) == (True, [text])
