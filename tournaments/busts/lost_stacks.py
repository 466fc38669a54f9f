"""The times that an entry may have lost all its chips: before each rebuy, and at its last bust."""

from dataclasses import dataclass, replace
from datetime import datetime

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.models import Bust, Entry, Event, Sale


@dataclass(frozen=True, slots=True)
class LostStack:
    at: datetime
    bust: Bust | None  # None if a rebuy was sold with no bust recorded before it
    sale: Event | None = None  # that rebuy's event, if there is no bust
    rebuy: int | None = None  # the rebuy that followed, counted from 1


def of(entry: Entry) -> list[LostStack]:
    """Return the entry's lost stacks, the earliest first."""
    busts = list(entry.busts.valid())
    rebought = {bust.back_in: LostStack(bust.at, bust) for bust in busts if bust.back_in}
    sold = entry.chip_ledger.filter(kind=Sale.REBUY, reverses=None, reversal=None)
    for sale in Event.objects.filter(pk__in=sold.values("event")).select_related("caused_by"):
        came_back_in = sale.caused_by.sequence if sale.caused_by else None
        if not rebought.keys() & {sale.sequence, came_back_in}:
            rebought[sale.sequence] = LostStack(sale.at, None, sale)
    numbered = [replace(rebought[since], rebuy=n) for n, since in enumerate(sorted(rebought), 1)]
    return numbered + [LostStack(bust.at, bust) for bust in busts if not bust.back_in]


def chosen(entry: Entry, before_rebuy: int | None) -> LostStack:
    """Return the stack that was lost before this rebuy, or else the latest."""
    stacks = [stack for stack in of(entry) if before_rebuy in (None, stack.rebuy)]
    if stacks:
        return stacks[-1]
    message = (
        _("{name} has not had that many rebuys.") if before_rebuy else _("{name} is still in.")
    )
    raise Refused(message.format(name=entry.label))


def rebuy_after(bust: Bust) -> int:
    """Return the number of the rebuy that followed this bust, or 0 if none did."""
    return next((stack.rebuy or 0 for stack in of(bust.entry) if stack.bust == bust), 0)
