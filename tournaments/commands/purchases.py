"""What goes with an entry at the desk: its price, any extras, and how it is paid."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from engine.refusal import Refused
from tournaments.commands import till
from tournaments.commands.run import Run
from tournaments.commands.till import Payment
from tournaments.database import Missing
from tournaments.models import Entry, Ticket
from tournaments.rules.prices import Price


@dataclass(frozen=True, slots=True)
class Purchase:
    prices: list[Price]
    method: Payment
    ticket: Ticket | None

    @classmethod
    def of(
        cls,
        run: Run,
        price: str = "",
        extras: Sequence[str] = (),
        method: Payment | None = None,
        ticket: str = "",
    ) -> Self:
        also = dict.fromkeys(till.price_for(run, "extra", name) for name in extras)
        return cls(
            [till.price_for(run, "buy_in", price), *also],
            till.paid_by(run, method),
            _ticket(run, ticket) if ticket else None,
        )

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
    def is_unpaid(self) -> bool:
        return self.method == "later" and self.total > self.by_ticket

    def make(self, run: Run, entry: Entry) -> None:
        if self.ticket:
            winner = self.ticket.won_by
            if winner.player_id not in (None, entry.player_id):
                run.house_rule(_("That ticket was won by {name}.").format(name=winner.label))
            self.ticket.spent_on.add(entry)
        till.sell(run, entry, self.prices, self.method, self.by_ticket)


def _ticket(run: Run, code: str) -> Ticket:
    """Locked, since another event could take it at the same moment."""
    ticket = Ticket.objects.select_for_update().filter(code="".join(code.upper().split())).first()
    if ticket is None:
        raise Missing(_("There is no such ticket."))
    won_in = ticket.won_by.tournament
    if spent := ticket.spent:
        raise Refused(
            _("That ticket has been used, for {event}.").format(event=spent.tournament.name)
        )
    if won_in.currency != run.tournament.currency:
        raise Refused(_("That ticket is in {currency}.").format(currency=won_in.currency))
    if ticket.target not in ("", run.tournament.slug):
        run.house_rule(_("That ticket is for another event."))
    return ticket
