"""How much of the player directory a member of staff may see.

The venue's own staff see all of it. A staff link for one tournament sees that tournament's players
in full. Of anyone else it sees only the name, whether they are barred, and enough to tell namesakes
apart.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.actors import Actor
from common.bulk import batches
from engine.translation import gettext as _
from players import directory
from tournaments.models import Bar, Entry, Player


@dataclass(frozen=True, slots=True)
class Visibility:
    actor: Actor

    @property
    def is_full(self) -> bool:
        return not self.actor.scope

    @property
    def _entries(self) -> QuerySet[Entry]:
        """The entries in the actor's tournament.

        Void entries do not count, or selling an entry and undoing it would reveal anyone's details.
        """
        return Entry.objects.valid().filter(tournament__slug=self.actor.tournament_slug)

    @property
    def in_known_events(self) -> Q:
        """A filter for entries.

        It hides other unlisted tournaments from a link for one tournament.
        """
        own_tournament = Q(tournament__slug=self.actor.tournament_slug)
        return Q() if self.is_full else own_tournament | Q(tournament__public=True)

    def hidden(self, players: Iterable[Player | None]) -> set[int]:
        """Return the ids of the players whose contact details, notes and bar reasons are hidden."""
        if self.is_full:
            return set()
        hidden = {player.pk for player in players if player and player.pk}
        for batch in batches(list(hidden)):
            hidden -= set(self._entries.filter(player__in=batch).values_list("player", flat=True))
        return hidden

    def search(self, query: str) -> QuerySet[Player]:
        """Search the directory. Hidden players match only by name or by their whole member number.

        Matching the start of a hidden detail would reveal it, a letter at a time.
        """
        matches = directory.search(query)
        if self.is_full:
            return matches
        by_name = directory.matching(query, public=True)
        entered = Exists(self._entries.filter(player=OuterRef("pk")))
        return matches.filter(by_name | directory.with_member_number(query) | entered)

    def listable(self) -> QuerySet[Player]:
        """Return the players who may be listed without a search."""
        players = Player.objects.filter(erased_at=None)
        if self.is_full:
            return players
        played = Entry.objects.valid().filter(self.in_known_events, player=OuterRef("pk"))
        return players.filter(Exists(played))

    def bar(self, bar: Bar | None) -> Bar | None:
        """Return the bar, or for a hidden player an unsaved copy without its reason or last day."""
        if bar and self.hidden([bar.player]):
            return Bar(player=bar.player, reason=_("Ask the house for the reason."))
        return bar


def hints(player: Player) -> str:
    """Show enough of each contact detail for its owner to recognise it, and too little to use."""
    parts = []
    if ending := _ending(player.member_number):
        parts.append(_("card ends {ending}").format(ending=ending))
    if ending := _ending(player.phone):
        parts.append(_("phone ends {ending}").format(ending=ending))
    name, at, host = player.email.partition("@")
    if at:
        parts.append(f"{name[:1]}…@{host[:1]}…")
    return " · ".join(parts)


def _ending(number: str) -> str:
    """Return the last two characters of a number, but never more than half of it."""
    plain = "".join(filter(str.isalnum, number)).lstrip("0")
    shown = min(2, len(plain) // 2)
    return plain[len(plain) - shown :]
