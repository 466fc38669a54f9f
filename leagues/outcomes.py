"""Reading a night's results, from its tournament or from what was imported."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from common import money
from leagues.models import ImportedResult, Night
from leagues.rules.results import Outcome, Result, Takings, one_per_player
from live.priority import give_way
from tournaments.models import ResultLine, ResultSheet, Tournament
from tournaments.models.results import WHOLE_KNOCKOUT
from tournaments.state.delayed import is_seen_to_have_finished

LINE_COLUMNS = (
    "place",
    "sharing",
    "knockout_shares",
    "hits",
    "rebuys",
    "add_ons",
    "won_minor",
    "paid_minor",
)


@dataclass(frozen=True, slots=True)
class Played:
    """What a league needs to know of one tournament."""

    outcome: Outcome
    began: datetime  # in the tournament's time zone
    unnamed: int = 0  # placeholders and bots, who take up places but score nothing
    withheld_minor: int = 0


def of_tournaments(tournaments: Sequence[Tournament]) -> dict[Tournament, Played]:
    """Return each tournament's results, which are empty until it has finished.

    Call this inside `transactions.reading()`.
    """
    finished = [each.pk for each in tournaments if is_seen_to_have_finished(each)]
    sheets = {
        sheet.tournament_id: sheet for sheet in ResultSheet.objects.filter(tournament__in=finished)
    }
    results: dict[int, dict[int, Result]] = defaultdict(dict)
    lines = ResultLine.objects.filter(sheet__in=sheets.values()).order_by("id")
    for sheet_id, player, *values in lines.values_list("sheet", "player", *LINE_COLUMNS):
        results[sheet_id][player] = result_of(*values)

    def played(tournament: Tournament) -> Played:
        if (sheet := sheets.get(tournament.pk)) is None:
            began = tournament.starts_at or tournament.created_at
            return Played(Outcome(), began.astimezone(tournament.zone))
        outcome = Outcome(
            sheet.entries,
            len(results[sheet.pk]) + sheet.unnamed,
            money.major(sheet.buy_in_minor, sheet.currency),
            results[sheet.pk],
            Takings(**sheet.takings),
            money.minor_per_major(sheet.currency),
        )
        began = sheet.began.astimezone(tournament.zone)
        return Played(outcome, began, sheet.unnamed, sheet.withheld_minor)

    return {tournament: played(tournament) for tournament in tournaments}


@lru_cache(maxsize=4096)  # most lines are like one on another night
def result_of(
    place: int, sharing: int, shares: int, hits: int, rebuys: int, add_ons: int, won: int, paid: int
) -> Result:
    """From the values of a stored line's `LINE_COLUMNS`."""
    knockouts = Decimal(shares) / WHOLE_KNOCKOUT
    return Result(
        place,
        sharing,
        knockouts,
        won,
        hits=Decimal(hits),
        rebuys=rebuys,
        add_ons=add_ons,
        paid_minor=paid,
    )


def day_of(night: Night) -> date | None:
    if (tournament := night.tournament) is None:
        return night.date
    return of_tournaments([tournament])[tournament].began.date()


def of_imports(nights: Sequence[Night]) -> dict[int, Outcome]:
    """Return each imported night's outcome, by night id."""
    rows = rows_by_night(ImportedResult.objects.filter(night__in=nights)) if nights else {}
    return {night.pk: of_imported(night, rows[night.pk]) for night in nights}


def rows_by_night(stored: QuerySet[ImportedResult]) -> dict[int, list[Any]]:
    """By night id, light rows that have an ImportedResult's fields."""
    rows = defaultdict(list)
    columns = [field.attname for field in ImportedResult._meta.fields]
    for row in stored.values_list(*columns, named=True):
        rows[row.night_id].append(row)
    return rows


def of_imported(night: Night, rows: Sequence[Any]) -> Outcome:
    """`rows` have the fields of an ImportedResult."""
    give_way()
    finishes = {(row.place, row.player_id) for row in rows}
    sharing = Counter(place for place, _player in finishes if place)
    results = one_per_player(
        (
            row.player_id,
            Result(
                row.place,
                sharing[row.place or 0] or 1,
                row.knockouts,
                row.won_minor,
                row.points,
                row.adjustment,
                row.knockouts + row.extra_hits,
                row.rebuys,
                row.add_ons,
                night.buy_in_minor or None if row.paid_minor is None else row.paid_minor,
            ),
        )
        for row in rows
    )
    entries = max(night.entries or 0, fewest_entries([row.place for row in rows]))
    players, buy_ins = entries - (len(rows) - len(results)), entries * night.buy_in_minor
    takings = Takings(**night.takings) if night.takings else Takings(buy_ins, pool=buy_ins)
    buy_in = money.major(night.buy_in_minor, night.currency)
    return Outcome(
        entries, players, buy_in, results, takings, money.minor_per_major(night.currency)
    )


def fewest_entries(places: Sequence[int | None]) -> int:
    """The fewest entries that a night with these results can have had."""
    last_places = (place + tied - 1 for place, tied in Counter(places).items() if place)
    return max(len(places), max(last_places, default=0))
