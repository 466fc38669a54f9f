"""Deals: proposed by a director, agreed to by every player, and then made."""

from typing import Any

from pydantic import Field

from accounts.models import Role
from common.failures import Missing
from common.field_types import Chips, Id, Minor
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from tables import seating
from tournaments.log.body import Body, SomeMinor
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Deal, DealShare, Use
from tournaments.prizes import deal_quotes
from tournaments.rules.deals import Method
from tournaments.state.standings import Standings


class DealFact(Fact):
    deal: int
    entries: list[int]

    def touched(self) -> set[str]:
        return {"deal"} | touch_keys("count", self.entries)

    def needs_untouched(self) -> set[str]:
        return {"deal"}

    def answer(self, run: Run) -> dict[str, Any]:
        return {"id": self.deal}

    def set_state(self, state: Deal.State) -> None:
        Deal.objects.filter(pk=self.deal).update(state=state)


class DealProposed(DealFact):
    kind = "deal_proposed"
    replaced: int | None = None

    def sentence(self, words: Words) -> str:
        return _("A deal was put to {names}.").format(names=words.entries(self.entries))

    def undo(self, run: Run) -> None:
        self.set_state(Deal.State.DROPPED)
        Deal.objects.filter(pk=self.replaced or 0).update(state=Deal.State.PROPOSED)


class Consented(DealFact):
    kind = "deal_consent"

    def sentence(self, words: Words) -> str:
        return _("Agreed to the deal: {names}.").format(names=words.entries(self.entries))

    def undo(self, run: Run) -> None:
        DealShare.objects.filter(deal=self.deal, entry__in=self.entries).update(consented_at=None)


class DealDropped(DealFact):
    """The fact does not say who refused, since the vote may be secret (TDA 2026 RP-27)."""

    kind = "deal_dropped"

    def sentence(self, words: Words) -> str:
        return _("There is no deal.")

    def undo(self, run: Run) -> None:
        self.set_state(Deal.State.PROPOSED)


class DealMade(DealFact):
    kind = "deal_made"
    shared_key_prefixes = ("deal",)
    amounts: list[int]
    left_minor: int

    def sentence(self, words: Words) -> str:
        shares = list(zip(self.entries, self.amounts, strict=True))
        message = (
            _("A deal was made: {shares}, with {left} to play for.")
            if self.left_minor
            else _("A deal was made: {shares}.")
        )
        listed = words.join(
            shares, lambda share: f"{words.entry(share[0])} {words.money(share[1])}"
        )
        return message.format(shares=listed, left=words.money(self.left_minor))

    def undo(self, run: Run) -> None:
        self.set_state(Deal.State.PROPOSED)


class NewDeal(Body):
    method: Method
    left_minor: Minor = Field(default=0, description="Kept from first prize, for the winner")
    unit_minor: SomeMinor = 1
    amounts_minor: dict[Id, Minor] | None = Field(
        default=None, max_length=100, description="By entry id, in place of the method's"
    )
    stacks: dict[Id, Chips] | None = Field(
        default=None, max_length=100, description="As quoted. Refused if they have changed"
    )
    prizes_minor: list[Minor] = Field(
        default=[], max_length=100, description="As quoted. Refused if they have changed"
    )


@command("deals", Role.DIRECTOR, creates=True)
def propose_deal(run: Run, body: NewDeal) -> DealProposed:
    """Put a deal to the players, in place of any other. `amounts_minor` adjusts it by hand.

    It is refused if the `stacks` or `prizes_minor` that were quoted have changed, or if nothing is
    left to share. The answer adds the deal's `id`.
    """
    _check_play_has_stopped(run)
    quote = deal_quotes.quote(
        Standings(run.tournament, run.now), body.left_minor, body.unit_minor, body.method
    )
    stacks = {player.entry.pk: player.chips for player in quote.players}
    if body.stacks is not None and body.stacks != stacks:
        raise Refused(_("A chip count has changed since that quote. Look at it again."))
    if body.prizes_minor and list(body.prizes_minor) != quote.prizes:
        raise Refused(_("The prizes have changed since that quote. Look at it again."))
    quoted = {player.entry.pk: player.amounts[body.method] for player in quote.players}
    amounts = quoted | dict(body.amounts_minor or {})
    if amounts.keys() != quoted.keys():
        raise Invalid(_("Only a player who is still in can have a share."))
    if over := sum(amounts.values()) - sum(quoted.values()):
        message = (
            _("The shares add up to {by} more than there is.")
            if over > 0
            else _("The shares leave {by} over.")
        )
        raise Refused(message.format(by=run.tournament.money(abs(over))))
    earlier = run.tournament.deals.filter(state=Deal.State.PROPOSED)
    replaced = earlier.values_list("pk", flat=True).first()
    earlier.update(state=Deal.State.DROPPED)
    run.tournament.start_using(Use.DEALS)
    deal = run.tournament.deals.create(
        method=body.method, prizes=quote.prizes, left_minor=body.left_minor, proposed_at=run.now
    )
    DealShare.objects.bulk_create(
        DealShare(
            deal=deal,
            entry=player.entry,
            chips=player.chips,
            quoted_minor=quoted[player.entry.pk],
            amount_minor=amounts[player.entry.pk],
        )
        for player in quote.players
    )
    return DealProposed(deal=deal.pk, entries=list(quoted), replaced=replaced)


