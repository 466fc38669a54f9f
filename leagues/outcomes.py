"""Reading a night's results, from its tournament or from what was imported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from common import money
from leagues.models import ImportedResult, Night
from leagues.rules.arithmetic import ZERO
from leagues.rules.results import Outcome, Result, one_per_player
from live.priority import give_way
from tournaments.models import Tournament
from tournaments.state import listings
from tournaments.state.delayed import is_seen_to_have_finished
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Played:
    """What a league needs to know of one tournament."""

    outcome: Outcome
    began: datetime  # in the tournament's time zone
    unnamed: int = 0  # placeholders and bots, who take up places but score nothing
    withheld_minor: int = 0


# Each finished tournament's results by its id, with the version that they were worked out from.
# The cache has no limit: a player's page reads every night in turn, so a cache that was one night
# too small would miss on all of them.
_worked_out: dict[int, tuple[object, Played]] = {}


def of_tournament(tournament: Tournament) -> Played:
    """Return a tournament's results, which are empty until it has finished.

    Call this inside `transactions.reading()`.
    """
    if not is_seen_to_have_finished(tournament):
        began = tournament.starts_at or tournament.created_at
        return Played(Outcome(), began.astimezone(tournament.zone))
    version, cached = (tournament.epoch, tournament.version), _worked_out.get(tournament.pk)
    if cached is None or cached[0] != version:
        cached = _worked_out[tournament.pk] = version, _work_out(tournament)
    return cached[1]


def of_imports(nights: Sequence[Night]) -> dict[int, Outcome]:
    """Return each imported night's outcome, by night id."""
    rows_by_night = defaultdict(list)
    stored = ImportedResult.objects.filter(night__in=nights)
    for row in stored.values_list(
        "night", "player", "place", "points", "knockouts", "won_minor", named=True
    ):
        rows_by_night[row.night].append(row)
    outcomes = {}
    for night in nights:
        give_way()
        night_rows = rows_by_night[night.pk]
        finishes = {(row.place, row.player) for row in night_rows}
        sharing = Counter(place for place, _player in finishes if place)
        results = one_per_player(
            (
                row.player,
                Result(
                    row.place,
                    sharing[row.place or 0] or 1,
                    row.knockouts,
                    row.won_minor,
                    row.points,
                ),
            )
            for row in night_rows
        )
        entries = max(night.entries or 0, fewest_entries([row.place for row in night_rows]))
        re_entries = len(night_rows) - len(results)
        buy_in = money.major(night.buy_in_minor, night.currency)
        outcomes[night.pk] = Outcome(entries, entries - re_entries, buy_in, results)
    return outcomes


def fewest_entries(places: Sequence[int | None]) -> int:
    """The fewest entries that a night with these results can have had."""
    last_places = (place + tied - 1 for place, tied in Counter(places).items() if place)
    return max(len(places), max(last_places, default=0))


def _work_out(tournament: Tournament) -> Played:
    """Keep players' ids and not their names: a renaming would not refresh the cache."""
    standings, knockouts = Standings(tournament), _knockouts(tournament)
    entries = list(tournament.entries.valid().select_related("stint"))
    sharing = Counter(finish.place for finish in standings.finishes.values())
    results = one_per_player(
        (
            line.entry.player_id,
            Result(
                line.finish.place,
                sharing[line.finish.place],
                knockouts.get(line.entry.pk, ZERO),
                (line.finish.prize_minor or 0) + line.bounties_won_minor,
            ),
        )
        for line in listings.lines(standings, entries)
        if line.finish and line.entry.player_id and not line.entry.bot
    )
    unnamed = len({entry.number for entry in entries if entry.bot or not entry.player_id})
    buy_in = money.major(tournament.buy_in_as_sold, tournament.currency)
    # Date an unscheduled night by its first bust. A correction can move the finish by days.
    bust_times = (entry.busted_at for entry in entries if entry.busted_at)
    began = tournament.starts_at or min(bust_times, default=tournament.created_at)
    return Played(
        Outcome(standings.entries, len(results) + unnamed, buy_in, results),
        began.astimezone(tournament.zone),
        unnamed,
        standings.pool.withheld,
    )


def _knockouts(tournament: Tournament) -> dict[int, Decimal]:
    """Count knockouts by entry id. Players who split the pot share one, as they would a bounty."""
    knockouts: dict[int, Decimal] = defaultdict(Decimal)
    for winners in tournament.busts.eliminators().values():
        for winner in winners:
            knockouts[winner] += Decimal(1) / len(winners)
    return knockouts
