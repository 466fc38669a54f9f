"""Paying the bounty on a player's head, and working bounties out again after a correction."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _
from pydantic import BaseModel

from engine.refusal import Refused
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
        said = _("{name} wins {paid}")
        said += _(", and {more} goes on their head.") if self.onto_head_minor else "."
        paid, more = words.money(self.paid_minor), words.money(self.onto_head_minor)
        return said.format(name=words.entry(self.by), paid=paid, more=more)


def head_of(run: Run, entry: Entry) -> int:
    """With the rows that this command has yet to write."""
    own = (row for row in run.money if row.entry_id == entry.pk)
    waiting = totals.net((row.source, row.target, row.amount_minor) for row in own)
    return totals.balances(entry.ledger.all())[Account.HEAD] + waiting[Account.HEAD]


class BountiesCorrected(Fact):
    kind = "bounties_corrected"
    undoable = False
    won: dict[int, int]  # by entry, how much more, or if negative, less
    heads: dict[int, int]

    def sentence(self, words: Words) -> str:
        def worded(change: tuple[int, int]) -> str:
            entry, amount = change
            said = _("{name} wins {amount}") if amount > 0 else _("{name} loses {amount}")
            return said.format(name=words.entry(entry), amount=words.money(abs(amount)))

        if not self.won:
            return _("The bounties on players’ heads were worked out again.")
        return _("Bounties: {changes}.").format(changes=words.join(list(self.won.items()), worded))


def hand_on(run: Run, earlier: Entry, playing: Entry) -> None:
    """A bounty that nobody has won stays on the player's head, with the entry that plays on."""
    earlier.busts.final().update(heir=playing)
    if run.tournament.bounty_minor:
        bounty = head_of(run, earlier)
        till.move(run, earlier, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty)
        till.move(run, playing, Posting.BOUNTY, Account.BOUNTIES, Account.HEAD, bounty)


def award(run: Run, bust: Bust) -> list[Won]:
    """An ordinary bust reaches only its own winners, so the other busts need not be read."""
    out = bust.entry
    if run.busts_corrected or not (run.tournament.bounty_minor and bust.eliminated_by):
        return []
    bounty = head_of(run, out)
    till.move(run, out, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty, about=out)
    return pay(run, bust, bounty)


def pay(run: Run, bust: Bust, bounty: int) -> list[Won]:
    won, winners = [], bust.eliminated_by
    if not (winners and bounty):
        return []
    shares = bounties.shares(bounty, len(winners), bust.paid_percent, bust.unit_minor)
    for winner, (paid, onto_head) in zip(winners, shares, strict=True):
        _post(run, winner, Account.PLAYER, paid, bust.entry_id)
        _post(run, winner, Account.HEAD, onto_head, bust.entry_id)
        won.append(Won(by=winner, paid_minor=paid, onto_head_minor=onto_head))
    return won


def _post(run: Run, entry_id: int, account: Account, gain: int, about: int | None = None) -> None:
    if gain:
        row = LedgerRow(entry_id=entry_id, about_id=about, kind=Posting.BOUNTY)
        row.source, row.target = (Account.BOUNTIES, account)[:: 1 if gain > 0 else -1]
        row.amount_minor = abs(gain)
        run.money.append(row)


def follow_corrections(run: Run, cause: Event) -> None:
    """Post the difference between the ledger and what the records now come to."""
    event = run.tournament
    if event.finalised_at and event.bounty_minor and run.busts_corrected:
        raise Refused(_("The books are final. A director can undo that first."))
    if event.finalised_at or not (event.bounty_minor and _may_have_changed(run)):
        return
    due = bounties_due.outcome(Standings(event, run.now))
    _check_possible(run, due, run.entries_touched("entry", "chips"))
    short = bounties_due.still_to_post(event, due)
    for account, amounts in short.items():
        for entry_id, amount in amounts.items():
            _post(run, entry_id, account, amount)
    if run.money:
        fact = BountiesCorrected(won=short[Account.PLAYER], heads=short[Account.HEAD])
        run.record(fact, caused_by=cause, by_system=True)


def _may_have_changed(run: Run) -> bool:
    """Not after an ordinary sale or bust, which has posted all that it should."""
    in_bounties = (Account.HEAD, Account.BOUNTIES)
    taken_back = (row for row in run.posted if row.reverses_id or row.kind == Sale.REFUND)
    if run.busts_corrected or any({r.source, r.target} & set(in_bounties) for r in taken_back):
        return True
    if any(row.kind == Sale.REFUND or row.reverses_id for row in run.issued):
        return True  # an entry has gone or come back, and a knockout may name it
    # A tie or a late entry can move the start of the mystery stage.
    places_moved = run.tournament.has_mystery and run.entries_touched("entry", "chips")
    return bool(places_moved) and run.tournament.envelopes.exclude(entry=None).exists()


def check_winners_were_in(run: Run, entry_ids: Collection[int]) -> None:
    """Where there are bounties, `follow_corrections` sees to this."""
    if entry_ids and not run.tournament.bounty_minor:
        _check_possible(run, bounties_due.outcome(Standings(run.tournament, run.now)), entry_ids)


def _check_possible(run: Run, due: Outcome, changed: Collection[int]) -> None:
    for knockout, winner in due.impossible:
        if knockout.entry in changed or winner in changed:
            by, out = (find_entry(run.tournament, pk) for pk in (winner, knockout.entry))
            said = (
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
            raise Refused(said.format(by=by.label, name=out.label))


def check_none_escapes(run: Run, cause: Event) -> None:
    """Chips sold to a player who is all in would keep them in, and so save their bounty."""
    event = run.tournament
    sold = [row for row in run.issued if row.kind in MORE_CHIPS and row.amount > 0]
    if not (sold and event.has_bounties_on_heads):
        return
    buyers = {row.entry_id for row in sold}
    for table in run.room.tables.filter(number__in=run.tables).exclude(hand=None).order_by("id"):
        live = lock(event, table.number)
        stacks = {} if live.deck_is_lost else live.state.stacks
        for seat, entry in live.entries.items():
            if entry.pk in buyers and stacks.get(seat) == 0:
                said = _("{name} is all in for a bounty, so the hand must be settled first.")
                raise Refused(said.format(name=entry.label))


def check_played(flight: Flight, winners: Iterable[Entry]) -> None:
    for winner in winners:
        if not winner.stints.filter(flight=flight).exists():
            said = _("That entry by {name} did not play in {flight}.")
            raise Refused(said.format(name=winner.label, flight=flight.label))
