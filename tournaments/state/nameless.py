"""Which players with no name can stand for one another, and what tells the rest apart.

Among players with the same money and knockouts, taking any one for another changes nothing. Once
something is booked to one of them, they are a particular person, and somebody has to say who.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Account, Entry, Sale, Tournament
from tournaments.models.entries import EntryQuerySet
from tournaments.state import listings, totals
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Record:
    """What is booked to a player, over all their entries. Equal ones settle up alike."""

    balance_minor: int = 0  # negative if they owe
    bounty_minor: int = 0
    knockouts: int = 0
    rebuys: int = field(default=0, compare=False)
    dealings: int = field(default=0, compare=False)  # sales and payments, the buy-in among them

    @property
    def is_blank(self) -> bool:
        return self.dealings <= 1 and not (self.knockouts or self.rebuys)


@dataclass
class Nameless:
    event: Tournament
    among: EntryQuerySet

    @classmethod
    def unseated(cls, event: Tournament) -> "Nameless":
        """Those who are still in, with no seat to be known by either."""
        return cls(event, event.field.faceless())

    @cached_property
    def records(self) -> dict[int, Record]:
        """By entry id, the earliest first."""
        numbers = dict(self.among.order_by("id").values_list("pk", "number"))
        if not numbers:
            return {}
        theirs = self.event.entries.filter(number__in=self.among.values("number"))
        rows = self.event.ledger.filter(entry__in=theirs, reverses=None, reversal=None)
        moved = list(rows.values_list("entry__number", *totals.MOVED))
        balances, heads = (totals.gains([each], moved) for each in (Account.PLAYER, Account.HEAD))
        dealings = Counter(n for n, _event in set(rows.values_list("entry__number", "event")))
        sold = self.event.chip_ledger.filter(kind=Sale.REBUY, reverses=None, reversal=None)
        rebuys = Counter(sold.filter(entry__in=theirs).values_list("entry__number", flat=True))
        won: Counter[int] = Counter()
        if knockouts := self.event.busts.knockouts():
            for pk, number in theirs.values_list("pk", "number"):
                won[number] += knockouts[pk]
        return {
            pk: Record(balances[n], heads[n], won[n], rebuys[n], dealings[n])
            for pk, n in numbers.items()
        }

    @property
    def are_all_alike(self) -> bool:
        return len(set(self.records.values())) == 1

    @cached_property
    def blank(self) -> list[int]:
        """The ids of those who have only bought in, and on the same terms as most."""
        found = {pk: record for pk, record in self.records.items() if record.is_blank}
        usual = [record for record, _count in Counter(found.values()).most_common(1)]
        return [pk for pk, record in found.items() if record in usual]


@dataclass(frozen=True, slots=True)
class Choice:
    """A player to tap."""

    entry: Entry
    note: str  # what the room would know them by, besides any name


def choices(standings: Standings, entries: Sequence[Entry]) -> list[Choice]:
    event = standings.tournament
    among = event.entries.nameless().filter(pk__in=[each.pk for each in entries])
    records, disqualified = Nameless(event, among).records, event.penalties.disqualified()

    def note(line: listings.Line) -> str:
        if line.entry.number in disqualified:
            return _("Disqualified")
        return " · ".join(_particulars(event, line, records.get(line.entry.pk)))

    return [Choice(line.entry, note(line)) for line in listings.lines(standings, entries)]


def _particulars(event: Tournament, line: listings.Line, record: Record | None) -> Iterator[str]:
    entry = line.entry
    if entry.seat:
        yield _("Table {table}, seat {seat}").format(table=entry.seat.table, seat=entry.seat.seat)
    if entry.busted_at:
        yield _("Out at {at:%H:%M}").format(at=entry.busted_at.astimezone(event.zone))
    if record is None:
        return
    if line.finish:
        yield str(ordinal(line.finish.place))
    if record.rebuys:
        yield ngettext("one rebuy", "{n} rebuys", record.rebuys).format(n=record.rebuys)
    if record.knockouts:
        yield ngettext("one knockout", "{n} knockouts", record.knockouts).format(n=record.knockouts)
    if record.balance_minor < 0 and (entry.is_in or not record.is_blank):
        yield _("owes {amount}").format(amount=event.money(-record.balance_minor))
