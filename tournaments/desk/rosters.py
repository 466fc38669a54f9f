"""Matching the lines of an imported roster with the directory."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils import timezone

from accounts.actors import Actor
from common.bulk import batches
from players import bars, matching
from players.directory import name_key, new_player
from players.files.names import RosterLine
from players.matching import Person
from tournaments.models import Player, Tournament
from tournaments.state.player_visibility import Visibility


class Verdict(StrEnum):
    NEW = "new"
    KNOWN = "known"
    AMBIGUOUS = "ambiguous"
    ENTERED = "entered"
    REPEATED = "repeated"
    BARRED = "barred"
    LIKE_BARRED = "like_barred"  # a new player with a barred player's name or member number


@dataclass(frozen=True, slots=True)
class Match:
    line: RosterLine
    verdict: Verdict
    player: Player  # unsaved if new
    person: Person | None = None  # with the choice of near matches, on its first line alone

    @property
    def enters(self) -> bool:
        return self.verdict in (Verdict.NEW, Verdict.KNOWN)

    @property
    def is_turned_away(self) -> bool:
        return self.verdict in (Verdict.BARRED, Verdict.LIKE_BARRED)


def match(
    tournament: Tournament,
    lines: Sequence[RosterLine],
    chosen: Mapping[str, int],
    lock: bool = False,
) -> list[Match]:
    """What importing would do with each line. Somebody who was erased comes back as new."""
    people = matching.match(lines, chosen, lock, erased=False)
    entered = set(tournament.field.valid().values_list("player", flat=True))
    matches, seen = [], set[object]()
    for line in lines:
        person = people[line]
        player = person.player or new_player(line)
        who = player if player.pk else id(person.player or person)
        verdict = Verdict.ENTERED if player.pk in entered else Verdict(person.verdict)
        first = None if person in seen else person
        matches.append(Match(line, Verdict.REPEATED if who in seen else verdict, player, first))
        seen |= {who, person}
    return _apply_bars(tournament, matches)


def preview(
    tournament: Tournament, lines: Sequence[RosterLine], chosen: Mapping[str, int], actor: Actor
) -> list[Match]:
    """Like `match`, but it neither shows nor confirms details that are hidden from this actor.

    A roster could try thousands of emails against one name, so the verdict on a hidden player goes
    by the name alone, and such an actor is offered no choice of players.
    """
    visibility = Visibility(actor)
    matches = match(tournament, lines, choices_open_to(actor, chosen))
    if visibility.is_full:
        return matches
    matching.check_decided(m.person for m in matches if m.person)
    hidden = visibility.hidden(m.player for m in matches)
    names = {
        key
        for keys in batches({name_key(m.line.name) for m in matches})
        for key in Player.objects.filter(name_key__in=keys).values_list("name_key", flat=True)
    }

    def by_name(line_match: Match) -> Match:
        if line_match.player.pk and line_match.player.pk not in hidden:
            return replace(line_match, person=None)
        as_listed, verdict = new_player(line_match.line), line_match.verdict
        as_listed.pk = line_match.player.pk  # the preview needs it to find their ticket
        if line_match.is_turned_away:
            verdict = Verdict.LIKE_BARRED
        elif line_match.enters:
            verdict = Verdict.KNOWN if as_listed.name_key in names else Verdict.NEW
        return Match(line_match.line, verdict, as_listed)

    return list(map(by_name, matches))


def choices_open_to(actor: Actor, chosen: Mapping[str, int]) -> Mapping[str, int]:
    return chosen if Visibility(actor).is_full else {}


def people_in(matches: Sequence[Match]) -> dict[RosterLine, Person]:
    return {match.line: match.person for match in matches if match.person}


def _apply_bars(tournament: Tournament, matches: list[Match]) -> list[Match]:
    """Change the verdict on players who are barred, or who resemble a barred player."""
    day, players = tournament.date_at(timezone.now()), [m.player for m in matches]
    barred = bars.by_player(players, day)

    def judged(line_match: Match, has_a_lookalike: bool) -> Match:
        if line_match.verdict is Verdict.KNOWN and line_match.player.pk in barred:
            return replace(line_match, verdict=Verdict.BARRED)
        if line_match.verdict is Verdict.NEW and has_a_lookalike:
            return replace(line_match, verdict=Verdict.LIKE_BARRED)
        return line_match

    return list(map(judged, matches, map(bool, bars.lookalikes(players, day))))
