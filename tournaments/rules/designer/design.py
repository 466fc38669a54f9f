"""Putting a design together: blinds on a timetable, then colour-ups, then the case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import gcd

from engine.refusal import Invalid
from engine.words import gettext as _
from tournaments.rules import forecast
from tournaments.rules.designer import blinds, case, timetable
from tournaments.rules.designer.blinds import Blinds
from tournaments.rules.designer.request import DesignRequest
from tournaments.rules.structure import MAX_ROWS, Level, Structure, in_force, level_number

USUAL_DEPTH, DEEP, SHALLOW, SHORT = 110, 200, 40, 10  # stacks, in big blinds
TURBO, UNHURRIED = 10, 30  # levels, in minutes
GENTLE, BRISK, STEEP = 1.3, 1.45, 1.7  # a level's blinds against the last's
LEAST_SPARE_LEVELS = 4
MOST_IN_A_COLOUR_UP = 10
UNWIELDY = 100  # chips of one value, for a big blind or in a stack


@dataclass(frozen=True, slots=True)
class Design:
    levels: tuple[Level, ...]
    denominations: list[int]  # the case, less any small chips that are never needed
    outlook: forecast.Outlook
    packing: case.Packing
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class _Climb:
    chip: int
    rungs: list[Blinds]
    first: Blinds
    last: Blinds
    level_minutes: int
    levels: int  # up to the finish

    @property
    def rise(self) -> float:
        return float((self.last.big / self.first.big) ** (1 / max(1, self.levels - 1)))


def design(wish: DesignRequest) -> Design:
    """Raises Invalid, saying what to change, if no structure can meet the wish."""
    wish.check()
    plan = _plan(wish, wish.opening_big_blinds or USUAL_DEPTH)
    if not wish.opening_big_blinds and _has_time_to_spare(wish, plan):
        plan = _plan(wish, DEEP)
    if plan.levels > MAX_ROWS:
        raise _too_many_rows()
    played = blinds.climb(plan.rungs, plan.first, plan.last, plan.levels)
    rows = list(_rows(wish, plan.level_minutes, [*played, *_spare(plan)]))
    if len(rows) > MAX_ROWS:
        raise _too_many_rows()
    values = [value for value in wish.denominations if value >= plan.chip]
    levels = tuple(_close_registration(wish, list(_colour_up(rows, values, plan.levels))))
    packing = case.pack(wish, values, levels)
    outlook = forecast.outlook(levels, wish.chips_in_play, wish.seats)
    warnings = [*_play_warnings(wish, plan, levels), *_chip_warnings(packing, plan.last.big)]
    return Design(levels, values, outlook, packing, warnings)


def _plan(wish: DesignRequest, depth: int) -> _Climb:
    opening, smallest = wish.starting_chips / depth, wish.denominations[0]
    closing = forecast.closing_big_blind(wish.chips_in_play, wish.seats)
    # Chips far below the first blinds stay in the case.
    fine_enough = [
        value
        for value in wish.denominations
        if 3 * value <= opening and value % smallest == wish.starting_chips % value == 0
    ]
    chip = max(fine_enough, default=smallest)
    rungs = blinds.ladder(chip, 2 * wish.chips_in_play)
    first = blinds.nearest(_openers(wish, rungs), opening)
    last = max(first, blinds.nearest(rungs, closing))
    fewest = blinds.fewest_levels(rungs, first, last)
    most = sum(first <= rung <= last for rung in rungs)
    minutes = wish.level_minutes or timetable.best_length(wish, last.big / first.big, fewest, most)
    if minutes is None or (levels := timetable.last_level(wish, minutes)[0]) < fewest:
        raise _too_little_time(wish, fewest)
    return _Climb(chip, rungs, first, last, minutes, levels)


def _openers(wish: DesignRequest, rungs: Sequence[Blinds]) -> list[Blinds]:
    """Unless a depth is asked for, the plainest blinds that leave room to play."""
    if wish.opening_big_blinds:
        return [rung for rung in rungs if rung.big * SHORT <= wish.starting_chips]
    roomy = [rung for rung in rungs if rung.big * SHALLOW <= wish.starting_chips]
    return [rung for rung in roomy if not rung.oddness] or [rungs[0]]


def _has_time_to_spare(wish: DesignRequest, plan: _Climb) -> bool:
    if wish.level_minutes:
        return plan.rise <= GENTLE
    return plan.level_minutes > UNHURRIED and plan.rise <= BRISK


def _too_little_time(wish: DesignRequest, fewest: int) -> Invalid:
    said = _("Even if they double, the blinds need {count} levels to end this event.")
    if lengths := timetable.possible_lengths(wish, fewest):
        advice = _("Make the levels {minutes} minutes or shorter, or allow more time.")
        return Invalid(f"{said.format(count=fewest)} {advice.format(minutes=lengths[-1])}")
    return Invalid(f"{said.format(count=fewest)} {_('Allow more time.')}")


def _too_many_rows() -> Invalid:
    said = _("That needs more than {rows} levels and breaks. Make the levels longer.")
    return Invalid(said.format(rows=MAX_ROWS))


def _spare(plan: _Climb) -> Iterator[Blinds]:
    """On at much the same rate, to where no event could still be going."""
    rung, made, rise = plan.last, 0, min(BRISK, max(GENTLE, plan.rise))
    while made < LEAST_SPARE_LEVELS or rung.big < forecast.OVERRUN * plan.last.big:
        higher = [each for each in plan.rungs if rung.leads_to(each) and each != rung]
        rung, made = blinds.nearest(higher, rung.big * rise), made + 1
        yield rung


def _rows(wish: DesignRequest, level_minutes: int, stakes: Sequence[Blinds]) -> Iterator[Level]:
    slots = timetable.slots(wish, level_minutes)
    for number, each in enumerate(stakes, 1):
        if (slot := next(slots)).is_break:
            yield Level(slot.minutes * 60, is_break=True)
            slot = next(slots)
        ante = each.big if wish.ante_from_level and number >= wish.ante_from_level else 0
        yield Level(slot.minutes * 60, each.small, each.big, ante, betting=wish.betting)


def _colour_up(rows: Structure, values: Sequence[int], last_level: int) -> Iterator[Level]:
    """At the first break after a chip's last use, unless it is in the way before then."""
    has_breaks = any(row.is_break for row in rows)
    for position, row in enumerate(rows):
        ahead = rows[position + 1 :]
        big_blind = in_force(rows, position + 1).big_blind
        in_the_way = not has_breaks or big_blind >= UNWIELDY * values[0]
        is_time = row.is_break or (in_the_way and not any(each.is_break for each in ahead[:3]))
        going = 0
        if is_time and level_number(rows, position) < last_level:
            common = gcd(*(amount for each in ahead for amount in each.stakes))
            for n, value in enumerate(values[: MOST_IN_A_COLOUR_UP + 1]):
                if common % value == 0 and 3 * value <= big_blind:
                    going = n
        yield replace(row, colour_up=tuple(values[:going]))
        values = values[going:]


