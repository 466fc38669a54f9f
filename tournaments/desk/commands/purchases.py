"""What goes with an entry at the desk: its price, any extras, and how it is paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from common.bulk import batches
from common.failures import Missing
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.log import till
from tournaments.log.body import Selling
from tournaments.log.run import Run
from tournaments.log.till import Payment
from tournaments.models import Entry, SignUp, Ticket, Tournament
from tournaments.prizes import tickets
from tournaments.rules import on_time
from tournaments.rules.prices import Price


@dataclass(frozen=True, slots=True)
class Purchase:
    prices: list[Price]
    method: Payment
    ticket: Ticket | None
    on_time: bool | None = None  # gives or withholds the bonus; None goes by the clock
    use_tickets: bool = False  # a buyer who has a ticket pays with it
    own_ticket: bool = False  # a buyer who has no ticket is refused

    @classmethod
    def of(cls, run: Run, sale: Selling, use_tickets: bool = False) -> Self:
        """A buyer who has a ticket pays with it, unless the sale names another method."""
        extras = dict.fromkeys(till.price_for(run, "extra", name) for name in sale.extras)
        return cls(
            [till.price_for(run, "buy_in", sale.price), *extras],
            till.paid_by(run, sale.method),
            _usable_ticket(run, sale.ticket) if sale.ticket else None,
            sale.on_time,
            use_tickets or (not sale.ticket and (sale.own_ticket or not sale.method)),
            sale.own_ticket and not sale.ticket,
        )

    def for_each(self, run: Run, entries: Sequence[Entry]) -> list[Self]:
        """One purchase for each entry, with that player's ticket if it is to be used."""
        player_ids = (
            [entry.player_id for entry in entries] if self.use_tickets and self.total else []
        )
        player_tickets = tickets.held_by(run.tournament, player_ids)
        # Another tournament could be spending the same tickets, so lock them and read them again.
        for batch in batches(ticket.pk for ticket in player_tickets.values()):
            list(Ticket.objects.select_for_update().filter(pk__in=batch).order_by("id"))
        player_tickets = tickets.held_by(run.tournament, player_tickets)
        if self.own_ticket and self.total and not player_tickets:
            raise Refused(_("They hold no ticket for this event. It may have just been used."))
        return [
            replace(self, ticket=player_tickets[entry.player_id])
            if entry.player_id in player_tickets
            else self
            for entry in entries
        ]

    def with_any_bonus(self, run: Run, is_first: bool, sign_up: SignUp | None) -> Self:
        """Add the on-time bonus, if it is due.

        The bonus is a line of the sale, so an undo or a refund takes it back with the rest.
        """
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
        return sum(price.total for price in self.prices)

    @property
    def chips(self) -> int:
        return sum(price.chips or 0 for price in self.prices)

    @property
    def by_ticket(self) -> int:
        return self.ticket.value_minor if self.ticket else 0

    @property
    def due(self) -> int:
        """The part of the total that the ticket does not cover."""
        return max(0, self.total - self.by_ticket)

    def sell(self, run: Run, entry: Entry) -> None:
        if self.ticket:
            winner = self.ticket.won_by
            if winner.player_id not in (None, entry.player_id):
                run.refuse_unless_overruled(
                    _("That ticket was won by {name}.").format(name=winner.label)
                )
            self.ticket.spent_on.add(entry)
        till.sell(run, entry, self.prices, self.method, self.by_ticket)


def bonus_at(tournament: Tournament, now: datetime) -> on_time.Bonus:
    """The on-time bonus. Each starting flight goes by its own clock, and later days have none."""
    chips = tournament.on_time_chips if tournament.flight.day == 1 else 0
    clock = tournament.flight.clock_at(now)
    return on_time.bonus(chips, tournament.on_time_minutes, clock, tournament.levels)


def find_ticket(code: str) -> Ticket:
    """Find and lock a ticket, since another tournament could be spending it at the same moment."""
    ticket = Ticket.objects.select_for_update().filter(code=tickets.code_in(code)).first()
    if ticket is None:
        raise Missing(_("There is no such ticket."))
    return ticket


def _usable_ticket(run: Run, code: str) -> Ticket:
    ticket = find_ticket(code)
    if reason := tickets.why_unusable(run.tournament, ticket):
        raise Refused(reason)
    if not tickets.is_for(run.tournament, ticket):
        run.refuse_unless_overruled(_("That ticket is for another event."))
    return ticket


def _queued_on_time(run: Run, sign_up: SignUp | None) -> bool:
    """Whether an alternate joined the queue while the bonus was on offer. The log records that."""
    if not (sign_up and sign_up.at_desk):
        return False
    queuings = run.tournament.events.filter(
        touches__thing=f"sign-up:{sign_up.pk}", kind__in=("signed_up", "queued"), undone_by=None
    )
    latest = queuings.order_by("sequence").last()
    return bool(latest and latest.data.get("on_time"))
