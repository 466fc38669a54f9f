"""Naming or correcting a knockout's winners after the bust was recorded."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _
from pydantic import Field

from accounts.models import Role
from common.field_types import Minor
from engine.refusal import Refused
from tournaments.busts import lost_stacks
from tournaments.busts.commands import bust_records, knockouts, placing
from tournaments.busts.commands.knockouts import Won
from tournaments.log import stacks
from tournaments.log.body import BeforeRebuy, Body, OneEntry, Winners
from tournaments.log.facts import Fact, things
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Account, Bust, Entry, Envelope, Event
from tournaments.rules import bounties
from tournaments.state import mystery
from tournaments.state.standings import Standings


class KnockoutCredited(Fact):
    kind = "knockout_credited"
    entry: int
    before: list[int]
    after: list[int]
    won: list[Won]
    rebought: bool = False  # the knockout came before a rebuy

    def sentence(self, words: Words) -> str:
        message = _("{name} was knocked out by {by}")
        message += _(", and then rebought.") if self.rebought else "."
        message = message.format(name=words.entry(self.entry), by=words.entries(self.after))
        return " ".join([message, *(prize.sentence(words) for prize in self.won)])

    def touched(self) -> set[str]:
        return self.needs_untouched() | things("chips", [self.entry] if self.rebought else [])

    def needs_untouched(self) -> set[str]:
        return {f"entry:{self.entry}"}


class EnvelopesFilled(Fact):
    kind = "envelopes_filled"
    shared_things = ("envelopes",)
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        message = _("There are {count:,} mystery bounties, from {most} down to {least}.")
        return message.format(
            count=len(self.after),
            most=words.money(self.after[0]),
            least=words.money(self.after[-1]),
        )

    def touched(self) -> set[str]:
        return {"envelopes"}

    def undo(self, run: Run) -> None:
        _replace_envelopes(run, self.before)


class EnvelopeDrawn(Fact):
    kind = "envelope_drawn"
    entry: int
    amount_minor: int
    won: list[Won]
    # The draw itself: it picked envelope `pick` of the `out_of` left, counted from the largest.
    pick: int
    out_of: int
    # The entry that the envelope was first opened for, if a correction removed that knockout.
    opened_for: int | None = None

    def sentence(self, words: Words) -> str:
        message = (
            _("The mystery bounty for {name} is {amount}: the envelope opened for {other}.")
            if self.opened_for
            else _("The mystery bounty for {name} is {amount}: envelope {pick} of {count}.")
        )
        message = message.format(
            name=words.entry(self.entry),
            amount=words.money(self.amount_minor),
            other=words.entry(self.opened_for) if self.opened_for else "",
            pick=self.pick,
            count=self.out_of,
        )
        return " ".join([message, *(prize.sentence(words) for prize in self.won)])

    def why_final(self) -> str:
        return _("An envelope that has been opened stays open.")

    def touched(self) -> set[str]:
        return {"envelopes"} | things("count", (prize.by for prize in self.won))

    def answer(self, run: Run) -> dict[str, Any]:
        return {"amount_minor": self.amount_minor}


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
    if stacks.exact(run, entry):
        raise Refused(_("{name} still has chips at a tracked table.").format(name=entry.label))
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


class Envelopes(Body):
    amounts_minor: list[Minor] = Field(default=[], max_length=20_000)


@command("bounties/envelopes", Role.DIRECTOR, after_finish=True)
def fill_envelopes(run: Run, body: Envelopes) -> EnvelopesFilled:
    """Set the mystery bounties, one for each player in their stage, or have the app do so."""
    tournament, standings = run.tournament, Standings(run.tournament, run.now)
    if not tournament.has_mystery:
        raise Refused(_("This event has no mystery bounties."))
    knockouts.check_bounties_not_final(run)
    if not standings.entries:
        raise Refused(_("Nobody has entered."))
    if not mystery.pool_is_final(standings):
        raise Refused(_("The bounty pool is not final until registration and rebuys have closed."))
    if tournament.envelopes.exclude(entry=None).exists():
        raise Refused(_("An envelope has been drawn, so the rest cannot change."))
    pool, count = standings.balances[Account.BOUNTIES], mystery.planned_stage(standings)
    amounts = sorted(body.amounts_minor, reverse=True) or bounties.envelopes(
        count, pool, tournament.bounty_unit_minor
    )
    if (len(amounts), sum(amounts)) != (count, pool):
        message = _(
            "There must be {count:,} that add up to {pool}, and these {given:,} add up to {total}."
        )
        raise Refused(
            message.format(
                count=count,
                pool=tournament.money(pool),
                given=len(amounts),
                total=tournament.money(sum(amounts)),
            )
        )
    before = list(tournament.envelopes.order_by("id").values_list("amount_minor", flat=True))
    _replace_envelopes(run, amounts)
    return EnvelopesFilled(before=before, after=amounts)


@command("bounties/draw", Role.FLOOR, Role.CASHIER, after_finish=True)
def draw_envelope(run: Run, body: OneEntry) -> Event:
    """Draw the mystery bounty for this player's knockout. Every envelope left is as likely."""
    out, draws = run.entry(body.entry_id), mystery.Draws(Standings(run.tournament, run.now))
    knockouts.check_bounties_not_final(run)
    _check_may_draw(out, draws)
    if not run.tournament.envelopes.exists():
        fill_envelopes.within(run, Envelopes())
    # An envelope that was opened by mistake is used next, so a correction gives no second draw.
    opened_for = next(iter(draws.spare), None)
    left = list(run.tournament.envelopes.filter(entry=opened_for).order_by("id"))
    if not left:
        raise Refused(_("Every envelope has been drawn."))
    envelope = left[pick := 0 if opened_for else run.rng.randrange(len(left))]
    envelope.entry, envelope.drawn_at = out, run.now
    envelope.save()
    won = []
    worth = mystery.Draws(draws.standings).worth
    for bust in run.tournament.busts.final().filter(entry__in=draws.tied_with(out.pk)):
        more = worth.get(bust.entry_id, 0) - draws.worth.get(bust.entry_id, 0)
        won += knockouts.pay(run, bust, more)
    run.touched.add(f"entry:{out.pk}")
    return run.record(
        EnvelopeDrawn(
            entry=out.pk,
            amount_minor=envelope.amount_minor,
            won=won,
            pick=pick + 1,
            out_of=len(left),
            opened_for=opened_for,
        )
    )


def _check_may_draw(out: Entry, draws: mystery.Draws) -> None:
    if out.pk in draws.may_draw:
        return
    if not (draws.opened or mystery.pool_is_final(draws.standings)):
        message = _("The bounty pool is not final until registration and rebuys have closed.")
    elif not draws.tied_with(out.pk):
        message = _("{name} has not gone out in the mystery stage.")
    elif out.pk in draws.unnamed:
        message = _("Say who knocked {name} out first.")
    else:
        message = _("The mystery bounty for {name} has been drawn.")
    raise Refused(message.format(name=out.label))


def _replace_envelopes(run: Run, amounts: Sequence[int]) -> None:
    run.tournament.envelopes.all().delete()
    Envelope.objects.bulk_create(
        Envelope(tournament=run.tournament, amount_minor=amount) for amount in amounts
    )
