"""After any command or undo, satellite tickets follow the results."""

from collections import Counter

from django.db.models import Sum
from django.utils.translation import gettext as _

from tournaments.log import till
from tournaments.log.facts import Fact, things
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Account, Event, Posting, Ticket
from tournaments.state import totals
from tournaments.state.standings import Standings

DECIDE_THE_SEATS = ("entry:", "chips:", "setting:", "payouts", "registration", "deal")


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
    """A ticket is withdrawn while its holder has no seat. One that is spent is owed for instead."""
    event = run.tournament
    in_tickets = (each for each in totals.flows(event) if each.target == Account.TICKETS)
    if event.finalised_at or not any(each.kind == Posting.PAYMENT for each in in_tickets):
        return
    now = Standings(event, run.now)
    # Locked, since the target's desk could take one at the same moment.
    locked = Ticket.objects.select_for_update(of=["self"]).filter(won_by__tournament=event)
    tickets = list(locked.order_by("id"))
    # Not at a payment: a holder who is paying for a ticket that they had spent keeps it.
    results_changed = any(thing.startswith(DECIDE_THE_SEATS) for thing in run.touched)
    doubtful = tickets if results_changed else []
    changed = [each for each in doubtful if each.withdrawn != _has_lost_its_seat(each, now)]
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
