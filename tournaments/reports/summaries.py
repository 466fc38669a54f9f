"""One tournament's line of a report.

Working it out takes a dozen queries, so it is stored with the version that it is true of. Every
command raises the version, and so a stored line is never used once it is out of date.
"""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.db.models import Count, F, Q
from pydantic import BaseModel, Field

from common.transactions import reading
from tournaments.cage import drawers
from tournaments.clock import activity
from tournaments.models import Account, Sale, Tournament
from tournaments.state import statements, totals
from tournaments.state.standings import Standings

MOST_AT_A_TIME = 20  # for the background task, which must not hold up a clock


class Figures(BaseModel):
    """What adds up across tournaments, with `players` counted once each."""

    entries: int = 0
    players: int = Field(default=0, description="Different people")
    re_entries: int = 0
    rebuys: int = 0
    add_ons: int = 0
    prize_pool_minor: int = Field(default=0, description="With what the house adds")
    bounties_minor: int = 0
    fees_minor: int = 0
    staff_minor: int = Field(default=0, description="Dealer fees")
    league_minor: int = 0
    added_minor: int = 0
    overlay_minor: int = Field(default=0, description="It counts once registration has closed")
    withheld_minor: int = Field(default=0, description="From winnings")
    unpaid_minor: int = Field(default=0, description="Prizes, and whatever else players are owed")
    owing_minor: int = Field(default=0, description="By players")
    over_or_short_minor: int = Field(default=0, description="Negative if the drawers were short")


class Summary(Figures):
    day: date
    unnamed: int  # players whom no other tournament can share
    differences: dict[str, list[int]]  # each over or short, by the cashier's ref

    @classmethod
    def of(cls, tournament: Tournament) -> "Summary":
        standings = Standings(tournament)
        sales, pool = totals.account_balances(tournament, Sale.values), standings.pool
        overlay = 0 if standings.is_provisional else pool.overlay
        unpaid, owing = statements.totals(statements.balances(standings))
        differences: dict[str, list[int]] = {}
        for takings in drawers.all_takings(tournament):
            is_spot_check = takings.difference_minor and not tournament.finished_at
            for difference in takings.to_sign_off[: -1 if is_spot_check else None]:
                differences.setdefault(takings.cashier, []).append(difference)
        counts = tournament.entries.valid().aggregate(
            numbers=Count("number", distinct=True),
            named=Count("player", distinct=True),  # after a merge, one may have two numbers
            unnamed=Count("number", distinct=True, filter=Q(player=None)),
        )
        return cls(
            players=counts["named"] + counts["unnamed"],
            unnamed=counts["unnamed"],
            day=activity.day_of(tournament),
            entries=standings.entries,
            re_entries=standings.entries - counts["numbers"],
            rebuys=standings.extras[Sale.REBUY],
            add_ons=standings.extras[Sale.ADD_ON],
            prize_pool_minor=pool.total - pool.overlay + overlay,
            bounties_minor=sales[Account.HEAD] + sales[Account.BOUNTIES],
            fees_minor=sales[Account.FEES],
            staff_minor=sales[Account.STAFF],
            league_minor=pool.withheld,
            added_minor=pool.added,
            overlay_minor=overlay,
            withheld_minor=standings.balances[Account.WITHHELD],
            unpaid_minor=unpaid,
            owing_minor=owing,
            over_or_short_minor=sum(map(sum, differences.values())),
            differences=differences,
        )


def of(tournament: Tournament) -> Summary:
    """The stored line if it is up to date, or else a new one, which `store` can then keep."""
    if tournament.summary_version == tournament.version:
        return Summary.model_validate(tournament.summary)
    return Summary.of(Tournament.objects.get(pk=tournament.pk))


def store(lines: Iterable[tuple[Tournament, Summary]]) -> None:
    """Keep the new lines. One whose tournament is locked is left, since it is about to change."""
    new = {
        event.pk: (event, line) for event, line in lines if event.summary_version != event.version
    }
    if not new:
        return
    with transaction.atomic():
        free = Tournament.objects.filter(pk__in=new).select_for_update(
            skip_locked=True, no_key=True
        )
        for pk in free.values_list("pk", flat=True):
            event, line = new[pk]
            Tournament.objects.filter(pk=pk, version=event.version, epoch=event.epoch).update(
                summary=line.model_dump(mode="json"), summary_version=event.version
            )


def catch_up() -> None:
    """Store the lines of some finished tournaments, so that a report need not work them out."""
    stale = Tournament.objects.exclude(finished_at=None).exclude(summary_version=F("version"))
    with reading():
        lines = [(event, Summary.of(event)) for event in stale.order_by("-id")[:MOST_AT_A_TIME]]
    store(lines)
