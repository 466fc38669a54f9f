"""More chips on the same entry: rebuys, add-ons and extras."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _
from pydantic import Field

from accounts.models import Role
from common.field_types import Id, Short
from engine.refusal import Refused
from tables import time_and_random
from tournaments.busts.commands import bounties
from tournaments.busts.commands.comebacks import put_back_in
from tournaments.clock.commands import registration
from tournaments.desk.commands.barred import check_not_barred
from tournaments.log import till
from tournaments.log.body import OneEntry, Paying, Winners
from tournaments.log.facts import Fact, things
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
    """Wholly in the ledgers, so their mirror rows are all that an undo needs."""

    entry: int | None  # None for a rebuy that was only counted
    chips: int
    price_minor: int
    unpaid: bool = False

    def touched(self) -> set[str]:
        return things("chips", filter(None, [self.entry]))

    def fill(self, said: str, words: Words, **more: str) -> str:
        said += _(" It is not paid yet.") if self.unpaid else ""
        name, price = words.entry(self.entry) if self.entry else "", words.money(self.price_minor)
        return said.format(name=name, chips=self.chips, price=price, **more)

    def answer(self, run: Run) -> dict[str, Any]:
        return {"receipt": run.tournament.last_receipt}


class Rebought(ChipsSold):
    kind = "rebuy"
    is_later_step = True
    double: bool = False
    counted: bool = False  # nobody said whose it was

    def sentence(self, words: Words) -> str:
        if self.counted:
            return self.fill(_("One more rebuy: {chips:,} chips for {price}."), words)
        if self.double:
            return self.fill(_("{name} took a double rebuy: {chips:,} chips for {price}."), words)
        return self.fill(_("{name} rebought: {chips:,} chips for {price}."), words)


class AddedOn(ChipsSold):
    kind = "add_on"
    entry: int

    def sentence(self, words: Words) -> str:
        return self.fill(_("{name} took the add-on: {chips:,} chips for {price}."), words)


class ExtraSold(ChipsSold):
    kind = "extra"
    entry: int
    what: str

    def sentence(self, words: Words) -> str:
        return self.fill(
            _("{name} took “{what}”: {chips:,} chips for {price}."), words, what=self.what
        )


class AddOnsSold(Fact):
    kind = "add_ons"
    entries: list[int]
    chips: int  # to each
    price_minor: int

    def sentence(self, words: Words) -> str:
        said = _("Add-ons for {total}: {names}.")
        return said.format(
            total=words.money(self.price_minor * len(self.entries)),
            names=words.entries(self.entries),
        )

    def touched(self) -> set[str]:
        return things("chips", self.entries)


class Rebuy(OneEntry, Paying):
    double: bool = False
    eliminated_by: Winners = []


@command("rebuys", Role.CASHIER)
def sell_rebuy(run: Run, body: Rebuy) -> Event:
    """Sell a rebuy, or two at once. A player who has been recorded as out comes back in with it.

    For one who has not, `eliminated_by` records who won their last chip.
    """
    entry, count, method = (
        run.entry_here(body.entry_id),
        1 + body.double,
        till.paid_by(run, body.method),
    )
    _check_has_rebuys(run)
    check_not_barred(run, entry.player)
    if broken := why_no_rebuy(run.tournament, run.windows, entry, count):
        run.refuse_unless_overruled(broken)
    sold = [till.price_for(run, "rebuy", body.price)] * count
    needs_no_chips = body.double or run.tournament.rebuy_at_or_below == 0
    if body.eliminated_by or (needs_no_chips and entry.is_in and not entry.occupant.chips):
        bounties.record_before_rebuy(run, entry, body.eliminated_by)
    back_in = None if entry.is_in else _bring_back(run, entry)
    till.sell(run, entry, sold, method)
    return run.record(Rebought(**_sale(entry, sold, method), double=body.double), caused_by=back_in)


def sell_counted_rebuy(run: Run, price: str, method: Payment | None, out: Entry | None) -> Event:
    """It goes into the pool and onto no entry, so no player is ever refunded or charged for it."""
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
    return run.record(Rebought(**_sale(None, sold, method), counted=True), caused_by=back_in)


def needs_an_owner(event: Tournament, price: str = "", method: Payment | None = None) -> bool:
    """Whether a rebuy leaves a debt, a bounty or a dealt stack with one player."""
    sold = event.price_of("rebuy", price)
    owed = method == "later" or (method is None and event.on_tab)
    return (
        owed
        or event.flight.room.dealt
        or bool(sold and sold.bounty_minor and event.has_bounties_on_heads)
    )


def _check_has_rebuys(run: Run) -> None:
    if run.tournament.max_rebuys == 0:
        raise Refused(_("This event has no rebuys."))


def _bring_back(run: Run, entry: Entry) -> Event:
    standings = Standings(run.tournament, run.now)
    if standings.free_seats == 0:
        said = _("The tournament is full at {cap:,} players, and their seat has gone.")
        run.refuse_unless_overruled(said.format(cap=standings.cap))
    return run.record(put_back_in(run, entry, rebuying=True))


def why_no_rebuy(event: Tournament, windows: Windows, entry: Entry, count: int = 1) -> str:
    """A stack is checked only where hands are tracked, since a count may be old."""
    most, stack = event.max_rebuys, entry.occupant.chips if entry.is_in else 0
    if not windows.rebuys:
        return _("The rebuy period is over.")
    if count > 1 and not event.double_rebuys:
        return _("This event has no double rebuys.")
    if most is not None and totals.bought(entry, Sale.REBUY) + count > most:
        return _("{name} has reached the rebuy limit of {most}.").format(
            name=entry.label, most=most
        )
    if stack and count > 1:
        return _("A double rebuy is for a player with no chips.")
    if stack and event.rebuy_at_or_below is not None and stack > event.rebuy_at_or_below:
        table, now = entry.occupant.table, time_and_random.now()
        if table and table.visible_at(now) > now:
            said = _("{name} has too many chips: a rebuy needs {most:,} or fewer.")
        else:
            said = _("{name} has {stack:,} chips, and a rebuy needs {most:,} or fewer.")
        return said.format(name=entry.label, stack=stack, most=event.rebuy_at_or_below)
    return ""


class AddOn(OneEntry, Paying):
    pass


@command("add-ons", Role.CASHIER)
def sell_add_on(run: Run, body: AddOn) -> AddedOn:
    """Sell the add-on."""
    entry, method = run.entry_still_in(body.entry_id), till.paid_by(run, body.method)
    return AddedOn(**_sale(entry, [_sell_add_ons(run, [entry], body.price, method)], method))


class AddOns(Paying):
    entry_ids: list[Id] = Field(max_length=20_000)


@command("add-ons/many", Role.CASHIER)
def sell_add_ons(run: Run, body: AddOns) -> AddOnsSold:
    """Sell the add-on to all of these players, or to none. Each gets a receipt."""
    if not (wanted := list(dict.fromkeys(body.entry_ids))):
        raise Refused(_("Tick at least one player."))
    sold = _sell_add_ons(
        run, run.entries_still_in(wanted), body.price, till.paid_by(run, body.method)
    )
    return AddOnsSold(entries=wanted, chips=sold.chips or 0, price_minor=sold.total)


class Extra(OneEntry, Paying):
    price: Short


@command("extras", Role.CASHIER)
def sell_extra(run: Run, body: Extra) -> ExtraSold:
    """Sell an extra, such as a staff add-on, to a player who did not take it with their entry."""
    entry, sold = run.entry_still_in(body.entry_id), till.price_for(run, "extra", body.price)
    registration.check_open(run)
    if sold.name in extras_of(entry):
        run.refuse_unless_overruled(
            _("{name} has had “{what}”.").format(name=entry.label, what=sold.name)
        )
    method = till.paid_by(run, body.method)
    till.sell(run, entry, [sold], method)
    return ExtraSold(**_sale(entry, [sold], method), what=sold.name)


def extras_of(entry: Entry) -> set[str]:
    standing = entry.receipts.filter(event__undone_by=None).values_list("lines", flat=True)
    return {line["name"] for lines in standing for line in lines if line["kind"] == Sale.EXTRA}


def add_ons_by_entry(event: Tournament) -> dict[int | None, int]:
    sold = event.chip_ledger.filter(kind=Sale.ADD_ON, reverses=None, reversal=None)
    return dict(sold.values_list("entry").annotate(Count("id")).order_by())


def _sell_add_ons(run: Run, entries: Sequence[Entry], name: str, method: Payment) -> Price:
    event, sold = run.tournament, till.price_for(run, "add_on", name)
    if not sold.chips:
        raise Refused(_("This event has no add-on."))
    if not run.windows.add_ons:
        run.refuse_unless_overruled(_("Add-ons are no longer on sale."))
    if event.add_ons_at_break and not event.levels[run.clock.position].is_break:
        run.refuse_unless_overruled(_("Add-ons are sold only during a break."))
    had = add_ons_by_entry(event)
    for entry in entries:
        if had.get(entry.pk, 0) >= event.max_add_ons:
            said = (
                _("{name} has had the add-on.")
                if event.max_add_ons == 1
                else _("{name} has had {most} add-ons.")
            )
            run.refuse_unless_overruled(said.format(name=entry.label, most=event.max_add_ons))
        till.sell(run, entry, [sold], method)
    return sold


def _sale(entry: Entry | None, sold: Sequence[Price], method: Payment) -> dict[str, Any]:
    price = sum(each.total for each in sold)
    chips = sum(each.chips or 0 for each in sold)
    return {
        "entry": entry.pk if entry else None,
        "chips": chips,
        "price_minor": price,
        "unpaid": price > 0 and method == "later",
    }
