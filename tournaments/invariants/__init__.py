"""Checks that seats, the head count, chips and money add up. `shuffleup verify` runs them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from django.db.models import F, Sum

from common.transactions import reading
from tables.models import DealtIn, Hand
from tables.rules.room import seats_in
from tournaments.desk.commands.add_ons import AddedOn, AddOnsSold, ExtraSold
from tournaments.desk.commands.admissions import PlayersEntered
from tournaments.desk.commands.rebuys import Rebought
from tournaments.invariants import days, results, rooms, rounds, uses
from tournaments.log import results as stored_results
from tournaments.log.till import CHARGES
from tournaments.models import Account, Entry, Flight, Sale, Stint, Tournament
from tournaments.state import mystery, statements, totals
from tournaments.state.standings import Standings
from tournaments.state.totals import MOVED, chips_by_entry, heads

MORE_CHIPS = (Rebought.kind, AddedOn.kind, AddOnsSold.kind, ExtraSold.kind)
TENDERED = (Account.TILL, Account.TICKETS)


def differences(tournament: Tournament) -> list[str]:
    """Return a message for everything that does not add up. The list is empty when all is well."""
    with reading():
        fresh = Tournament.objects.get(pk=tournament.pk)
        entries = list(fresh.entries.with_seats())
        standings = Standings(fresh)
        return [
            *_head_count(fresh, entries),
            *(
                message
                for flight in fresh.all_flights
                for message in _flight(standings, flight, entries)
            ),
            *_chips(fresh, entries),
            *_money(fresh, entries),
            *_books(standings, entries),
            *results.differences(standings, entries),
            *_mirrors(fresh),
            *_prizes(standings),
            *_log(fresh),
            *uses.differences(fresh),
        ]


def _flight(standings: Standings, flight: Flight, entries: list[Entry]) -> Iterator[str]:
    flight_entries = [entry for entry in entries if entry.stint and entry.flight_id == flight.pk]
    if flight.clock_position >= len(flight.levels):
        yield "the clock is past the end of the structure"
    yield from _seats(flight, flight_entries)
    yield from rooms.differences(flight, standings.now)
    yield from rounds.differences(flight, flight_entries)
    yield from _stacks(flight, flight_entries, standings.days.chips[flight.pk])
    yield from _hands(flight)
    if standings.tournament.has_flights:
        yield from days.differences(standings.days, flight)


def _head_count(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    playing = Counter(
        (entry.number, entry.flight_id) for entry in entries if entry.is_in and entry.stint
    )
    for number in (number for (number, _flight), count in playing.items() if count > 1):
        yield f"player {number} is in more than once"
    for entry in entries:
        if not entry.stint or (entry.stint.live, entry.stint.number) != (entry.is_in, entry.number):
            yield f"entry {entry.pk} disagrees with its stint"
    counted = sum(not entry.void for entry in entries), playing.total()
    if (kept := (tournament.entry_count, tournament.players_left)) != counted:
        yield f"it keeps a count of entries and players left of {kept}, but there are {counted}"
    if not playing and any(not entry.void for entry in entries):
        yield "there are entries, but nobody is left"
    if tournament.finished_at and not Standings(tournament).is_decided:
        yield f"it has finished with {len(playing)} players left"


def _seats(flight: Flight, entries: list[Entry]) -> Iterator[str]:
    room, seated = flight.room, flight.room.drawn and not flight.ended_at
    taken = defaultdict(set)
    for entry in entries:
        seat = entry.seat
        if seat:
            taken[seat.table].add(seat.seat)
        if seat and not (entry.is_in and seated):
            yield f"entry {entry.pk} should have no seat, but sits at {seat}"
        if not seat and entry.is_in and seated and not room.has_rounds:
            yield f"entry {entry.pk} is in, but has no seat"
    for table in room.tables.all():
        seats, listed = taken[table.number], seats_in(table.taken)
        if seats != listed:
            detail = f"lists seats {sorted(listed)}, but {sorted(seats)} are taken"
            yield f"table {table.number} {detail}"
        if max(seats, default=0) > table.size or seats & seats_in(table.blocked):
            yield f"table {table.number} has a player in a closed or blocked seat"


def _chips(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    issued = chips_by_entry(tournament.chip_ledger.filter(kind__in=Sale.values))
    extra: Counter[int] = Counter()
    for entry_id, sale in _sales(tournament, *MORE_CHIPS):
        extra[entry_id] += sale["chips"]
    stints = Stint.objects.filter(flight__tournament=tournament).order_by("-flight__day")
    first_stacks = dict(stints.values_list("entry", "starting_stack"))
    for entry in entries:
        due = 0 if entry.void else first_stacks.get(entry.pk, 0) + extra[entry.pk]
        if issued[entry.pk] != due:
            yield f"entry {entry.pk} bought {due} chips, but was issued {issued[entry.pk]}"


def _stacks(flight: Flight, entries: list[Entry], in_play: int) -> Iterator[str]:
    room = flight.room
    if not room.dealt:
        for occupant in (entry.occupant for entry in entries):
            exact, table = occupant.chips, occupant.table
            if exact is not None and not (exact and table and table.scored):
                yield f"occupant {occupant.pk} has an exact stack of {exact} away from any hand"
        return
    if flight.ended_at:  # its stacks are bags now
        return
    issued = chips_by_entry(flight.chip_ledger.all())
    hands = DealtIn.objects.filter(occupant__room=room)
    won = dict(hands.values_list("occupant").annotate(Sum("net")).order_by())
    for entry in entries:
        chips, due = entry.occupant.chips, issued[entry.pk] + (won.get(entry.occupant.pk) or 0)
        if chips != due:
            yield f"entry {entry.pk} has {chips} chips, but its purchases and hands make {due}"
        if bool(chips) != entry.is_in:
            yield f"entry {entry.pk} is {'in' if entry.is_in else 'out'} with {chips} chips"
    if (total := sum(entry.occupant.chips or 0 for entry in entries)) != in_play:
        yield f"the stacks add up to {total}, but {in_play} chips are in play"


def _hands(flight: Flight) -> Iterator[str]:
    hands = Hand.objects.filter(table__room=flight.room_id)
    settled = hands.exclude(settled_at=None).values_list("pk").annotate(made=Sum("players__net"))
    for pk, net in settled.exclude(made=0):
        yield f"hand {pk} made {net} chips out of nothing"
    for hand in hands.filter(settled_at=None).select_related("table"):
        if (hand.table.hand_id, hand.table.hands_dealt) != (hand.pk, hand.number):
            yield f"hand {hand.pk} is not settled, but its table has gone on"
        for player in hand.players.select_related("occupant"):
            occupant = player.occupant
            if (occupant.table_id, occupant.seat) != (hand.table_id, player.seat):
                yield f"occupant {occupant.pk} has left hand {hand.pk}"
            elif (occupant.chips or 0) < player.stack:
                yield f"occupant {occupant.pk} is playing more chips than it has"


def _money(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    """Check the ledger against the prices in the log, and against the receipts."""
    charged: Counter[int | None] = Counter()
    for entry_id, sale in _sales(tournament, PlayersEntered.kind, *MORE_CHIPS):
        charged[entry_id] += sale["price_minor"]
    sales = tournament.ledger.filter(kind__in=Sale.values)
    shared = totals.gains(CHARGES, sales.values_list("entry", *MOVED))
    paid_out = totals.gains(TENDERED, tournament.ledger.values_list("event", *MOVED))
    for entry in entries:
        if shared[entry.pk] != (due := 0 if entry.void else charged[entry.pk]):
            yield f"entry {entry.pk} was charged {due}, but pool and fees got {shared[entry.pk]}"
    if shared[None] != charged[None]:
        yield f"counted rebuys cost {charged[None]}, but pool and fees got {shared[None]}"
    receipts = tournament.receipts.values_list("event").annotate(
        sum=Sum(F("taken_minor") + F("ticket_minor"))
    )
    for event, amount in receipts.order_by():
        if amount != (handed := -paid_out[event]):
            yield f"event {event} has receipts for {amount}, but {handed} in the ledger"
    if (printed := tournament.receipts.count()) != tournament.last_receipt:
        yield f"there are {printed} receipts, but {tournament.last_receipt} were numbered"


def _books(standings: Standings, entries: list[Entry]) -> Iterator[str]:
    """At the finish, the accounts that only pass money on must be empty."""
    tournament, void = standings.tournament, {entry.pk for entry in entries if entry.void}
    for pk, bounty in heads(tournament.ledger.all()).items():
        if bounty < 0 or pk in void:
            yield f"entry {pk} has a bounty of {bounty}"
    if not mystery.all_given_out(standings):
        return
    balances, unposted = Counter(standings.balances), statements.unposted(standings)
    balances.update(totals.net(map(attrgetter(*MOVED), unposted)))
    for account in (Account.POOL, Account.BOUNTIES, Account.HEAD):
        if balances[account]:
            yield f"{balances[account]} is left in the {account} account at the finish"
    if tournament.finalised_at and unposted:
        yield "the books are final, but not every prize is posted"


def _mirrors(tournament: Tournament) -> Iterator[str]:
    for row in tournament.ledger.exclude(reverses=None).select_related("reverses"):
        original = row.reverses
        assert original is not None
        mirrored = (original.entry_id, original.target, original.source, original.amount_minor)
        if (row.entry_id, row.source, row.target, row.amount_minor) != mirrored:
            yield f"ledger row {row.pk} is not the mirror of row {original.pk}"
    if tournament.ledger.filter(event__undone_by__isnull=False, reversal=None).exists():
        yield "an undone event has ledger rows that were not reversed"


def _prizes(standings: Standings) -> Iterator[str]:
    pool = standings.pool_minor
    prizes = sum(standings.prizes) + standings.cashed_minor
    if standings.entries and prizes != pool:
        yield f"the prizes add up to {prizes}, but the pool is {pool}"
    paid = sum(finish.prize_minor or 0 for finish in standings.finishes.values())
    if standings.has_winner and paid != pool:
        yield f"the finishers won {paid}, but the pool is {pool}"


def _log(tournament: Tournament) -> Iterator[str]:
    if not totals.match_ledgers(tournament):
        yield "the sums that it keeps are not those of its ledgers"
    if not stored_results.are_true(tournament):
        yield "the results that it keeps are not those of its records"
    if (logged := tournament.events.count()) != tournament.last_sequence:
        yield f"the log has {logged} events, but {tournament.last_sequence} were written"


def _sales(tournament: Tournament, *kinds: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield the entry id and the fact's data for each sale of these kinds that was not undone."""
    for sale in tournament.events.filter(kind__in=kinds, undone_by=None).values_list(
        "data", flat=True
    ):
        for entry_id in sale.get("entries") or [sale["entry"]]:
            yield entry_id, sale
