"""Finding a file's people in the directory. Every import uses this one matcher."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from difflib import SequenceMatcher
from functools import cached_property, partial
from typing import Annotated, Literal

from django.utils.text import capfirst
from pydantic import BaseModel, Field

from common.bulk import batches
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from players import directory
from players.directory import aliases_of, is_confirmed, may_be_one_person, name_key, searchable
from players.files.names import RosterLine
from players.models import Alias, Player
from spreadsheets.rows import Warnings

NEW = 0  # given in place of a player's id, to ask for a new player
MOST_OFFERED = 5
MOST_COMPARED = 200


class MatchChoices(BaseModel):
    match: list[Annotated[str, Field(pattern=r"^[0-9a-f]{12}:[0-9]{1,18}$")]] = Field(
        default=[], description="A person's key, a colon, and a player's id or 0 for a new player"
    )

    @property
    def chosen(self) -> dict[str, int]:
        return {key: int(pk) for key, pk in (pair.split(":") for pair in self.match)}


@dataclass(eq=False)
class Person:
    """Somebody named in a file, and the player that they are taken to be."""

    line: RosterLine
    player: Player | None = None  # unsaved if new; None if several fit and nobody has chosen
    find_others: Callable[[], list[Player]] = list
    is_chosen: bool = False
    is_remembered: bool = False  # known by an earlier name
    formerly: Player | None = None  # somebody else who once had this name
    groups: set[int] = field(default_factory=set)  # of `apart`, in which they are listed

    @cached_property
    def key(self) -> str:
        """It stays the same when rows move."""
        identity: tuple[str, ...] = (
            name_key(self.line.name),
            self.line.email,
            self.line.member_number,
        )
        identity += (self.line.source_id,) * bool(self.line.source_id)
        return hashlib.sha256(repr(identity).encode()).hexdigest()[:12]

    @cached_property
    def maybe(self) -> list[Player]:
        """The players that the user is offered to choose from."""
        others = self.find_others()
        is_missing = self.is_chosen and self.verdict == "known" and self.player not in others
        return [self.player, *others] if self.player and is_missing else others

    def may_be(self, line: RosterLine, groups: set[int]) -> bool:
        """Whether a namesake's line could be this person's too."""
        return self.groups.isdisjoint(groups) and may_be_one_person(line, self.line)

    def take_to_be(self, player: Player) -> None:
        others = self.find_others
        self.player, self.is_remembered = (
            player,
            searchable(player.name) != searchable(self.line.name),
        )
        self.find_others = lambda: list(dict.fromkeys([player, *others()]))

    @property
    def verdict(self) -> Literal["known", "new", "ambiguous"]:
        return "ambiguous" if self.player is None else "known" if self.player.pk else "new"


def match(
    lines: Iterable[RosterLine],
    chosen: Mapping[str, int],
    lock: bool = False,
    erased: bool = True,
    apart: Sequence[Sequence[RosterLine]] = (),
) -> dict[RosterLine, Person]:
    """The person on each line. Nothing is written.

    `chosen` has the user's answers: a player's id, or NEW, for a person's key. With `lock`, the
    players found stay locked, and nobody else can add one. With `erased`, the name of somebody who
    was erased means them, and no new player. The lines of each group in `apart` are all different
    people, even if they share a name.
    """
    lines = list(lines)
    if lock:
        directory.lock_names()
    people = _group(lines, apart)
    everyone = list(dict.fromkeys(people.values()))
    known = _Directory(people, erased)
    for person in sorted(everyone, key=known.has_id_of, reverse=True):
        known.find(person)
        if person.key in chosen:
            person.player, person.is_chosen = known.chosen(chosen[person.key], person.line), True
    if lock and not _lock([p.player for p in everyone if p.player and p.player.pk]):
        return match(lines, chosen, lock, erased, apart)  # somebody has just been merged or erased
    return people


def check_decided(people: Iterable[Person]) -> None:
    if person := next((person for person in people if person.player is None), None):
        message = _(
            "several players in the directory are called {name}. "
            "Choose one, or add an email or a member number."
        ).format(name=person.line.name)
        row = person.line.row
        in_its_row = _("Row {row}: {fault}").format(row=row, fault=message)
        raise Refused(in_its_row if row else capfirst(message))


def warn_of_earlier_names(people: Iterable[Person], warnings: Warnings) -> None:
    for person in people:
        if person.is_remembered and not person.is_chosen and person.player:
            message = _("“{name}” was taken to be {player}, who has been known by that name.")
            warnings.add(message, name=person.line.name, player=person.player.label)
        elif person.formerly and not person.is_chosen:
            message = _("“{name}” was taken to be whoever has that name now, and not {player}.")
            warnings.add(message, name=person.line.name, player=person.formerly.label)


def save(people: Mapping[RosterLine, Person], now: datetime | None = None) -> list[Player]:
    """Add the new players to the directory, and return them. The user's choices are remembered."""
    everyone = [(person, person.player) for person in dict.fromkeys(people.values())]
    newcomers = {id(player): player for _person, player in everyone if player and not player.pk}
    for player in newcomers.values():
        directory.with_search_keys(player).created_at = now or player.created_at
    directory.add_all(list(newcomers.values()))
    aliases = [
        (player, alias)
        for person, player in everyone
        if player and (person.is_chosen or person.is_remembered)
        if searchable(player.name) != searchable(person.line.name)
        for alias in aliases_of(person.line)
    ]
    aliases += [
        (person.player, directory.id_alias(line.source_id))
        for line, person in people.items()
        if line.source_id and person.player
    ]
    directory.remember(aliases)
    return list(newcomers.values())


