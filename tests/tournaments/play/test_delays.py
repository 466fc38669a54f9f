"""What happens at a delayed table reaches the public with its hand, by whatever way they ask."""

import re
from datetime import timedelta
from functools import partial

import pytest
from django.db import transaction
from django.test import Client

from tests.access.who_may import AUDIENCE, PAGES, table
from tests.support.api import Api
from tests.support.tables import Dealer, stacks, work
from tests.tournaments.play.test_following import public
from tournaments import sockets, tasks
from tournaments.log import publishing
from tournaments.models import Flight
from tournaments.state import lookups

DELAY = timedelta(minutes=5)
BOUNTIES = {"buy_in_minor": 5000, "bounty_minor": 2000, "bounty_kind": "progressive"}


@pytest.fixture
def feature(night, time):
    """Table 1 is scored and five minutes behind, and each of its players has 1,000."""

    def start(players=3, **terms):
        game = night(players, **{"seats_per_table": 3} | terms)
        game.do("clock/start")
        dealer = Dealer(game).start(*[1000] * len(game.at(1)))
        game.do("tables/delay", table=1, seconds=DELAY.seconds)
        time.shift(10)
        return game, dealer

    return start


def knock_out(dealer, loser, winner):
    """Players are counted from 1, in order of seat. Gives their entries' ids."""
    table = dealer.deal()
    ids = {each["seat"]: each["entry_id"] for each in table["seats"]}
    loser, winner = (list(ids)[each - 1] for each in (loser, winner))
    while hand := table["hand"]["turn"] and table["hand"]:
        most = hand["offer"]["max_raise_to"]
        table = dealer.play("f" if hand["turn"] not in (loser, winner) else str(most or "c"))
    dealer.act("award", seats=[winner])
    dealer.confirm()
    return ids[loser], ids[winner]


def all_that_is_public(game, entry_ids):
    """Every page that a stranger may open, and what a player at another table may ask the API."""
    routes = [route[1:] for (_get, route), who in table(PAGES, "~").items() if who is AUDIENCE]
    routes += [f"/display?show={each}" for each in ("seating", "counts", "payouts", "table")]
    routes += ["/?q=1-1", "/?q=1-2", "/through?by=table", "/hands?entry=<entry_id>"]
    paths = {
        f"/t/{game.slug}"
        + re.sub("<(hand_)?number>", str(number), route).replace("<entry_id>", str(entry_id))
        for route in routes
        for number in (1, 2)
        for entry_id in entry_ids
    }
    seen = {}
    for path in [*sorted(paths), "/", game.path]:
        response = Client().get(f"/api/v1{path}" if path == game.path else path)
        assert response.status_code < 500, path
        seen[path] = re.sub(
            r'(csrf\S+ (content|value)=|idempotency_key" value=)"\S+"',
            "",
            response.content.decode("latin-1"),
        )
    link = {"label": "D", "role": "dealer", "tournament": game.slug, "table": 9}
    outsider = game.api.holding(game.api.post("/staff/links", link)["token"])
    for entry_id in entry_ids:
        seen[entry_id] = outsider.send("GET", f"{game.path}/entries/{entry_id}/hands").text
    flight = Flight.objects.get(tournament__slug=game.slug, day=1)
    seen["notes"] = sockets._seat_notes(flight.tournament_id, flight.pk, list("123456789"))
    return seen


@pytest.fixture
def each_way(monkeypatch, django_capture_on_commit_callbacks):
    """Plays a story twice, with two players changing parts. Gives where the public can tell."""

    def play(game, story):
        outcomes, ids = [], [*game.ids, game.ids[-1] + 1]
        for loser, winner in ((1, 2), (2, 1)):
            notes = []
            monkeypatch.setattr(publishing, "publish", lambda *sent, to=notes: to.append(sent[2]))
            with transaction.atomic():
                with django_capture_on_commit_callbacks(execute=True):
                    story(loser, winner)
                outcomes.append(all_that_is_public(game, ids) | {"pushed": notes})
                transaction.set_rollback(True)
            lookups._at_version.cache_clear()
        one, other = outcomes
        return [where for where in one if one[where] != other[where]]

    return play


