"""Tables of different sizes, seats kept for late entries, and claimed moves."""

from dataclasses import replace
from random import Random

import pytest

from tables.rules import balance
from tables.rules.balance import Kind, Policy, deferred_breaks, halting, proposals
from tables.rules.draw import draw
from tables.rules.room import Guest, TableView
from tests.tables.rules.test_balance import NINE, due, room

EIGHT = Policy(final_table_size=8, usual_size=8)


def unequal(*tables):
    """Each is (players, seats)."""
    return [TableView(n, s, frozenset(range(1, p + 1))) for n, (p, s) in enumerate(tables, 1)]


def test_a_full_small_table_is_neither_short_nor_given_players():
    tables = unequal((10, 10), (8, 8), (6, 6))
    assert due(tables, EIGHT) == halting(tables) == []


def test_a_small_table_halts_by_its_own_empty_seats():
    assert halting(unequal((10, 10), (5, 6))) == []
    assert [table.number for table in halting(unequal((10, 10), (3, 6)))] == [2]


def test_the_final_table_is_the_last_to_break_of_those_that_hold_everyone():
    assert proposals(unequal((5, 6), (5, 10)), EIGHT)[0].table == 2
    assert proposals(unequal((3, 6), (3, 10)), EIGHT)[0].table == 1


def test_a_small_table_takes_no_more_extra_chairs_than_an_ordinary_one():
    nine_at_the_end = replace(EIGHT, final_table_size=9)
    assert due(unequal((4, 6), (4, 6)), nine_at_the_end) == []
    assert due(unequal((4, 6), (3, 6)), nine_at_the_end) == [("final-table", 7)]


def test_a_large_table_spares_the_draw_a_small_one():
    six, ten = unequal((0, 6), (0, 10))
    assert balance.without_surplus_tables([six, ten], 8, ()) == [ten]
    assert balance.without_surplus_tables([six, ten], 11, ()) == [six, ten]


def test_a_break_leaves_the_reserved_seats():
    policy = replace(NINE, spare_seats=2)
    assert due(room(6, 6, 5), policy) == []
    assert [each.id for each in deferred_breaks(room(6, 6, 5), policy)] == ["break-3"]
    assert due(room(6, 5, 5), policy) == [("break-3", 5)]


def test_a_hold_gives_way_only_as_far_as_every_table_can_deal():
    policy = replace(NINE, no_breaks=True)
    assert due(room(2, 2, 2), policy) == []
    assert due(room(2, 2, 1), policy) == [("break-3", 1)]
    assert due(room(1, 1, 1), policy) == [("final-table", 3)]
    assert due(room(1, 1, 1), replace(policy, in_play=False)) == []


def test_a_claimed_move_keeps_its_tables_through_a_bust_elsewhere():
    (claimed,) = proposals(room(9, 9, 9, 8, 7), NINE)
    after = room(9, 9, 9, 7, 7)
    assert claimed not in proposals(after, NINE)
    assert due(after, replace(NINE, claimed=(claimed,))) == [("balance-3-5", 1), ("balance-2-4", 1)]


def follow(proposal, tables, policy, rng):
    """The room once the advice is taken. A seat that does not exist would be refused."""
    by_number = {table.number: table for table in tables}
    giver = by_number.pop(proposal.table)
    if proposal.kind is Kind.FINAL_TABLE:
        by_number = {giver.number: replace(giver.emptied(), size=policy.final_size(giver))}
    takers = [by_number[proposal.to]] if proposal.to else list(by_number.values())
    for move in draw([Guest(n) for n in range(proposal.players)], takers, rng):
        by_number[move.to.table] = by_number[move.to.table].with_taken([move.to.seat])
    if proposal.to:
        by_number[giver.number] = giver.without(giver.movable[: proposal.players])
    return list(by_number.values())


@pytest.mark.parametrize("seed", range(40))
def test_any_room_plays_down_to_one_table_on_advice_that_can_be_followed(seed):
    rng = Random(seed)
    sizes = [rng.randint(3, 10) for _table in range(rng.randint(2, 7))]
    tables = unequal(*[(size, size) for size in sizes])
    policy = replace(
        EIGHT,
        final_table_size=rng.choice([8, 9]),
        break_order=tuple(rng.sample(range(1, len(sizes) + 1), len(sizes))),
        spare_seats=rng.choice([0, 0, 7]),
        no_breaks=rng.random() < 0.3,
    )
    for left in range(sum(sizes) - 1, 1, -1):
        busting = rng.choice([table for table in tables if table.players])
        tables = [t.without([max(t.taken)]) if t is busting else t for t in tables]
        for _step in range(sum(sizes)):
            if not (found := proposals(tables, policy)):
                break
            policy = replace(policy, claimed=(rng.choice(found),))
            assert proposals(tables, policy) == found or found[0].kind is Kind.BALANCE
            tables = follow(rng.choice(proposals(tables, policy)), tables, policy, rng)
        assert proposals(tables, policy) == halting(tables) == []
        assert sum(table.players for table in tables) == left
        fullest = max(table.players for table in tables)
        assert all(t.players >= max(2, min(t.size, fullest - 1)) for t in tables)
    assert len(tables) == 1
