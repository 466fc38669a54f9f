"""What the host's big buttons can do just now."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tournaments.home import reporting
from tournaments.models import Entry
from tournaments.standings import Standings

MOST_REPORTS = 20


@dataclass
class Tally:
    standings: Standings

    @cached_property
    def faceless(self) -> int:
        return self.standings.tournament.field.faceless().count()

    @cached_property
    def nameless(self) -> int:
        return (
            self.standings.tournament.entries.standing()
            .nameless()
            .values("number")
            .distinct()
            .count()
        )

    @property
    def may_count(self) -> bool:
        """A bounty needs to know whose it was."""
        return self.faceless > 0 and not self.standings.tournament.bounty_minor

    @property
    def all_alike(self) -> bool:
        """Then there is no need to ask who."""
        return self.may_count and self.faceless == self.standings.field.left

    @cached_property
    def reports(self) -> list[Entry]:
        event = self.standings.tournament
        return list(reporting.waiting(event)[:MOST_REPORTS]) if event.room_code else []
