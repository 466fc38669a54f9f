"""Random seats (TDA 2026 rules 8, 9-A, 10 and 11)."""

import heapq
from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.refusal import Refused
from engine.translation import ngettext
from tables.rules.room import Guest, Move, SeatAddress, TableView


def draw(guests: Sequence[Guest], tables: Sequence[TableView], rng: Random) -> list[Move]:
    """Seat everyone at random, filling the shortest tables first and honouring fixed seats."""
    by_number = {table.number: table for table in tables}
    seats: dict[Guest, SeatAddress] = {}

    def sit(guest: Guest, number: int, seat: int) -> None:
        seats[guest] = SeatAddress(number, seat)
        by_number[number] = by_number[number].with_taken([seat])

    for guest in guests:
        table = by_number.get(guest.fixed_table or 0)
        if table and guest.fixed_seat and guest.fixed_seat in table.free:
            sit(guest, table.number, guest.fixed_seat)

    shares = _share_out(len(guests) - len(seats), list(by_number.values()), rng)
    for guest in guests:
        if guest.fixed_seat and guest not in seats:
            suitable = [number for number in +shares if guest.fixed_seat in by_number[number].free]
            if suitable:
                number = rng.choice(suitable)
                shares[number] -= 1
                sit(guest, number, guest.fixed_seat)

    # Two independent shuffles, as in rule 11-B: one of the seat cards, and one of the players.
    cards = [
        SeatAddress(number, seat)
        for number, share in shares.items()
        for seat in rng.sample(by_number[number].free, share)
    ]
    waiting = [guest for guest in guests if guest not in seats]
    rng.shuffle(cards)
    rng.shuffle(waiting)
    seats.update(zip(waiting, cards, strict=True))
    return [Move(guest.occupant, guest.origin, seats[guest]) for guest in guests]


def _share_out(players: int, tables: Sequence[TableView], rng: Random) -> Counter[int]:
    """How many of the players go to each table, by table number."""
    free = sum(table.capacity - table.players for table in tables)
    if free < players:
        raise Refused(
            ngettext(
                "There is one free seat for {players} players.",
                "There are {free} free seats for {players} players.",
                free,
            ).format(free=free, players=players)
        )
    shortest = [
        (table.players, rng.random(), table.number, table.capacity)
        for table in tables
        if table.players < table.capacity
    ]
    heapq.heapify(shortest)
    shares: Counter[int] = Counter()
    for _player in range(players):
        seated, _tie_break, number, capacity = heapq.heappop(shortest)
        shares[number] += 1
        if seated + 1 < capacity:
            heapq.heappush(shortest, (seated + 1, rng.random(), number, capacity))
    return shares


def seed_new_tables(
    old: Sequence[TableView], new: Sequence[TableView], arriving: int, rng: Random
) -> list[SeatAddress]:
    """The seats whose players are drawn into new tables, so late entrants do not sit together."""
    tables = len(old) + len(new)
    average = (sum(table.players for table in old) + arriving) // tables
    wanted = sum(min(average, table.capacity) for table in new) - arriving * len(new) // tables
    fullest = [
        (-table.players, rng.random(), table.number, table.movable_now)
        for table in old
        if table.movable_now
    ]
    heapq.heapify(fullest)
    drawn: list[SeatAddress] = []
    while fullest and len(drawn) < wanted:
        negated, _tie_break, number, movable = heapq.heappop(fullest)
        drawn.append(SeatAddress(number, movable.pop(rng.randrange(len(movable)))))
        if movable:
            heapq.heappush(fullest, (negated + 1, rng.random(), number, movable))
    return drawn
