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

NEW = 0  # in place of a player's id
MOST_OFFERED = 5
MOST_COMPARED = 200


@dataclass(eq=False, slots=True)
class Person:
    key: str  # stays the same when rows move
    line: RosterLine
    player: Player | None  # unsaved if new; None while it could be any of several
    maybe: list[Player]  # whom the director may choose instead

    @property
    def verdict(self) -> Literal["known", "new", "ambiguous"]:
        return "ambiguous" if self.player is None else "known" if self.player.pk else "new"


def match(lines: Iterable[RosterLine], chosen: Mapping[str, int]) -> dict[int, Person]:
    """By row. `chosen` has the director's answers, by each person's key."""
    everyone, people = _Directory(), dict[int, Person]()
    for rows in _same_people(lines):
        email, member = max(row.email for row in rows), max(row.member_number for row in rows)
        line = replace(rows[0], email=email, member_number=member)
        key = hashlib.sha256(repr((name_key(line.name), email, member)).encode()).hexdigest()[:12]
        person = Person(key, line, *everyone.look_for(line))
        if key in chosen:
            person.player = everyone.chosen(chosen[key], line)
        people |= {row.row: person for row in rows}
    return people


def _same_people(lines: Iterable[RosterLine]) -> Iterable[list[RosterLine]]:
    """Rows with one name are one person, unless emails or member numbers tell them apart."""
    by_name = defaultdict(list)
    for line in lines:
        by_name[name_key(line.name)].append(line)
    for namesakes in by_name.values():
        telling = [
            name
            for name in directory.PARTICULARS
            if len({getattr(line, name).casefold() for line in namesakes} - {""}) > 1
        ]
        apart = defaultdict(list)
        for line in namesakes:
            apart[tuple(getattr(line, name).casefold() for name in telling)].append(line)
        yield from apart.values()


class _Directory:
    def __init__(self) -> None:
        directory.lock_names()
        self._players = Player.objects.defer("notes").order_by("id").in_bulk()
        self._named: dict[str, list[Player]] = defaultdict(list)
        self._with_word: dict[str, list[Player]] = defaultdict(list)
        for player in self._players.values():
            self._named[searchable(player.name)].append(player)
            for word in set(player.search_key.split()):
                self._with_word[word].append(player)

    def look_for(self, line: RosterLine) -> tuple[Player | None, list[Player]]:
        named = self._named.get(searchable(line.name))
        if not named:
            return directory.new_player(line), self._like(searchable(line.name))
        if all(player.name_key != name_key(line.name) for player in named):
            # Only accents or punctuation differ. That is a match, but one that can be refused.
            return named[0] if len(named) == 1 else None, named
        try:
            known = directory.who_is(line)
        except Refused:
            return None, named
        return known or directory.new_player(line), named if len(named) > 1 or not known else []

    def _like(self, name: str) -> list[Player]:
        """A nickname, a first name alone, an initial, or a slip of the finger."""
        words = name.split()
        sharing = sorted((self._with_word.get(word, []) for word in words), key=len)
        scored = {}
        for player in [each for some in sharing for each in some[:MOST_COMPARED]][:MOST_COMPARED]:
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
