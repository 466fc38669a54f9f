"""A small festival for `serve --demo`: two events over, a bracket in play, and more to come."""

import random
from datetime import timedelta
from itertools import product

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.actors import Actor
from accounts.callers import Caller
from accounts.models import Role, StaffLink
from festivals import changes
from festivals.imports import ScheduleChoices, ScheduleImport
from festivals.schedule_file import SCHEDULE
from players.files.rosters import RosterLine
from tournaments.busts.commands.recording import Busts, bust_players
from tournaments.clock.commands import controls, registration
from tournaments.demo import FIRST_NAMES, LAST_NAMES
from tournaments.desk.commands import entries
from tournaments.log.body import Selling
from tournaments.seating.commands import rounds, seats
from tournaments.state import lookups
from tournaments.state.rounds import matches_in_play

SCHEDULE_FROM_YESTERDAY = """Date,Time,Event,Buy-in,Guarantee,Stack,Levels,Game,Format
{0},12:00,Opener,100+15,2000,20000,20,,
{0},19:00,Pot-Limit Omaha,200+25,,25000,20,Pot-Limit Omaha,
{1},12:00,Heads-Up Championship,300+30,,20000,15,,Heads-up
{2},12:00,Main Event Day 1A,500+50,50000,40000,40,,
{2},19:00,Main Event Day 1B,500+50,50000,40000,20,,
{3},12:00,Main Event Day 2,,,,40,,
{3},18:00,Shootout,150+20,,15000,20,,Shootout"""


def create_festival() -> dict[str, str]:
    """Return the paths worth opening, by label."""
    rng, today = random.Random(7), timezone.localdate()
    caller = Caller(Actor.for_link(StaffLink.objects.filter(role=Role.DIRECTOR).earliest("id")))
    about = "A demo: every name is made up, and nothing is kept."
    festival = changes.create(changes.NewFestival(name="Harbour Series (demo)", description=about))
    sheet = SCHEDULE_FROM_YESTERDAY.format(*(today + timedelta(days) for days in range(-1, 3)))
    grid = SCHEDULE.open(sheet.encode(), choices := ScheduleChoices())
    opener, omaha, bracket, *_to_come = ScheduleImport(festival, grid, choices).save(caller.actor)
    names = rng.sample([" ".join(pair) for pair in product(FIRST_NAMES, LAST_NAMES)], 30)
    for slug, players in ((opener, 24), (omaha, 14), (bracket, 13)):
        roster = [RosterLine(0, name) for name in rng.sample(names, players)]
        entries.enter_roster(caller, slug, Selling(), roster)
        seats.draw_seats(caller, slug)
        controls.start_clock(caller, slug)
        registration.close_registration(caller, slug)
    for slug in (opener, omaha):
        tournament = lookups.find(slug)
        ids = list(tournament.entries.values_list("pk", flat=True))
        bust_players(caller, slug, Busts(entry_ids=rng.sample(ids, len(ids) - 1)))
        finished = festival.tournaments.filter(slug=slug)
        finished.update(finished_at=F("starts_at") + timedelta(hours=5))
    _play_matches(caller, bracket, 8)
    rounds.draw_next_round(caller, bracket)
    controls.start_clock(caller, bracket)
    _play_matches(caller, bracket, 2)
    return {"Festival": festival.get_absolute_url(), "Bracket": reverse("bracket", args=[bracket])}


def _play_matches(caller: Caller, slug: str, count: int) -> None:
    for winner, *losers in list(matches_in_play(lookups.find(slug).flight).values())[:count]:
        for loser in losers:
            bust_players(caller, slug, Busts(entry_ids=[loser.entry], eliminated_by=[winner.entry]))
