"""Naming a knockout's winners afterwards, and mystery bounties."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Role
from engine.refusal import Refused
from tournaments.cage import mystery
from tournaments.commands import field, knockouts
from tournaments.commands.facts import Fact, things
from tournaments.commands.frame import command
from tournaments.commands.knockouts import Won
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.models import Account, Envelope, Event
from tournaments.rules import bounties
from tournaments.standings import Standings


class KnockoutCredited(Fact):
    kind = "knockout_credited"
    entry: int
    before: list[int]
    after: list[int]
    won: list[Won]

    def sentence(self, words: Words) -> str:
        said = _("{name} was knocked out by {by}.").format(
            name=words.entry(self.entry), by=words.entries(self.after)
        )
        return " ".join([said, *(each.sentence(words) for each in self.won)])

    def touched(self) -> set[str]:
        return {f"entry:{self.entry}"}

    def undo(self, run: Run) -> None:
        field.set_eliminators(self.entry, self.before)


class EnvelopesFilled(Fact):
    kind = "envelopes_filled"
    before: list[int]
    after: list[int]

    def sentence(self, words: Words) -> str:
        said = _("There are {count:,} mystery bounties, from {most} down to {least}.")
        return said.format(
            count=len(self.after),
            most=words.money(self.after[0]),
            least=words.money(self.after[-1]),
        )

    def touched(self) -> set[str]:
        return {"envelopes"}

    def undo(self, run: Run) -> None:
        _store(run, self.before)


class EnvelopeDrawn(Fact):
    kind = "envelope_drawn"
    entry: int
    amount_minor: int
    won: list[Won]
    # The draw's own record: which of how many, counted from the largest left.
    pick: int
    out_of: int

    def sentence(self, words: Words) -> str:
        said = _("The mystery bounty for {name} is {amount}: envelope {pick} of {count}.")
        said = said.format(
            name=words.entry(self.entry),
            amount=words.money(self.amount_minor),
            pick=self.pick,
            count=self.out_of,
        )
        return " ".join([said, *(each.sentence(words) for each in self.won)])

    def why_final(self) -> str:
        return _("An envelope that has been opened stays open.")

    def touched(self) -> set[str]:
        return {"envelopes", f"entry:{self.entry}"} | things(
            "count", (each.by for each in self.won)
        )

    def answer(self, run: Run) -> dict[str, Any]:
        return {"amount_minor": self.amount_minor}


@command(Role.FLOOR, Role.CASHIER, after_finish=True)
def credit_knockout(run: Run, entry_id: int, eliminated_by: Sequence[int]) -> KnockoutCredited:
    """Say who knocked a player out, or correct it. The bounty follows."""
    out, winners = run.entry(entry_id), [run.entry(pk) for pk in dict.fromkeys(eliminated_by)]
    if out.is_in:
        raise Refused(_("{name} is still in.").format(name=out.label))
    if out.bag:
        raise Refused(_("That was a second bag, and nobody knocked it out."))
    if not winners or out.number in {each.number for each in winners}:
        raise Refused(_("Name the other player who won the pot."))
    knockouts.check_played(run.flight_of(out), winners)
    _check_not_shared_out(run)
    before, after = (
        list(out.knocked_out_by.values_list("by", flat=True)),
        [each.pk for each in winners],
    )
    knockouts.take_back(run, out)
    field.set_eliminators(out.pk, after)
    return KnockoutCredited(
        entry=out.pk, before=before, after=after, won=knockouts.award(run, out, winners)
    )


@command(Role.DIRECTOR, after_finish=True)
def fill_envelopes(run: Run, amounts_minor: Sequence[int] = ()) -> EnvelopesFilled:
    """Set the mystery bounties, one for each player in their stage, or have the app do so."""
    event, standings = run.tournament, Standings(run.tournament, run.now)
    if not event.has_mystery:
        raise Refused(_("This event has no mystery bounties."))
    _check_not_shared_out(run)
    if not standings.entries:
        raise Refused(_("Nobody has entered."))
    rebuys_open = any(each.windows_at(run.now).rebuys for each in event.all_flights)
    rebuying = rebuys_open and event.max_rebuys != 0 and not standings.has_winner
    if standings.is_provisional or rebuying:
        raise Refused(_("The bounty pool is not final until registration and rebuys have closed."))
    if event.envelopes.exclude(entry=None).exists():
        raise Refused(_("An envelope has been drawn, so the rest cannot change."))
    pool, count = standings.balances[Account.BOUNTIES], mystery.planned_stage(standings)
    amounts = sorted(amounts_minor, reverse=True) or bounties.envelopes(
        count, pool, event.bounty_unit_minor
    )
    if (len(amounts), sum(amounts)) != (count, pool):
        said = _(
            "There must be {count:,} that add up to {pool}, and these {given:,} add up to {total}."
        )
        raise Refused(
            said.format(
                count=count,
                pool=event.money(pool),
                given=len(amounts),
                total=event.money(sum(amounts)),
            )
        )
    before = list(event.envelopes.order_by("id").values_list("amount_minor", flat=True))
    _store(run, amounts)
    return EnvelopesFilled(before=before, after=amounts)


@command(Role.FLOOR, Role.CASHIER, after_finish=True)
def draw_envelope(run: Run, entry_id: int) -> Event:
    """Draw the mystery bounty for this player's knockout. Every envelope left is as likely."""
    out = run.entry(entry_id)
    knockouts.check_not_drawn(run, out)
    if out not in mystery.undrawn(Standings(run.tournament, run.now)):
        raise Refused(_("{name} has not gone out in the mystery stage.").format(name=out.label))
    winners = [
        run.entry(pk) for pk in out.knocked_out_by.order_by("id").values_list("by", flat=True)
    ]
    if not winners:
        raise Refused(_("Say who knocked {name} out first.").format(name=out.label))
    if not run.tournament.envelopes.exists():
        fill_envelopes.within(run)
    left = list(run.tournament.envelopes.filter(entry=None).order_by("id"))
    if not left:
        raise Refused(_("Every envelope has been drawn."))
    envelope = left[pick := run.rng.randrange(len(left))]
    envelope.entry, envelope.drawn_at = out, run.now
    envelope.save()
    won = knockouts.pay(run, out, winners, envelope.amount_minor)
    return run.record(
        EnvelopeDrawn(
            entry=out.pk,
            amount_minor=envelope.amount_minor,
            won=won,
            pick=pick + 1,
            out_of=len(left),
        )
    )


def _check_not_shared_out(run: Run) -> None:
    """Finalising gave every bounty that was left to those who finished."""
    if run.tournament.finalised_at and run.tournament.bounty_minor:
        raise Refused(_("The books are final. A director can undo that first."))


def _store(run: Run, amounts: Sequence[int]) -> None:
    run.tournament.envelopes.all().delete()
    Envelope.objects.bulk_create(
        Envelope(tournament=run.tournament, amount_minor=each) for each in amounts
    )
