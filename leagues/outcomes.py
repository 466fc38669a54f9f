"""Reading a night's results, from its tournament or from what was imported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from common import money
from leagues.models import ImportedResult, Night
from leagues.rules.arithmetic import ZERO
from leagues.rules.results import Outcome, Result, one_each
from live.priority import give_way
from tournaments.models import Tournament
from tournaments.state import listings
from tournaments.state.delayed import is_seen_to_have_finished
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Played:
    outcome: Outcome
    began: datetime  # in its own time zone
    unnamed: int = 0  # placeholders and bots, who hold their places but score nothing
    withheld_minor: int = 0


# By tournament id, with the version that it is of. There is no limit: a player's page reads every
# night in turn, so a cache one night too small would miss on all of them.
_worked_out: dict[int, tuple[object, Played]] = {}


def of_tournament(tournament: Tournament) -> Played:
    """It has no results until it has finished. Call this inside `database.reading()`."""
    if not is_seen_to_have_finished(tournament):
        began = tournament.starts_at or tournament.created_at
        return Played(Outcome(), began.astimezone(tournament.zone))
    stamp, known = (tournament.epoch, tournament.version), _worked_out.get(tournament.pk)
    if known is None or known[0] != stamp:
        known = _worked_out[tournament.pk] = stamp, _work_out(tournament)
    return known[1]


def _work_out(tournament: Tournament) -> Played:
    """Holds ids and no names, since renaming a player raises no version."""
    standings, knockouts = Standings(tournament), _knockouts(tournament)
    entries = list(tournament.entries.standing().select_related("stint"))
    sharing = Counter(finish.place for finish in standings.finishes.values())
    results = one_each(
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
    unnamed = len({each.number for each in entries if each.bot or not each.player_id})
    buy_in = money.major(tournament.buy_in_as_sold, tournament.currency)
    # Not the finish, which a correction can move by days.
    busts = (each.busted_at for each in entries if each.busted_at)
    began = tournament.starts_at or min(busts, default=tournament.created_at)
    return Played(
        Outcome(standings.entries, len(results) + unnamed, buy_in, results),
        began.astimezone(tournament.zone),
        unnamed,
        standings.pool.withheld,
    )


def _knockouts(tournament: Tournament) -> dict[int, Decimal]:
    """By entry. Those who split the pot split the knockout, as they would a bounty."""
    found: dict[int, Decimal] = defaultdict(Decimal)
    for winners in tournament.busts.eliminators().values():
        for winner in winners:
            found[winner] += Decimal(1) / len(winners)
    return found


def of_imports(nights: Sequence[Night]) -> dict[int, Outcome]:
    """By night id."""
    rows = defaultdict(list)
    stored = ImportedResult.objects.filter(night__in=nights)
    for row in stored.values_list(
        "night", "player", "place", "points", "knockouts", "won_minor", named=True
    ):
        rows[row.night].append(row)
    outcomes = {}
    for night in nights:
        give_way()
        own = rows[night.pk]
        sharing = Counter(place for place, _player in {(r.place, r.player) for r in own} if place)
        results = one_each(
            (
                r.player,
                Result(r.place, sharing[r.place or 0] or 1, r.knockouts, r.won_minor, r.points),
            )
            for r in own
        )
        entries = max(night.entries or 0, least_field([row.place for row in own]))
        re_entries = len(own) - len(results)
        buy_in = money.major(night.buy_in_minor, night.currency)
        outcomes[night.pk] = Outcome(entries, entries - re_entries, buy_in, results)
    return outcomes


def least_field(places: Sequence[int | None]) -> int:
    """The fewest entries that a night with these results can have had."""
    ends = (place + tied - 1 for place, tied in Counter(places).items() if place)
    return max(len(places), max(ends, default=0))
