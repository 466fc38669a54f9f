"""Checking a PHH hand's fields, and making its `Setup` from them. Player pN sits in seat N."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import inf
from reprlib import repr as brief
from typing import Any

from engine.positions import Positions
from engine.refusal import Invalid
from engine.setup import MOST_PLAYERS, Setup, Straddle
from engine.stakes import TDA, AnteKind, Betting, HouseRules, Stakes
from engine.translation import gettext as _

Fields = Mapping[str, Any]
Amounts = tuple[int, ...]

VARIANTS = {"NT": Betting.NO_LIMIT, "FT": Betting.FIXED_LIMIT, "PT": Betting.POT_LIMIT}
MOST_ACTIONS = 1000  # Limits memory: a replay keeps every state, and each state has its own log.
_LONGEST_NAME = 250  # a history repeats the name on each of that player's lines
_SCALAR_FIELDS = (
    *("variant", "min_bet", "small_bet", "big_bet", "_dead_small_blind", "_smallest_chip"),
    *("_bet_cap", "_ante_first", "_antes_in_pot_limit", "_run_it_twice"),
)
_SCALAR_TYPES = frozenset({str, int, float, bool, type(None)})
_MOST_CHIPS = 2**63 - 1  # as large as a TOML integer can be


def setup_of(fields: Fields) -> Setup:
    scalars = tuple(map(fields.get, _SCALAR_FIELDS))
    if not _SCALAR_TYPES.issuperset(map(type, scalars)):
        name = next(name for name in _SCALAR_FIELDS if type(fields.get(name)) not in _SCALAR_TYPES)
        raise Invalid(_("`{name}` must be a single value.").format(name=name))
    # Check the variant first, since another game's fields would give misleading errors.
    _betting(fields)
    stacks = amounts(fields, "starting_stacks")
    count = len(stacks)
    if not 2 <= count <= MOST_PLAYERS:
        message = _("`starting_stacks` must list 2 to 10 players, not {count}.")
        raise Invalid(message.format(count=count))
    antes, blinds = amounts(fields, "antes", count), amounts(fields, "blinds_or_straddles", count)
    return _setup_factory(antes, blinds, *scalars)(stacks)


def actions_of(fields: Fields) -> list[str]:
    actions = _required(fields, "actions")
    if not isinstance(actions, list) or not {str}.issuperset(map(type, actions)):
        raise Invalid(_('`actions` must be a list of strings, such as ["p1 f"].'))
    if len(actions) > MOST_ACTIONS:
        raise Invalid(_("A hand may have at most {most:,} actions.").format(most=MOST_ACTIONS))
    return actions


def names_of(fields: Fields) -> dict[int, str]:
    """The players' names by seat. Names affect no result, so a bad one is just skipped."""
    names = fields.get("players")
    listed = enumerate(names, 1) if isinstance(names, list) else ()
    return {
        seat: name[:_LONGEST_NAME]
        for seat, name in listed
        if isinstance(name, str) and name.strip()
    }


def amounts(fields: Fields, name: str, count: int | None = None) -> Amounts:
    values = _required(fields, name)
    if not isinstance(values, list):
        raise Invalid(_("`{name}` must be a list, one amount a player.").format(name=name))
    if count is not None and len(values) != count:
        message = _("`{name}` has {length} amounts, but there are {count} players.")
        raise Invalid(message.format(name=name, length=len(values), count=count))
    for value in values:
        if type(value) is not int or not 0 <= value <= _MOST_CHIPS:
            return tuple([_chips(value, name) for value in values])
    return tuple(values)


