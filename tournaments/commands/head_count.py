"""Running a game by numbers alone: more entries, one more rebuy, one player out.

Players with no name and no seat cannot be told apart, so the earliest of them stands for any.
"""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands import bullets, busts, rebuys, registration, till
from tournaments.commands.admissions import PlayersEntered, admit
from tournaments.commands.frame import command
from tournaments.commands.purchases import Purchase
from tournaments.commands.run import Run
from tournaments.models import Entry, Event


@command(Role.CASHIER)
def count_heads(run: Run, /, count: int = 1, **sale: Any) -> PlayersEntered:
    """Buy in this many players, whose names can be given later."""
    registration.check_open(run)
    return admit(run, bullets.first_entries(run, [None] * count), Purchase.of(run, **sale))


@command(Role.CASHIER)
def count_rebuy(run: Run, price: str = "", method: till.Payment | None = None) -> Event:
    """Sell a rebuy to somebody who has no name and no seat."""
    event, uncounted = run.tournament, _faceless(run)
    if till.paid_by(run, method) == "later":
        raise Refused(_("A rebuy that is not paid yet needs to say whose it is."))
    may = (each for each in uncounted if not rebuys.why_no_rebuy(event, run.windows, each))
    buyer = next(may, uncounted[0]) if run.windows.rebuys else uncounted[0]
    return rebuys.sell_rebuy.within(run, buyer.pk, price=price, method=method, counted=True)


@command(Role.FLOOR, Role.CASHIER)
def count_bust(run: Run) -> Event:
    """Bust somebody who has no name and no seat."""
    return busts.bust_players.within(run, [_faceless(run)[0].pk])


def _faceless(run: Run) -> list[Entry]:
    if found := list(run.tournament.field.faceless().with_seats().order_by("id")):
        return found
    raise Refused(_("Everyone who is in has a name or a seat, so say who it is."))
