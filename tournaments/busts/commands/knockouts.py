"""Paying the bounty on a player's head, and working bounties out again after a correction."""

from collections.abc import Collection, Iterable

from pydantic import BaseModel

from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.busts import bounties_due
from tournaments.log import till
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.stacks import MORE_CHIPS
from tournaments.log.words import Words
from tournaments.models import Account, Bust, Entry, Event, Flight, LedgerRow, Posting, Sale
from tournaments.rules import bounties
from tournaments.rules.bounties import Outcome
from tournaments.state import totals
from tournaments.state.live_tables.table import lock
from tournaments.state.lookups import find_entry
from tournaments.state.standings import Standings


class Won(BaseModel):
    by: int
    paid_minor: int
    onto_head_minor: int = 0

    def sentence(self, words: Words) -> str:
        message = (
            _("{name} wins {paid}, and {more} goes on their head.")
            if self.onto_head_minor
            else _("{name} wins {paid}.")
        )
        paid, more = words.money(self.paid_minor), words.money(self.onto_head_minor)
        return message.format(name=words.entry(self.by), paid=paid, more=more)


class BountiesCorrected(Fact):
    kind = "bounties_corrected"
    undoable = False
    won: dict[int, int]  # the change in winnings, by entry id
    heads: dict[int, int]  # the change in the bounty on each head

    def sentence(self, words: Words) -> str:
        def worded(change: tuple[int, int]) -> str:
            entry, amount = change
            message = _("{name} wins {amount}") if amount > 0 else _("{name} loses {amount}")
            return message.format(name=words.entry(entry), amount=words.money(abs(amount)))

        if not self.won:
            return _("The bounties on players’ heads were worked out again.")
        return _("Bounties: {changes}.").format(changes=words.join(list(self.won.items()), worded))


def bounty_on(run: Run, entry: Entry) -> int:
    """Return the bounty on an entry's head, including rows that this command has yet to write."""
    rows = (row for row in run.money if row.entry_id == entry.pk)
    pending = totals.net((row.source, row.target, row.amount_minor) for row in rows)
    return totals.balances(entry.ledger.all())[Account.HEAD] + pending[Account.HEAD]


def transfer_bounty(run: Run, earlier: Entry, playing: Entry) -> None:
    """Move a bounty that nobody has won from a player's earlier entry to the one that plays on."""
    earlier.busts.final().update(heir=playing)
    if run.tournament.bounty_minor:
        bounty = bounty_on(run, earlier)
        till.move(run, earlier, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty)
        till.move(run, playing, Posting.BOUNTY, Account.BOUNTIES, Account.HEAD, bounty)


def award(run: Run, bust: Bust) -> list[Won]:
    """Pay the bounty for an ordinary bust, which affects only its own winners.

    After a correction this does nothing, and `post_bounty_corrections` works everything out.
    """
    out = bust.entry
    if run.busts_corrected or not (run.tournament.bounty_minor and bust.eliminated_by):
        return []
    bounty = bounty_on(run, out)
    till.move(run, out, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty, about=out)
    return pay(run, bust, bounty)


def pay(run: Run, bust: Bust, bounty: int) -> list[Won]:
    """Share a bounty between a bust's winners, as cash and onto their own heads."""
    won, winners = [], bust.eliminated_by
    if not (winners and bounty):
        return []
    shares = bounties.shares(bounty, len(winners), bust.paid_percent, bust.unit_minor)
    for winner, (paid, onto_head) in zip(winners, shares, strict=True):
        _post(run, winner, Account.PLAYER, paid, bust.entry_id)
        _post(run, winner, Account.HEAD, onto_head, bust.entry_id)
        won.append(Won(by=winner, paid_minor=paid, onto_head_minor=onto_head))
    return won


