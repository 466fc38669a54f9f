"""Keeping satellite tickets in line with the results, after every command and undo."""

from collections import Counter

from django.db.models import Sum

from engine.translation import gettext as _
from tournaments.log import till
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Account, Event, Posting, Ticket
from tournaments.state import totals
from tournaments.state.standings import Standings

# An event that touches a thing with one of these prefixes may change who has won a seat.
RESULT_PREFIXES = ("entry:", "chips:", "setting:", "payouts", "registration", "deal")


class TicketsCorrected(Fact):
    kind = "tickets_corrected"
    undoable = False
    withdrawn: list[int]  # the ids of the entries that won the tickets
    restored: list[int]  # likewise

    def sentence(self, words: Words) -> str:
        sentences = [
            sentence.format(names=words.entries(entries))
            for sentence, entries in (
                (_("No longer valid: the ticket of {names}."), self.withdrawn),
                (_("Valid again: the ticket of {names}."), self.restored),
            )
            if entries
        ]
        return " ".join(sentences) or _("A ticket that was no longer valid has been taken back.")

    def touched(self) -> set[str]:
        return touch_keys("count", self.withdrawn + self.restored)


def update_tickets(run: Run, cause: Event) -> None:
    """Withdraw a ticket whose holder no longer wins a seat, and restore it if they win one again.

    A ticket that has been spent stays valid, and its holder owes its value instead.
    """
    tournament = run.tournament
    in_tickets = (flow for flow in totals.flows(tournament) if flow.target == Account.TICKETS)
    if tournament.finalised_at or not any(flow.kind == Posting.PAYMENT for flow in in_tickets):
        return
    standings = Standings(tournament, run.now)
    # Lock the tickets, since another tournament's desk could be spending one at the same moment.
    locked = Ticket.objects.select_for_update(of=["self"]).filter(won_by__tournament=tournament)
    tickets = list(locked.order_by("id"))
    # Only a change of results reconsiders a ticket. A payment must not, because a holder who is
    # paying for a ticket that they had spent keeps it.
    results_changed = any(thing.startswith(RESULT_PREFIXES) for thing in run.touched)
    doubtful = tickets if results_changed else []
    changed = [t for t in doubtful if t.withdrawn != _has_lost_its_seat(t, standings)]
    for ticket in changed:
        ticket.withdrawn = not ticket.withdrawn
        ticket.save(update_fields=["withdrawn"])
    # Post the difference between each entry's valid tickets and what the ledger has for them.
    unposted = Counter({t.won_by_id: t.value_minor for t in tickets if not t.withdrawn})
    paid = tournament.ledger.filter(kind=Posting.PAYMENT).values_list("entry", "source", "target")
    sums = paid.annotate(Sum("amount_minor")).order_by()
    unposted.subtract(totals.gains([Account.TICKETS], sums))
    entry_ids = [pk for pk, amount in unposted.items() if amount]
    for entry in tournament.entries.filter(pk__in=entry_ids):
        if (amount := unposted[entry.pk]) > 0:
            till.move(run, entry, Posting.PAYMENT, Account.PLAYER, Account.TICKETS, amount)
        else:
            till.move(run, entry, Posting.PAYMENT, Account.TICKETS, Account.PLAYER, -amount)
    if run.money:
        withdrawn = [t.won_by_id for t in changed if t.withdrawn]
        restored = [t.won_by_id for t in changed if not t.withdrawn]
        run.record(TicketsCorrected(withdrawn=withdrawn, restored=restored), cause, by_system=True)


def _has_lost_its_seat(ticket: Ticket, standings: Standings) -> bool:
    finish, seat = standings.finishes.get(ticket.won_by_id), standings.tournament.seat_minor
    worth = min(ticket.value_minor, seat or ticket.value_minor)
    if finish is None:  # a milestone's winner is back in play only if the win was a mistake
        return bool(standings.tournament.target_chips) and not ticket.spent
    return (finish.prize_minor or 0) < worth and not ticket.spent
