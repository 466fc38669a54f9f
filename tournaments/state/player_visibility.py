"""How much of the directory a member of staff may see.

The house's staff see all of it. A link for one tournament sees its own entrants in full, and of
anyone else only the name, whether they are barred, and enough to tell namesakes apart.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.actors import Actor
from common.bulk import batches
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
        """One that was taken back does not count, or a sale and its undo would open a record."""
        return Entry.objects.standing().filter(tournament__slug=self.actor.event)

    @property
    def in_known_events(self) -> Q:
        """For filtering entries. To a link for one tournament, other unlisted ones do not exist."""
        own = Q(tournament__slug=self.actor.event)
        return Q() if self.is_full else own | Q(tournament__public=True)

    def hidden(self, players: Iterable[Player | None]) -> set[int]:
        """The ids of those whose contact details, notes and bars' reasons are kept back."""
        if self.is_full:
            return set()
        hidden = {player.pk for player in players if player and player.pk}
        for batch in batches(list(hidden)):
            hidden -= set(self._entries.filter(player__in=batch).values_list("player", flat=True))
        return hidden

    def search(self, query: str) -> QuerySet[Player]:
        """Matching the start of a hidden detail would spell it out, a letter at a time."""
        found = directory.search(query)
        if self.is_full:
            return found
        by_name = directory.matching(query, public=True)
        entered = Exists(self._entries.filter(player=OuterRef("pk")))
        return found.filter(by_name | directory.holding(query) | entered)

    def listable(self) -> QuerySet[Player]:
        """Those who may be listed without being searched for."""
        found = Player.objects.filter(erased_at=None)
        if self.is_full:
            return found
        played = Entry.objects.standing().filter(self.in_known_events, player=OuterRef("pk"))
        return found.filter(Exists(played))

    def bar(self, bar: Bar | None) -> Bar | None:
        """If the player is hidden, an unsaved copy with no reason or last day."""
        if bar and self.hidden([bar.player]):
            return Bar(player=bar.player, reason=_("Ask the house for the reason."))
        return bar


def hints(player: Player) -> str:
    """Enough of each detail for its owner to say "that is me", and too little to use."""
    said = []
    if ending := _ending(player.member_number):
        said.append(_("card ends {ending}").format(ending=ending))
    if ending := _ending(player.phone):
        said.append(_("phone ends {ending}").format(ending=ending))
    name, at, host = player.email.partition("@")
    if at:
        said.append(f"{name[:1]}…@{host[:1]}…")
    return " · ".join(said)


def _ending(number: str) -> str:
    """Two characters, and never more than half of it."""
    plain = "".join(filter(str.isalnum, number)).lstrip("0")
    shown = min(2, len(plain) // 2)
    return plain[len(plain) - shown :]
