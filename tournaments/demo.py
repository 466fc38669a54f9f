"""Three tournaments in mid-play for `serve --demo`, made through the real commands."""

import random
from collections import deque
from datetime import timedelta
from itertools import product
from zoneinfo import available_timezones

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts import staff
from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role, StaffLink
from common.machine_zone import machine_zone
from players.files.rosters import RosterLine
from tournaments.busts.commands import recording
from tournaments.busts.commands.recording import Busts
from tournaments.chips.commands import counts
from tournaments.chips.commands.counts import Counts
from tournaments.clock.commands import controls
from tournaments.clock.commands.controls import Jump, TimeLeft
from tournaments.desk.commands import entries
from tournaments.desk.commands.entries import NewEntry, ReEntry
from tournaments.floor.commands import calls
from tournaments.floor.commands.calls import NewCall
from tournaments.home_game.commands import head_count
from tournaments.home_game.commands.head_count import CountedSale, HeadCount
from tournaments.log.body import Selling
from tournaments.models import Entry, Tournament
from tournaments.prizes.commands import payouts
from tournaments.prizes.commands.payouts import Payouts
from tournaments.rules.payouts import Mode
from tournaments.rules.presets import PAYOUT_UNIT_MINOR, PRESETS
from tournaments.rules.terms import Terms
from tournaments.seating.commands import proposals, seats
from tournaments.seating.commands.proposals import Apply
from tournaments.setup.commands.settings import create_tournament
from tournaments.simulation import A_HAND, Simulation
from tournaments.state import rooms
from tournaments.state.standings import Standings

# Made-up names: every pairing of these is a player.
FIRST_NAMES = [
    "Amara",
    "Theo",
    "Yuki",
    "Priya",
    "Callum",
    "Zoë",
    "Mateus",
    "Ingrid",
    "Darius",
    "Wren",
    "Noor",
    "Felix",
]
LAST_NAMES = [
    "Abara",
    "Castellan",
    "Whitlock",
    "Novák",
    "Ferreira",
    "Haldane",
    "Oyelaran",
    "Sandoval",
    "Kessler",
]


def create_tournaments() -> dict[str, str]:
    """Create the tournaments, and return the paths worth opening, by label."""
    rng = random.Random(7)
    link = StaffLink.objects.create(label="Demo director", role=Role.DIRECTOR)
    caller, preset = Caller(Actor.for_link(link)), PRESETS["casino"]
    zone = str(machine_zone())
    terms = preset.terms.model_copy(
        update={
            "name": "Friday Deepstack (demo)",
            "time_zone": zone if zone in available_timezones() else "UTC",
            "staff_notes": "A demo: every name is made up, and nothing is kept.",
        }
    )
    slug = create_tournament(caller, terms, preset.levels)["slug"]
    payouts.set_payouts(caller, slug, Payouts(mode=Mode.AUTOMATIC, unit_minor=1000))
    names = rng.sample([" ".join(pair) for pair in product(FIRST_NAMES, LAST_NAMES)], 46)
    entries.enter_roster(caller, slug, Selling(), [RosterLine(0, name) for name in names])
    seats.draw_seats(caller, slug)
    controls.start_clock(caller, slug)
    _play(caller, slug, rng)
    calls.call_floor(caller, slug, NewCall(table=1))
    return {
        "Console": f"{link.get_absolute_url()}?next={reverse('console', args=[slug])}",
        "Display": reverse("display", args=[slug]),
        "Player": rng.choice(_still_in(slug)).get_absolute_url(),
        "Dealer": staff.dealers_links(caller.actor, slug, [1])[0].get_absolute_url(),
        "Home game": f"{link.get_absolute_url()}?next={_home_game(caller, terms.time_zone)}",
    } | _bots_at_play(caller, terms.time_zone)


