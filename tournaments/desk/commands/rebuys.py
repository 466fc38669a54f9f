"""Selling rebuys. Add-ons and extras share the base fact, `ChipsSold`."""

from collections.abc import Sequence
from typing import Any

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tables import time_and_random
from tournaments.busts.commands import bounties
from tournaments.busts.commands.comebacks import put_back_in
from tournaments.desk.commands.barred import check_not_barred
from tournaments.log import till
from tournaments.log.body import OneEntry, Paying, Winners
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.till import Payment
from tournaments.log.words import Words
from tournaments.models import Entry, Event, Sale, Tournament
from tournaments.rules.clock import Windows
from tournaments.rules.prices import Price
from tournaments.state import totals
from tournaments.state.standings import Standings


class ChipsSold(Fact):
    """A sale changes only the ledgers. Undo reverses those, so these facts need no `undo`."""

    entry: int | None  # None for a head-count rebuy that is booked to nobody
    chips: int
    price_minor: int
    unpaid: bool = False

    def touched(self) -> set[str]:
        return touch_keys("chips", filter(None, [self.entry]))

    def format_sentence(self, template: str, words: Words, **more: str) -> str:
        template = sentences(template, self.unpaid and _("It is not paid yet."))
        name, price = words.entry(self.entry) if self.entry else "", words.money(self.price_minor)
        return template.format(name=name, chips=self.chips, price=price, **more)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"receipt": run.tournament.last_receipt}


class Rebought(ChipsSold):
    kind = "rebuy"
    is_later_step = True
    double: bool = False
    counted: bool = False  # a head-count rebuy, which is booked to nobody

    def sentence(self, words: Words) -> str:
        if self.counted:
            return self.format_sentence(_("One more rebuy: {chips:,} chips for {price}."), words)
        if self.double:
            return self.format_sentence(
                _("{name} took a double rebuy: {chips:,} chips for {price}."), words
            )
        return self.format_sentence(_("{name} rebought: {chips:,} chips for {price}."), words)


class Rebuy(OneEntry, Paying):
    double: bool = False
    eliminated_by: Winners = []


@command("rebuys", Role.CASHIER)
def sell_rebuy(run: Run, body: Rebuy) -> Event:
    """Sell a rebuy, or two at once. A player who has been recorded as out comes back in with it.

    If their bust has not been recorded, `eliminated_by` says who won their last chip.

    The answer adds the `receipt` number.
    """
    entry = run.entry_here(body.entry_id)
    count = 2 if body.double else 1
    method = till.paid_by(run, body.method)
    _check_has_rebuys(run)
    check_not_barred(run, entry.player)
    if reason := why_no_rebuy(run.tournament, run.windows, entry, count):
        run.refuse_unless_overruled(reason)
    sold = [till.price_for(run, "rebuy", body.price)] * count
    must_be_bust = body.double or run.tournament.rebuy_at_or_below == 0
    if body.eliminated_by or (must_be_bust and entry.is_in and not entry.occupant.chips):
        bounties.record_before_rebuy(run, entry, body.eliminated_by)
    back_in = None if entry.is_in else _bring_back(run, entry)
    till.sell(run, entry, sold, method)
    return run.record(
        Rebought(**sale_fields(entry, sold, method), double=body.double), caused_by=back_in
    )


def sell_counted_rebuy(run: Run, price: str, method: Payment | None, out: Entry | None) -> Event:
    """Sell a rebuy that is booked to nobody, and bring `out` back in if one is given.

    The money goes into the pool, but no player is ever charged or refunded for it.
    """
    method, most = till.paid_by(run, method), run.tournament.max_rebuys
    _check_has_rebuys(run)
    run.check_under_way()
    if not run.windows.rebuys:
        run.refuse_unless_overruled(_("The rebuy period is over."))
    standings = Standings(run.tournament, run.now)
    if most is not None and standings.extras[Sale.REBUY] >= most * standings.entries:
        run.refuse_unless_overruled(
            _("Everyone has reached the rebuy limit of {most}.").format(most=most)
        )
    sold = [till.price_for(run, "rebuy", price)]
    back_in = _bring_back(run, out) if out else None
    till.sell(run, None, sold, method)
    return run.record(Rebought(**sale_fields(None, sold, method), counted=True), caused_by=back_in)


def needs_an_owner(tournament: Tournament, price: str = "", method: Payment | None = None) -> bool:
    """Whether a rebuy must be booked to a player: it brings a debt, a bounty or a dealt stack."""
    sold = tournament.price_of("rebuy", price)
    owed = method == "later" or (method is None and tournament.on_tab)
    return (
        owed
        or tournament.flight.room.dealt
        or bool(sold and sold.bounty_minor and tournament.has_bounties_on_heads)
    )


def why_no_rebuy(tournament: Tournament, windows: Windows, entry: Entry, count: int = 1) -> str:
    """Why this player may not rebuy, or empty if they may.

    The size of the stack is checked only where hands are tracked, since a chip count may be old.
    """
    most, stack = tournament.max_rebuys, entry.occupant.chips if entry.is_in else 0
    if not windows.rebuys:
        return _("The rebuy period is over.")
    if count > 1 and not tournament.double_rebuys:
        return _("This event has no double rebuys.")
    if most is not None and totals.bought(entry, Sale.REBUY) + count > most:
        return _("{name} has reached the rebuy limit of {most}.").format(
            name=entry.label, most=most
        )
    if stack and count > 1:
        return _("A double rebuy is for a player with no chips.")
    if stack and tournament.rebuy_at_or_below is not None and stack > tournament.rebuy_at_or_below:
        table, now = entry.occupant.table, time_and_random.now()
        if table and table.visible_at(now) > now:  # a delayed table's stacks are not public yet
            message = _("{name} has too many chips: a rebuy needs {most:,} or fewer.")
        else:
            message = _("{name} has {stack:,} chips, and a rebuy needs {most:,} or fewer.")
        return message.format(name=entry.label, stack=stack, most=tournament.rebuy_at_or_below)
    return ""


def sale_fields(entry: Entry | None, sold: Sequence[Price], method: Payment) -> dict[str, Any]:
    """The fields that every ChipsSold fact has."""
    total = sum(price.total for price in sold)
    chips = sum(price.chips or 0 for price in sold)
    return {
        "entry": entry.pk if entry else None,
        "chips": chips,
        "price_minor": total,
        "unpaid": total > 0 and method == "later",
    }


def _check_has_rebuys(run: Run) -> None:
    if run.tournament.max_rebuys == 0:
        raise Refused(_("This event has no rebuys."))


def _bring_back(run: Run, entry: Entry) -> Event:
    standings = Standings(run.tournament, run.now)
    if standings.free_seats == 0:
        message = _("The tournament is full at {cap:,} players, and their seat has gone.")
        run.refuse_unless_overruled(message.format(cap=standings.cap))
    return run.record(put_back_in(run, entry, rebuying=True))
