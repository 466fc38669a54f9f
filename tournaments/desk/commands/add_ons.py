"""Selling add-ons, and extras such as a staff add-on."""

from collections.abc import Sequence

from django.db.models import Count
from pydantic import Field

from accounts.models import Role
from common.field_types import Id, ShortText
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.clock.commands import registration
from tournaments.desk.commands.rebuys import ChipsSold, sale_fields
from tournaments.log import till
from tournaments.log.body import OneEntry, Paying
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.till import Payment
from tournaments.log.words import Words
from tournaments.models import Entry, Sale, Tournament
from tournaments.rules.prices import Price


class AddedOn(ChipsSold):
    kind = "add_on"
    entry: int

    def sentence(self, words: Words) -> str:
        return self.format_sentence(
            _("{name} took the add-on: {chips:,} chips for {price}."), words
        )


class ExtraSold(ChipsSold):
    kind = "extra"
    stores_titles = True
    entry: int
    what: str

    def sentence(self, words: Words) -> str:
        return self.format_sentence(
            _("{name} took “{what}”: {chips:,} chips for {price}."), words, what=self.what
        )


class AddOnsSold(Fact):
    kind = "add_ons"
    entries: list[int]
    chips: int  # for each entry
    price_minor: int

    def sentence(self, words: Words) -> str:
        message = _("Add-ons for {total}: {names}.")
        return message.format(
            total=words.money(self.price_minor * len(self.entries)),
            names=words.entries(self.entries),
        )

    def touched(self) -> set[str]:
        return touch_keys("chips", self.entries)


class AddOn(OneEntry, Paying):
    pass


@command("add-ons", Role.CASHIER)
def sell_add_on(run: Run, body: AddOn) -> AddedOn:
    """Sell the add-on to one player.

    The answer adds the `receipt` number.
    """
    entry, method = run.entry_still_in(body.entry_id), till.paid_by(run, body.method)
    return AddedOn(**sale_fields(entry, [_sell_add_ons(run, [entry], body.price, method)], method))


class AddOns(Paying):
    entry_ids: list[Id] = Field(max_length=20_000)


@command("add-ons/many", Role.CASHIER)
def sell_add_ons(run: Run, body: AddOns) -> AddOnsSold:
    """Sell the add-on to all of these players, or to none. Each gets a receipt."""
    if not (entry_ids := list(dict.fromkeys(body.entry_ids))):
        raise Refused(_("Tick at least one player."))
    sold = _sell_add_ons(
        run, run.entries_still_in(entry_ids), body.price, till.paid_by(run, body.method)
    )
    return AddOnsSold(entries=entry_ids, chips=sold.chips or 0, price_minor=sold.total)


class Extra(OneEntry, Paying):
    price: ShortText


@command("extras", Role.CASHIER)
def sell_extra(run: Run, body: Extra) -> ExtraSold:
    """Sell an extra, such as a staff add-on, to a player who did not take it with their entry.

    `price` names the extra. The answer adds the `receipt` number.
    """
    entry, sold = run.entry_still_in(body.entry_id), till.price_for(run, "extra", body.price)
    registration.check_open(run)
    if sold.name in extras_of(entry):
        run.refuse_unless_overruled(
            _("{name} has had “{what}”.").format(name=entry.label, what=sold.name)
        )
    method = till.paid_by(run, body.method)
    till.sell(run, entry, [sold], method)
    return ExtraSold(**sale_fields(entry, [sold], method), what=sold.name)


def extras_of(entry: Entry) -> set[str]:
    """The names of the extras that this entry has bought."""
    receipt_lines = entry.receipts.filter(event__undone_by=None).values_list("lines", flat=True)
    return {line["name"] for lines in receipt_lines for line in lines if line["kind"] == Sale.EXTRA}


def add_ons_by_entry(tournament: Tournament) -> dict[int | None, int]:
    sold = tournament.chip_ledger.filter(kind=Sale.ADD_ON, reverses=None, reversal=None)
    return dict(sold.values_list("entry").annotate(Count("id")).order_by())


def _sell_add_ons(run: Run, entries: Sequence[Entry], price_name: str, method: Payment) -> Price:
    tournament, sold = run.tournament, till.price_for(run, "add_on", price_name)
    if not sold.chips:
        raise Refused(_("This event has no add-on."))
    if not run.windows.add_ons:
        run.refuse_unless_overruled(_("Add-ons are no longer on sale."))
    if tournament.add_ons_at_break and not tournament.levels[run.clock.position].is_break:
        run.refuse_unless_overruled(_("Add-ons are sold only during a break."))
    bought = add_ons_by_entry(tournament)
    for entry in entries:
        if bought.get(entry.pk, 0) >= tournament.max_add_ons:
            message = (
                _("{name} has had the add-on.")
                if tournament.max_add_ons == 1
                else _("{name} has had {most} add-ons.")
            )
            run.refuse_unless_overruled(
                message.format(name=entry.label, most=tournament.max_add_ons)
            )
        till.sell(run, entry, [sold], method)
    return sold
