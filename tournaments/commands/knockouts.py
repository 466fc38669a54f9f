"""Paying the bounty on a player's head, and taking it back."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from pydantic import BaseModel

from engine.refusal import Refused
from tournaments import totals
from tournaments.commands import till
from tournaments.commands.run import Run
from tournaments.commands.words import Words
from tournaments.live_tables.table import lock
from tournaments.models import Account, Entry, Flight, LedgerRow, Posting, Sale
from tournaments.rules import bounties

MORE_CHIPS = (Sale.REBUY, Sale.ADD_ON, Sale.EXTRA)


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


def hand_on(run: Run, earlier: Entry, playing: Entry) -> None:
    """A bounty that nobody has won stays on the player's head, with the entry that plays on."""
    bounty = head_of(run, earlier)
    till.move(run, earlier, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty)
    till.move(run, playing, Posting.BOUNTY, Account.BOUNTIES, Account.HEAD, bounty)


def award(run: Run, out: Entry, winners: Sequence[Entry]) -> list[Won]:
    """With no winner named, the bounty stays where it is until one is."""
    event = run.tournament
    if not (event.bounty_minor and winners and (bounty := head_of(run, out))):
        return []
    till.move(run, out, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES, bounty, about=out)
    progressive = event.bounty_kind == bounties.Kind.PROGRESSIVE
    return pay(run, out, winners, bounty, event.bounty_paid_percent if progressive else 100)


def pay(
    run: Run, out: Entry, winners: Sequence[Entry], bounty: int, paid_percent: int = 100
) -> list[Won]:
    won = []
    shares = bounties.shares(bounty, len(winners), paid_percent, run.tournament.bounty_unit_minor)
    for winner, (paid, onto_head) in zip(winners, shares, strict=True):
        if not winner.is_in:  # a bust that was recorded late: there is no head to add to
            paid, onto_head = paid + onto_head, 0
        till.move(run, winner, Posting.BOUNTY, Account.BOUNTIES, Account.PLAYER, paid, about=out)
        till.move(run, winner, Posting.BOUNTY, Account.BOUNTIES, Account.HEAD, onto_head, about=out)
        won.append(Won(by=winner.pk, paid_minor=paid, onto_head_minor=onto_head))
    return won


def take_back(run: Run, out: Entry) -> None:
    """Of this bust. One that came before a rebuy stays paid."""
    check_not_drawn(run, out)
    if not run.tournament.bounty_minor:
        return
    rows = run.tournament.ledger.filter(about=out, event__gte=run.bust_of(out).pk)
    moved = list(rows.values_list("entry", *totals.MOVED))
    for account in (Account.PLAYER, Account.HEAD):
        for holder, gained in totals.gains([account], moved).items():
            source, target = (
                (account, Account.BOUNTIES) if gained > 0 else (Account.BOUNTIES, account)
            )
            if gained:
                row = LedgerRow(entry_id=holder, about=out, kind=Posting.BOUNTY)
                row.source, row.target, row.amount_minor = source, target, abs(gained)
                run.money.append(row)


def check_none_escapes(run: Run) -> None:
    """Chips sold to a player who is all in would keep them in, and so save their bounty."""
    event = run.tournament
    sold = [row for row in run.issued if row.kind in MORE_CHIPS and row.amount > 0]
    if not (sold and event.bounty_minor) or event.has_mystery:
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


def check_not_drawn(run: Run, out: Entry) -> None:
    if run.tournament.envelopes.filter(entry=out).exists():
        said = _("The mystery bounty for {name} has been drawn, so that bust is final.")
        raise Refused(said.format(name=out.label))
