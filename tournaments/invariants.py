"""Seats, head count, chips and money must add up. `shuffleup verify` and the tests ask here."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Sum

from tables import seating
from tables.models import DealtIn, Hand
from tournaments.commands.entries import PlayersEntered
from tournaments.commands.rebuys import AddedOn, Rebought
from tournaments.database import reading
from tournaments.models import Account, Entry, Sale, Tournament
from tournaments.standings import Standings, cash_taken, chips_by_entry


def differences(tournament: Tournament) -> list[str]:
    """Everything that does not add up, in words. Empty when all is well."""
    with reading():
        fresh = Tournament.objects.get(pk=tournament.pk)
        entries = list(fresh.entries.with_seats())
        standings = Standings(fresh)
        return [
            *_head_count(fresh, entries),
            *_seats(fresh, entries),
            *_chips(fresh, entries),
            *_stacks(fresh, entries, standings),
            *_hands(fresh),
            *_money(fresh, entries),
            *_mirrors(fresh),
            *_prizes(standings),
            *_log(fresh),
        ]


def _head_count(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    playing = Counter(entry.number for entry in entries if entry.is_in)
    for number in (number for number, count in playing.items() if count > 1):
        yield f"player {number} is in more than once"
    for entry in entries:
        if not entry.stint or (entry.stint.live, entry.stint.number) != (entry.is_in, entry.number):
            yield f"entry {entry.pk} disagrees with its stint"
    if not playing and any(not entry.void for entry in entries):
        yield "there are entries, but nobody is left"
    if tournament.finished_at and len(playing) != 1:
        yield f"it has finished with {len(playing)} players left"
    if tournament.flight.clock_position >= len(tournament.levels):
        yield "the clock is past the end of the structure"


def _seats(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    room = tournament.flight.room
    taken = defaultdict(set)
    for entry in entries:
        seat = entry.seat if entry.stint else None
        if seat:
            taken[seat.table].add(seat.seat)
        if seat and not (entry.is_in and room.drawn):
            yield f"entry {entry.pk} should have no seat, but sits at {seat}"
        if not seat and entry.is_in and room.drawn:
            yield f"entry {entry.pk} is in, but has no seat"
    for table in room.tables.all():
        seats, kept = taken[table.number], seating.seats_in(table.taken)
        if seats != kept:
            yield f"table {table.number} lists seats {sorted(kept)}, but {sorted(seats)} are taken"
        if max(seats, default=0) > table.size or seats & seating.seats_in(table.blocked):
            yield f"table {table.number} has a player in a closed or blocked seat"


def _chips(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    issued = chips_by_entry(tournament.chip_ledger.filter(kind__in=Sale.values))
    extra: Counter[int] = Counter()
    for sale in _standing(tournament, Rebought.kind, AddedOn.kind):
        extra[sale["entry"]] += sale["chips"]
    for entry in entries:
        due = 0 if entry.void or not entry.stint else entry.stint.starting_stack + extra[entry.pk]
        if issued[entry.pk] != due:
            yield f"entry {entry.pk} bought {due} chips, but was issued {issued[entry.pk]}"


def _stacks(tournament: Tournament, entries: list[Entry], standings: Standings) -> Iterator[str]:
    room = tournament.flight.room
    if not room.dealt:
        for who in (entry.occupant for entry in entries if entry.stint):
            if who.chips is not None and not (who.chips and who.table and who.table.scored):
                yield f"occupant {who.pk} has an exact stack of {who.chips} away from any hand"
        return
    issued = chips_by_entry(tournament.chip_ledger.all())
    hands = DealtIn.objects.filter(occupant__room=room)
    won = dict(hands.values_list("occupant").annotate(Sum("net")).order_by())
    for entry in entries:
        chips, due = entry.occupant.chips, issued[entry.pk] + (won.get(entry.occupant.pk) or 0)
        if chips != due:
            yield f"entry {entry.pk} has {chips} chips, but its purchases and hands make {due}"
        if bool(chips) != entry.is_in:
            yield f"entry {entry.pk} is {'in' if entry.is_in else 'out'} with {chips} chips"
    if (held := sum(entry.occupant.chips or 0 for entry in entries)) != standings.chips_in_play:
        yield f"the stacks add up to {held}, but {standings.chips_in_play} chips are in play"


def _hands(tournament: Tournament) -> Iterator[str]:
    hands = Hand.objects.filter(table__room=tournament.flight.room_id)
    settled = hands.exclude(settled_at=None).values_list("pk").annotate(made=Sum("players__net"))
    for pk, made in settled.exclude(made=0):
        yield f"hand {pk} made {made} chips out of nothing"
    for hand in hands.filter(settled_at=None).select_related("table"):
        if (hand.table.hand_id, hand.table.hands_dealt) != (hand.pk, hand.number):
            yield f"hand {hand.pk} is not settled, but its table has gone on"
        for player in hand.players.select_related("occupant"):
            who = player.occupant
            if (who.table_id, who.seat) != (hand.table_id, player.seat):
                yield f"occupant {who.pk} has left hand {hand.pk}"
            elif (who.chips or 0) < player.stack:
                yield f"occupant {who.pk} is playing more chips than it has"


def _money(tournament: Tournament, entries: list[Entry]) -> Iterator[str]:
    """The ledger against the prices in the log."""
    charged: Counter[int] = Counter()
    for sale in _standing(tournament, PlayersEntered.kind, Rebought.kind, AddedOn.kind):
        for entry_id in sale.get("entries") or [sale["entry"]]:
            charged[entry_id] += sale["price_minor"]
    held: dict[int | None, Counter[str]] = defaultdict(Counter)
    for pk, source, target, amount in tournament.ledger.values_list(
        "entry", "source", "target", "amount_minor"
    ):
        held[pk][source] -= amount
        held[pk][target] += amount
    for entry in entries:
        due, accounts = 0 if entry.void else charged[entry.pk], held[entry.pk]
        if (paid := cash_taken(accounts)) != due:
            yield f"entry {entry.pk} was charged {due}, but paid {paid}"
        if (shared := accounts[Account.POOL] + accounts[Account.FEES]) != due:
            yield f"entry {entry.pk} was charged {due}, but pool and fees got {shared}"


def _mirrors(tournament: Tournament) -> Iterator[str]:
    for row in tournament.ledger.exclude(reverses=None).select_related("reverses"):
        first = row.reverses
        assert first is not None
        mirrored = (first.entry_id, first.target, first.source, first.amount_minor)
        if (row.entry_id, row.source, row.target, row.amount_minor) != mirrored:
            yield f"ledger row {row.pk} is not the mirror of row {first.pk}"
    if tournament.ledger.filter(event__undone_by__isnull=False, reversal=None).exists():
        yield "an undone event has ledger rows that were not reversed"


def _prizes(standings: Standings) -> Iterator[str]:
    pool = standings.pool_minor
    if sum(standings.prizes) != pool:
        yield f"the prizes add up to {sum(standings.prizes)}, but the pool is {pool}"
    paid = sum(finish.prize_minor or 0 for finish in standings.finishes.values())
    if standings.has_winner and paid != pool:
        yield f"the finishers won {paid}, but the pool is {pool}"


def _log(tournament: Tournament) -> Iterator[str]:
    if (logged := tournament.events.count()) != tournament.last_sequence:
        yield f"the log has {logged} events, but {tournament.last_sequence} were written"


def _standing(tournament: Tournament, *kinds: str) -> Iterator[dict[str, Any]]:
    yield from tournament.events.filter(kind__in=kinds, undone_by=None).values_list(
        "data", flat=True
    )
