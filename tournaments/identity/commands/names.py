"""Giving a name to an entry that was made without one."""

import re
from collections.abc import Callable, Mapping
from typing import Self

from pydantic import Field, model_validator

from accounts.models import Role
from common.field_types import Id, Name
from engine.refusal import Invalid, Refused
from engine.translation import gettext as _
from engine.translation import sentences
from players import directory
from players.files.rosters import RosterLine
from tournaments.desk import sign_up_matching
from tournaments.desk.commands.barred import check_not_barred
from tournaments.identity.commands.joined_entries import SharedTournament, join_entries
from tournaments.links.commands import player_links
from tournaments.log.body import Body
from tournaments.log.facts import Fact, touch_keys
from tournaments.log.run import Run
from tournaments.log.runner import command
from tournaments.log.words import Words
from tournaments.models import Entry, Event, Player, SignUp

# The number or nickname that screens add to a name, to tell namesakes apart.
LABEL_SUFFIX = re.compile(r" (\([0-9]+\)|“.*”)$")
MOST_AT_ONCE = 1000


class PlayersNamed(Fact):
    kind = "players_named"
    undone_with_cause = True
    shared_key_prefixes = ("name:",)
    entries: list[int]
    numbers: list[int]
    joined: bool = False  # an entry was joined with another by the same player
    by_phone: bool = False

    def sentence(self, words: Words) -> str:
        message = words.join(
            list(zip(self.numbers, self.entries, strict=True)),
            lambda pair: _("Player {number} is {name}").format(
                number=pair[0], name=words.entry(pair[1])
            ),
        )
        return sentences(f"{message}.", self.by_phone and _("It was typed on their own phone."))

    def why_not_undoable(self) -> str:
        return _("That made two entries one player’s, and they stay so.") if self.joined else ""

    def touched(self) -> set[str]:
        return touch_keys("name", self.numbers)

    def undo(self, run: Run) -> None:
        for number in self.numbers:
            remove_name(run, number)
            if run.tournament.entries.filter(number=number).exclude(picked_by="").exists():
                player_links.release_devices(run, number)  # the phone picked a name that has gone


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
    """Say who the numbered players are, even after the finish.

    One player on several entries makes them re-entries, which cannot be undone. `re_entries: false`
    refuses that.
    """
    players = {
        pk: _save_unless_barred(run, _player_labelled(name))
        for pk, name in (body.names or {}).items()
    }
    for pk, player_id in (body.player_ids or {}).items():
        players[pk] = _save_unless_barred(run, directory.lock_for_entry(player_id))
    named = [_nameless_entry(run, pk) for pk in players]
    if len({entry.number for entry in named}) < len(named):
        raise Invalid(_("Two of those entries are one player’s. Name one of them."))
    for entry in named:
        _set_player(run, entry.number, players[entry.pk])
    joined = [_join_if_repeated(run, player, body.re_entries) for player in set(players.values())]
    return PlayersNamed(
        entries=list(players), numbers=[entry.number for entry in named], joined=any(joined)
    )


def with_names(run: Run, names: Mapping[int, str], step: Callable[[], Event]) -> Event:
    """Name these entries, and then run `step`. Undoing the step also takes the names back."""
    numbers = []
    for entry_id, name in names.items():
        entry, player = (
            _nameless_entry(run, entry_id),
            _save_unless_barred(run, _player_labelled(name)),
        )
        if run.tournament.entries.valid().filter(player=player).exists():
            message = _("{name} is on the list already. If that is someone else, add an initial.")
            raise Refused(message.format(name=player.label))
        _set_player(run, entry.number, player)
        numbers.append(entry.number)
    event = step()
    if names:
        run.record(PlayersNamed(entries=list(names), numbers=numbers), caused_by=event)
    return event


def name_oneself(run: Run, entry_id: int, name: str) -> Event:
    """Name an entry from a phone that scanned the room code.

    A refusal must reveal nothing about the directory, such as a bar, so its reason is replaced.
    """
    entry = _nameless_entry(run, entry_id)
    namesakes = run.tournament.entries.filter(player__name_key=directory.name_key(name))
    if namesakes.exists():
        message = _("{name} is on the list already. If that is someone else, add an initial.")
        raise Refused(message.format(name=name))
    try:
        _set_player(run, entry.number, _save_unless_barred(run, _player_called(name)))
    except Invalid:
        raise
    except Refused:
        raise Refused(_("Ask the host to put that name in.")) from None
    return run.record(PlayersNamed(entries=[entry.pk], numbers=[entry.number], by_phone=True))


def remove_name(run: Run, number: int) -> None:
    _set_player(run, number, None)


def _nameless_entry(run: Run, entry_id: int) -> Entry:
    entry = run.entry(entry_id)
    if entry.bot:
        raise Refused(_("A bot plays this seat."))
    if entry.player:
        message = _("Player {number} has a name already: {name}.")
        raise Refused(message.format(number=entry.number, name=entry.label))
    return entry


def _player_labelled(text: str) -> Player:
    """The player with this label, which tells namesakes apart, or else the one with this name."""
    directory.lock_names()
    key = directory.name_key(LABEL_SUFFIX.sub("", text))
    for player in Player.objects.filter(name_key=key, erased_at=None):
        if directory.name_key(player.label) == directory.name_key(text):
            return directory.lock_for_entry(player.pk)
    return _player_called(text)


def _player_called(name: str) -> Player:
    if not any(letter.isalpha() for letter in name):
        raise Invalid(_("“{name}” is not a name. It needs a letter.").format(name=name))
    return directory.known_or_new(RosterLine(0, name))


def _save_unless_barred(run: Run, player: Player) -> Player:
    check_not_barred(run, player)
    return player if player.pk else directory.save(player)


def _set_player(run: Run, number: int, player: Player | None) -> None:
    directory.check_not_erased(player)
    entries = run.tournament.entries.filter(number=number)
    entries.update(player=player)
    # Their reply held a seat, which this entry has now.
    run.tournament.sign_ups.filter(entry__in=entries).update(entry=None)
    if (latest := entries.valid().last()) and (
        sign_up := sign_up_matching.of_player(run.flight_of(latest), player)
    ):
        SignUp.objects.filter(pk=sign_up.pk).update(entry=latest)
    for entry in entries.with_seats():  # so that their phone and their table show it
        run.touched.add(f"count:{entry.pk}")
        if entry.seat and entry.flight_id == run.flight.pk:
            run.tables.add(entry.seat.table)


def _join_if_repeated(run: Run, player: Player, allow_re_entries: bool) -> bool:
    """Join the player's entries if they have different numbers. Returns whether they had."""
    entries = list(run.tournament.entries.filter(player=player).with_seats().order_by("id"))
    if len({entry.number for entry in entries}) == 1:
        return False
    shared = SharedTournament(run.tournament, entries)
    if not shared.are_re_entries:
        message = _(
            "That would put {name} in twice at once. If it is someone else, add an initial."
        )
        raise Refused(message.format(name=player.label))
    if not allow_re_entries:
        message = _("{name} is there twice. Add an initial, or say that it is a re-entry.")
        raise Refused(message.format(name=player.label))
    if shared.has_an_identity_check:
        raise Refused(shared.why_the_check_forbids_it)
    join_entries(entries, run)
    return True
