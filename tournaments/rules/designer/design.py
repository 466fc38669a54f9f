"""Making a design: first the blinds and their timetable, then colour-ups, then the chip case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import gcd

from engine.refusal import Invalid
from engine.translation import gettext as _
from tournaments.rules import forecast
from tournaments.rules.designer import blinds, case, timetable
from tournaments.rules.designer.blinds import Blinds
from tournaments.rules.designer.request import DesignRequest
from tournaments.rules.structure import MAX_ROWS, Level, Structure, in_force, level_number

USUAL_DEPTH, DEEP, SHALLOW, SHORT = 110, 200, 40, 10  # stacks, in big blinds
TURBO, UNHURRIED = 10, 30  # levels, in minutes
GENTLE, BRISK, STEEP = 1.3, 1.45, 1.7  # the ratio of a level's blinds to the previous level's
LEAST_SPARE_LEVELS = 4
MOST_IN_A_COLOUR_UP = 10
UNWIELDY = 100  # this many chips are too many for a big blind or a stack


@dataclass(frozen=True, slots=True)
class Design:
    levels: tuple[Level, ...]
    denominations: list[int]  # the case, less any small chips that are never needed
    outlook: forecast.Outlook
    packing: case.Packing
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class _Climb:
    """The outline of a design: its smallest chip, first and last blinds, and its levels' length."""

    chip: int
    rungs: list[Blinds]
    first: Blinds
    last: Blinds
    level_minutes: int
    levels: int  # how many levels there are up to the expected finish

    @property
    def rise(self) -> float:
        return float((self.last.big / self.first.big) ** (1 / max(1, self.levels - 1)))


def design(request: DesignRequest) -> Design:
    """Design a structure. Raises `Invalid`, saying what to change, if none meets the request."""
    request.check()
    plan = _plan(request, request.opening_big_blinds or USUAL_DEPTH)
    if not request.opening_big_blinds and _has_time_to_spare(request, plan):
        plan = _plan(request, DEEP)
    if plan.levels > MAX_ROWS:
        raise _too_many_rows()
    played = blinds.climb(plan.rungs, plan.first, plan.last, plan.levels)
    rows = list(_rows(request, plan.level_minutes, [*played, *_spare_levels(plan)]))
    if len(rows) > MAX_ROWS:
        raise _too_many_rows()
    values = [value for value in request.denominations if value >= plan.chip]
    levels = tuple(_close_registration(request, list(_colour_up(rows, values, plan.levels))))
    packing = case.pack(request, values, levels)
    outlook = forecast.outlook(levels, request.chips_in_play, request.seats)
    warnings = [*_play_warnings(request, plan, levels), *_chip_warnings(packing, plan.last.big)]
    return Design(levels, values, outlook, packing, warnings)


def _plan(request: DesignRequest, depth: int) -> _Climb:
    opening, smallest = request.starting_chips / depth, request.denominations[0]
    closing = forecast.closing_big_blind(request.chips_in_play, request.seats)
    # Chips far below the first blinds stay in the case.
    fine_enough = [
        value
        for value in request.denominations
        if 3 * value <= opening and value % smallest == request.starting_chips % value == 0
    ]
    chip = max(fine_enough, default=smallest)
    rungs = blinds.ladder(chip, 2 * request.chips_in_play)
    first = blinds.nearest(_openers(request, rungs), opening)
    last = max(first, blinds.nearest(rungs, closing))
    fewest = blinds.fewest_levels(rungs, first, last)
    most = sum(first <= rung <= last for rung in rungs)
    minutes = request.level_minutes or timetable.best_length(
        request, last.big / first.big, fewest, most
    )
    if minutes is None or (levels := timetable.last_level(request, minutes)[0]) < fewest:
        raise _too_little_time(request, fewest)
    return _Climb(chip, rungs, first, last, minutes, levels)


def _openers(request: DesignRequest, rungs: Sequence[Blinds]) -> list[Blinds]:
    """The candidates for the first level's blinds.

    Unless the request gives a depth, only the roundest blinds that leave deep enough stacks
    qualify.
    """
    if request.opening_big_blinds:
        return [rung for rung in rungs if rung.big * SHORT <= request.starting_chips]
    roomy = [rung for rung in rungs if rung.big * SHALLOW <= request.starting_chips]
    return [rung for rung in roomy if not rung.oddness] or [rungs[0]]


def _has_time_to_spare(request: DesignRequest, plan: _Climb) -> bool:
    if request.level_minutes:
        return plan.rise <= GENTLE
    return plan.level_minutes > UNHURRIED and plan.rise <= BRISK


def _too_little_time(request: DesignRequest, fewest: int) -> Invalid:
    message = _("Even if they double, the blinds need {count} levels to end this event.")
    if lengths := timetable.possible_lengths(request, fewest):
        advice = _("Make the levels {minutes} minutes or shorter, or allow more time.")
        return Invalid(f"{message.format(count=fewest)} {advice.format(minutes=lengths[-1])}")
    return Invalid(f"{message.format(count=fewest)} {_('Allow more time.')}")


def _too_many_rows() -> Invalid:
    message = _("That needs more than {rows} levels and breaks. Make the levels longer.")
    return Invalid(message.format(rows=MAX_ROWS))


