"""Quoting a deal: what each player would get by each method, from the current stacks."""

from dataclasses import dataclass

from common import money
from engine.refusal import Refused
from engine.translation import gettext as _
from tournaments.models import Deal, Entry, Phase, Use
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


def why_no_deal(standings: Standings) -> str:
    """Why no deal can be made now, or empty if one can."""
    tournament = standings.tournament
    windows = tournament.flight.windows_at(standings.now)
    if tournament.flight.phase is not Phase.OPEN or standings.days.await_merging:
        return _("A deal is made during play, once all who are left are in one room.")
    if standings.is_provisional or (windows.rebuys and tournament.max_rebuys != 0):
        return _("The prizes are not final until registration and rebuys have closed.")
    if standings.has_winner or standings.players_left < 2:
        return _("There is nobody left to deal with.")
    if tournament.target_chips:
        return _("A milestone satellite is played until its seats are won.")
    if standings.players_left > MOST_PLAYERS:
        return _("A deal is for {most} players or fewer.").format(most=MOST_PLAYERS)
    return "" if any(prizes_left(standings)) else _("There is no money to share.")


def stacks(standings: Standings) -> list[tuple[Entry, int]]:
    """Each remaining player and their chips, the largest stack first. An uncounted stack is 0."""
    still_in = standings.tournament.entries.still_in().with_seats().order_by("id")
    counted = [(entry, entry.occupant.chips or entry.occupant.stack or 0) for entry in still_in]
    return sorted(counted, key=lambda pair: -pair[1])


def prizes_left(standings: Standings) -> list[int]:
    """The prizes still to be won. After a deal, that is only what it left to play for."""
    if standings.deals:
        return [standings.deals[-1].left_minor]
    return standings.prizes[: standings.players_left]


def usual_unit(standings: Standings) -> int:
    """What shares round to: a whole dollar (or euro, and so on) if every prize is whole, else 1."""
    whole = money.minor_per_major(standings.tournament.currency)
    return 1 if any(prize % whole for prize in prizes_left(standings)) else whole


def quote(standings: Standings, left: int = 0, unit: int = 1, wanted: Method = Method.ICM) -> Quote:
    """Quote every method, keeping `left` to play for and rounding shares to `unit`.

    If a stack has not been counted, only an even split can be quoted, so `wanted` must be that.
    """
    if reason := why_no_deal(standings):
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
        message = _("A chip chop would pay {name} more than first prize, {first}.")
        warnings.append(
            message.format(name=players[0][0].label, first=standings.tournament.money(prizes[0]))
        )
    if sum(chips) != standings.chips_in_play:
        message = _(
            "The stacks add up to {counted:,}, and {issued:,} chips are in play. Count them again."
        )
        warnings.append(message.format(counted=sum(chips), issued=standings.chips_in_play))
    quoted = [
        Quoted(entry, stack, {m: amounts[m][n] for m in Method})
        for n, (entry, stack) in enumerate(players)
    ]
    return Quote(quoted, prizes, warnings)


def is_void(standings: Standings, deal: Deal) -> bool:
    """Whether the stacks or the prizes have changed since the deal was proposed."""
    if why_no_deal(standings) or prizes_left(standings) != deal.prizes:
        return True
    current = {entry.pk: chips for entry, chips in stacks(standings)}
    return current != {share.entry_id: share.chips for share in deal.shares.all()}


def proposed_deal(standings: Standings) -> Deal | None:
    """The deal that is waiting for the players' answers, if there is one."""
    if not standings.tournament.uses(Use.DEALS):
        return None
    proposed = standings.tournament.deals.filter(state=Deal.State.PROPOSED)
    return proposed.prefetch_related("shares__entry__player").last()
