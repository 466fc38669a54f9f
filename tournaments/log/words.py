"""The names and amounts of money in a fact's sentence. The fact itself holds only ids."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from django.db.models import Q

from engine.translation import all_of
from engine.translation import gettext as _
from tournaments.models import Entry, Player, Stint, Tournament

MOST_LISTED = 4  # a longer list is cut short, as in "A, B, C and 5 more"
PLAYER_NAMES = ("name", "nickname", "namesake")
NAME_COLUMNS = (
    *("entry", "occupant", "entry__number", "entry__bot"),
    *(f"entry__player__{name}" for name in PLAYER_NAMES),
)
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
        return all_of([separator.join(parts[:-1]), parts[-1]] if parts[1:] else parts)

    def load_names(self, in_hand: Mapping[int, Entry]) -> None:
        if self._sign_ups:
            self._sign_ups |= self.tournament.sign_ups.filter(pk__in=self._sign_ups).values_list(
                "pk", "name"
            )
        self._entries |= {pk: in_hand[pk].label for pk in self._entries.keys() & in_hand.keys()}
        unknown = self._entries.keys() - in_hand.keys()
        if not (unknown or self._occupants):
            return
        stints = Stint.objects.filter(Q(entry__in=unknown) | Q(occupant__in=self._occupants))
        for pk, occupant, number, bot, *names in stints.values_list(*NAME_COLUMNS):
            player = Player(**dict(zip(PLAYER_NAMES, names, strict=True))) if names[0] else None
            entry = Entry(number=number, bot=bot, player=player)
            self._entries[pk] = self._occupants[occupant] = entry.label