def _spare_levels(plan: _Climb) -> Iterator[Blinds]:
    """Levels beyond the expected finish, at a similar rate, up to blinds that nobody reaches."""
    rung, made, rise = plan.last, 0, min(BRISK, max(GENTLE, plan.rise))
    while made < LEAST_SPARE_LEVELS or rung.big < forecast.OVERRUN * plan.last.big:
        higher = [
            candidate for candidate in plan.rungs if rung.leads_to(candidate) and candidate != rung
        ]
        rung, made = blinds.nearest(higher, rung.big * rise), made + 1
        yield rung


def _rows(request: DesignRequest, level_minutes: int, stakes: Sequence[Blinds]) -> Iterator[Level]:
    slots = timetable.slots(request, level_minutes)
    for number, rung in enumerate(stakes, 1):
        if (slot := next(slots)).is_break:
            yield Level(slot.minutes * 60, is_break=True)
            slot = next(slots)
        ante = rung.big if request.ante_from_level and number >= request.ante_from_level else 0
        yield Level(slot.minutes * 60, rung.small, rung.big, ante, betting=request.betting)


def _colour_up(rows: Structure, values: Sequence[int], last_level: int) -> Iterator[Level]:
    """The rows with colour-ups added.

    A chip goes at the first break after its last use. It goes sooner if there are no breaks, or if
    it has become a nuisance and no break is near.
    """
    has_breaks = any(row.is_break for row in rows)
    for position, row in enumerate(rows):
        ahead = rows[position + 1 :]
        big_blind = in_force(rows, position + 1).big_blind
        in_the_way = not has_breaks or big_blind >= UNWIELDY * values[0]
        is_time = row.is_break or (in_the_way and not any(later.is_break for later in ahead[:3]))
        going = 0
        if is_time and level_number(rows, position) < last_level:
            common = gcd(*(amount for later in ahead for amount in later.stakes))
            for n, value in enumerate(values[: MOST_IN_A_COLOUR_UP + 1]):
                if common % value == 0 and 3 * value <= big_blind:
                    going = n
        yield replace(row, colour_up=tuple(values[:going]))
        values = values[going:]


def _close_registration(request: DesignRequest, rows: list[Level]) -> list[Level]:
    if request.registration_minutes is None:
        return rows
    ends = forecast.ends_of(rows)
    in_time = [n for n, end in enumerate(ends) if end < request.minutes * 60] or [0]
    if isinstance(request.registration_minutes, int):
        wanted = request.registration_minutes * 60
    else:
        wanted = next((ends[n] for n in in_time if rows[n].is_break), request.minutes * 60 // 3)
    position = next((n for n in in_time if ends[n] >= wanted), in_time[-1])
    position += rows[position + 1].is_break  # the desk stays open through a break
    rows[position] = replace(rows[position], ends_registration=True)
    return rows


def _play_warnings(request: DesignRequest, plan: _Climb, levels: Structure) -> Iterator[str]:
    depth, minutes = request.starting_chips // plan.first.big, plan.level_minutes
    if depth < (0.8 * request.opening_big_blinds if request.opening_big_blinds else SHALLOW):
        message = _("Stacks open at only {depth} big blinds. Give more chips, or add smaller ones.")
        yield message.format(depth=depth)
    if minutes < TURBO and not request.level_minutes:
        message = _(
            "To finish in time, levels last {minutes} min, which is only a few hands with real "
            "cards. Allow more time if you can."
        )
        yield message.format(minutes=minutes)
    if request.level_minutes and plan.rise > STEEP:
        yield _("The blinds nearly double at every level. Shorter levels would be smoother.")
    big_blinds = [row.big_blind for row in levels if not row.is_break]
    if len(set(big_blinds)) < len(big_blinds):
        yield _(
            "Some blinds are played twice, as there are more levels than round blinds to fill "
            "them. Make the levels longer, or give more chips."
        )
    if (request.ante_from_level or 0) > plan.levels:
        message = _("The event should end in level {last}, before the ante begins.")
        yield message.format(last=plan.levels)
    for position, row in enumerate(levels):
        if not row.ends_registration:
            continue
        if (late := request.starting_chips // in_force(levels, position).big_blind) < SHORT:
            message = _("The last to register get {depth} BB. Close registration sooner.")
            yield message.format(depth=late)


def _chip_warnings(packing: case.Packing, last_big_blind: int) -> Iterator[str]:
    for amount in sorted({handout.amount for handout in packing.handouts if not handout.chips}):
        yield _("These chips cannot make up exactly {amount:,}.").format(amount=amount)
    for need in packing.needs:
        if need.short:
            message = _("The case has {held:,} of the {chip:,} chips, and {needed:,} are needed.")
            yield message.format(held=need.held, chip=need.value, needed=need.needed)
    largest = packing.needs[-1].value
    if (count := sum(packing.handouts[0].chips.values())) > UNWIELDY:
        yield _("A starting stack takes {count:,} chips. Add larger ones.").format(count=count)
    if 2 * last_big_blind > UNWIELDY * largest:
        message = _(
            "At the finish a big blind takes {count:,} of your largest chip, the {chip:,}. "
            "Add larger ones."
        )
        yield message.format(count=last_big_blind // largest, chip=largest)