def _close_registration(wish: DesignRequest, rows: list[Level]) -> list[Level]:
    if wish.registration_minutes is None:
        return rows
    ends = forecast.ends_of(rows)
    in_time = [n for n, end in enumerate(ends) if end < wish.minutes * 60] or [0]
    if isinstance(wish.registration_minutes, int):
        wanted = wish.registration_minutes * 60
    else:
        wanted = next((ends[n] for n in in_time if rows[n].is_break), wish.minutes * 60 // 3)
    position = next((n for n in in_time if ends[n] >= wanted), in_time[-1])
    position += rows[position + 1].is_break  # the desk stays open through a break
    rows[position] = replace(rows[position], ends_registration=True)
    return rows


def _play_warnings(wish: DesignRequest, plan: _Climb, levels: Structure) -> Iterator[str]:
    depth, minutes = wish.starting_chips // plan.first.big, plan.level_minutes
    if depth < (0.8 * wish.opening_big_blinds if wish.opening_big_blinds else SHALLOW):
        said = _("Stacks open at only {depth} big blinds. Give more chips, or add smaller ones.")
        yield said.format(depth=depth)
    if minutes < TURBO and not wish.level_minutes:
        said = _(
            "To finish in time, levels last {minutes} min, which is only a few hands with real "
            "cards. Allow more time if you can."
        )
        yield said.format(minutes=minutes)
    if wish.level_minutes and plan.rise > STEEP:
        yield _("The blinds nearly double at every level. Shorter levels would be smoother.")
    big_blinds = [row.big_blind for row in levels if not row.is_break]
    if len(set(big_blinds)) < len(big_blinds):
        yield _(
            "Some blinds are played twice, as there are more levels than round blinds to fill "
            "them. Make the levels longer, or give more chips."
        )
    if (wish.ante_from_level or 0) > plan.levels:
        said = _("The event should end in level {last}, before the ante begins.")
        yield said.format(last=plan.levels)
    for position, row in enumerate(levels):
        if not row.ends_registration:
            continue
        if (late := wish.starting_chips // in_force(levels, position).big_blind) < SHORT:
            said = _("The last to register get {depth} BB. Close registration sooner.")
            yield said.format(depth=late)


def _chip_warnings(packing: case.Packing, last_big_blind: int) -> Iterator[str]:
    for amount in sorted({each.amount for each in packing.handouts if not each.chips}):
        yield _("These chips cannot make up exactly {amount:,}.").format(amount=amount)
    for need in packing.needs:
        if need.short:
            said = _("The case has {held:,} of the {chip:,} chips, and {needed:,} are needed.")
            yield said.format(held=need.held, chip=need.value, needed=need.needed)
    largest = packing.needs[-1].value
    if (count := sum(packing.handouts[0].chips.values())) > UNWIELDY:
        yield _("A starting stack takes {count:,} chips. Add larger ones.").format(count=count)
    if 2 * last_big_blind > UNWIELDY * largest:
        said = _(
            "At the finish a big blind takes {count:,} of your largest chip, the {chip:,}. "
            "Add larger ones."
        )
        yield said.format(count=last_big_blind // largest, chip=largest)
