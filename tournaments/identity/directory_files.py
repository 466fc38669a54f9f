"""Importing players into the directory, and exporting it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpResponse

from accounts.callers import Caller
from accounts.models import Role
from common import downloads, transactions
from engine.translation import gettext as _
from players import directory, matching
from players.files.headings import ROLES
from players.files.names import RosterLine
from players.matching import Person
from spreadsheets.export import as_csv
from spreadsheets.rows import Warnings
from tournaments.models import Player
from tournaments.state import defaults


@dataclass
class DirectoryImport:
    """What importing a roster would do. It adds players and fills in blanks."""

    lines: Sequence[RosterLine]
    chosen: Mapping[str, int]
    lock: bool = False

    @cached_property
    def _by_line(self) -> dict[RosterLine, Person]:
        return matching.match(self.lines, self.chosen, self.lock)

    @cached_property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(self._by_line.values()))

    @property
    def new(self) -> int:
        return len({id(person.player) for person in self.people if person.verdict == "new"})

    @property
    def undecided(self) -> bool:
        return any(person.player is None for person in self.people)

    @cached_property
    def blanks(self) -> dict[Player, dict[str, str]]:
        """For each known player, the details that the file has and the directory lacks."""
        return {
            player: missing
            for line, player in self._known
            if (missing := {name: new for name, old, new in _compare(line, player) if not old})
        }

    def warn(self, warnings: Warnings) -> None:
        matching.warn_of_earlier_names(self.people, warnings)
        for line, player in self._known:
            for name, old, new in _compare(line, player):
                if old and directory.searchable(old) != directory.searchable(new):
                    message = _("Row {row}: {name} keeps the “{detail}” that the directory has.")
                    warnings.add(message, row=line.row, name=player.label, detail=ROLES[name])

    @property
    def _known(self) -> Iterator[tuple[RosterLine, Player]]:
        for person in self.people:
            if person.player and person.player.pk and not person.player.erased_at:
                yield person.line, person.player

    def store(self, caller: Caller) -> dict[str, int]:
        caller.actor.require(Role.CASHIER)
        with transactions.refusing_when_busy():
            return caller.once(replace(self, lock=True)._carry_out)

    def _carry_out(self) -> dict[str, int]:
        matching.check_decided(self.people)
        for player, details in self.blanks.items():
            directory.save(player, **details)
        added = matching.save(self._by_line)
        return {"players_added": len(added), "players_updated": len(self.blanks)}


def _compare(line: RosterLine, player: Player) -> Iterator[tuple[str, str, str]]:
    """Each detail that the line gives, with the directory's value and its own."""
    for name in directory.DETAILS[1:]:
        if value := getattr(line, name):
            yield name, getattr(player, name), value


def export() -> HttpResponse:
    """Everybody who has not been erased, under headings that the import reads."""
    players = Player.objects.filter(erased_at=None).order_by("search_key", "id")
    rows = [[ROLES[name] for name in directory.DETAILS], *players.values_list(*directory.DETAILS)]
    return downloads.attachment(as_csv(rows, defaults.regional_terms().locale), "players.csv")
