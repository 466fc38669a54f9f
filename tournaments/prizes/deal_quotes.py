"""The figures of a deal, from the stacks as they stand."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from common import money
from engine.refusal import Refused
from tournaments.models import Deal, Entry, Phase
from tournaments.rules import deals
from tournaments.rules.deals import Method
from tournaments.state.standings import Standings

MOST_PLAYERS = 100


@dataclass(frozen=True, slots=True)
class Quoted:
    entry: Entry
    chips: int
    amounts: dict[Method, int]


@dataclass(frozen=True, slots=True)
class Quote:
    players: list[Quoted]  # the chip leader first
    prizes: list[int]
    warnings: list[str]


def why_not(standings: Standings) -> str:
    event = standings.tournament
    windows = event.flight.windows_at(standings.now)
    if event.flight.phase is not Phase.OPEN or standings.days.await_merging:
        return _("A deal is made during play, once all who are left are in one room.")
    if standings.is_provisional or (windows.rebuys and event.max_rebuys != 0):
        return _("The prizes are not final until registration and rebuys have closed.")
    if standings.has_winner or standings.players_left < 2:
        return _("There is nobody left to deal with.")
    if standings.players_left > MOST_PLAYERS:
        return _("A deal is for {most} players or fewer.").format(most=MOST_PLAYERS)
    return "" if any(prizes_left(standings)) else _("There is no money to share.")


def stacks(standings: Standings) -> list[tuple[Entry, int]]:
    """The largest first. It is 0 for a player with no count."""
    still_in = standings.tournament.entries.still_in().with_seats().order_by("id")
    counted = [(entry, entry.occupant.chips or entry.occupant.stack or 0) for entry in still_in]
    return sorted(counted, key=lambda each: -each[1])


def prizes_left(standings: Standings) -> list[int]:
    """After a deal, only what it left to play for."""
    if standings.deals:
        return [standings.deals[-1].left_minor]
    return standings.prizes[: standings.players_left]


def usual_unit(standings: Standings) -> int:
    """Whole dollars, where the prizes are."""
    whole = money.minor_per_major(standings.tournament.currency)
    return 1 if any(prize % whole for prize in prizes_left(standings)) else whole


def quote(standings: Standings, left: int = 0, unit: int = 1, wanted: Method = Method.ICM) -> Quote:
    """By every method. An even split is the only one that can be `wanted` without the counts."""
    if reason := why_not(standings):
        raise Refused(reason)
    players, prizes = stacks(standings), prizes_left(standings)
    if left == sum(prizes):
        raise Refused(_("That leaves nothing to share. Leave less to play for."))
    if not players[-1][1]:
        if wanted is Method.EVEN:
            shares = deals.quote([1] * len(players), prizes, left, unit)[wanted]
            even = zip(players, shares, strict=True)
            return Quote([Quoted(*player, {wanted: share}) for player, share in even], prizes, [])
        raise Refused(_("Count the chips of {name} first.").format(name=players[-1][0].label))
    chips = [stack for _entry, stack in players]
    amounts, warnings = deals.quote(chips, prizes, left, unit), []
    if amounts[Method.CHIP_CHOP][0] + left > prizes[0]:
        said = _("A chip chop would pay {name} more than first prize, {first}.")
        warnings.append(
            said.format(name=players[0][0].label, first=standings.tournament.money(prizes[0]))
        )
    if sum(chips) != standings.chips_in_play:
        said = _(
            "The stacks add up to {counted:,}, and {issued:,} chips are in play. Count them again."
        )
        warnings.append(said.format(counted=sum(chips), issued=standings.chips_in_play))
    quoted = [
        Quoted(entry, stack, {m: amounts[m][n] for m in Method})
        for n, (entry, stack) in enumerate(players)
    ]
    return Quote(quoted, prizes, warnings)


def is_void(standings: Standings, deal: Deal) -> bool:
    """A proposal is for the stacks and prizes that it was quoted from."""
    if why_not(standings) or prizes_left(standings) != deal.prizes:
        return True
    now = {entry.pk: chips for entry, chips in stacks(standings)}
    return now != {share.entry_id: share.chips for share in deal.shares.all()}


def on_the_table(standings: Standings) -> Deal | None:
    proposed = standings.tournament.deals.filter(state=Deal.State.PROPOSED)
    return proposed.prefetch_related("shares__entry__player").last()