@lru_cache(maxsize=256, typed=True)  # consecutive hands in a file usually differ only in stacks
def _setup_factory(
    ante_list: Amounts, blind_list: Amounts, *scalars: Any
) -> Callable[[Amounts], Setup]:
    """A function from starting stacks to the `Setup`. `scalars` follow `_SCALAR_FIELDS`."""
    fields = {
        name: value
        for name, value in zip(_SCALAR_FIELDS, scalars, strict=True)
        if value is not None
    }
    betting, count = _betting(fields), len(blind_list)
    antes, blinds = _by_seat(ante_list), _by_seat(blind_list)
    if not blinds:
        raise Invalid(_("`blinds_or_straddles` has no big blind."))
    seats = tuple(range(1, count + 1))
    first_two = (2, 1) if count == 2 else (1, 2)
    if tuple(blinds)[:2] == first_two and "_dead_small_blind" not in fields:
        (small_seat, small), (big_seat, big), *straddles = blinds.items()
        positions = Positions(count, small_seat, big_seat)
    else:
        (big_seat, big), *straddles = blinds.items()
        small = _chips(fields.get("_dead_small_blind", big // 2), "_dead_small_blind")
        positions = Positions(count, None, big_seat)
    if small > big:
        raise Invalid(_("`blinds_or_straddles` must give the small blind before the big blind."))

    if len(antes) > 1 and (len(antes) < count or len(set(antes.values())) > 1):
        raise Invalid(_("`antes` must be the same for every player, or be paid by one alone."))
    limit = betting is Betting.FIXED_LIMIT
    stakes = Stakes(
        small_blind=small,
        big_blind=big,
        ante=max(antes.values(), default=0),
        ante_kind=AnteKind.EVERY_PLAYER if len(antes) > 1 else AnteKind.BIG_BLIND,
        betting=betting,
        min_bet=_size(fields, "small_bet" if limit else "min_bet"),
        big_bet=_size(fields, "big_bet") if limit else None,
    )
    uncapped = fields.get("_bet_cap") == inf
    rules = HouseRules(
        bet_cap=TDA.bet_cap if uncapped else _size(fields, "_bet_cap", TDA.bet_cap),
        ante_first=_flag(fields, "_ante_first"),
        antes_in_pot_limit=_flag(fields, "_antes_in_pot_limit"),
        smallest_chip=_size(fields, "_smallest_chip", TDA.smallest_chip),
        straddles=bool(straddles),
        run_it_twice=_flag(fields, "_run_it_twice"),
    )
    straddled = tuple([Straddle(*straddle) for straddle in straddles])
    ante_seat = next(iter(antes)) if len(antes) == 1 else None
    return lambda stacks: Setup(
        stakes, seats, stacks, positions, rules, straddled, ante_seat, uncapped
    )


def _betting(fields: Fields) -> Betting:
    variant = _required(fields, "variant")
    if not isinstance(variant, str) or variant not in VARIANTS:
        message = _("The variant {variant} is not supported: only Texas Hold'em, as NT, FT or PT.")
        raise Invalid(message.format(variant=brief(variant)))
    return VARIANTS[variant]


def _by_seat(listed: Amounts) -> dict[int, int]:
    """The amounts above zero by seat, in the order listed. Heads-up, PHH lists the button first."""
    seats = (2, 1) if len(listed) == 2 else range(1, len(listed) + 1)
    return {seat: chips for seat, chips in zip(seats, listed, strict=True) if chips}


def _size(fields: Fields, name: str, default: int | None = None) -> int:
    if default and name not in fields:
        return default
    if size := _chips(_required(fields, name), name):
        return size
    raise Invalid(_("`{name}` must be at least 1.").format(name=name))


def _flag(fields: Fields, name: str) -> bool:
    value = fields.get(name, False)
    if not isinstance(value, bool):
        raise Invalid(_("`{name}` must be true or false.").format(name=name))
    return value


def _required(fields: Fields, name: str) -> Any:
    if name not in fields:
        raise Invalid(_("The field `{name}` is missing.").format(name=name))
    return fields[name]


def _chips(value: Any, name: str) -> int:
    whole = type(value) is int or (type(value) is float and value.is_integer())
    if whole and 0 <= value <= _MOST_CHIPS:
        return int(value)
    if whole and abs(value) > _MOST_CHIPS:
        raise Invalid(_("`{name}` has a number that is too large.").format(name=name))
    message = _("`{name}` has {value}, but takes only whole numbers of 0 or more.")
    raise Invalid(message.format(name=name, value=brief(value)))
