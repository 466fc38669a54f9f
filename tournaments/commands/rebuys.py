"""More chips on the same entry: rebuys and add-ons."""

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments import standings
from tournaments.commands import till
from tournaments.commands.busts import reinstate_player
from tournaments.commands.facts import Fact
from tournaments.commands.frame import command
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Event, Sale


class ChipsSold(Fact):
    """Wholly in the ledgers, so their mirror rows are all that an undo needs."""

    entry: int
    chips: int
    price_minor: int

    def touched(self) -> set[str]:
        return {f"chips:{self.entry}"}

    def fill(self, said: str, words: Words) -> str:
        name, price = words.entry(self.entry), words.money(self.price_minor)
        return said.format(name=name, chips=self.chips, price=price)


class Rebought(ChipsSold):
    kind = "rebuy"

    def sentence(self, words: Words) -> str:
        return self.fill(_("{name} rebought: {chips:,} chips for {price}."), words)


class AddedOn(ChipsSold):
    kind = "add_on"

    def sentence(self, words: Words) -> str:
        return self.fill(_("{name} took the add-on: {chips:,} chips for {price}."), words)


@command(Role.CASHIER)
def sell_rebuy(run: Run, entry_id: int) -> Event:
    """Sell a rebuy. A player who has been recorded as out comes back in with it."""
    entry, tournament = run.entry(entry_id), run.tournament
    most = tournament.max_rebuys
    if most == 0:
        raise Refused(_("This event has no rebuys."))
    if not run.windows.rebuys:
        run.house_rule(_("The rebuy period is over."))
    if most is not None and standings.bought(entry, Sale.REBUY) >= most:
        run.house_rule(
            _("{name} has reached the rebuy limit of {most}.").format(name=entry.label, most=most)
        )
    chips = tournament.rebuy_chips or tournament.starting_chips
    back_in = None if entry.is_in else reinstate_player.within(run, entry_id)
    till.sell(run, entry, Sale.REBUY, chips, tournament.rebuy_price)
    rebuy = Rebought(entry=entry.pk, chips=chips, price_minor=tournament.rebuy_price)
    return run.record(rebuy, caused_by=back_in)


@command(Role.CASHIER)
def sell_add_on(run: Run, entry_id: int) -> AddedOn:
    """Sell the add-on, of which an entry may have one."""
    entry, tournament = run.entry_still_in(entry_id), run.tournament
    if not tournament.add_on_chips:
        raise Refused(_("This event has no add-on."))
    if not run.windows.add_ons:
        run.house_rule(_("Add-ons are no longer on sale."))
    if standings.bought(entry, Sale.ADD_ON):
        run.house_rule(_("{name} has had the add-on.").format(name=entry.label))
    till.sell(run, entry, Sale.ADD_ON, tournament.add_on_chips, tournament.add_on_minor)
    return AddedOn(
        entry=entry.pk, chips=tournament.add_on_chips, price_minor=tournament.add_on_minor
    )
