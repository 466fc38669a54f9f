"""Naming or correcting a knockout's winners after the bust was recorded."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import Role
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts import lost_stacks
from tournaments.busts.commands import bust_records, knockouts, placing
from tournaments.busts.commands.knockouts import Won
from tournaments.log import stacks
from tournaments.log.body import BeforeRebuy, OneEntry, Winners
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Bust, Entry


class KnockoutCredited(Fact):
    kind = "knockout_credited"
    entry: int
    before: list[int]
    after: list[int]
    won: list[Won]
    rebought: bool = False  # the knockout came before a rebuy

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} was knocked out by {by}, and then rebought.")
            if self.rebought
            else _("{name} was knocked out by {by}.")
        )
        message = message.format(name=words.entry(self.entry), by=words.entries(self.after))
        return " ".join([message, *(prize.sentence(words) for prize in self.won)])

    def touched(self) -> set[str]:
        return self.needs_untouched() | touch_keys("chips", [self.entry] if self.rebought else [])

    def needs_untouched(self) -> set[str]:
        return {f"entry:{self.entry}"}


class Credit(OneEntry):
    eliminated_by: Winners
    before_rebuy: BeforeRebuy = None


@command("busts/credit", Role.FLOOR, Role.CASHIER, after_finish=True)
def credit_knockout(run: Run, body: Credit) -> KnockoutCredited:
    """Say who knocked a player out, or correct it. The bounty follows.

    `before_rebuy` is 1 for the knockout before their first rebuy, and so on. Without it, this is
    about the bust of a player who is out, or else the one before their latest rebuy.
    """
    out = run.entry(body.entry_id)
    winners = [run.entry(pk) for pk in dict.fromkeys(body.eliminated_by)]
    stack = lost_stacks.chosen(out, body.before_rebuy)
    if out.bag and not stack.rebuy:
        raise Refused(_("That was a second bag, and nobody knocked it out."))
    if not winners or out.number in {winner.number for winner in winners}:
        raise Refused(_("Name the other player who won the pot."))
    knockouts.check_bounties_not_final(run)
    bust = stack.bust or _bust_before(run, out, stack)
    knockouts.check_played(bust.flight, winners)
    fact = credit(run, bust, [winner.pk for winner in winners])
    knockouts.check_winners_were_in(run, [out.pk])
    return fact


def credit(run: Run, bust: Bust, winners: list[int]) -> KnockoutCredited:
    """Set a bust's winners, saving the bust if it is new. The pipeline then moves the bounty."""
    fact = KnockoutCredited(
        entry=bust.entry_id,
        before=bust.eliminated_by,
        after=winners,
        won=[],
        rebought=bool(bust.back_in),
    )
    if bust.pk is None:
        bust.eliminated_by, run.busts_corrected = winners, True
        bust_records.add(run, [bust])
    # The stack was lost in play after all, not given up, so its chips return to play.
    elif bust.heir_id:
        run.entry_here(bust.entry_id)
        stacks.give_back(run, bust)
        changes = {"heir": None, "recorded_in": run.next_sequence}
        bust_records.amend(run, bust, eliminated_by=winners, **changes)
    else:
        bust_records.amend(run, bust, eliminated_by=winners)
    return fact


def record_before_rebuy(run: Run, entry: Entry, eliminated_by: Sequence[int]) -> None:
    """Record the bust of a player who is rebuying at once. The rebuy must be the next event."""
    winners = [run.entry_still_in(pk) for pk in dict.fromkeys(eliminated_by)]
    run.entry_still_in(entry.pk)  # if they are out, their bust is already recorded
    if entry.number in {winner.number for winner in winners}:
        raise Refused(_("Name the other player who won the pot."))
    if stacks.exact_stack(run, entry):
        raise Refused(
            _("{name} still has chips at a table that the app deals or scores.").format(
                name=entry.label
            )
        )
    values = {"eliminated_by": [winner.pk for winner in winners], "back_in": run.next_sequence}
    bust_records.add(run, [bust_records.new(run, entry, bust_records.next_order(run), **values)])
    stacks.forget_count(entry)
    run.busts_corrected = True


def _bust_before(run: Run, entry: Entry, stack: lost_stacks.LostStack) -> Bust:
    """Build the unsaved bust for a rebuy that was sold with no bust on record."""
    sale = stack.sale
    assert sale is not None
    order = placing.order_at(run, sale.flight, Q(recorded_in__lt=sale.sequence))
    at_the_sale = {"at": sale.at, "flight_id": sale.flight_id, "recorded_in": sale.sequence}
    bust_records.make_room(run, order)
    return bust_records.new(run, entry, order, back_in=sale.sequence, **at_the_sale)
