"""Writing a hand as PHH. It works from a view, so it names no card that the viewer may not see."""

from collections.abc import Iterable, Iterator, Mapping
from math import inf
from typing import Any

import tomli_w

from engine.cards import UNKNOWN, Cards
from engine.phh.fields import VARIANTS
from engine.phh.notation import OURS
from engine.setup import Setup
from engine.stakes import BOARD_SIZE, TDA, AnteKind, Betting, Street
from engine.state import Did
from engine.visibility import PublicView, View, holes_in, public_part


def fields_of(view: View, names: Mapping[int, str] | None = None, **more: Any) -> dict[str, Any]:
    """The hand's PHH fields.

    `names` are by seat. `more` are PHH's optional fields, such as `event` and `hand`.
    """
    public = public_part(view)
    setup, stakes = public.setup, public.setup.stakes
    seats = [player.seat for player in public.players]
    fields: dict[str, Any] = {
        "variant": next(code for code, betting in VARIANTS.items() if betting is stakes.betting),
        "ante_trimming_status": not stakes.ante or stakes.ante_kind is AnteKind.EVERY_PLAYER,
        **_forced_bets(setup, seats),
    }
    if stakes.betting is Betting.FIXED_LIMIT:
        fields["small_bet"] = stakes.bet_size(Street.PREFLOP)
        fields["big_bet"] = stakes.bet_size(Street.RIVER)
    else:
        fields["min_bet"] = stakes.bet_size(Street.PREFLOP)
    fields["starting_stacks"] = [setup.stack_of(seat) for seat in seats]
    fields["actions"] = list(_actions(public, holes_in(view)))
    fields["seats"] = seats
    if names:
        fields["players"] = [names.get(seat, "") for seat in seats]
    if public.result:
        fields["finishing_stacks"] = [player.stack for player in public.players]
    return fields | more | _house_fields(public)


def dumps(fields: Mapping[str, Any]) -> str:
    """One hand, for a .phh file. A list stays on one line, as in other programs' files."""
    return "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items())


def dump_many(hands: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """The pieces of a .phhs file, a hand at a time."""
    for number, fields in enumerate(hands, 1):
        yield f"[{number}]\n{dumps(fields)}\n"


def _toml(value: Any) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")


def _forced_bets(setup: Setup, seats: list[int]) -> dict[str, list[int]]:
    stakes, positions = setup.stakes, setup.positions
    listed = seats[::-1] if len(seats) == 2 else seats
    blinds = {positions.small_blind: stakes.small_blind, positions.big_blind: stakes.big_blind}
    blinds |= {straddle.seat: straddle.chips for straddle in setup.straddles}
    everyone = stakes.ante_kind is AnteKind.EVERY_PLAYER
    paying = seats if everyone else [setup.ante_seat or positions.big_blind]
    return {
        "antes": [stakes.ante if seat in paying else 0 for seat in listed],
        "blinds_or_straddles": [blinds.get(seat, 0) for seat in listed],
    }


def _house_fields(public: PublicView) -> dict[str, Any]:
    """The fields for house rules, leaving out those whose value a reader would assume."""
    setup, stakes, rules = public.setup, public.setup.stakes, public.setup.rules
    cap = inf if setup.last_two else rules.bet_cap
    dead = setup.positions.small_blind is None
    unguessable = setup.straddles or stakes.small_blind != stakes.big_blind // 2
    fields = {
        "_smallest_chip": (rules.smallest_chip, rules.smallest_chip != TDA.smallest_chip),
        "_bet_cap": (cap, stakes.betting is Betting.FIXED_LIMIT and cap != TDA.bet_cap),
        "_dead_small_blind": (stakes.small_blind, dead and unguessable),
        "_ante_first": (True, rules.ante_first),
        "_antes_in_pot_limit": (True, rules.antes_in_pot_limit),
        "_run_it_twice": (True, len(public.boards) > 1),
    }
    return {name: value for name, (value, needed) in fields.items() if needed}


def _actions(public: PublicView, holes: Mapping[int, Cards]) -> Iterator[str]:
    who = {player.seat: f"p{number}" for number, player in enumerate(public.players, 1)}
    for seat, player in who.items():
        yield f"d dh {player} {''.join(holes[seat])}"
    for step in public.log:
        player = who[step.seat] if step.seat else ""
        match step.did:
            case Did.FOLD if step.ruled:
                yield f"{OURS} forfeit {player} {step.to}"
            case _ if step.ruled:
                yield f"{OURS} let-stand {player} {step.to}"
            case Did.CORRECT:
                yield f"{OURS} correct {player} {who[step.winners[0]]} {step.chips}"
            case Did.FOLD:
                yield f"{player} f"
            case Did.CHECK | Did.CALL:
                yield f"{player} cc"
            case Did.BET | Did.RAISE | Did.COMPLETE:
                yield f"{player} cbr {step.to}"
            case Did.BOARD:
                dealt = slice(BOARD_SIZE[step.street - 1], BOARD_SIZE[step.street])
                yield f"d db {''.join(public.boards[step.run][dealt])}"
            case Did.SHOW if step.seat and UNKNOWN not in holes[step.seat]:
                yield f"{player} sm {''.join(holes[step.seat])}"
            case Did.MUCK:
                yield f"{player} sm"
            case Did.KILL:
                yield f"{OURS} kill {player}"
            case Did.VOID:
                yield f"{OURS} void"
            case Did.AWARD:
                yield f"{OURS} award {' '.join(who[seat] for seat in step.winners)}"
            case Did.RUN_IT_TWICE:
                yield f"{OURS} run-it-twice"
