"""After any command or undo, frozen prizes follow the pool and the field."""

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from tournaments.log.facts import Fact, fact_of
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Event, Sale, Touch, Tournament
from tournaments.state.standings import Standings

SHAPE_THE_PRIZES = {"payouts", "setting:seat_minor"}
BUY_IN = "setting:buy_in_minor"


class PrizesChanged(Fact):
    kind = "prizes_changed"
    undoable = False
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        said = _(
            "The published prizes changed: {was:,} places for {pool_was} became {now:,} for {pool}."
        )
        pool_was, pool = words.money(sum(self.before)), words.money(sum(self.after))
        return said.format(was=len(self.before), now=len(self.after), pool_was=pool_was, pool=pool)


def keep_true(run: Run, cause: Event) -> None:
    """Frozen prizes give way, with a line in the log, only for as long as they do not fit."""
    event = run.tournament
    _keep_buy_in_as_sold(run)
    if event.frozen_prizes is None:
        return
    now, was = Standings(event, run.now), event.published_prizes
    replanned = any(
        SHAPE_THE_PRIZES & fact_of(each).touched() for each in run.events if not each.undoes_id
    )
    if was is not None:
        promised = [] if replanned else as_published(event)
        due = next((each for each in promised if fit(each, now)), None) or now.planned_prizes
        if due != was:
            run.record(PrizesChanged(before=was, after=due), cause, by_system=True)
            run.save_tournament(published_prizes=due, final_prizes=None)
    elif run.touched & SHAPE_THE_PRIZES or not fit(event.frozen_prizes, now):
        run.save_tournament(final_prizes=None)  # a finished event freezes them again


def fit(prizes: list[int], now: Standings) -> bool:
    least = now.contenders if now.days.least_prize else 0
    return sum(prizes) == now.ladder_minor and least <= len(prizes) <= now.contenders


def as_published(event: Tournament) -> list[list[int]]:
    """The prizes as a director last set them, and then each list that has had to replace them."""
    decisions = list(_standing(event, {"published", *SHAPE_THE_PRIZES}))
    decided = decisions[-1]
    published = next(each for each in decisions if each.kind == "payouts_published")
    changes = event.events.filter(kind=PrizesChanged.kind, sequence__gt=published.sequence)
    lists = [published.data["prizes"]]
    for change in changes.order_by("sequence"):
        prizes = change.data["after"]
        if change.sequence < decided.sequence or change.caused_by_id == decided.pk:
            lists = [prizes]
        elif prizes in lists:  # whatever came between was corrected
            del lists[lists.index(prizes) + 1 :]
        else:
            lists.append(prizes)
    return lists


def _standing(event: Tournament, touched: set[str]) -> QuerySet[Event]:
    touches = Touch.objects.filter(tournament=event, thing__in=touched)
    return Event.objects.filter(pk__in=touches.values("event"), undone_by=None).order_by("sequence")


def _keep_buy_in_as_sold(run: Run) -> None:
    event = run.tournament
    entries = [row for row in run.issued if row.kind in (Sale.BUY_IN, Sale.REFUND)]
    taken_back = any(row.reverses_id or row.kind == Sale.REFUND for row in entries)
    sold_since = entries and event.earlier_buy_in_minor is not None
    if not (BUY_IN in run.touched or taken_back or sold_since):
        return
    sales = event.chip_ledger.filter(kind=Sale.BUY_IN, entry__void=False, reverses=None)
    latest = sales.aggregate(event=Max("event"))["event"]
    change = _standing(event, {BUY_IN}).filter(pk__gt=latest).first() if latest else None
    run.save_tournament(
        earlier_buy_in_minor=change.data["before"]["buy_in_minor"] if change else None
    )