class OneDeal(Body):
    deal_id: Id


class Consent(OneDeal):
    entry_ids: list[Id] = Field(max_length=100)


@command("deals/consent", Role.FLOOR)
def give_consent(run: Run, body: Consent) -> Consented:
    """Record that these players have agreed, for example by signing the printed agreement."""
    deal = _valid_deal(run, body.deal_id)
    waiting = deal.shares.filter(entry__in=body.entry_ids, consented_at=None)
    if not (agreeing := list(waiting.values_list("entry", flat=True))):
        raise Refused(_("Nobody named is still to agree."))
    waiting.update(consented_at=run.now)
    return Consented(deal=deal.pk, entries=agreeing)


@command("deals/drop", Role.FLOOR)
def drop_deal(run: Run, body: OneDeal) -> DealDropped:
    """Withdraw the deal, or record that somebody has refused it."""
    deal = _proposed_deal(run, body.deal_id)
    dropped = DealDropped(deal=deal.pk, entries=list(deal.shares.values_list("entry", flat=True)))
    dropped.set_state(Deal.State.DROPPED)
    return dropped


def answer_as_a_player(run: Run, entry_id: int, deal_id: int, agrees: bool) -> None:
    share = _proposed_deal(run, deal_id).shares.filter(entry=entry_id).first()
    if share is None:
        raise Refused(_("You are not in this deal."))
    if not agrees:
        drop_deal.as_step(run, OneDeal(deal_id=deal_id))
    elif not share.consented_at:
        give_consent.as_step(run, Consent(deal_id=deal_id, entry_ids=[entry_id]))


@command("deals/make", Role.DIRECTOR)
def make_deal(run: Run, body: OneDeal) -> DealMade:
    """Make a deal that everyone has agreed to. If nothing is left to play for, play ends."""
    _check_play_has_stopped(run)
    deal = _valid_deal(run, body.deal_id)
    shares = list(deal.shares.select_related("entry__player"))
    if waiting := [share.entry.label for share in shares if not share.consented_at]:
        raise Refused(
            _("Still to agree: {names}.").format(names=Words(run.tournament).join(waiting, str))
        )
    made = DealMade(
        deal=deal.pk,
        entries=[share.entry_id for share in shares],
        amounts=[share.amount_minor for share in shares],
        left_minor=deal.left_minor,
    )
    made.set_state(Deal.State.AGREED)
    return made


def _check_play_has_stopped(run: Run) -> None:
    if run.flight.hand_for_hand:
        raise Refused(_("End hand-for-hand first."))
    if run.room.dealt and run.clock.running:
        raise Refused(_("Pause the clock first, so that no more hands are dealt."))
    tables = seating.lock_tables(
        run.room, [table.number for table in seating.open_tables(run.room)]
    )
    if playing := [number for number, table in tables.items() if table.hand_id]:
        raise Refused(_("Table {table} is in a hand. Finish it first.").format(table=min(playing)))


def _proposed_deal(run: Run, deal_id: int) -> Deal:
    deal = run.tournament.deals.filter(pk=deal_id).first()
    if deal is None:
        raise Missing(_("This tournament has no deal {id}.").format(id=deal_id))
    if deal.state != Deal.State.PROPOSED:
        raise Refused(_("That deal is no longer on the table."))
    return deal


def _valid_deal(run: Run, deal_id: int) -> Deal:
    """The proposed deal, unless the stacks or the prizes have changed since it was quoted."""
    deal = _proposed_deal(run, deal_id)
    if deal_quotes.is_void(Standings(run.tournament, run.now), deal):
        raise Refused(
            _("The stacks or the prizes have changed, so that deal is void. Propose another.")
        )
    return deal
