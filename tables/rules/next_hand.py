"""The set-up of a table's next hand: where the button goes, who is dealt in, and which game."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from engine.positions import Positions, clockwise, first_positions, next_positions
from engine.refusal import Refused
from engine.rotation import Rotation, Spell
from engine.setup import Setup, Straddle
from engine.stakes import AnteKind, Betting, HouseRules, Stakes
from engine.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Conditions:
    """What the tournament supplies at each deal."""

    stakes: Stakes
    rules: HouseRules
    rotation: Rotation | None = None
    last_two: bool = False
    in_the_money: bool = False


@dataclass(frozen=True, slots=True)
class LastDeal:
    """What the next deal needs of the last. Stored as JSON, so a new field needs a default."""

    positions: Positions
    occupants: dict[int, int]  # ids by seat, including players who were not dealt in
    spell: Spell | None = None
    # The table as it was before this deal, which a misdeal goes back to.
    before: "LastDeal | None" = None
    placed_button: int | None = None
    balanced: int = 0


def positions_for(
    occupants: Mapping[int, int],
    size: int,
    last: LastDeal | None,
    button: int | None = None,
    balanced: Collection[int] = (),
) -> Positions:
    """The next hand's button and blinds. A `button` placed by hand overrides the last deal."""
    if button is not None:
        return first_positions(occupants, button)
    if last is None:
        raise Refused(_("Say where the button is first."))
    arrivals = {
        seat for seat, occupant in occupants.items() if last.occupants.get(seat) != occupant
    }
    return next_positions(last.positions, occupants, size, arrivals, arrivals & set(balanced))


def spell_for(rotation: Rotation | None, last: LastDeal | None, players: int) -> Spell | None:
    """Where the next hand falls in a rotation of games, if there is one."""
    if rotation is None:
        return None
    return rotation.next_spell(last.spell if last else None, players)


def stakes_after(last: LastDeal | None, rotation: Rotation | None, level: Stakes) -> Stakes:
    # The number of players affects only how long a game lasts, so any number will do here.
    spell = spell_for(rotation, last, players=1)
    return rotation.games[spell.game].stakes(level) if rotation and spell else level


def setup_for(
    conditions: Conditions,
    spell: Spell | None,
    positions: Positions,
    stacks: Mapping[int, int],
    willing_to_straddle: Collection[int] = (),
) -> Setup:
    stakes = conditions.stakes
    if conditions.rotation and spell:
        stakes = conditions.rotation.games[spell.game].stakes(stakes)
    seats = tuple(seat for seat in sorted(stacks) if seat not in positions.waiting)
    by_button = stakes.ante_kind is AnteKind.BUTTON
    ante_seat = positions.button if by_button and positions.button in seats else None
    if by_button and ante_seat is None:  # a dead button posts nothing
        stakes = replace(stakes, ante=0)
    under_the_gun, straddle = clockwise(seats, positions.big_blind)[0], 2 * stakes.big_blind
    straddled = (
        conditions.rules.straddles
        and under_the_gun in willing_to_straddle
        and under_the_gun != positions.small_blind
        and stakes.betting is not Betting.FIXED_LIMIT
        and stacks[under_the_gun] > straddle + stakes.ante
    )
    return Setup(
        stakes,
        seats,
        tuple(stacks[seat] for seat in seats),
        positions,
        conditions.rules,
        (Straddle(under_the_gun, straddle),) if straddled else (),
        ante_seat,
        last_two=conditions.last_two,
        in_the_money=conditions.in_the_money,
    )
