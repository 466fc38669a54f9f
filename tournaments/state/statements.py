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


@dataclass(frozen=True, slots=True)
class Balance:
    """Of a player, over all their entries. Thousands can be summed and sorted cheaply."""

    number: int
    entry_id: int  # the furthest along
    finish: Finish | None
    prize_minor: int
    bounties_minor: int
    balance_minor: int  # negative if they owe
    goods: list[str]  # not yet handed over

    @property
    def is_settled(self) -> bool:
        return not (self.balance_minor or self.goods)


@dataclass(frozen=True, slots=True)
class Statement(Balance):
    entry: Entry
    ticket_minor: int  # a seat, which is more than the balance if they owe for their entry

    @property
    def cash_minor(self) -> int:
        return max(0, abs(self.balance_minor) - self.ticket_minor)


def unposted(standings: Standings) -> list[LedgerRow]:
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


def _still_to_post(standings: Standings) -> dict[Movement, int]:
    """A negative amount goes the other way."""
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
    if standings.is_provisional:  # only a flight's minimum cash does not wait for the places
        for entry, amount in standings.cashes.items():
            yield (entry, Posting.PRIZE, Account.POOL, Account.PLAYER), amount
        return
    pool = standings.pool
    yield (None, Posting.POOL, Account.HOUSE, Account.POOL), pool.added + pool.overlay
    yield (None, Posting.POOL, Account.POOL, Account.LEAGUE), pool.withheld
    for entry, prize in standings.winnings.items():
        yield (entry, Posting.PRIZE, Account.POOL, Account.PLAYER), prize


def last_bounties(standings: Standings) -> Iterator[tuple[Movement, int]]:
    """Those who are left keep their own, and share any that nobody has won."""
    if not (standings.tournament.bounty_minor and mystery.all_given_out(standings)):
        return
    held, left = heads(standings.tournament.ledger.all()), [each.pk for each in standings.winners]
    unclaimed = standings.balances[Account.BOUNTIES] + sum(
        v for pk, v in held.items() if pk not in left
    )
    for entry, amount in held.items():
        yield (entry, Posting.BOUNTY, Account.HEAD, Account.BOUNTIES), amount
    for entry, share in zip(left, pots.split(unclaimed, len(left)), strict=True):
        yield (entry, Posting.BOUNTY, Account.BOUNTIES, Account.PLAYER), held[entry] + share


def statements(standings: Standings, number: int | None = None) -> list[Statement]:
    return in_full(standings.tournament, balances(standings, number))


def balances(standings: Standings, number: int | None = None) -> list[Balance]:
    """Of every player who has won anything or is not at zero, the best place first."""
    event = standings.tournament
    waiting, goods_due = _still_to_post(standings), _goods_due(standings)
    entries = event.entries.all() if number is None else event.entries.filter(number=number)
    if number is None:
        named = {*_not_square(event), *goods_due, *(entry for entry, *_rest in waiting if entry)}
        numbers = _with_their_other_entries(event, named)
    else:
        numbers = dict(entries.values_list("pk", "number"))
    moved: list[tuple[int | None, str, str, str, int]] = [
        (*movement, amount) for movement, amount in waiting.items()
    ]
    for batch in batches(numbers):
        rows = event.ledger.filter(OF_A_PLAYER, entry__in=batch)
        moved += rows.values_list("entry", "kind", "source", "target", "amount_minor")
    by_kind: dict[int, Counter[str]] = defaultdict(Counter)
    for entry_id, kind, source, target, amount in moved:
        if entry_id in numbers and Account.PLAYER in (source, target):
            by_kind[numbers[entry_id]][kind] += amount if target == Account.PLAYER else -amount
    goods = {numbers[pk]: names for pk, names in goods_due.items() if pk in numbers}
    listed = {
        n
        for n, kinds in by_kind.items()
        if kinds.total() or kinds[Posting.PRIZE] or kinds[Posting.BOUNTY]
    }
    latest = {
        n: pk
        for batch in batches(listed | goods.keys() | {number or 0})
        for n, pk in entries.filter(number__in=batch).current_last().values_list("number", "pk")
    }
    found = [
        Balance(
            number=n,
            entry_id=pk,
            finish=standings.finishes.get(pk),
            prize_minor=by_kind[n][Posting.PRIZE],
            bounties_minor=by_kind[n][Posting.BOUNTY],
            balance_minor=by_kind[n].total(),
            goods=goods.get(n, []),
        )
        for n, pk in latest.items()
    ]
    return sorted(found, key=lambda each: (each.finish.place if each.finish else 0, each.number))


def in_full(event: Tournament, shown: Sequence[Balance]) -> list[Statement]:
    """Loads the entries of these alone."""
    entries = {
        entry.pk: entry
        for batch in batches(each.entry_id for each in shown)
        for entry in event.entries.filter(pk__in=batch).with_seats()
    }
    won = Ticket.objects.filter(won_by__tournament=event).values_list("won_by", flat=True)
    seat, found = event.seat_minor, []
    ticketed = set(won) if seat else set()
    for each in shown:
        entry = entries[each.entry_id]
        is_a_seat = entry.pk not in ticketed and _is_owed_a_seat(entry, each, seat)
        own = {field.name: getattr(each, field.name) for field in fields(Balance)}
        found.append(Statement(**own, entry=entry, ticket_minor=seat if is_a_seat else 0))
    return found


def _not_square(event: Tournament) -> Iterable[int]:
    """Entries that have won something, or are not at zero. The database does the sums."""
    amount = F("amount_minor")
    summed = (
        event.ledger.filter(OF_A_PLAYER)
        .values("entry")
        .annotate(
            net=Sum(Case(When(target=Account.PLAYER, then=amount), default=-amount)),
            won=Count("id", filter=Q(kind__in=[Posting.PRIZE, Posting.BOUNTY])),
        )
    )
    return summed.exclude(net=0, won=0).values_list("entry", flat=True)


def _with_their_other_entries(event: Tournament, entry_ids: Iterable[int]) -> dict[int, int]:
    """Players' numbers, by entry id."""
    found: dict[int, int] = {}
    for batch in batches(entry_ids):
        numbers = event.entries.filter(pk__in=batch).values("number")
        found.update(event.entries.filter(number__in=numbers).values_list("pk", "number"))
    return found


def _is_owed_a_seat(entry: Entry, due: Balance, seat: int) -> bool:
    """An unpaid entry does not turn a seat into cash. It is collected after the ticket is given."""
    if not (0 < seat <= due.prize_minor and due.balance_minor > 0):
        return False
    paid_out = entry.ledger.filter(
        kind=Posting.PAYMENT, source=Account.PLAYER, reverses=None, reversal=None
    )
    return due.balance_minor >= seat or not paid_out.exists()


def totals(found: Iterable[Balance]) -> tuple[int, int]:
    """Owed to players, and owing by them."""
    amounts = [each.balance_minor for each in found]
    return sum(each for each in amounts if each > 0), -sum(each for each in amounts if each < 0)


def statement_of(standings: Standings, entry: Entry) -> Statement:
    return statements(standings, entry.number)[0]


def _goods_due(standings: Standings) -> dict[int, list[str]]:
    event = standings.tournament
    if not event.goods or standings.is_provisional:
        return {}
    due = standings.goods
    given = event.receipts.filter(entry__in=due, event__undone_by=None).values_list(
        "entry", "lines"
    )
    handed = {
        (pk, line["name"]) for pk, lines in given for line in lines if line["kind"] == "goods"
    }
    waiting = {
        pk: [name for name in names if (pk, name) not in handed] for pk, names in due.items()
    }
    return {pk: names for pk, names in waiting.items() if names}
