"""Finding a spreadsheet's people in the player directory. Nothing here writes."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from django.utils.translation import gettext as _

from engine.refusal import Invalid, Refused
from players import directory
from players.directory import name_key, searchable
from players.files.names import RosterLine
from tournaments.models import Player

NEW = 0  # given in place of a player's id, to ask for a new player
MOST_OFFERED = 5
MOST_COMPARED = 200


@dataclass(eq=False, slots=True)
class Person:
    """Somebody named in the spreadsheet, and the player that they are taken to be."""

    key: str  # stays the same when rows move
    line: RosterLine
    player: Player | None  # unsaved if new; None if several fit and the director has not chosen
    maybe: list[Player]  # the players that the director is offered to choose from

    @property
    def verdict(self) -> Literal["known", "new", "ambiguous"]:
        return "ambiguous" if self.player is None else "known" if self.player.pk else "new"


def match(lines: Iterable[RosterLine], chosen: Mapping[str, int]) -> dict[int, Person]:
    """Return the person on each row, by row number.

    `chosen` has the director's answers: a player's id, or NEW, for a person's key.
    """
    everyone, people = _Directory(), dict[int, Person]()
    for rows in _group_by_person(lines):
        email, member = max(row.email for row in rows), max(row.member_number for row in rows)
        line = replace(rows[0], email=email, member_number=member)
        key = hashlib.sha256(repr((name_key(line.name), email, member)).encode()).hexdigest()[:12]
        person = Person(key, line, *everyone.find(line))
        if key in chosen:
            person.player = everyone.chosen(chosen[key], line)
        people |= {row.row: person for row in rows}
    return people


def _group_by_person(lines: Iterable[RosterLine]) -> Iterable[list[RosterLine]]:
    """Group rows by name, unless different emails or member numbers tell namesakes apart."""
    by_name = defaultdict(list)
    for line in lines:
        by_name[name_key(line.name)].append(line)
    for namesakes in by_name.values():
        differing = [
            field
            for field in directory.PARTICULARS
            if len({getattr(line, field).casefold() for line in namesakes} - {""}) > 1
        ]
        by_person = defaultdict(list)
        for line in namesakes:
            by_person[tuple(getattr(line, field).casefold() for field in differing)].append(line)
        yield from by_person.values()


class _Directory:
    """Every player, loaded once and indexed by name."""

    def __init__(self) -> None:
        directory.lock_names()
        self._players = Player.objects.defer("notes").order_by("id").in_bulk()
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        self._by_word: dict[str, list[Player]] = defaultdict(list)
        for player in self._players.values():
            self._by_name[searchable(player.name)].append(player)
            for word in set(player.search_key.split()):
                self._by_word[word].append(player)

    def find(self, line: RosterLine) -> tuple[Player | None, list[Player]]:
        """Return values for a Person's `player` and `maybe`."""
        named = self._by_name.get(searchable(line.name))
        if not named:
            return directory.new_player(line), self._similar_to(searchable(line.name))
        if all(player.name_key != name_key(line.name) for player in named):
            # Only accents or punctuation differ. Take it as a match, but let the director choose.
            return named[0] if len(named) == 1 else None, named
        try:
            known = directory.find_by_name(line)
        except Refused:
            return None, named
        return known or directory.new_player(line), named if len(named) > 1 or not known else []

    def _similar_to(self, name: str) -> list[Player]:
        """Find who might be meant by a nickname, a first name alone, an initial or a typo."""
        words = name.split()
        # The rarest word comes first, since only so many players are compared.
        by_word = sorted((self._by_word.get(word, []) for word in words), key=len)
        scored = {}
        candidates = [player for players in by_word for player in players[:MOST_COMPARED]]
        for player in candidates[:MOST_COMPARED]:
            likeness = SequenceMatcher(None, name, searchable(player.name)).ratio()
            if likeness >= 0.85 or all(f" {word}" in player.search_key for word in words):
                scored[player] = likeness
        return sorted(scored, key=lambda player: -scored[player])[:MOST_OFFERED]

    def chosen(self, player_id: int, line: RosterLine) -> Player:
        if player_id == NEW:
            return directory.new_player(line)
        if player_id not in self._players:
            raise Invalid(_("There is no player {id} in the directory.").format(id=player_id))
        return self._players[player_id]
