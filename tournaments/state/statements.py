"""Who is owed what.

Prizes follow from places, so they reach the ledger only when the books are finalised. Until then
a player's balance is the ledger's plus the rows that finalising would write.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields

from django.db.models import Case, Count, F, Q, Sum, When

from common.bulk import batches
from engine import pots
from tournaments.models import Account, Entry, LedgerRow, Posting, Ticket, Tournament
from tournaments.rules.places import Finish
from tournaments.state import mystery
from tournaments.state.standings import Standings
from tournaments.state.totals import heads

Movement = tuple[int | None, str, str, str]  # entry, kind, source and target
OF_A_PLAYER = Q(source=Account.PLAYER) | Q(target=Account.PLAYER)
# Over those rows: what went to the player, less what came from them.
PLAYERS_NET = Sum(
    Case(When(target=Account.PLAYER, then="amount_minor"), default=-F("amount_minor"))
)


@dataclass(frozen=True, slots=True)
class Balance:
    """A player's balance over all their entries.

    It loads no model, so thousands are cheap to sort.
    """

    number: int
    entry_id: int  # the player's current entry
    finish: Finish | None
    prize_minor: int
    bounties_minor: int
    withheld_minor: int  # from those two
    balance_minor: int  # negative if they owe
    goods: list[str]  # not yet handed over

    @property
    def won_minor(self) -> int:
        return self.prize_minor + self.bounties_minor

    @property
    def is_settled(self) -> bool:
        return not (self.balance_minor or self.goods)


@dataclass(frozen=True, slots=True)
class Statement(Balance):
    """A balance with its entry loaded, for showing to staff or to the player."""

    entry: Entry
    # The value of a seat that they are owed. It exceeds the balance if their entry is unpaid.
    ticket_minor: int

    @property
    def cash_minor(self) -> int:
        return max(0, abs(self.balance_minor) - self.ticket_minor)


def unposted(standings: Standings) -> list[LedgerRow]:
    """Return the ledger rows, unsaved, that finalising would write now."""
    return [
        LedgerRow(
            entry_id=entry,
            kind=kind,
            amount_minor=abs(amount),
            source=ends[amount < 0],
            target=ends[amount > 0],
        )
        for (entry, kind, *ends), amount in _still_to_post(standings).items()
    ]


def last_bounties(standings: Standings) -> Iterator[tuple[Movement, int]]:
    """At the finish, the players left win their own bounties and share any that nobody has won."""
    if not (standings.tournament.bounty_minor and mystery.all_given_out(standings)):
        return
    on_head, left = (
        heads(standings.tournament.ledger.all()),
        [winner.pk for winner in standings.survivors],
    )
    not_won = standings.balances[Account.BOUNTIES] + sum(
        amount for pk, amount in on_head.items() if pk not in left
    )
    for entry, amount in on_head.items():
        yield (entry, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES), amount
    for entry, share in zip(left, pots.split(not_won, len(left)), strict=True):
        yield (entry, Posting.BOUNTY, Account.BOUNTIES, Account.PLAYER), on_head[entry] + share


def statements(standings: Standings, number: int | None = None) -> list[Statement]:
    return to_statements(standings.tournament, balances(standings, number))


def statement_of(standings: Standings, entry: Entry) -> Statement:
    return statements(standings, entry.number)[0]


def balances(standings: Standings, number: int | None = None) -> list[Balance]:
    """Return the balance of each player who has won anything or is not at zero, best place first.

    With `number`, return only that player's.
    """
    tournament = standings.tournament
    waiting, goods_due = _still_to_post(standings), _goods_due(standings)
    entries = (
        tournament.entries.all() if number is None else tournament.entries.filter(number=number)
    )
    if number is None:
        named = {
            *_not_square(tournament),
            *goods_due,
            *(entry for entry, *_rest in waiting if entry),
        }
        numbers = _with_their_other_entries(tournament, named)
    else:
        numbers = dict(entries.values_list("pk", "number"))
    moved: list[tuple[int | None, str, str, str, int]] = [
        (*movement, amount) for movement, amount in waiting.items()
    ]
    for batch in batches(numbers):
        rows = tournament.ledger.filter(OF_A_PLAYER, entry__in=batch)
        moved += rows.values_list("entry", "kind", "source", "target", "amount_minor")
    by_kind: dict[int, Counter[str]] = defaultdict(Counter)
    for entry_id, kind, source, target, amount in moved:
        if entry_id in numbers and Account.PLAYER in (source, target):
            by_kind[numbers[entry_id]][kind] += amount if target == Account.PLAYER else -amount
    goods = {numbers[pk]: names for pk, names in goods_due.items() if pk in numbers}
    listed = {
        player
        for player, kinds in by_kind.items()
        if kinds.total() or kinds[Posting.PRIZE] or kinds[Posting.BOUNTY]
    }
    latest = {
        player: pk
        for batch in batches(listed | goods.keys() | {number or 0})
        for player, pk in entries.filter(number__in=batch)
        .current_last()
        .values_list("number", "pk")
    }
    result = [
        Balance(
            number=player,
            entry_id=pk,
            finish=standings.finishes.get(pk),
            prize_minor=by_kind[player][Posting.PRIZE],
            bounties_minor=by_kind[player][Posting.BOUNTY],
            withheld_minor=-by_kind[player][Posting.WITHHOLDING],
            balance_minor=by_kind[player].total(),
            goods=goods.get(player, []),
        )
        for player, pk in latest.items()
    ]
    return sorted(
        result, key=lambda balance: (balance.finish.place if balance.finish else 0, balance.number)
    )


def to_statements(tournament: Tournament, shown: Sequence[Balance]) -> list[Statement]:
    """Turn balances into statements, loading only the entries that they need."""
    entries = {
        entry.pk: entry
        for batch in batches(balance.entry_id for balance in shown)
        for entry in tournament.entries.filter(pk__in=batch).with_seats()
    }
    won = Ticket.objects.filter(won_by__tournament=tournament).values_list("won_by", flat=True)
    seat, result = tournament.seat_minor, []
    ticketed = set(won) if seat else set()
    for balance in shown:
        entry = entries[balance.entry_id]
        is_a_seat = entry.pk not in ticketed and _is_owed_a_seat(entry, balance, seat)
        values = {field.name: getattr(balance, field.name) for field in fields(Balance)}
        result.append(Statement(**values, entry=entry, ticket_minor=seat if is_a_seat else 0))
    return result


def totals(player_balances: Iterable[Balance]) -> tuple[int, int]:
    """Return the total owed to players, and the total that players owe."""
    amounts = [amount.balance_minor for amount in player_balances]
    return sum(amount for amount in amounts if amount > 0), -sum(
        amount for amount in amounts if amount < 0
    )


def _still_to_post(standings: Standings) -> dict[Movement, int]:
    """Return the amount due for each movement. A negative amount goes from target to source."""
    due: Counter[Movement] = Counter(dict(_from_the_pool(standings)))
    posted = standings.tournament.ledger.filter(
        kind__in=[Posting.PRIZE, Posting.POOL], reverses=None, reversal=None
    )
    for entry, kind, source, target, amount in posted.values_list(
        "entry", "kind", "source", "target", "amount_minor"
    ):
        due[entry, kind, source, target] -= amount
    due.update(dict(last_bounties(standings)))
    return {movement: amount for movement, amount in due.items() if amount}


def _from_the_pool(standings: Standings) -> Iterator[tuple[Movement, int]]:
    if standings.is_provisional:  # only these are due before places are final
        seats = {entry.pk: standings.tournament.seat_minor for entry in standings.qualifiers}
        for entry, amount in (standings.cashes | seats).items():
            yield (entry, Posting.PRIZE, Account.POOL, Account.PLAYER), amount
        return
    pool = standings.pool
    yield (None, Posting.POOL, Account.HOUSE, Account.POOL), pool.added + pool.overlay
    yield (None, Posting.POOL, Account.POOL, Account.LEAGUE), pool.withheld
    for entry, prize in standings.winnings.items():
        yield (entry, Posting.PRIZE, Account.POOL, Account.PLAYER), prize


def _not_square(tournament: Tournament) -> Iterable[int]:
    """Return the ids of entries that have won something or are not at zero, using SQL sums."""
    summed = (
        tournament.ledger.filter(OF_A_PLAYER)
        .values("entry")
        .annotate(
            net=PLAYERS_NET,
            won=Count("id", filter=Q(kind__in=[Posting.PRIZE, Posting.BOUNTY])),
        )
    )
    return summed.exclude(net=0, won=0).values_list("entry", flat=True)


def _with_their_other_entries(tournament: Tournament, entry_ids: Iterable[int]) -> dict[int, int]:
    """Map these entries, and their players' other entries, to player numbers."""
    by_entry: dict[int, int] = {}
    for batch in batches(entry_ids):
        numbers = tournament.entries.filter(pk__in=batch).values("number")
        by_entry.update(tournament.entries.filter(number__in=numbers).values_list("pk", "number"))
    return by_entry


def _is_owed_a_seat(entry: Entry, due: Balance, seat: int) -> bool:
    """Whether the player is due a ticket.

    An unpaid entry does not turn the seat into cash: the debt is collected after the ticket is
    given.
    """
    if not (0 < seat <= due.prize_minor and due.balance_minor > 0):
        return False
    paid_out = entry.ledger.filter(
        kind=Posting.PAYMENT, source=Account.PLAYER, reverses=None, reversal=None
    )
    return due.balance_minor >= seat or not paid_out.exists()


def _goods_due(standings: Standings) -> dict[int, list[str]]:
    tournament = standings.tournament
    if not tournament.goods or standings.is_provisional:
        return {}
    due = standings.goods
    given = tournament.receipts.filter(entry__in=due, event__undone_by=None).values_list(
        "entry", "lines"
    )
    handed = {
        (pk, line["name"]) for pk, lines in given for line in lines if line["kind"] == "goods"
    }
    waiting = {
        pk: [name for name in names if (pk, name) not in handed] for pk, names in due.items()
    }
    return {pk: names for pk, names in waiting.items() if names}
