"""Matching the lines of an imported roster with the directory."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actors import Actor
from common.bulk import batches
from engine.refusal import Refused
from players import bars
from players.directory import (
    ambiguous,
    candidates,
    lock_names,
    may_be_one_person,
    name_key,
    new_player,
)
from players.files.rosters import RosterLine
from tournaments.models import Player, Tournament
from tournaments.state.player_visibility import Visibility


class Verdict(StrEnum):
    NEW = "new"
    KNOWN = "known"
    ENTERED = "entered"
    REPEATED = "repeated"
    BARRED = "barred"
    LIKE_BARRED = "like_barred"  # a new player with a barred player's name or member number


@dataclass(frozen=True, slots=True)
class Match:
    line: RosterLine
    verdict: Verdict
    player: Player  # unsaved if new

    @property
    def enters(self) -> bool:
        return self.verdict in (Verdict.NEW, Verdict.KNOWN)

    @property
    def is_turned_away(self) -> bool:
        return self.verdict in (Verdict.BARRED, Verdict.LIKE_BARRED)


def match(tournament: Tournament, lines: Sequence[RosterLine], lock: bool = False) -> list[Match]:
    """What importing would do with each line. Nothing is written.

    With `lock`, the players found stay locked, and nobody else can add one of these names.
    """
    namesakes = defaultdict(list)
    players = Player.objects.order_by("id")
    if lock:
        lock_names()
        players = players.select_for_update(no_key=True)
    for keys in batches({name_key(line.name) for line in lines}):
        for player in players.filter(name_key__in=keys):
            namesakes[player.name_key].append(player)
    entered = set(tournament.field.valid().values_list("player", flat=True))

    matches = []
    listed: dict[str, list[Match]] = defaultdict(list)
    for line in lines:
        key = name_key(line.name)
        known = candidates(line, namesakes[key])
        if len(known) > 1:
            raise Refused(_("Row {row}: ").format(row=line.row) + ambiguous(line, len(known)))
        if twin := next(
            (earlier for earlier in listed[key] if may_be_one_person(line, earlier.line)), None
        ):
            matches.append(Match(line, Verdict.REPEATED, twin.player))
            continue
        if known and all(earlier.player is not known[0] for earlier in listed[key]):
            line_match = Match(
                line, Verdict.ENTERED if known[0].pk in entered else Verdict.KNOWN, known[0]
            )
        else:
            line_match = Match(line, Verdict.NEW, new_player(line))
        listed[key].append(line_match)
        matches.append(line_match)
    return _apply_bars(tournament, matches)


def preview(tournament: Tournament, lines: Sequence[RosterLine], actor: Actor) -> list[Match]:
    """Like `match`, but it neither shows nor confirms details that are hidden from this actor.

    A roster could try thousands of emails against one name, so the verdict on a hidden player goes
    by the name alone.
    """
    matches, visibility = match(tournament, lines), Visibility(actor)
    if visibility.is_full:
        return matches
    hidden = visibility.hidden(m.player for m in matches)
    names = {
        key
        for keys in batches({m.player.name_key for m in matches})
        for key in Player.objects.filter(name_key__in=keys).values_list("name_key", flat=True)
    }

    def by_name(line_match: Match) -> Match:
        if line_match.player.pk and line_match.player.pk not in hidden:
            return line_match
        as_listed, verdict = new_player(line_match.line), line_match.verdict
        as_listed.pk = line_match.player.pk  # the preview needs it to find their ticket
        if line_match.is_turned_away:
            verdict = Verdict.LIKE_BARRED
        elif line_match.enters:
            verdict = Verdict.KNOWN if as_listed.name_key in names else Verdict.NEW
        return Match(line_match.line, verdict, as_listed)

    return list(map(by_name, matches))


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
