"""Storing a finished tournament's results, so that leagues and histories need not work them out."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.db.models import Count, Model, Sum

from common import bulk
from tournaments.log.facts import KINDS
from tournaments.log.run import Run
from tournaments.log.till import CHARGES
from tournaments.models import Account, ResultLine, ResultSheet, Sale, Tournament
from tournaments.models.results import WHOLE_KNOCKOUT
from tournaments.state import listings, lookups, statements, totals
from tournaments.state.standings import Standings

logger = logging.getLogger(__name__)

Results = tuple[ResultSheet, list[ResultLine]]
UNCOMPARED = ("id", "sheet_id", "checksum")


def follow_command(run: Run) -> None:
    """The pipeline's step. It stores the results at the finish, and again after a correction."""
    if run.tournament.finished_at is None:
        if run.was_finished:
            ResultSheet.objects.filter(tournament=run.tournament).delete()
    elif not run.was_finished or any(
        KINDS[(event.undoes or event).kind].may_change_results for event in run.events
    ):
        store(run.tournament)


def store(tournament: Tournament) -> None:
    """The tournament must be locked, and finished."""
    sheet, lines = results = _work_out(tournament)
    values = _values(results)
    if values != _values(_stored(tournament)):
        ResultSheet.objects.filter(tournament=tournament).delete()
        sheet.checksum = zlib.crc32(repr(values).encode())
        bulk.insert(ResultSheet, [sheet])
        for line in lines:
            line.sheet = sheet
        bulk.insert(ResultLine, lines)


def store_missing(progress: Callable[[int, int], None]) -> None:
    """Store the results of tournaments that finished under a release that stored none."""
    missing = Tournament.objects.filter(finished_at__isnull=False, result_sheet=None)
    slugs = list(missing.values_list("slug", flat=True))
    for done, slug in enumerate(slugs, 1):
        try:
            with transaction.atomic():
                if (tournament := lookups.lock(slug)).finished_at:
                    store(tournament)
        except Exception:  # one faulty night must not keep the server from starting
            logger.exception("Could not store the results of %s.", slug)
        progress(done, len(slugs))


def are_true(tournament: Tournament) -> bool:
    return _values(_stored(tournament)) == _values(
        _work_out(tournament) if tournament.finished_at else None
    )


def _stored(tournament: Tournament) -> Results | None:
    sheet = ResultSheet.objects.filter(tournament=tournament).first()
    return (sheet, list(sheet.lines.order_by("id"))) if sheet else None


def _values(results: Results | None) -> list[dict[str, Any]]:
    def of(row: Model) -> dict[str, Any]:
        names = (field.attname for field in row._meta.fields)
        return {name: getattr(row, name) for name in names if name not in UNCOMPARED}

    return [of(results[0]), *map(of, results[1])] if results else []


def _work_out(tournament: Tournament) -> Results:
    standings = Standings(tournament)
    entries = list(tournament.entries.valid().select_related("stint").order_by("id"))
    sharing = Counter(finish.place for finish in standings.finishes.values())
    sums = _sums_by_entry(standings)
    by_player: dict[int, ResultLine] = {}
    for listed in listings.lines(standings, entries):
        entry, finish = listed.entry, listed.finish
        if not (finish and entry.player_id) or entry.bot:
            continue
        line = by_player.setdefault(
            entry.player_id, ResultLine(player_id=entry.player_id, place=finish.place)
        )
        line.place = min(line.place, finish.place)
        line.sharing = sharing[line.place]
        line.won_minor += (finish.prize_minor or 0) + listed.bounties_won_minor
        for name, by_entry in sums.items():
            setattr(line, name, getattr(line, name) + by_entry[entry.pk])
    # Date an unscheduled night by its first bust. A correction can move the finish by days.
    bust_times = (entry.busted_at for entry in entries if entry.busted_at)
    began = tournament.starts_at or min(bust_times, default=tournament.created_at)
    sheet = ResultSheet(
        tournament_id=tournament.pk,
        began=began,
        day=tournament.date_at(began),
        currency=tournament.currency,
        entries=standings.entries,
        unnamed=len({entry.number for entry in entries if entry.bot or not entry.player_id}),
        buy_in_minor=tournament.buy_in_as_sold,
        withheld_minor=standings.pool.withheld,
        takings={
            "buy_ins": _charged(tournament, Sale.BUY_IN, Sale.EXTRA, Sale.REFUND),
            "rebuys": _charged(tournament, Sale.REBUY),
            "add_ons": _charged(tournament, Sale.ADD_ON),
            "pool": sum(standings.prizes),
            "rebuy_count": sums["rebuys"].total(),
            "add_on_count": sums["add_ons"].total(),
        },
    )
    return sheet, list(by_player.values())


def _sums_by_entry(standings: Standings) -> dict[str, Counter[Any]]:
    """The columns of a line that add up over a player's entries, each by entry id."""
    tournament = standings.tournament
    shares: Counter[int] = Counter()
    hits: Counter[int] = Counter()
    busts = tournament.busts.valid().exclude(eliminated_by=[])
    for winners, rebought, void in busts.values_list("eliminated_by", "back_in", "entry__void"):
        for winner in winners:  # they share a knockout, as they would a bounty
            shares[winner] += 0 if rebought else WHOLE_KNOCKOUT // len(winners)
            hits[winner] += not void
    sales = tournament.ledger.filter(kind__in=Sale.values).values_list("entry", "source", "target")
    unposted = (
        (row.entry_id, row.source, row.target, row.amount_minor)
        for row in statements.unposted(standings)
    )
    return {
        "knockout_shares": shares,
        "hits": hits,
        "rebuys": _bought(tournament, Sale.REBUY),
        "add_ons": _bought(tournament, Sale.ADD_ON),
        "paid_minor": totals.gains(CHARGES, sales.annotate(Sum("amount_minor")).order_by()),
        "unposted_minor": totals.gains([Account.PLAYER], unposted),
    }


def _bought(tournament: Tournament, kind: Sale) -> Counter[int]:
    if kind not in totals.kinds_of_chips(tournament):
        return Counter()
    sold = tournament.chip_ledger.filter(kind=kind, reverses=None, reversal=None)
    counts = sold.exclude(entry__void=True).values_list("entry").annotate(Count("id"))
    return Counter(dict(counts.order_by()))


def _charged(tournament: Tournament, *kinds: Sale) -> int:
    balances = totals.account_balances(tournament, kinds)
    return sum(balances[account] for account in CHARGES)