def _group(
    lines: Sequence[RosterLine], apart: Sequence[Sequence[RosterLine]]
) -> dict[RosterLine, Person]:
    """Lines of one name are one person, unless an email or a member number says otherwise."""
    people: dict[RosterLine, Person] = {}
    by_source_id: dict[str, Person] = {}
    by_name: dict[str, list[Person]] = defaultdict(list)
    groups_of = defaultdict(set)
    for number, group in enumerate(apart):
        for line in group:
            groups_of[line].add(number)
    for line in dict.fromkeys(lines):
        namesakes, groups = by_name[name_key(line.name)], groups_of[line]
        same_id = by_source_id.get(line.source_id)
        earlier = (person for person in namesakes[-MOST_COMPARED:] if person.may_be(line, groups))
        if (
            person := same_id
            if same_id and same_id.groups.isdisjoint(groups)
            else next(earlier, None)
        ):
            blank = (name for name in directory.DETAILS if not getattr(person.line, name))
            if more := {name: getattr(line, name) for name in blank if getattr(line, name)}:
                person.line = replace(person.line, **more)
        else:
            namesakes.append(person := Person(line))
        people[line] = person
        person.groups |= groups
        if line.source_id:
            by_source_id[line.source_id] = person
    return people


def _lock(players: Sequence[Player]) -> bool:
    """Returns whether they are all as they were."""
    erased_at = {player.pk: player.erased_at for player in players}
    locked = Player.objects.select_for_update(no_key=True).order_by("id")
    return erased_at == {
        pk: when
        for ids in batches(sorted(erased_at))
        for pk, when in locked.filter(pk__in=ids).values_list("pk", "erased_at")
    }


