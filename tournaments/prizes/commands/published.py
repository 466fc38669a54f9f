"""Keeping frozen prizes in line with the pool and the field, after every command and undo."""

from django.db.models import Max, QuerySet

from engine.translation import gettext as _
from tournaments.log.facts import Fact, fact_of
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Event, Sale, Touch, Tournament
from tournaments.rules import rounds
from tournaments.state.standings import Standings

# These are named as in `Fact.touched`. Changing a payout setting makes a new list of prizes.
PAYOUT_SETTINGS = {"payouts", "setting:seat_minor", "setting:guaranteed_prizes_minor"}
BUY_IN_SETTING = "setting:buy_in_minor"


class PrizesChanged(Fact):
    kind = "prizes_changed"
    undoable = False
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        message = _(
            "The published prizes changed: {was:,} places for {pool_was} became {now:,} for {pool}."
        )
        pool_was, pool = words.money(sum(self.before)), words.money(sum(self.after))
        return message.format(
            was=len(self.before), now=len(self.after), pool_was=pool_was, pool=pool
        )


def update_frozen_prizes(run: Run, cause: Event) -> None:
    """Replace frozen prizes that no longer fit the pool and the field, and log the change.

    If a correction makes an earlier published list fit again, that list comes back.
    """
    tournament = run.tournament
    _update_earlier_buy_in(run)
    if tournament.frozen_prizes is None:
        return
    standings, published = Standings(tournament, run.now), tournament.published_prizes
    replanned = any(
        PAYOUT_SETTINGS & fact_of(event).touched() for event in run.events if not event.undoes_id
    )
    if published is not None:
        candidates = [] if replanned else as_published(tournament)
        due = (
            next((prizes for prizes in candidates if prizes_fit(prizes, standings)), None)
            or standings.planned_prizes
        )
        if due != published:
            run.record(PrizesChanged(before=published, after=due), cause, by_system=True)
            run.save_tournament(published_prizes=due, final_prizes=None)
    elif run.touched & PAYOUT_SETTINGS or not prizes_fit(tournament.frozen_prizes, standings):
        run.save_tournament(final_prizes=None)  # a finished tournament freezes them again


def prizes_fit(prizes: list[int], standings: Standings) -> bool:
    """Whether these prizes add up to the money there is, and pay a possible number of places."""
    least = standings.contenders if standings.days.least_prize else 0
    fields = standings.rounds.fields
    if fields and prizes != rounds.shared_by_round(prizes, standings.entries, fields):
        return False
    return sum(prizes) == standings.ladder_minor and least <= len(prizes) <= standings.contenders


def as_published(tournament: Tournament) -> list[list[int]]:
    """The prizes as a director last set them, followed by each list that has replaced them."""
    decisions = list(_events_touching(tournament, {"published", *PAYOUT_SETTINGS}))
    decided = decisions[-1]
    published = next(event for event in decisions if event.kind == "payouts_published")
    changes = tournament.events.filter(kind=PrizesChanged.kind, sequence__gt=published.sequence)
    lists = [published.data["prizes"]]
    for change in changes.order_by("sequence"):
        prizes = change.data["after"]
        if change.sequence < decided.sequence or change.caused_by_id == decided.pk:
            lists = [prizes]
        elif prizes in lists:  # a correction brought this list back, so drop those after it
            del lists[lists.index(prizes) + 1 :]
        else:
            lists.append(prizes)
    return lists


def _events_touching(tournament: Tournament, touched: set[str]) -> QuerySet[Event]:
    """The events that touched any of these things and have not been undone, the earliest first."""
    touches = Touch.objects.filter(tournament=tournament, thing__in=touched)
    return Event.objects.filter(pk__in=touches.values("event"), undone_by=None).order_by("sequence")


def _update_earlier_buy_in(run: Run) -> None:
    """Remember the old buy-in if the price has changed since the last entry was sold.

    Prizes go by what players paid, and a new price applies only to later sales.
    """
    tournament = run.tournament
    entry_rows = [row for row in run.issued if row.kind in (Sale.BUY_IN, Sale.REFUND)]
    taken_back = any(row.reverses_id or row.kind == Sale.REFUND for row in entry_rows)
    sold_since = entry_rows and tournament.earlier_buy_in_minor is not None
    if not (BUY_IN_SETTING in run.touched or taken_back or sold_since):
        return
    sales = tournament.chip_ledger.filter(kind=Sale.BUY_IN, entry__void=False, reverses=None)
    latest = sales.aggregate(event=Max("event"))["event"]
    change = (
        _events_touching(tournament, {BUY_IN_SETTING}).filter(pk__gt=latest).first()
        if latest
        else None
    )
    run.save_tournament(
        earlier_buy_in_minor=change.data["before"]["buy_in_minor"] if change else None
    )
