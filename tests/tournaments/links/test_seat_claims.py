"""Staff print players' links, so a link alone must show no card."""

from django.core import serializers
from django.test import Client

from accounts.models import StoredAnswer
from tables.models import Hand, HandAction
from tests.support.tables import Phone, moment, to_act, to_next_deadline, work
from tests.tournaments.play.test_dealt import fold, play_until, table_of


def cards_of(phone):
    holes = phone.state["hole"], phone.api.get(f"{phone.game.path}/seat/cards")["hole"]
    assert holes[0] == holes[1]
    return holes[0]


def test_a_second_device_sees_nothing_and_cannot_push_a_player_out(dealt):
    game, phones = dealt()
    player = to_act(phones, table_of(game))
    copy = Phone(game, game.entry(player.id))
    assert (len(cards_of(player)), cards_of(copy), copy.state["claim"]) == (2, [], "elsewhere")
    assert "Another device is playing" in copy.post("claim", 409)["detail"]
    copy.act("fold", 403)
    copy.post("wishes", 403, sitting_out=True)


def test_a_first_claim_in_mid_hand_shows_nothing_until_the_next(night, time):
    game = night(3, dealt=True)
    phones = [Phone(game, entry) for entry in game.entries]
    early = [phone.claim() for phone in phones[:2]]
    game.do("clock/start")
    work()
    assert cards_of(phones[2].claim()) == []
    assert "next hand" in phones[2].act("call", 409)["detail"]
    play_until(game, early, time, lambda table: table["hand_number"] == 2, fold)
    assert len(cards_of(phones[2])) == 2


def test_a_new_phone_takes_over_after_a_time_out_and_the_old_one_is_told(dealt, time):
    game, phones = dealt()
    old = to_act(phones, table_of(game))
    new, others = Phone(game, game.entry(old.id)), [each for each in phones if each is not old]
    first_hole = "".join(cards_of(old))
    to_next_deadline(time)
    new.claim()
    assert (cards_of(old), cards_of(new), old.state["was_yours"]) == ([], [], True)
    assert "taken over by another device" in game.logged("seat_claimed")[-1]["description"]
    play_until(game, others, time, lambda table: table["hand_number"] == 2, fold)
    assert (cards_of(old), len(cards_of(new))) == ([], 2)
    assert first_hole not in new.api.send("GET", f"{game.path}/hands.phhs").content.decode()

    old.claim()  # at any time, since it had the seat first
    assert (cards_of(old), cards_of(new)) == ([], [])
    new.post("claim", 409)


def test_the_floor_frees_a_seat_with_a_new_link_that_shows_nothing_of_this_hand(dealt, time):
    game, phones = dealt()
    intruder = to_act(phones, table_of(game))
    game.do("entries/new-link", entry_id=intruder.id)
    intruder.api.get(f"{game.path}/seat", 401)
    owner = Phone(game, game.entry(intruder.id)).claim()
    assert cards_of(owner) == []
    work()
    assert "folds" in table_of(game)["hand"]["last_action"]  # with no wait for the timer
    play_until(game, phones, time, lambda table: table["hand_number"] == 2, fold)
    assert len(cards_of(owner)) == 2


def test_a_link_with_no_device_claims_nothing(dealt):
    game, phones = dealt()
    for device in ("", "short"):
        api = game.api.holding(f"{phones[0].secret}.{device}")
        assert api.get(f"{game.path}/seat/cards")["hole"] == []
        api.post(f"{game.path}/seat/claim", status=422)
    game.api.holding(f"nobody.{phones[0].device}").get(f"{game.path}/seat", 401)


def test_a_page_s_cookies_need_its_csrf_token(night):
    game, browser = night(2, dealt=True), Client(enforce_csrf_checks=True)
    browser.get(game.entries[0]["link"], follow=True)
    claim = f"/api/v1{game.path}/seat/claim"
    assert browser.post(claim).status_code == 403
    token = {"X-CSRFToken": browser.cookies["shuffleup_csrf"].value}
    assert browser.post(claim, headers=token).json()["claim"] == "yours"


def test_the_database_holds_no_live_card(dealt):
    game, phones = dealt()
    table = table_of(game)
    to_act(phones, table).post("act", key="once", **moment(table), do="call")
    stored = serializers.serialize("json", [*Hand.objects.all(), *HandAction.objects.all()])
    assert [answer.answer for answer in StoredAnswer.objects.all()] == [{}]
    deck = Hand.objects.get().deck
    assert deck.startswith("sealed:")
    assert not any(f'"{card}"' in stored for phone in phones for card in cards_of(phone))
    assert set(deck.removeprefix("sealed:")) <= set("0123456789abcdef:")
