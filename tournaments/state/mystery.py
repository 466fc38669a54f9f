"""Bounties that are waiting: for a draw, or for the name of whoever won them."""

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
    """The players left when it begins, each of whom has an envelope."""
    return min(
        standings.contenders, max(2, standings.tournament.mystery_from or standings.paid_places)
    )


def stage(standings: Standings) -> int:
    return standings.tournament.envelopes.count() or planned_stage(standings)


def pool_is_final(standings: Standings) -> bool:
    event = standings.tournament
    rebuys_open = any(each.windows_at(standings.now).rebuys for each in event.all_flights)
    rebuying = rebuys_open and event.max_rebuys != 0 and not standings.has_winner
    return not (standings.is_provisional or rebuying)


@dataclass
class Draws:
    """Which knockouts are in the mystery stage follows from the places, and so from corrections."""

    standings: Standings

    @cached_property
    def opened(self) -> dict[int, int]:
        """Amounts, by the entry that each was drawn for."""
        drawn = self.standings.tournament.envelopes.exclude(entry=None)
        return dict(drawn.values_list("entry", "amount_minor"))

    @cached_property
    def stages(self) -> list[bounties.Stage]:
        """The best place first."""
        event = self.standings.tournament
        if not (event.has_mystery and (self.opened or pool_is_final(self.standings))):
            return []
        due = stage(self.standings) - self.standings.players_left
        if due <= 0:
            return []
        out = event.entries.out().order_by("-bust_order", "id")
        first = out.values("bust_order")[due - 1 : due]
        latest = out.filter(bust_order__gte=first).values_list("bust_order", "pk")
        ties = ([pk for _order, pk in tied] for _order, tied in groupby(latest, itemgetter(0)))
        return bounties.in_the_stage(ties, due)

    @cached_property
    def worth(self) -> dict[int, int]:
        unit = self.standings.tournament.bounty_unit_minor
        return bounties.drawn_for(self.stages, self.opened, unit)

    @property
    def spare(self) -> list[int]:
        """Entries whose envelope was opened for a knockout that a correction has taken away."""
        used = {pk for each in self.stages for pk in self._drawn_in(each)}
        return sorted(self.opened.keys() - used)

    @cached_property
    def unnamed(self) -> set[int]:
        ids = [pk for each in self.stages for pk in each.entries]
        busts = self.standings.tournament.busts.final().filter(entry__in=ids, eliminated_by=[])
        return set(busts.values_list("entry", flat=True))

    @property
    def may_draw(self) -> list[int]:
        return [pk for each in self.stages if self._left_in(each) for pk in self._waiting(each)]

    @property
    def to_draw(self) -> list[int]:
        """One entry for each envelope that can be drawn now."""
        return [pk for each in self.stages for pk in self._waiting(each)[: self._left_in(each)]]

    def tied_with(self, entry_id: int) -> Sequence[int]:
        """With that entry itself, or nobody if it is not in the stage."""
        return next((each.entries for each in self.stages if entry_id in each.entries), ())

    def _drawn_in(self, tie: bounties.Stage) -> list[int]:
        return [pk for pk in tie.entries if pk in self.opened][: tie.envelopes]

    def _left_in(self, tie: bounties.Stage) -> int:
        return tie.envelopes - len(self._drawn_in(tie))

    def _waiting(self, tie: bounties.Stage) -> list[int]:
        return [pk for pk in tie.entries if pk not in self.opened and pk not in self.unnamed]


def to_draw(standings: Standings) -> EntryQuerySet:
    """Those whose knockout is due an envelope and has a winner to draw it, the first out first."""
    event = standings.tournament
    ids = Draws(standings).to_draw if event.has_mystery and not event.finalised_at else []
    return event.entries.filter(pk__in=ids).select_related("player").order_by("bust_order", "id")


def all_given_out(standings: Standings) -> bool:
    """At the finish, what is left goes to those who are still in."""
    return standings.has_winner and not to_draw(standings).exists()


def sealed(standings: Standings) -> list[int]:
    """The envelopes that are still to be won, the largest first."""
    if not standings.tournament.has_mystery or all_given_out(standings):
        return []
    left = standings.tournament.envelopes.filter(entry=None).order_by("id")
    return list(left.values_list("amount_minor", flat=True))


def still_to_win(standings: Standings) -> int:
    """Of a mystery's pool."""
    in_play = standings.tournament.has_mystery and not all_given_out(standings)
    return standings.balances[Account.BOUNTIES] if in_play else 0


def uncredited(standings: Standings) -> BustQuerySet:
    """Busts with a bounty to give and nobody named as its winner, the latest first."""
    event = standings.tournament
    busts = event.busts.standing().select_related("entry__player").order_by("-order", "entry")
    if event.finalised_at or not event.bounty_minor:
        return busts.none()
    if event.has_mystery:
        return busts.final().filter(entry__in=Draws(standings).unnamed, entry__stint__bag=None)
    given_up = Q(heir__void=False)
    return busts.filter(eliminated_by=[], entry__void=False).exclude(given_up)