def _home_game(caller: Caller, time_zone: str) -> str:
    """Create a home game that is run by head count alone. Return its console's path."""
    preset = PRESETS["home"]
    terms = preset.terms.model_copy(update={"name": "Home game (demo)", "time_zone": time_zone})
    slug = create_tournament(caller, terms, preset.levels, None, PAYOUT_UNIT_MINOR)["slug"]
    head_count.count_heads(caller, slug, HeadCount(count=9))
    controls.start_clock(caller, slug)
    head_count.count_rebuy(caller, slug, CountedSale())
    return reverse("console", args=[slug])


def _bots_at_play(caller: Caller, time_zone: str) -> dict[str, str]:
    """Create a dealt tournament that began half an hour ago, with a seat for the visitor."""
    now, preset = timezone.now(), PRESETS["casino"]
    terms = Terms(name="Bots’ night (demo)", dealt=True, seats_per_table=6, time_zone=time_zone)
    simulation = Simulation(seed=7, start=now - timedelta(minutes=30))
    slug = simulation.begin(terms, preset.levels, bots=16, closed=False)
    deque(simulation.play(slug, until=now - A_HAND), maxlen=0)
    visitor = entries.enter_player(caller, slug, NewEntry(name="Demo visitor"))
    return {
        "Live table": reverse("table", args=[slug, visitor["table"]]),
        "Play": Entry.objects.get(pk=visitor["id"]).get_absolute_url(),
    }


def _play(caller: Caller, slug: str, rng: random.Random) -> None:
    for hand in range(19):
        if hand % 3 == 0:
            controls.jump_to_level(caller, slug, Jump(level=1 + hand // 3))
        loser, winner = rng.sample(_at_same_table(slug, rng.choice(_still_in(slug))), 2)
        if hand in (2, 6):
            entries.re_enter(caller, slug, ReEntry(entry_id=loser.pk, eliminated_by=[winner.pk]))
        else:
            recording.bust_players(
                caller, slug, Busts(entry_ids=[loser.pk], eliminated_by=[winner.pk])
            )
        while due := rooms.proposals(Tournament.objects.get(slug=slug).flight):
            proposals.apply_proposal(caller, slug, Apply(proposal_id=due[0].id))
        _let_time_pass(slug, timedelta(minutes=11))
    controls.set_time_left(caller, slug, TimeLeft(seconds=14 * 60 + 32))
    # Leave the visitor a move to make.
    while not rooms.proposals(Tournament.objects.get(slug=slug).flight):
        loser = min(_still_in(slug), key=lambda entry: len(_at_same_table(slug, entry)))
        recording.bust_players(caller, slug, Busts(entry_ids=[loser.pk]))
    _count_chips(caller, slug, rng)


def _count_chips(caller: Caller, slug: str, rng: random.Random) -> None:
    left = _still_in(slug)
    total = Standings(Tournament.objects.get(slug=slug)).chips_in_play // 100
    weights = [rng.lognormvariate(0, 0.6) for _entry in left]
    stacks = [int(total * weight / sum(weights)) for weight in weights]
    stacks[0] += total - sum(stacks)
    counts.report_counts(
        caller,
        slug,
        Counts(counts={entry.pk: stack * 100 for entry, stack in zip(left, stacks, strict=True)}),
    )


def _let_time_pass(slug: str, time: timedelta) -> None:
    """Backdate what has happened so far, so that the log and the charts span an evening."""
    tournament = Tournament.objects.get(slug=slug)
    tournament.events.update(at=F("at") - time)
    tournament.entries.update(created_at=F("created_at") - time, busted_at=F("busted_at") - time)
    tournament.busts.update(at=F("at") - time)
    tournament.flight.room.occupants.update(moved_at=F("moved_at") - time)


def _still_in(slug: str) -> list[Entry]:
    return list(Entry.objects.still_in().with_seats().filter(tournament__slug=slug).order_by("id"))


def _at_same_table(slug: str, entry: Entry) -> list[Entry]:
    return [other for other in _still_in(slug) if other.occupant.table == entry.occupant.table]
