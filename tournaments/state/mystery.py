"""Mystery bounties that wait for a draw, and any bounty that waits for its winner's name.

The mystery stage is the last part of the tournament, in which each knockout earns an envelope.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

from django.db.models import Q
from django.utils.functional import cached_property

from tournaments.models import Account
from tournaments.models.busts import BustQuerySet
from tournaments.models.entries import EntryQuerySet
from tournaments.rules import bounties
from tournaments.state.standings import Standings


def planned_stage(standings: Standings) -> int:
    """Return the number of players left when the mystery stage begins. Each has an envelope."""
    return min(
        standings.contenders, max(2, standings.tournament.mystery_from or standings.paid_places)
    )


def stage(standings: Standings) -> int:
    """Return the number of envelopes, or the planned number if they are not filled yet."""
    return standings.tournament.envelopes.count() or planned_stage(standings)


def pool_is_final(standings: Standings) -> bool:
    tournament = standings.tournament
    rebuys_open = any(tie.windows_at(standings.now).rebuys for tie in tournament.all_flights)
    rebuying = rebuys_open and tournament.max_rebuys != 0 and not standings.has_winner
    return not (standings.is_provisional or rebuying)


@dataclass
class Draws:
    """Which knockouts are due an envelope.

    That follows from the places, so corrections change it.
    """

    standings: Standings

    @cached_property
    def opened(self) -> dict[int, int]:
        """The amount in each opened envelope, by the id of the entry that it was drawn for."""
        drawn = self.standings.tournament.envelopes.exclude(entry=None)
        return dict(drawn.values_list("entry", "amount_minor"))

    @cached_property
    def stages(self) -> list[bounties.Stage]:
        """The knockouts in the mystery stage, grouped by tie, the best place first."""
        tournament = self.standings.tournament
        if not (tournament.has_mystery and (self.opened or pool_is_final(self.standings))):
            return []
        due = stage(self.standings) - self.standings.players_left
        if due <= 0:
            return []
        out = tournament.entries.out().order_by("-bust_order", "id")
        first = out.values("bust_order")[due - 1 : due]
        latest = out.filter(bust_order__gte=first).values_list("bust_order", "pk")
        ties = ([pk for _order, pk in tied] for _order, tied in groupby(latest, itemgetter(0)))
        return bounties.groups_due_envelopes(ties, due)

    @cached_property
    def worth(self) -> dict[int, int]:
        """What has been drawn for each knockout, by entry id."""
        unit = self.standings.tournament.bounty_unit_minor
        return bounties.knockout_values(self.stages, self.opened, unit)

    @property
    def spare(self) -> list[int]:
        """Entries whose envelope was opened for a knockout that a correction has taken away."""
        used = {pk for tie in self.stages for pk in self._drawn_in(tie)}
        return sorted(self.opened.keys() - used)

    @cached_property
    def unnamed(self) -> set[int]:
        """The entries in the stage whose knockout has no winner named."""
        ids = [pk for tie in self.stages for pk in tie.entries]
        busts = self.standings.tournament.busts.final().filter(entry__in=ids, eliminated_by=[])
        return set(busts.values_list("entry", flat=True))

    @property
    def may_draw(self) -> list[int]:
        """The entries for which an envelope may be drawn now."""
        return [pk for tie in self.stages if self._left_in(tie) for pk in self._waiting(tie)]

    @property
    def to_draw(self) -> list[int]:
        """One entry for each envelope that can be drawn now."""
        return [pk for tie in self.stages for pk in self._waiting(tie)[: self._left_in(tie)]]

    def tied_with(self, entry_id: int) -> Sequence[int]:
        """Return this entry and those tied with it, or nothing if it is not in the stage."""
        return next((tie.entries for tie in self.stages if entry_id in tie.entries), ())

    def _drawn_in(self, tie: bounties.Stage) -> list[int]:
        return [pk for pk in tie.entries if pk in self.opened][: tie.envelopes]

    def _left_in(self, tie: bounties.Stage) -> int:
        return tie.envelopes - len(self._drawn_in(tie))

    def _waiting(self, tie: bounties.Stage) -> list[int]:
        return [pk for pk in tie.entries if pk not in self.opened and pk not in self.unnamed]


def to_draw(standings: Standings) -> EntryQuerySet:
    """Return the entries whose knockout has a winner and is due an envelope, first out first."""
    tournament = standings.tournament
    ids = Draws(standings).to_draw if tournament.has_mystery and not tournament.finalised_at else []
    return (
        tournament.entries.filter(pk__in=ids).select_related("player").order_by("bust_order", "id")
    )


def all_given_out(standings: Standings) -> bool:
    """Whether the tournament is over with no draw due. The rest then goes to those still in."""
    return standings.has_winner and not to_draw(standings).exists()


def sealed(standings: Standings) -> list[int]:
    """Return the amounts in the envelopes that are still to be won, the largest first."""
    if not standings.tournament.has_mystery or all_given_out(standings):
        return []
    left = standings.tournament.envelopes.filter(entry=None).order_by("id")
    return list(left.values_list("amount_minor", flat=True))


def still_to_win(standings: Standings) -> int:
    """Return how much of the mystery bounty pool is still to be won."""
    in_play = standings.tournament.has_mystery and not all_given_out(standings)
    return standings.balances[Account.BOUNTIES] if in_play else 0


def uncredited(standings: Standings) -> BustQuerySet:
    """Return the busts that have a bounty to give but no winner named, the latest first."""
    tournament = standings.tournament
    busts = tournament.busts.valid().select_related("entry__player").order_by("-order", "entry")
    if tournament.finalised_at or not tournament.bounty_minor:
        return busts.none()
    if tournament.has_mystery:
        return busts.final().filter(entry__in=Draws(standings).unnamed, entry__stint__bag=None)
    given_up = Q(heir__void=False)
    return busts.filter(eliminated_by=[], entry__void=False).exclude(given_up)