class TestNobodyCanTellWhoWasKnockedOut:
    def test_by_any_public_page_route_or_socket(self, feature, each_way):
        game, dealer = feature(**BOUNTIES)
        assert each_way(game, partial(knock_out, dealer)) == []

    @pytest.mark.slow
    def test_though_with_no_delay_they_can(self, feature, each_way):
        game, dealer = feature(**BOUNTIES)
        game.do("tables/delay", table=1, seconds=0)
        told = each_way(game, partial(knock_out, dealer))
        assert {f"/t/{game.slug}/", f"/t/{game.slug}/results.csv", "notes", "pushed"} < set(told)

    @pytest.mark.slow
    def test_when_the_floor_records_it_at_a_table_that_is_not_scored(self, feature, each_way):
        game, dealer = feature(**BOUNTIES)
        dealer.night.do("tables/stop-scoring", table=1)
        seated = [None, *game.at(1)]

        def story(loser, winner):
            game.bust(seated[loser], eliminated_by=[seated[winner]])
            game.do("counts", counts={seated[winner]: 2000})

        assert each_way(game, story) == []

    @pytest.mark.slow
    def test_by_the_seat_that_is_filled_or_the_table_that_breaks(self, feature, each_way):
        game, dealer = feature(6, seats_per_table=5, final_table_size=5)
        Dealer(game, 2).start(*[3000] * 3)

        def story(loser, winner):
            knock_out(dealer, loser, winner)
            for entry_id in game.at(1):
                free = min({1, 2, 3, 4, 5} - {s for t, s in game.seats.values() if t == 2})
                game.do("seating/move", entry_id=entry_id, table=2, seat=free)

        assert each_way(game, story) == []

    @pytest.mark.slow
    def test_by_a_re_entry(self, feature, each_way):
        game, dealer = feature(max_reentries=1, **BOUNTIES)

        def story(loser, winner):
            game.do("entries/re-enter", entry_id=knock_out(dealer, loser, winner)[0])

        assert each_way(game, story) == []

    @pytest.mark.slow
    def test_when_it_ends_the_tournament(self, feature, each_way):
        game, dealer = feature(2, seats_per_table=2, **BOUNTIES | {"bounty_kind": "mystery"})
        game.do("registration/close")

        def story(loser, winner):
            game.do("bounties/draw", entry_id=knock_out(dealer, loser, winner)[0])
            assert game.state["status"] == "finished"

        assert each_way(game, story) == []


def test_staff_and_the_head_count_are_live_and_the_public_catch_up(feature, time, browser_of):
    game, dealer = feature(**BOUNTIES)
    loser, winner = (game.entry(pk) for pk in knock_out(dealer, 1, 2))
    row = rf"3,{loser['name']},.*{winner['name']}"
    assert (game.state["players_left"], loser["place"]) == (2, 3)
    assert re.search(row, browser_of("cashier").get(f"/t/{game.slug}/results.csv").text)
    assert "You finished 3rd" in Client().get(loser["link"], follow=True).text

    time.shift(DELAY - timedelta(seconds=1))
    assert ("on a delay" in public(game, ""), "Out, 3rd" in public(game, "")) == (True, False)
    time.shift(1)
    assert re.search(row, public(game, "results.csv"))  # with no worker
    assert ("on a delay" in public(game, ""), "$30 bounty" in public(game, "")) == (False, True)


def test_open_pages_are_told_of_the_release(
    feature, time, monkeypatch, django_capture_on_commit_callbacks
):
    game, dealer = feature()
    knock_out(dealer, 1, 2)
    version = game.state["version"]
    monkeypatch.setattr(
        "tournaments.state.wakeups.tell_the_floor", lambda f: tasks.tell_the_floor(f.pk)
    )
    time.shift(DELAY)
    with django_capture_on_commit_callbacks(execute=True):
        work()
    assert game.state["version"] == version + 1


def test_a_knockout_at_another_table_is_not_held_back(feature):
    game, dealer = feature(6)
    knock_out(dealer, 1, 2)
    game.bust(game.at(2)[0])
    assert re.findall("Out, (...)", public(game, "")) == ["5th"]


def test_a_knockout_that_is_undone_in_time_is_never_seen(feature, time):
    game, dealer = feature()
    knock_out(dealer, 1, 2)
    game.undo({"event_id": game.logged("players_busted")[0]["id"]})
    time.shift(DELAY)
    assert "Out, " not in public(game, "")