def post_bounty_corrections(run: Run, cause: Event) -> None:
    """Work out the bounties from the Bust records, and post any difference from the ledger."""
    tournament = run.tournament
    if run.busts_corrected:
        check_bounties_not_final(run)
    if tournament.finalised_at or not (tournament.bounty_minor and _may_have_changed(run)):
        return
    due = bounties_due.outcome(Standings(tournament, run.now))
    _check_possible(run, due, run.entries_touched("entry", "chips"))
    short = bounties_due.still_to_post(tournament, due)
    for account, amounts in short.items():
        for entry_id, amount in amounts.items():
            _post(run, entry_id, account, amount)
    if run.money:
        fact = BountiesCorrected(won=short[Account.PLAYER], heads=short[Account.HEAD])
        run.record(fact, caused_by=cause, by_system=True)


def check_winners_were_in(run: Run, entry_ids: Collection[int]) -> None:
    """Refuse a knockout by a player who was already out.

    In a tournament with bounties, `post_bounty_corrections` makes this check instead.
    """
    if entry_ids and not run.tournament.bounty_minor:
        _check_possible(run, bounties_due.outcome(Standings(run.tournament, run.now)), entry_ids)


def check_no_sale_to_all_in_player(run: Run, cause: Event) -> None:
    """Refuse to sell chips to a player who is all in, since that would save their bounty."""
    tournament = run.tournament
    sold = [row for row in run.issued if row.kind in MORE_CHIPS and row.amount > 0]
    if not (sold and tournament.has_bounties_on_heads):
        return
    buyers = {row.entry_id for row in sold}
    for table in run.room.tables.filter(number__in=run.tables).exclude(hand=None).order_by("id"):
        live = lock(tournament, table.number)
        stacks = {} if live.deck_is_lost else live.state.stacks
        for seat, entry in live.entries.items():
            if entry.pk in buyers and stacks.get(seat) == 0:
                message = _("{name} is all in for a bounty, so the hand must be settled first.")
                raise Refused(message.format(name=entry.label))


def check_bounties_not_final(run: Run) -> None:
    """Refuse once the books are final, since finalising gave out every bounty that was left."""
    if run.tournament.finalised_at and run.tournament.bounty_minor:
        raise Refused(_("The books are final. A director can undo that first."))


def check_played(flight: Flight, winners: Iterable[Entry]) -> None:
    for winner in winners:
        if not winner.stints.filter(flight=flight).exists():
            message = _("That entry by {name} did not play in {flight}.")
            raise Refused(message.format(name=winner.label, flight=flight.label))


def _post(run: Run, entry_id: int, account: Account, gain: int, about: int | None = None) -> None:
    if gain:
        row = LedgerRow(entry_id=entry_id, about_id=about, kind=Posting.BOUNTY)
        row.source, row.target = (Account.BOUNTIES, account)[:: 1 if gain > 0 else -1]
        row.amount_minor = abs(gain)
        run.money.append(row)


def _may_have_changed(run: Run) -> bool:
    """Whether bounties need working out again. An ordinary sale or bust has posted its own rows."""
    in_bounties = (Account.HEAD, Account.BOUNTIES)
    taken_back = (row for row in run.posted if row.reverses_id or row.kind == Sale.REFUND)
    if run.busts_corrected or any(
        {row.source, row.target} & set(in_bounties) for row in taken_back
    ):
        return True
    if any(row.kind == Sale.REFUND or row.reverses_id for row in run.issued):
        return True  # an entry was voided or restored, and a knockout may name it
    # A tie or a late entry can move the start of the mystery stage.
    places_moved = run.tournament.has_mystery and run.entries_touched("entry", "chips")
    return bool(places_moved) and run.tournament.envelopes.exclude(entry=None).exists()


def _check_possible(run: Run, due: Outcome, changed: Collection[int]) -> None:
    for knockout, winner in due.impossible:
        if knockout.entry in changed or winner in changed:
            by, out = (find_entry(run.tournament, pk) for pk in (winner, knockout.entry))
            message = (
                _(
                    "{by} knocked {name} out, so has played. Correct that knockout first, "
                    "or if this is a re-entry, reinstate the entry before it."
                )
                if by.void
                else _(
                    "{by} cannot both knock {name} out and be out already. "
                    "Correct that knockout first, or the bust of {by}."
                )
            )
            raise Refused(message.format(by=by.label, name=out.label))
