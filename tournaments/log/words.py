"""The names and amounts of money in a fact's sentence. The fact itself holds only ids."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.models import Stint, Tournament

MOST_LISTED = 4  # a longer list is cut short, as in "A, B, C and 5 more"
Item = TypeVar("Item")


class Words:
    """Passed to `Fact.sentence`, to turn ids into names and to format money and lists.

    Until `load_names` is called, asking for a name returns "" and only notes the id. So
    `sentences.describe` builds every sentence twice, and loads all the names in between.
    """

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.money = tournament.money
        self._entries: dict[int, str] = {}
        self._occupants: dict[int, str] = {}
        self._sign_ups: dict[int, str] = {}

    def sign_up(self, sign_up_id: int) -> str:
        return self._sign_ups.setdefault(sign_up_id, "")

    def entry(self, entry_id: int) -> str:
        return self._entries.setdefault(entry_id, "")

    def occupant(self, occupant_id: int) -> str:
        return self._occupants.setdefault(occupant_id, "")

    def entries(self, entry_ids: Sequence[int]) -> str:
        return self.join(entry_ids, self.entry)

    def join(
        self, items: Sequence[Item], to_text: Callable[[Item], str], separator: str = ", "
    ) -> str:
        """Return a list such as "A, B and C", using `to_text` for each item."""
        parts = [to_text(item) for item in items[:MOST_LISTED]]
        if len(items) > MOST_LISTED:
            parts[-1] = _("{count:,} more").format(count=len(items) - MOST_LISTED + 1)
        if len(parts) < 2:
            return "".join(parts)
        return _("{most} and {last}").format(most=separator.join(parts[:-1]), last=parts[-1])

    def load_names(self) -> None:
        if self._sign_ups:
            self._sign_ups |= self.tournament.sign_ups.filter(pk__in=self._sign_ups).values_list(
                "pk", "name"
            )
        if not (self._entries or self._occupants):
            return
        named = Q(entry__in=self._entries) | Q(occupant__in=self._occupants)
        for stint in Stint.objects.filter(named).select_related("entry__player"):
            self._entries[stint.entry_id] = self._occupants[stint.occupant_id] = stint.entry.label
