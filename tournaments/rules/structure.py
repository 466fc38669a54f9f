"""A structure: the levels and breaks of a tournament, in order."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import Any, Self

from engine.refusal import Invalid
from engine.stakes import MAX_CHIPS, AnteKind, Betting
from engine.translation import gettext as _
from tournaments.rules import games

MAX_ROWS = 500
MAX_SECONDS = 24 * 60 * 60
LONGEST_GAME, LONGEST_NOTE = 40, 80
FEWEST_STARTING_BLINDS = 10
MOST_UNITS_TRIED = 10_000  # real chips make every multiple of their common factor beyond this

# What a chip is changed up to in an ordinary set.
NEXT_CHIP = {
    1: 5,
    5: 25,
    25: 100,
    100: 500,
    500: 1_000,
    1_000: 5_000,
    5_000: 25_000,
    25_000: 100_000,
    100_000: 500_000,
}
ORDINARY_SET = tuple(sorted({*NEXT_CHIP, *NEXT_CHIP.values()}))
FLAGS = ("ends_registration", "ends_rebuys", "pause_after", "end_of_day")


class BadStructure(Invalid):
    """A structure that cannot be played. The message names the row."""


@dataclass(frozen=True, slots=True)
class Level:
    """One row of a structure: a playing level or a break, and what happens when it ends."""

    seconds: int  # 0 only for an imported row that gave no length
    small_blind: int = 0
    big_blind: int = 0
    ante: int = 0
    ante_kind: AnteKind = AnteKind.BIG_BLIND
    betting: Betting = Betting.NO_LIMIT
    is_break: bool = False
    colour_up: tuple[int, ...] = ()  # the chip values taken out of play
    ends_registration: bool = False
    ends_rebuys: bool = False
    pause_after: bool = False
    end_of_day: bool = False
    game: str = ""  # empty for Hold'em
    limits: tuple[int, ...] = ()  # the small and big bets, unless they are one and two big blinds
    bring_in: int = 0
    note: str = ""

    @property
    def stakes(self) -> tuple[int, ...]:
        """Every amount that has to be paid in chips."""
        return self.small_blind, self.big_blind, self.ante, self.bring_in, *self.limits

    @property
    def opening_bet(self) -> int:
        """What stacks are measured in: the big blind, or in stud the small bet."""
        return self.big_blind or sum(self.limits[:1])

    @property
    def usual_limits(self) -> tuple[int, int]:
        return self.big_blind, 2 * self.big_blind

    @property
    def headline(self) -> tuple[int, ...]:
        """The two amounts by which a level is known: its blinds, or in stud its limits."""
        return (self.small_blind, self.big_blind) if self.big_blind else self.limits or (0, 0)

    @property
    def stops_clock(self) -> bool:
        return self.pause_after or self.end_of_day

    def as_json(self) -> dict[str, Any]:
        """The form that is stored and published. Optional fields appear only when set."""
        row: dict[str, Any]
        if self.is_break:
            row = {"break": True}
        else:
            row = {"small_blind": self.small_blind, "big_blind": self.big_blind, "ante": self.ante}
            if self.ante:
                row["ante_kind"] = self.ante_kind.value
            if self.betting is not Betting.NO_LIMIT:
                row["betting"] = self.betting.value
            more = {"game": self.game, "limits": list(self.limits), "bring_in": self.bring_in}
            row |= {name: value for name, value in more.items() if value}
        row["seconds"] = self.seconds or None
        if self.note:
            row["note"] = self.note
        if self.colour_up:
            row["colour_up"] = list(self.colour_up)
        return row | {flag: True for flag in FLAGS if getattr(self, flag)}

    @classmethod
    def from_json(cls, row: Mapping[str, Any]) -> Self:
        shared: dict[str, Any] = {flag: bool(row.get(flag)) for flag in FLAGS}
        shared |= {"seconds": row.get("seconds") or 0, "colour_up": tuple(row.get("colour_up", ()))}
        shared["note"] = row.get("note", "")
        if row.get("break"):
            return cls(is_break=True, **shared)
        big_blind, ante = row.get("big_blind", 0), row.get("ante", 0)
        return cls(
            small_blind=row.get("small_blind", 0),
            big_blind=big_blind,
            ante=ante,
            ante_kind=AnteKind(row.get("ante_kind") or likely_ante_kind(ante, big_blind)),
            betting=Betting(row.get("betting") or Betting.NO_LIMIT),
            game=row.get("game", ""),
            limits=tuple(row.get("limits", ())),
            bring_in=row.get("bring_in", 0),
            **shared,
        )

    def tidied(self) -> Self:
        """A level as typed or imported, with the betting that its game or its limits imply."""
        betting, named = self.betting, games.bettings_named(self.game)
        if betting is Betting.NO_LIMIT:
            betting = next(iter(named), Betting.FIXED_LIMIT if self.limits else betting)
        is_usual = betting is Betting.FIXED_LIMIT and self.limits == self.usual_limits
        game = "" if games.is_holdem(self.game) else self.game
        return replace(
            self, betting=betting, game=game, limits=() if is_usual and not game else self.limits
        )


Structure = Sequence[Level]


def from_json(rows: Sequence[Mapping[str, Any]]) -> tuple[Level, ...]:
    return _parsed(json.dumps(rows))


@lru_cache(maxsize=128)  # every request and every sweep reads a structure, and few ever change
def _parsed(text: str) -> tuple[Level, ...]:
    return tuple(Level.from_json(row) for row in json.loads(text))


def as_json(levels: Structure) -> list[dict[str, Any]]:
    return [level.as_json() for level in levels]


def likely_ante_kind(ante: int, big_blind: int) -> AnteKind:
    """Guess who pays the ante: everyone if it is under half the big blind, else the big blind."""
    by_everyone = 0 < ante * 2 < big_blind or (ante and not big_blind)
    return AnteKind.EVERY_PLAYER if by_everyone else AnteKind.BIG_BLIND


def level_number(levels: Structure, position: int) -> int:
    """This row's level number. Breaks are not counted, so a break has the previous level's."""
    return max(1, sum(not level.is_break for level in levels[: position + 1]))


def position_of(levels: Structure, number: int) -> int | None:
    """The row of the playing level with this number, if there is one."""
    playing = [position for position, level in enumerate(levels) if not level.is_break]
    return playing[number - 1] if 1 <= number <= len(playing) else None


def in_force(levels: Structure, position: int) -> Level:
    """The playing level at this row. In a break, the one that play comes back to."""
    rows = [*levels[position:], *reversed(levels[:position])]
    return next(level for level in rows if not level.is_break)


def smallest_chip(levels: Structure, position: int, denominations: Collection[int] = ()) -> int:
    """The smallest chip in play at this row.

    That is the largest chip with which every level can be paid, or the next chip up after a
    colour-up. With no `denominations`, an ordinary set is assumed.
    """
    case = sorted(denominations or ORDINARY_SET)
    next_chip = dict(pairwise(case))

    def makes(chip: int, level: Level) -> bool:
        return _can_pay(case[case.index(chip) :], level)

    enough = (chip for chip in reversed(next_chip) if all(makes(chip, row) for row in levels))
    first = next(enough, case[0])
    removed = max((chip for level in levels[:position] for chip in level.colour_up), default=0)
    changed_up = next_chip.get(removed, first)
    return max(first, changed_up) if makes(changed_up, in_force(levels, position)) else first


def row_name(levels: Structure, position: int) -> str:
    number = level_number(levels, position)
    if not levels[position].is_break:
        return _("Level {number}").format(number=number)
    if all(level.is_break for level in levels[:position]):
        return _("Break before level 1")
    return _("Break after level {number}").format(number=number)


def check(levels: Structure) -> None:
    """Raise BadStructure unless these levels can be played."""
    if all(level.is_break for level in levels):
        raise BadStructure(_("A structure needs at least one playing level."))
    if len(levels) > MAX_ROWS:
        raise BadStructure(_("A structure can have at most {rows} rows.").format(rows=MAX_ROWS))
    for position, level in enumerate(levels):
        if fault := fault_in(level):
            raise BadStructure(f"{row_name(levels, position)}: {fault}")
    if sum(level.ends_registration for level in levels) > 1:
        raise BadStructure(_("Registration can end on one row only."))
    if sum(level.ends_rebuys for level in levels) > 1:
        raise BadStructure(_("Rebuys can end on one row only."))


def fault_in(level: Level) -> str | None:
    if not 1 <= level.seconds <= MAX_SECONDS:
        return _("the length must be between 1 second and 24 hours.")
    if not all(0 < chip <= MAX_CHIPS for chip in level.colour_up):
        return _("a chip to colour up needs a value above zero.")
    if len(level.game) > LONGEST_GAME or len(level.note) > LONGEST_NOTE:
        message = _("a game’s name has at most {game} characters, and a note {note}.")
        return message.format(game=LONGEST_GAME, note=LONGEST_NOTE)
    if level.is_break:
        return None
    if not all(0 <= amount <= MAX_CHIPS for amount in level.stakes):
        return _("blinds and antes must be between 0 and {most:,}.").format(most=MAX_CHIPS)
    if level.limits and not (len(level.limits) == 2 and 0 < level.limits[0] <= level.limits[1]):
        return _("the limits are a small bet and a big bet, like 200/400.")
    if level.limits and level.betting is not Betting.FIXED_LIMIT:
        return _("only a fixed-limit game has limits.")
    if level.big_blind == 0 and not (level.game and level.limits):
        stud = _("a game with no blinds needs its name and its limits.")
        return stud if level.game or level.limits else _("the big blind is missing.")
    if level.bring_in and not level.game:
        return _("Hold’em has no bring-in. Name the game.")
    if level.ante and not level.big_blind and level.ante_kind is not AnteKind.EVERY_PLAYER:
        return _("with no blinds, the ante is paid by everyone.")
    if level.small_blind > level.big_blind:
        return _("the small blind ({small:,}) is above the big blind ({big:,}).").format(
            small=level.small_blind, big=level.big_blind
        )
    return None


def warnings(levels: Structure, denominations: Collection[int] = (), stack: int = 0) -> list[str]:
    """What is playable but probably not meant. With no `denominations`, the set is ordinary."""
    short = _short_stack(levels, stack) if stack else ()
    return [*short, *_falling_blinds(levels), *_missing_chips(levels, denominations)]


def can_make(amount: int, chips: Collection[int]) -> bool:
    """Whether these values can make `amount` with no change: 20s and 50s make 70, but not 30."""
    usable = [chip for chip in chips if chip <= amount]
    unit = gcd(*usable)
    if not usable or amount % unit:
        return False
    units = amount // unit
    if unit in usable or units > MOST_UNITS_TRIED:
        return True
    sums = 1  # bit n says that n units can be made
    for chip in usable:
        step = chip // unit
        while step <= units:
            sums, step = (sums | sums << step) & ((2 << units) - 1), 2 * step
    return bool(sums >> units)


def _short_stack(levels: Structure, stack: int) -> Iterator[str]:
    first = next((level for level in levels if not level.is_break), None)
    if first and stack < FEWEST_STARTING_BLINDS * first.opening_bet:
        message = _(
            "A starting stack of {stack:,} chips is under {fewest} big blinds at level 1 "
            "({small:,} / {big:,}). Give more chips, or start with smaller blinds."
        )
        blinds = dict(zip(("small", "big"), first.headline, strict=True))
        yield message.format(stack=stack, fewest=FEWEST_STARTING_BLINDS, **blinds)


def _falling_blinds(levels: Structure) -> Iterator[str]:
    # In a mixed game each game climbs its own ladder.
    previous: dict[tuple[str, Betting], Level] = {}
    for position, level in enumerate(levels):
        if level.is_break:
            continue
        before = previous.get((level.game, level.betting), level)
        if level.big_blind < before.big_blind:
            yield _("{level}: the big blind falls from {was:,} to {now:,}.").format(
                level=row_name(levels, position), was=before.big_blind, now=level.big_blind
            )
        elif level.small_blind < before.small_blind:
            yield _("{level}: the small blind falls from {was:,} to {now:,}.").format(
                level=row_name(levels, position), was=before.small_blind, now=level.small_blind
            )
        previous[level.game, level.betting] = level


def _missing_chips(levels: Structure, denominations: Collection[int]) -> Iterator[str]:
    # A chip that is coloured up must have been in the set, however unusual it is.
    named = {chip for level in levels for chip in level.colour_up}
    case = set(denominations) or {*ORDINARY_SET, *named}
    left = set(case)
    for position, level in enumerate(levels):
        if not _can_pay(left, level):
            removed = sorted(case - left, reverse=True)
            missed = (
                chip for chip in removed if _can_pay({c for c in case if c >= chip} | left, level)
            )
            if chip := next(missed, None):
                message = _("{level} ({small:,} / {big:,}) still needs the {chip:,} chips.")
            else:
                message = _("{level} ({small:,} / {big:,}) cannot be paid with this event’s chips.")
            name, (small, big) = row_name(levels, position), level.headline
            yield message.format(level=name, small=small, big=big, chip=chip)
        for chip in sorted(set(level.colour_up) - case):
            message = _("{row} colours up the {chip:,} chips, which this event does not have.")
            yield message.format(row=row_name(levels, position), chip=chip)
        left -= set(level.colour_up)
        if not denominations:  # assume that smaller chips of the ordinary set went too
            left = {chip for chip in left if chip > max(level.colour_up, default=0)}


def _can_pay(chips: Collection[int], level: Level) -> bool:
    return all(can_make(amount, chips) for amount in level.stakes if amount)
