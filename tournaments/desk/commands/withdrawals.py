"""Leaving the field without playing on: unregistering, and no-shows."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Chips
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from tables import reseatings
from tournaments.busts.commands import field
from tournaments.busts.commands.recording import Departure
from tournaments.desk import sign_up_matching
from tournaments.log import stacks, till
from tournaments.log.body import OneEntry
from tournaments.log.facts import touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import ChipChange, ChipRow, Entry, Method, SignUp, Ticket
from tournaments.state.totals import chips_by_entry


class PlayerUnregistered(Departure):
    kind = "player_unregistered"
    refund_minor: int
    no_show: bool = False
    ticket: int | None = None  # the ticket that had paid for the entry
    refunds: dict[Method, int] = {}  # `refund_minor`, split by method of payment

    def sentence(self, words: Words) -> str:
        if self.no_show:
            message = _("{name} did not show, and their stack was pulled.")
            message = sentences(message, self.refund_minor and _("{refund} is credited to them."))
        else:
            message = (
                _("{name} unregistered, with a refund of {refund}.")
                if self.refund_minor
                else _("{name} unregistered.")
            )
        message = sentences(message, self.ticket and _("Their ticket can be used again."))
        refund = till.refund_in_words(self.refunds, words.money) or words.money(self.refund_minor)
        return message.format(name=words.entries(self.entries), refund=refund)

    def touched_besides_seats(self) -> set[str]:
        return super().touched_besides_seats() | touch_keys("chips", self.entries)

    def bring_back(self, run: Run) -> None:
        if playing := run.tournament.field.still_in().filter(number__in=self.numbers).first():
            raise Refused(_("{name} is already in.").format(name=playing.label))
        ticket = Ticket.objects.select_for_update().filter(pk=self.ticket or 0).first()
        if self.ticket and (ticket is None or ticket.spent or ticket.withdrawn):
            raise Refused(
                _("The ticket that paid for that entry has been used or taken back since.")
            )
        field.set_void(run, self.entries, False)
        if again := sign_up_matching.of_player(run.flight, run.entry(self.entries[0]).player):
            SignUp.objects.filter(pk=again.pk).update(
                removed=True
            )  # or it would hold a second seat

    def answer(self, run: Run) -> dict[str, Any]:
        return {"refund_minor": 0 if self.no_show else self.refund_minor, "refunds": self.refunds}


@command("entries/unregister", Role.CASHIER)
def unregister_player(run: Run, body: OneEntry) -> PlayerUnregistered:
    """Take a player out as if they had not entered, and refund everything they paid.

    The money goes back as it was paid, with a receipt for each method. The answer adds
    `refund_minor`, and `refunds` by method.
    """
    entry = _first_day_entry(run, body.entry_id)
    if not run.windows.registration:
        run.refuse_unless_overruled(
            _("Registration is closed, and a refund now would change everyone's prizes.")
        )
    refunds = till.refund(run, entry)
    fact = _withdraw(run, entry, sum(refunds.values()), no_show=False)
    return fact.model_copy(update={"refunds": refunds})


class NoShow(OneEntry):
    chips: Chips | None = Field(default=None, description="What is left of the stack")


@command("entries/no-show", Role.FLOOR, Role.CASHIER)
def pull_no_show(run: Run, body: NoShow) -> PlayerUnregistered:
    """Pull the stack of a player who never came. The buy-in leaves the pool, and is owed to them.

    `chips` is what is left of the stack. The chips that it has lost in blinds stay in play.

    `expected_minor` is the amount credited to the player.
    """
    entry = _first_day_entry(run, body.entry_id)
    if run.tournament.busts.knockouts()[entry.pk]:
        raise Refused(_("{name} has knocked somebody out, so has played.").format(name=entry.label))
    bought, issued = till.chips_sold(entry), chips_by_entry(entry.chip_ledger.all())[entry.pk]
    left = stacks.exact_stack(run, entry) or (issued if body.chips is None else body.chips)
    if body.chips is not None and body.chips > max(bought, issued):
        raise Invalid(
            _("A no-show cannot have more than the {chips:,} they began with.").format(chips=bought)
        )
    run.amount_minor = credit = till.cancel_charges(run, entry)
    if left != issued and not run.room.dealt:
        run.chips.append(ChipRow(kind=ChipChange.FORFEIT, amount=issued - left))
    return _withdraw(run, entry, credit, no_show=True)


def _first_day_entry(run: Run, entry_id: int) -> Entry:
    entry = run.entry_still_in(entry_id)
    if run.flight.day > 1 and entry.came_with_a_bag:
        message = _("{name} has played a day, so the entry stands. The stack is blinded off.")
        raise Refused(message.format(name=entry.label))
    if run.flight.round > 1:
        message = _("{name} is through to round {round}, so the entry stands. Bust them instead.")
        raise Refused(message.format(name=entry.label, round=run.flight.round))
    return entry


def _withdraw(run: Run, entry: Entry, refund: int, no_show: bool) -> PlayerUnregistered:
    if run.tournament.bounty_minor and entry.busts.rebought().exclude(eliminated_by=[]).exists():
        message = _("{name} has been knocked out, so has played. Undo that bust first.")
        raise Refused(message.format(name=entry.label))
    field.set_void(run, [entry.pk], True)
    seats = run.reseat(reseatings.departures([entry.occupant]))
    stacks.cancel_changes(run, entry)
    stacks.forfeit(run, entry)
    return PlayerUnregistered(
        entries=[entry.pk],
        numbers=[entry.number],
        seats=seats,
        refund_minor=refund,
        no_show=no_show,
        ticket=entry.tickets_spent.values_list("pk", flat=True).first(),
    )