class _Directory:
    """Everybody's names, and the players whom a file's names or their aliases may mean."""

    def __init__(self, people: Mapping[RosterLine, Person], erased: bool) -> None:
        rows = Player.objects.filter(erased_at=None).order_by("id")
        self._names = {
            pk: (searchable(name) if nickname else key[1:], key)
            for pk, name, nickname, key in rows.values_list("pk", "name", "nickname", "search_key")
        }
        wanted = {searchable(line.name) for line in people}
        self._by_name: dict[str, list[Player]] = defaultdict(list)
        for player in _players(pk for pk, (name, _key) in self._names.items() if name in wanted):
            self._by_name[self._names[player.pk][0]].append(player)
        self._source_ids: dict[Person, set[str]] = defaultdict(set)
        for line, person in people.items():
            if line.source_id:
                self._source_ids[person].add(directory.id_alias(line.source_id))
        digests = {alias for person in set(people.values()) for alias in aliases_of(person.line)}
        aliases = Alias.objects.select_related("player").order_by("id")
        self._aliases = {
            alias.digest: alias.player
            for batch in batches(digests.union(*self._source_ids.values()))
            for alias in aliases.filter(digest__in=batch)
            if erased or not alias.player.erased_at
        }
        self._found: dict[str, list[Person]] = defaultdict(list)  # so far, by name

    def has_id_of(self, person: Person) -> bool:
        return any(digest in self._aliases for digest in self._source_ids[person])

    def find(self, person: Person) -> None:
        line, name = person.line, searchable(person.line.name)
        named, earlier = self._by_name[name], self._found[name][-MOST_COMPARED:]
        taken = [other.player for other in earlier if not other.may_be(line, person.groups)]
        free = [player for player in named if player not in taken]
        spelled_alike = [player for player in free if player.name_key == name_key(line.name)]
        fitting = directory.candidates(line, spelled_alike) or directory.candidates(line, free)
        if remembered := self._remembered(person, fitting):
            person.player = remembered
            person.is_remembered = searchable(remembered.name) != name
            others = [player for player in named if player != remembered]
            offered = [remembered, *others] if person.is_remembered or others else []
        elif fitting:
            person.player = fitting[0] if len(fitting) == 1 else None
            offered = [] if named == spelled_alike and len(named) == 1 else named
            former = self._aliases.get(aliases_of(line)[-1])
            if former and former not in named and not is_confirmed(line, fitting[0]):
                person.formerly, offered = former, [*named, former]
        else:
            twin = next((other.player for other in earlier if other.player not in taken), None)
            person.player, offered = twin or directory.new_player(line), named
            for detail in directory.DETAILS if twin and not twin.pk else ():
                setattr(twin, detail, getattr(twin, detail) or getattr(line, detail))
        is_unknown = person.verdict == "new" and not named
        person.find_others = partial(self._similar_to, name) if is_unknown else lambda: offered
        self._found[name].append(person)

    def _remembered(self, person: Person, fitting: Sequence[Player]) -> Player | None:
        """An id comes before the directory's names, and an earlier name after them."""
        *with_particulars, by_name = aliases_of(person.line)
        digests = sorted(self._source_ids[person])
        if not any(is_confirmed(person.line, player) for player in fitting):
            digests += with_particulars
        player = self._aliases.get(by_name)
        if not fitting and player and may_be_one_person(person.line, player):
            digests.append(by_name)
        return next((self._aliases[digest] for digest in digests if digest in self._aliases), None)

    @cached_property
    def _by_word(self) -> dict[str, list[int]]:
        by_word = defaultdict(list)
        for pk, (_name, key) in self._names.items():
            for word in set(key.split()):
                by_word[word].append(pk)
        return by_word

    def _similar_to(self, name: str) -> list[Player]:
        """Find who might be meant by a nickname, a first name alone, an initial or a typo."""
        words, scores = name.split(), {}
        # The rarest word comes first, since only so many players are compared.
        by_word = sorted((self._by_word.get(word, []) for word in words), key=len)
        for pk in [pk for ids in by_word for pk in ids[:MOST_COMPARED]][:MOST_COMPARED]:
            their_name, key = self._names[pk]
            likeness = SequenceMatcher(None, name, their_name).ratio()
            if likeness >= 0.85 or all(f" {word}" in key for word in words):
                scores[pk] = likeness
        best = sorted(scores, key=lambda pk: -scores[pk])[:MOST_OFFERED]
        return sorted(_players(best), key=lambda player: best.index(player.pk))

    def chosen(self, player_id: int, line: RosterLine) -> Player:
        if player_id == NEW:
            return directory.new_player(line)
        is_offered = player_id in self._names or any(
            p.pk == player_id for p in self._aliases.values()
        )
        if not (is_offered and (player := Player.objects.filter(pk=player_id).first())):
            raise Invalid(_("There is no player {id} in the directory.").format(id=player_id))
        return player


def _players(ids: Iterable[int]) -> Iterator[Player]:
    for batch in batches(ids):
        yield from Player.objects.filter(pk__in=batch).order_by("id")
