"""What the host's three buttons (entry, rebuy and out) do now, and whether each must ask who."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tables import seating
from tables.rules.room import MOST_SEATS, TableView
from tournaments.desk.commands import rebuys
from tournaments.home_game import reporting
from tournaments.models import Entry
from tournaments.models.entries import EntryQuerySet
from tournaments.state.nameless import Nameless
from tournaments.state.standings import Standings

MOST_REPORTS = 20


@dataclass
class Tally:
    standings: Standings

    @cached_property
    def unseated(self) -> Nameless:
        return Nameless.unseated(self.standings.tournament)

    @cached_property
    def nameless(self) -> int:
        """How many players have no name."""
        entries = self.standings.tournament.entries.valid().nameless()
        return entries.values("number").distinct().count()

    @cached_property
    def is_anonymous(self) -> bool:
        """Whether nobody who is still in has a name or a seat."""
        return 0 < self.unseated.among.count() == self.standings.field.left

    @cached_property
    def out(self) -> EntryQuerySet:
        """The latest entry of everyone who is out, the last to go first."""
        return self.standings.tournament.field.out().latest_of_each().order_by("-bust_order", "id")

    @cached_property
    def anyone_is_out(self) -> bool:
        return self.out.exists()

    @property
    def rebuy_needs_an_owner(self) -> bool:
        return rebuys.needs_an_owner(self.standings.tournament)

    @property
    def everyone_has_a_name(self) -> bool:
        return self.standings.entries > 0 and not self.nameless

    @property
    def entry_asks_who(self) -> bool:
        if self.everyone_has_a_name:
            return True
        # On a tab, an entry might be a re-entry, which must go on that player's existing tab.
        tournament = self.standings.tournament
        return tournament.on_tab and tournament.max_reentries != 0 and self.anyone_is_out

    @property
    def rebuy_asks_who(self) -> bool:
        return not self.is_anonymous or self.rebuy_needs_an_owner or self.anyone_is_out

    @property
    def bust_asks_who(self) -> bool:
        if self.standings.tournament.bounty_minor or not self.is_anonymous:
            return True
        return not self.unseated.are_all_alike

    @cached_property
    def full_table(self) -> TableView | None:
        """The only table, if it is full and could take another chair instead of being split."""
        room = self.standings.tournament.flight.room
        if not (room.drawn and 2 < self.standings.field.left < MOST_SEATS):
            return None
        tables = seating.open_tables(room)
        only = tables[0] if len(tables) == 1 else None
        return only if only and only.players == only.capacity and only.size < MOST_SEATS else None

    @cached_property
    def reports(self) -> list[Entry]:
        tournament = self.standings.tournament
        return list(reporting.waiting(tournament)[:MOST_REPORTS]) if tournament.room_code else []
