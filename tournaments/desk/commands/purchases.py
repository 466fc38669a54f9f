"""What goes with an entry at the desk: its price, any extras, and how it is paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from django.utils.translation import gettext as _

from common.bulk import batches
from common.failures import Missing
from engine.refusal import Refused
from tournaments.log import till
from tournaments.log.body import Selling
from tournaments.log.run import Run
from tournaments.log.till import Payment
from tournaments.models import Entry, SignUp, Ticket, Tournament
from tournaments.prizes import tickets
from tournaments.rules import on_time as punctuality
from tournaments.rules.prices import Price


@dataclass(frozen=True, slots=True)
class Purchase:
    prices: list[Price]
    method: Payment
    ticket: Ticket | None
    on_time: bool | None = None  # the cashier's word on the bonus, which outranks the clock's
    use_tickets: bool = False  # whichever its buyers hold
    own_ticket: bool = False  # the same, but a buyer who holds none is refused

    @classmethod
    def of(cls, run: Run, sale: Selling, use_tickets: bool = False) -> Self:
        """A buyer's own ticket pays, unless the sale says how it was paid."""
        also = dict.fromkeys(till.price_for(run, "extra", name) for name in sale.extras)
        return cls(
            [till.price_for(run, "buy_in", sale.price), *also],
            till.paid_by(run, sale.method),
            _ticket(run, sale.ticket) if sale.ticket else None,
            sale.on_time,
            use_tickets or (not sale.ticket and (sale.own_ticket or not sale.method)),
            sale.own_ticket and not sale.ticket,
        )

    def for_each(self, run: Run, entries: Sequence[Entry]) -> list[Self]:
        players = [entry.player_id for entry in entries] if self.use_tickets and self.total else []
        held = tickets.held_by(run.tournament, players)
        # Another event could take one at the same moment, so look again under their locks.
        for batch in batches(each.pk for each in held.values()):
            list(Ticket.objects.select_for_update().filter(pk__in=batch).order_by("id"))
        held = tickets.held_by(run.tournament, held)
        if self.own_ticket and self.total and not held:
            raise Refused(_("They hold no ticket for this event. It may have just been used."))
        return [
            replace(self, ticket=held[entry.player_id]) if entry.player_id in held else self
            for entry in entries
        ]

    def with_any_bonus(self, run: Run, is_first: bool, sign_up: SignUp | None) -> Self:
        """The bonus is one more line of the sale, so whatever undoes or refunds that takes it."""
        bonus = bonus_at(run.tournament, run.now)
        if self.on_time and not bonus.chips:
            raise Refused(_("There is no on-time bonus here."))
        if self.on_time and not is_first:
            run.refuse_unless_overruled(_("The on-time bonus is for first entries."))
        earned = is_first and (bonus.on_offer or _queued_on_time(run, sign_up))
        if not (bonus.chips and (earned if self.on_time is None else self.on_time)):
            return self
        name = _("On-time bonus of {chips:,}").format(chips=bonus.chips)
        return replace(self, prices=[*self.prices, Price(name=name[:40], chips=bonus.chips)])

    @property
    def total(self) -> int:
        return sum(each.total for each in self.prices)

    @property
    def chips(self) -> int:
        return sum(each.chips or 0 for each in self.prices)

    @property
    def by_ticket(self) -> int:
        return self.ticket.value_minor if self.ticket else 0

    @property
    def due(self) -> int:
        """What no ticket covers."""
        return max(0, self.total - self.by_ticket)

    def make(self, run: Run, entry: Entry) -> None:
        if self.ticket:
            winner = self.ticket.won_by
            if winner.player_id not in (None, entry.player_id):
                run.refuse_unless_overruled(
                    _("That ticket was won by {name}.").format(name=winner.label)
                )
            self.ticket.spent_on.add(entry)
        till.sell(run, entry, self.prices, self.method, self.by_ticket)


def bonus_at(event: Tournament, now: datetime) -> punctuality.Bonus:
    """Each starting flight goes by its own clock, and a later day has none."""
    chips = event.on_time_chips if event.flight.day == 1 else 0
    return punctuality.bonus(chips, event.on_time_minutes, event.flight.clock_at(now), event.levels)


def _queued_on_time(run: Run, sign_up: SignUp | None) -> bool:
    """An alternate's place in the queue is the number of the event that gave it."""
    if not (sign_up and sign_up.queued):
        return False
    return run.tournament.events.filter(sequence=sign_up.queued, data__on_time=True).exists()


def find_ticket(code: str) -> Ticket:
    """Locked, since another event could take it at the same moment."""
    ticket = Ticket.objects.select_for_update().filter(code=tickets.code_in(code)).first()
    if ticket is None:
        raise Missing(_("There is no such ticket."))
    return ticket


def _ticket(run: Run, code: str) -> Ticket:
    ticket = find_ticket(code)
    if unusable := tickets.why_not(run.tournament, ticket):
        raise Refused(unusable)
    if not tickets.is_for(run.tournament, ticket):
        run.refuse_unless_overruled(_("That ticket is for another event."))
    return ticket
