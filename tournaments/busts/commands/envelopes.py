"""Filling the envelopes of mystery bounties, and drawing them."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from accounts.models import Role
from common.field_types import Minor
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts.commands import knockouts
from tournaments.busts.commands.knockouts import Won
from tournaments.log.body import Body, OneEntry
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Account, Entry, Envelope, Event
from tournaments.rules import bounties
from tournaments.state import mystery
from tournaments.state.standings import Standings


class EnvelopesFilled(Fact):
    kind = "envelopes_filled"
    shared_key_prefixes = ("envelopes",)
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

    def why_not_undoable(self) -> str:
        return _("An envelope that has been opened stays open.")

    def touched(self) -> set[str]:
        return {"envelopes"} | touch_keys("count", (prize.by for prize in self.won))

    def answer(self, run: Run) -> dict[str, Any]:
        return {"amount_minor": self.amount_minor}


class Envelopes(Body):
    amounts_minor: list[Minor] = Field(default=[], max_length=20_000)


@command("bounties/envelopes", Role.DIRECTOR, after_finish=True)
def fill_envelopes(run: Run, body: Envelopes) -> EnvelopesFilled:
    """Set the mystery bounties, one for each player in their stage, or have the app do so.

    Leave `amounts_minor` out for the app's own. It is refused until registration and rebuys have
    closed.
    """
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
    """Draw the mystery bounty for this player's knockout. Every envelope left is as likely.

    `entry_id` is the player who is out. The answer adds the `amount_minor`. A draw cannot be
    undone.
    """
    out, draws = run.entry(body.entry_id), mystery.Draws(Standings(run.tournament, run.now))
    knockouts.check_bounties_not_final(run)
    _check_may_draw(out, draws)
    if not run.tournament.envelopes.exists():
        fill_envelopes.as_step(run, Envelopes())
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
