import time
from argparse import ArgumentTypeError
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TextIO

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection
from tqdm import tqdm

from engine.phh import writing
from shuffleup.management.commands.migrate import migrate_if_needed
from tournaments import invariants
from tournaments.models import Tournament
from tournaments.play import histories
from tournaments.rules.presets import DEFAULT_LEVELS
from tournaments.rules.terms import Terms
from tournaments.simulation import Simulation
from tournaments.state import totals

START = datetime(2026, 1, 1, 12, tzinfo=UTC)  # fixed, so that a seed always writes the same file
MOST_PLAYERS = 10_000
CHECKS_EVERY_HAND = 50  # players; a larger field is checked whenever a table breaks


def field_size(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 2 <= int(text) <= MOST_PLAYERS):
        raise ArgumentTypeError(f"give a whole number from 2 to {MOST_PLAYERS:,}")
    return int(text)


class Command(BaseCommand):
    help = "Have bots play a whole dealt tournament in virtual time, in a scratch database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=field_size, default=9, help="default: 9")
        parser.add_argument("--seed", type=int, default=0, help="default: 0")
        parser.add_argument("--hands", type=Path, help="write every hand, with all cards, as .phhs")

    def handle(self, *args: Any, players: int, seed: int, **options: Any) -> None:
        with _opened(options["hands"]) as file:
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA synchronous=OFF")  # nothing here outlives the process
            migrate_if_needed()
            simulation, began = Simulation(seed, START), time.perf_counter()
            slug = simulation.begin(Terms(name="Simulation", dealt=True), DEFAULT_LEVELS, players)
            checks, checking = _play(simulation, slug, players)
            seconds = time.perf_counter() - began - checking
            tournament = Tournament.objects.get(slug=slug)
            hands = histories.settled(tournament)
            if file:
                played = histories.iterate(tournament, hands)
                file.writelines(writing.dump_many(hand.phh(every_card=True) for hand in played))
        count, hours = hands.count(), (simulation.now - START).total_seconds() / 3600
        winner = tournament.entries.still_in().get()
        self.stdout.write(f"{count} hands played by {players} players. {winner.name} won.")
        self.stdout.write(
            f"{hours:.1f} hours of play took {seconds:.1f} s: {count / seconds:.0f} hands a second."
        )
        self.stdout.write(f"Seats and chips added up at all {checks} checks.")


def _play(simulation: Simulation, slug: str, players: int) -> tuple[int, float]:
    """Play to the end. Return the number of invariant checks, and the seconds that they took."""
    checks, checking, last_checked, version = 0, 0.0, None, None
    with tqdm(total=players - 1, desc="Out", unit=" players", disable=None, leave=False) as bar:
        for tournament in simulation.play(slug):
            if tournament.version != version:
                version = tournament.version
                bar.update(players - totals.head_count(tournament)[1] - bar.n)
                tables = tournament.flight.room.tables.filter(size__gt=0).count()
                milestone = (tables, tournament.finished_at)
            if players <= CHECKS_EVERY_HAND or milestone != last_checked:
                began, last_checked = time.perf_counter(), milestone
                if differences := invariants.differences(tournament):
                    raise CommandError("; ".join(differences))
                checks, checking = checks + 1, checking + time.perf_counter() - began
    return checks, checking


def _opened(path: Path | None) -> AbstractContextManager[TextIO | None]:
    """Open the file before the tournament is played, so that a bad path wastes no time."""
    try:
        return path.open("w", encoding="utf-8") if path else nullcontext()
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
