"""Giving a name to an entry that was made without one."""

import re
from collections.abc import Callable, Mapping
from typing import Self

from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from accounts.models import Role
from common.field_types import Id, Name
from engine.refusal import Invalid, Refused
from players import directory
from players.files.rosters import RosterLine
from tournaments.desk.commands.barred import check_not_barred
from tournaments.identity.commands.merges import SharedTournament, join_entries
from tournaments.links.commands import player_links
from tournaments.log.body import Body
from tournaments.log.facts import Fact, things
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, Event, Player

TELLS_NAMESAKES_APART = re.compile(r" (\([0-9]+\)|“.*”)$")


MOST_AT_ONCE = 1000


class PlayersNamed(Fact):
    kind = "players_named"
    undone_with_cause = True
    shared_things = ("name:",)
    entries: list[int]
    numbers: list[int]
    joined: bool = False  # with another entry by the same player
    by_phone: bool = False

    def sentence(self, words: Words) -> str:
        said = words.join(
            list(zip(self.numbers, self.entries, strict=True)),
            lambda each: _("Player {number} is {name}").format(
                number=each[0], name=words.entry(each[1])
            ),
        )
        return said + (_(", by their own phone.") if self.by_phone else ".")

    def why_final(self) -> str:
        return _("That made two entries one player’s, and they stay so.") if self.joined else ""

    def touched(self) -> set[str]:
        return things("name", self.numbers)

    def undo(self, run: Run) -> None:
        for number in self.numbers:
            take_back(run, number)
            if run.tournament.entries.filter(number=number).exclude(picked_by="").exists():
                player_links.release(run, number)  # the phone picked a name that has gone


class Names(Body):
    names: dict[Id, Name] = Field(default={}, max_length=MOST_AT_ONCE, description="By entry id")
    player_ids: dict[Id, Id] = Field(
        default={}, max_length=MOST_AT_ONCE, description="From the directory, by entry id"
    )
    re_entries: bool = Field(default=True, description="False refuses a player who has an entry")

    @model_validator(mode="after")
    def _somebody(self) -> Self:
        if not (self.names or self.player_ids):
            raise ValueError(_("give at least one name"))
        return self


@command("entries/names", Role.CASHIER, after_finish=True)
def name_players(run: Run, body: Names) -> PlayersNamed:
    """Say who the numbered players are. One name on several entries makes them re-entries."""
    players = {pk: _admitted(run, _known_as(name)) for pk, name in (body.names or {}).items()}
    for pk, known in (body.player_ids or {}).items():
        players[pk] = _admitted(run, directory.chosen(known))
    named = [_nameless(run, pk) for pk in players]
    if len({entry.number for entry in named}) < len(named):
        raise Invalid(_("Two of those entries are one player’s. Name one of them."))
    for entry in named:
        _give(run, entry.number, players[entry.pk])
    joined = [_join(run, player, body.re_entries) for player in set(players.values())]
    return PlayersNamed(
        entries=list(players), numbers=[entry.number for entry in named], joined=any(joined)
    )


def naming(run: Run, names: Mapping[int, str], step: Callable[[], Event]) -> Event:
    """Name these entries for a step that has to say whose it is. Undoing it takes them back."""
    numbers = []
    for entry_id, name in names.items():
        entry, player = _nameless(run, entry_id), _admitted(run, _known_as(name))
        if run.tournament.entries.standing().filter(player=player).exists():
            said = _("{name} is on the list already. If that is someone else, add an initial.")
            raise Refused(said.format(name=player.label))
        _give(run, entry.number, player)
        numbers.append(entry.number)
    done = step()
    if names:
        run.record(PlayersNamed(entries=list(names), numbers=numbers), caused_by=done)
    return done


def name_oneself(run: Run, entry_id: int, name: str) -> Event:
    """From a phone that scanned the room's code, which is told nothing about the directory."""
    entry = _nameless(run, entry_id)
    own = run.tournament.entries.filter(player__name_key=directory.name_key(name))
    if own.exists():
        said = _("{name} is on the list already. If that is someone else, add an initial.")
        raise Refused(said.format(name=name))
    try:
        _give(run, entry.number, _admitted(run, _player_called(name)))
    except Invalid:
        raise
    except Refused:
        raise Refused(_("Ask the host to put that name in.")) from None
    return run.record(PlayersNamed(entries=[entry.pk], numbers=[entry.number], by_phone=True))


def take_back(run: Run, number: int) -> None:
    _give(run, number, None)


def _nameless(run: Run, entry_id: int) -> Entry:
    entry = run.entry(entry_id)
    if entry.bot:
        raise Refused(_("A bot plays this seat."))
    if entry.player:
        said = _("Player {number} has a name already: {name}.")
        raise Refused(said.format(number=entry.number, name=entry.label))
    return entry


def _known_as(text: str) -> Player:
    """As the screens show them, which tells namesakes apart, or else by name."""
    directory.lock_names()
    key = directory.name_key(TELLS_NAMESAKES_APART.sub("", text))
    for player in Player.objects.filter(name_key=key, erased_at=None):
        if directory.name_key(player.label) == directory.name_key(text):
            return directory.chosen(player.pk)
    return _player_called(text)


def _player_called(name: str) -> Player:
    if not any(letter.isalpha() for letter in name):
        raise Invalid(_("“{name}” is not a name. It needs a letter.").format(name=name))
    return directory.known_or_new(RosterLine(0, name))


def _admitted(run: Run, player: Player) -> Player:
    check_not_barred(run, player)
    return player if player.pk else directory.save(player)


def _give(run: Run, number: int, player: Player | None) -> None:
    directory.check_not_erased(player)
    own = run.tournament.entries.filter(number=number)
    own.update(player=player)
    for entry in own.with_seats():  # so that their phone and their table show it
        run.touched.add(f"count:{entry.pk}")
        if entry.seat and entry.flight_id == run.flight.pk:
            run.tables.add(entry.seat.table)


def _join(run: Run, player: Player, is_meant: bool) -> bool:
    own = list(run.tournament.entries.filter(player=player).with_seats().order_by("id"))
    if len({entry.number for entry in own}) == 1:
        return False
    if not SharedTournament(run.tournament, own).are_re_entries:
        said = _("That would put {name} in twice at once. If it is someone else, add an initial.")
        raise Refused(said.format(name=player.label))
    if not is_meant:
        said = _("{name} is there twice. Add an initial, or say that it is a re-entry.")
        raise Refused(said.format(name=player.label))
    join_entries(own, run)
    return True
