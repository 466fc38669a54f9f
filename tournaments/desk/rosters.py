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
from players.directory import ambiguous, candidates, lock_names, may_be, name_key, new_player
from players.files.rosters import RosterLine
from tournaments.models import Player, Tournament
from tournaments.state.player_visibility import Visibility


class Verdict(StrEnum):
    NEW = "new"
    KNOWN = "known"
    ENTERED = "entered"
    REPEATED = "repeated"
    BARRED = "barred"
    LIKE_BARRED = "like_barred"  # new, with a barred player's name or member number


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


def match(
    tournament: Tournament, lines: Sequence[RosterLine], holding: bool = False
) -> list[Match]:
    """What importing would do with each line. Writes nothing, but can `hold` those it finds."""
    namesakes = defaultdict(list)
    players = Player.objects.order_by("id")
    if holding:
        lock_names()
        players = players.select_for_update(no_key=True)
    for keys in batches({name_key(line.name) for line in lines}):
        for player in players.filter(name_key__in=keys):
            namesakes[player.name_key].append(player)
    entered = set(tournament.field.standing().values_list("player", flat=True))

    matches = []
    listed: dict[str, list[Match]] = defaultdict(list)
    for line in lines:
        key = name_key(line.name)
        known = candidates(line, namesakes[key])
        if len(known) > 1:
            raise Refused(_("Row {row}: ").format(row=line.row) + ambiguous(line, len(known)))
        if twin := next((each for each in listed[key] if may_be(line, each.line)), None):
            matches.append(Match(line, Verdict.REPEATED, twin.player))
            continue
        if known and all(each.player is not known[0] for each in listed[key]):
            found = Match(
                line, Verdict.ENTERED if known[0].pk in entered else Verdict.KNOWN, known[0]
            )
        else:
            found = Match(line, Verdict.NEW, new_player(line))
        listed[key].append(found)
        matches.append(found)
    return _minding_bars(tournament, matches)


def preview(tournament: Tournament, lines: Sequence[RosterLine], actor: Actor) -> list[Match]:
    """As `match`, but a hidden player's details are neither shown nor confirmed.

    A list could try thousands of emails for one name, so such a row's verdict goes by name alone.
    """
    matches, visibility = match(tournament, lines), Visibility(actor)
    if visibility.is_full:
        return matches
    hidden = visibility.hidden(each.player for each in matches)
    names = {
        key
        for keys in batches({each.player.name_key for each in matches})
        for key in Player.objects.filter(name_key__in=keys).values_list("name_key", flat=True)
    }

    def by_name(each: Match) -> Match:
        if each.player.pk and each.player.pk not in hidden:
            return each
        as_listed, verdict = new_player(each.line), each.verdict
        as_listed.pk = each.player.pk  # by which their ticket is found
        if each.is_turned_away:
            verdict = Verdict.LIKE_BARRED
        elif each.enters:
            verdict = Verdict.KNOWN if as_listed.name_key in names else Verdict.NEW
        return Match(each.line, verdict, as_listed)

    return list(map(by_name, matches))


def _minding_bars(tournament: Tournament, matches: list[Match]) -> list[Match]:
    day, players = tournament.date_at(timezone.now()), [each.player for each in matches]
    barred = bars.of(players, day)

    def judged(each: Match, has_a_lookalike: bool) -> Match:
        if each.verdict is Verdict.KNOWN and each.player.pk in barred:
            return replace(each, verdict=Verdict.BARRED)
        if each.verdict is Verdict.NEW and has_a_lookalike:
            return replace(each, verdict=Verdict.LIKE_BARRED)
        return each

    return list(map(judged, matches, map(bool, bars.lookalikes(players, day))))
