"""Bots playing a dealt tournament in virtual time, through the same code as a real one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from accounts.actors import SYSTEM
from accounts.callers import Caller
from tables import time_and_random
from tables.rules.autopilot import AT_ONCE, Pace
from tournaments.clock.commands import controls, registration
from tournaments.desk.commands import entries
from tournaments.desk.commands.entries import Bots
from tournaments.log import runner
from tournaments.models import Tournament
from tournaments.play import dealt
from tournaments.rules.structure import Structure
from tournaments.rules.terms import Terms
from tournaments.seating.commands import seats
from tournaments.setup.commands.settings import create_tournament

A_HAND = timedelta(minutes=2)
# Each hand is played to its end as soon as it is dealt, and settled when the next is due.
PACE = Pace(AT_ONCE, AT_ONCE, AT_ONCE, after_a_fold=A_HAND, after_a_showdown=A_HAND)


class Simulation:
    def __init__(self, seed: int, start: datetime) -> None:
        self.now = start
        self.world = time_and_random.Sources(lambda: self.now, Random(seed), PACE, real=False)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Use the simulation's time and random numbers inside this block."""
        with time_and_random.using(self.world):
            yield

    def begin(self, terms: Terms, levels: Structure, bots: int, closed: bool = True) -> str:
        """Create the tournament, seat the bots and start the clock. Return the slug."""
        caller = Caller(SYSTEM)
        with self.running():
            slug: str = create_tournament(caller, terms, levels)["slug"]
            entries.add_bots(caller, slug, Bots(count=bots))
            seats.draw_seats(caller, slug)
            if closed:
                registration.close_registration(caller, slug)
            controls.start_clock(caller, slug)
        return slug

    def play(self, slug: str, until: datetime | None = None) -> Iterator[Tournament]:
        """Play to the finish, or to `until`.

        Yield the tournament after each table's turn to deal.
        """
        tournament = Tournament.objects.get(slug=slug)
        while not tournament.finished_at and (until is None or self.now < until):
            with self.running():
                if runner.catch_up_clock(slug):
                    tournament = Tournament.objects.get(slug=slug)
            tables = tournament.flight.room.tables.filter(size__gt=0).order_by("number")
            for number in tables.values_list("number", flat=True):
                with self.running():
                    tournament = dealt.advance(tournament, number)
                yield tournament
            self.now += A_HAND
