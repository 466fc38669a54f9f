"""Which unnamed players are interchangeable, and how to describe those who are not.

Unnamed players with the same money and knockouts can be mistaken for each other with no effect.
Once something is booked to one of them, staff have to say which player they mean.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from engine.translation import gettext as _
from engine.translation import ngettext, ordinal
from tournaments.models import Account, Entry, Sale, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import listings, totals
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Record:
    """What is booked to a player over all their entries.

    Players with equal records settle up alike.
    """

    balance_minor: int = 0  # negative if they owe
    bounty_minor: int = 0
    knockouts: int = 0
    rebuys: int = field(default=0, compare=False)
    dealings: int = field(default=0, compare=False)  # sales and payments, including the buy-in

    @property
    def is_blank(self) -> bool:
        """Whether the player has done nothing but buy in."""
        return self.dealings <= 1 and not (self.knockouts or self.rebuys)


@dataclass
class Nameless:
    """The records of the unnamed entries in `among`."""

    tournament: Tournament
    among: EntryQuerySet

    @classmethod
    def unseated(cls, tournament: Tournament) -> "Nameless":
        """For the unnamed players who are still in and have no seat to be known by."""
        return cls(tournament, tournament.field.nameless_and_unseated())

    @cached_property
    def records(self) -> dict[int, Record]:
        """Each player's record by entry id, the earliest entry first."""
        numbers = dict(self.among.order_by("id").values_list("pk", "number"))
        if not numbers:
            return {}
        all_entries = self.tournament.entries.filter(number__in=self.among.values("number"))
        rows = self.tournament.ledger.filter(entry__in=all_entries, reverses=None, reversal=None)
        moved = list(rows.values_list("entry__number", *totals.MOVED))
        balances, heads = (
            totals.gains([account], moved) for account in (Account.PLAYER, Account.HEAD)
        )
        dealings = Counter(
            number for number, _event in set(rows.values_list("entry__number", "event"))
        )
        sold = self.tournament.chip_ledger.filter(kind=Sale.REBUY, reverses=None, reversal=None)
        rebuys = Counter(sold.filter(entry__in=all_entries).values_list("entry__number", flat=True))
        won: Counter[int] = Counter()
        if knockouts := self.tournament.busts.knockouts():
            for pk, number in all_entries.values_list("pk", "number"):
                won[number] += knockouts[pk]
        return {
            pk: Record(
                balances[number], heads[number], won[number], rebuys[number], dealings[number]
            )
            for pk, number in numbers.items()
        }

    @property
    def are_all_alike(self) -> bool:
        return len(set(self.records.values())) == 1

    @cached_property
    def blank(self) -> list[int]:
        """The ids of the entries that have only bought in, and on the most common terms."""
        blanks = {pk: record for pk, record in self.records.items() if record.is_blank}
        usual = [record for record, _count in Counter(blanks.values()).most_common(1)]
        return [pk for pk, record in blanks.items() if record in usual]


@dataclass(frozen=True, slots=True)
class Choice:
    """A player that staff can tap in a list."""

    entry: Entry
    note: str  # details that identify the player, besides any name


def choices(standings: Standings, entries: Sequence[Entry]) -> list[Choice]:
    tournament = standings.tournament
    among = tournament.entries.nameless().filter(pk__in=[entry.pk for entry in entries])
    records, disqualified = Nameless(tournament, among).records, tournament.penalties.disqualified()

    def note(line: listings.Line) -> str:
        if line.entry.number in disqualified:
            return _("Disqualified")
        return " · ".join(_details(tournament, line, records.get(line.entry.pk)))

    return [Choice(line.entry, note(line)) for line in listings.lines(standings, entries)]


def _details(tournament: Tournament, line: listings.Line, record: Record | None) -> Iterator[str]:
    entry = line.entry
    if entry.seat:
        yield _("Table {table}, seat {seat}").format(table=entry.seat.table, seat=entry.seat.seat)
    if entry.busted_at:
        yield _("Out at {at:%H:%M}").format(at=entry.busted_at.astimezone(tournament.zone))
    if record is None:
        return
    if line.finish:
        yield ordinal(line.finish.place)
    if record.rebuys:  # templates have these messages too, and so they are in that style
        yield ngettext("one rebuy", "%(count)s rebuys", record.rebuys) % {"count": record.rebuys}
    if record.knockouts:
        won = ngettext("one knockout", "%(count)s knockouts", record.knockouts)
        yield won % {"count": record.knockouts}
    if record.balance_minor < 0 and (entry.is_in or not record.is_blank):
        yield _("owes {amount}").format(amount=tournament.money(-record.balance_minor))