@pytest.mark.parametrize("seconds", [0, 600])
def test_changing_the_delay_moves_the_knockout_with_the_hand(feature, time, seconds):
    game, dealer = feature()
    knock_out(dealer, 1, 2)
    game.do("tables/delay", table=1, seconds=seconds)
    assert public(game)["delay_seconds"] == seconds
    if seconds:
        time.shift(seconds - 1)
        assert "Out, 3rd" not in public(game, "")
        time.shift(1)
    assert "Out, 3rd" in public(game, "")


class TestAPlayerWhoLeaves:
    @pytest.fixture
    def moved(self, feature, time):
        """Having knocked a player out, to a table that is scored and not delayed."""
        game, dealer = feature(6, seats_per_table=5)
        other = Dealer(game, 2).start(3000, 3000, 3000)
        _loser, winner = knock_out(dealer, 1, 2)
        free = min({1, 2, 3, 4, 5} - set(stacks(other.state)))
        game.do("seating/move", entry_id=winner, table=2, seat=free)
        other.fold_round()
        other.confirm()
        return game, other

    def test_their_new_table_waits_until_the_move_is_seen(self, moved, time):
        game, other = moved
        time.shift(DELAY - timedelta(seconds=1))
        work()
        seen = public(game, "tables/2/state")
        assert (list(stacks(seen).values()), bool(seen["delayed_until_ms"])) == ([3000] * 3, True)
        public(game, "tables/2/hands/1", 404)
        time.shift(1)
        assert stacks(public(game, "tables/2/state")) == stacks(other.state)
        other.deal()
        seen = public(game, "tables/2/state")
        assert (seen["hand_number"], seen["delayed_until_ms"]) == (2, None)

    @pytest.mark.parametrize(("seconds", "hands_seen"), [(0, 1), (600, 0)])
    def test_and_follows_a_change_of_the_delay(self, moved, time, seconds, hands_seen):
        game, _other = moved
        game.do("tables/delay", table=1, seconds=seconds)
        time.shift(max(0, seconds - 1))
        work()
        assert public(game, "tables/2/state")["hand_number"] == hands_seen

    def test_only_a_display_in_the_room_lists_the_move(self, moved, director):
        game, _other = moved
        assert 'data-count="0"' in public(game, "display")
        assert 'data-count="1"' in director.get(f"/t/{game.slug}/display").text


def test_bags_wait_like_any_count(feature, time):
    game, dealer = feature()
    game.do("flights", day=2)
    knock_out(dealer, 1, 2)
    game.do("day/stop", overrule=True, reason="Late")
    game.do("day/end", overrule=True, reason="Short")
    assert len(public(game, "through.csv").splitlines()) == 1
    assert not re.search("Bagged|2,[01]00", public(game, ""))
    time.shift(DELAY)
    assert len(public(game, "through.csv").splitlines()) == 3


def test_a_league_waits_for_the_result(feature, time, api):
    game, dealer = feature(2, seats_per_table=2)
    season = api.post("/leagues", {"name": "Pub"})["seasons"][0]["id"]
    api.post(f"/seasons/{season}/nights", {"tournament": game.slug})
    game.do("registration/close")
    knock_out(dealer, 1, 2)
    assert api.get(f"/seasons/{season}/standings")["items"] == []
    time.shift(DELAY)
    assert len(api.get(f"/seasons/{season}/standings")["items"]) == 2


def test_a_cashier_reads_no_delayed_stack(feature, time, browser_of):
    game, dealer = feature(max_rebuys=1, rebuy_at_or_below=500)
    count = dealer.night.do("counts", counts={game.ids[0]: 4321}, reason="Really 4321")
    cashier = game.by(Api.by_link("cashier"))

    def read():
        pages = ("log", f"sheets/undo/{count['event_id']}")
        shown = [browser_of("cashier").get(f"/t/{game.slug}/{page}").text for page in pages]
        said = [str(cashier.items("events")), cashier.refused("rebuys", entry_id=game.ids[0])]
        return [bool(re.search(r"\b4,?321\b", text)) for text in shown + said]

    assert "4,321" in game.logged("chips_counted")[0]["description"]
    assert read() == [False] * 4
    time.shift(DELAY)
    work()
    assert read() == [True, True, True, False]


def test_a_player_who_queues_to_re_enter_is_called_by_name_only_after_the_delay(feature, time):
    game, dealer = feature(max_reentries=1, max_players=3)
    loser = game.entry(knock_out(dealer, 1, 2)[0])
    game.do("alternates", player_id=loser["player_id"])
    assert loser["name"] not in public(game, "display")
    time.shift(DELAY)
    assert loser["name"] in public(game, "display")
