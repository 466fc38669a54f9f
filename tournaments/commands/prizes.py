"""After any command or undo: published prizes and satellite tickets follow the results."""

from collections import Counter

from django.db.models import Max, QuerySet, Sum
from django.utils.translation import gettext as _

from tournaments import totals
from tournaments.commands import till
from tournaments.commands.facts import Fact, fact_of, things
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Account, Event, Posting, Sale, Ticket, Touch, Tournament
from tournaments.standings import Standings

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


class TicketsCorrected(Fact):
    kind = "tickets_corrected"
    undoable = False
    withdrawn: list[int]  # entries
    restored: list[int]

    def sentence(self, words: Words) -> str:
        said = [
            sentence.format(names=words.entries(entries))
            for sentence, entries in (
                (_("No longer valid: the ticket of {names}."), self.withdrawn),
                (_("Valid again: the ticket of {names}."), self.restored),
            )
            if entries
        ]
        return " ".join(said) or _("A ticket that was no longer valid has been taken back.")

    def touched(self) -> set[str]:
        return things("count", self.withdrawn + self.restored)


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


def keep_tickets_true(run: Run, cause: Event) -> None:
    """A ticket is withdrawn while its holder has no seat. One that is spent is owed for instead."""
    event = run.tournament
    in_tickets = (each for each in totals.flows(event) if each.target == Account.TICKETS)
    if event.finalised_at or not any(each.kind == Posting.PAYMENT for each in in_tickets):
        return
    now = Standings(event, run.now)
    # Locked, since the target's desk could take one at the same moment.
    locked = Ticket.objects.select_for_update(of=["self"]).filter(won_by__tournament=event)
    tickets = list(locked.order_by("id"))
    changed = [each for each in tickets if each.withdrawn != _has_lost_its_seat(each, now)]
    for ticket in changed:
        ticket.withdrawn = not ticket.withdrawn
        ticket.save(update_fields=["withdrawn"])
    short = Counter({each.won_by_id: each.value_minor for each in tickets if not each.withdrawn})
    paid = event.ledger.filter(kind=Posting.PAYMENT).values_list("entry", "source", "target")
    short.subtract(totals.gains([Account.TICKETS], paid.annotate(Sum("amount_minor")).order_by()))
    for entry in event.entries.filter(pk__in=[pk for pk, amount in short.items() if amount]):
        ends = (Account.PLAYER, Account.TICKETS)[:: 1 if short[entry.pk] > 0 else -1]
        till.move(run, entry, Posting.PAYMENT, ends[0], ends[1], abs(short[entry.pk]))
    if run.money:
        withdrawn = [each.won_by_id for each in changed if each.withdrawn]
        restored = [each.won_by_id for each in changed if not each.withdrawn]
        run.record(TicketsCorrected(withdrawn=withdrawn, restored=restored), cause, by_system=True)


def _has_lost_its_seat(ticket: Ticket, now: Standings) -> bool:
    finish, seat = now.finishes.get(ticket.won_by_id), now.tournament.seat_minor
    worth = min(ticket.value_minor, seat or ticket.value_minor)
    return finish is not None and (finish.prize_minor or 0) < worth and not ticket.spent
