"""Running a game by numbers alone: more entries, one more rebuy, one player out.

Nothing here guesses. A player with no name stands for another only while the two are alike, and
money that has to be somebody's goes to a player whom the command names.
"""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.commands import (
    bounties,
    bullets,
    busts,
    entries,
    names,
    rebuys,
    registration,
    till,
)
from tournaments.commands.admissions import admit
from tournaments.commands.frame import command
from tournaments.commands.purchases import Purchase
from tournaments.commands.run import Run
from tournaments.home.nameless import Nameless
from tournaments.models import Entry, Event


@command(Role.CASHIER)
def count_heads(
    run: Run, /, count: int = 1, entry_id: int | None = None, name: str = "", **sale: Any
) -> Event:
    """Buy in this many players, whose names can be given later, or re-enter one who is out."""
    if entry_id is None:
        registration.check_open(run)
        heads = bullets.first_entries(run, [None] * count)
        return run.record(admit(run, heads, Purchase.of(run, **sale)))
    out = _out(run, entry_id).pk
    return names.naming(
        run, {out: name} if name else {}, lambda: entries.re_enter.within(run, out, **sale)
    )


@command(Role.CASHIER)
def count_rebuy(
    run: Run,
    price: str = "",
    method: till.Payment | None = None,
    entry_id: int | None = None,
    name: str = "",
) -> Event:
    """Sell a rebuy to somebody who has no name and no seat, or to a player who is out.

    One that is paid at once, with no bounty in it, is booked to nobody unless it has a `name`.
    """
    out = _out(run, entry_id) if entry_id else None
    is_known = bool(name or (out and (out.player or run.room.drawn)))
    if not (is_known or rebuys.needs_an_owner(run.tournament, price, method)):
        if out is None:
            _unseated(run)
        return rebuys.sell_counted_rebuy(run, price, method, out)
    if not (out or name) and till.paid_by(run, method) == "later":
        raise Refused(_("A rebuy that is not paid yet needs to say whose it is."))
    buyer = out.pk if out else _blank(run, 1)[0] if name else _any(run)
    return names.naming(
        run,
        {buyer: name} if name else {},
        lambda: rebuys.sell_rebuy.within(run, buyer, price=price, method=method),
    )


@command(Role.FLOOR, Role.CASHIER)
def count_bust(
    run: Run,
    entry_id: int | None = None,
    someone_else: bool = False,
    eliminated_by: Sequence[int] = (),
    winner_names: Sequence[str] = (),
) -> Event:
    """Bust somebody who has no name and no seat, and name any such player who knocked them out."""
    if entry_id is None:
        entry_id = _blank(run, 1, eliminated_by)[0] if someone_else else _any(run)
    winners = _blank(run, len(winner_names), [entry_id, *eliminated_by])
    return names.naming(
        run,
        dict(zip(winners, winner_names, strict=True)),
        lambda: busts.bust_players.within(
            run, [entry_id], eliminated_by=[*eliminated_by, *winners]
        ),
    )


@command(Role.FLOOR, Role.CASHIER, after_finish=True)
def count_knockout(
    run: Run,
    entry_id: int,
    eliminated_by: Sequence[int] = (),
    winner_names: Sequence[str] = (),
    before_rebuy: int | None = None,
) -> Event:
    """Say who knocked a player out, and name any of those who has no name and no seat."""
    winners = _blank(run, len(winner_names), [entry_id, *eliminated_by])
    return names.naming(
        run,
        dict(zip(winners, winner_names, strict=True)),
        lambda: bounties.credit_knockout.within(
            run, entry_id, [*eliminated_by, *winners], before_rebuy
        ),
    )


def _out(run: Run, entry_id: int) -> Entry:
    entry = run.entry_here(entry_id)
    if entry.is_in:
        raise Refused(_("{name} is back in already.").format(name=entry.label))
    return entry


def _unseated(run: Run) -> Nameless:
    found = Nameless.unseated(run.tournament)
    if not found.among.exists():
        raise Refused(_("Everyone who is in has a name or a seat, so say who it is."))
    return found


def _any(run: Run) -> int:
    found = _unseated(run)
    if not found.are_all_alike:
        raise Refused(_("The players with no name differ in money or knockouts, so say who it is."))
    return min(found.records, key=lambda pk: found.records[pk].rebuys)


def _blank(run: Run, count: int, but: Sequence[int] = ()) -> list[int]:
    found = [pk for pk in _unseated(run).blank if pk not in but][:count] if count else []
    if len(found) < count:
        raise Refused(_("Nobody else is in without a name. Choose from the players listed."))
    return found
