"""A season's rules, and the points that they give for one result."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, Field, PlainSerializer, field_validator

from common.field_types import NO_EXTRA_FIELDS, Count
from engine.translation import gettext as _
from engine.translation import gettext_lazy
from leagues.rules import formula
from leagues.rules.arithmetic import ZERO, hundredths
from leagues.rules.formula import MOST_POINTS, BadFormula, Inputs
from leagues.rules.results import Outcome, Result, Takings

# A Decimal that is written to JSON as a number. By default pydantic would write a string.
Number = Annotated[Decimal, PlainSerializer(float, return_type=float)]
Points = Annotated[Number, Field(ge=-MOST_POINTS, le=MOST_POINTS, decimal_places=2)]
FormulaText = Annotated[str, Field(max_length=formula.LONGEST)]
PresetName = Literal["field", "ladder", "top_ten", "percent", "stakes", "hunter"]

SAMPLE_FIELDS = (10, 20)  # field sizes that are previewed beside the one that the user typed
SAMPLE_BUY_IN = Decimal(20)


class Preset(NamedTuple):
    title: str
    formula: str


PRESETS: dict[PresetName, Preset] = {
    "field": Preset(gettext_lazy("Top-heavy"), "round(10 * sqrt(entries) / sqrt(place)) - 9"),
    "ladder": Preset(gettext_lazy("A point a place"), "entries - place + 1"),
    "top_ten": Preset(gettext_lazy("Top ten"), "table(place, 25, 18, 15, 12, 10, 8, 6, 4, 2, 1)"),
    "percent": Preset(gettext_lazy("Out of 100"), "round(100 * (entries - place + 1) / entries)"),
    "stakes": Preset(
        gettext_lazy("By buy-in"), "round(10 * sqrt(entries / place) * (1 + log(buy_in + 1)))"
    ),
    "hunter": Preset(gettext_lazy("Knockouts count"), "entries - place + 1 + 2 * knockouts"),
}


def _in_major(amount: Callable[[Result, Takings], int]) -> Callable[[Result, Outcome], Decimal]:
    return lambda result, night: Decimal(amount(result, night.takings)) / night.minor_per_major


_MORE_INPUTS: dict[str, Callable[[Result, Outcome], Any]] = {
    "hits": lambda result, night: result.hits,
    "rebuys": lambda result, night: result.rebuys,
    "add_ons": lambda result, night: result.add_ons,
    "total_rebuys": lambda result, night: night.takings.rebuy_count,
    "total_add_ons": lambda result, night: night.takings.add_on_count,
    "paid": _in_major(lambda result, sold: result.paid_minor or 0),
    "prize": _in_major(lambda result, sold: result.won_minor),
    "buy_in_money": _in_major(lambda result, sold: sold.buy_ins),
    "rebuy_money": _in_major(lambda result, sold: sold.rebuys),
    "add_on_money": _in_major(lambda result, sold: sold.add_ons),
    "collected": _in_major(lambda result, sold: sold.buy_ins + sold.rebuys + sold.add_ons),
    "pool": _in_major(lambda result, sold: sold.pool),
}


class TieBreak(StrEnum):
    FINISHES = "finishes"  # more firsts, then more seconds, and so on
    KNOCKOUTS = "knockouts"
    NIGHTS = "nights"
    LATEST = "latest"  # more points on the last night on which they differed


@dataclass(frozen=True, slots=True)
class Score:
    points: Decimal
    fault: str = ""  # why the formula has no answer, in which case there are no points


class Scoring(BaseModel):
    model_config = NO_EXTRA_FIELDS

    formula: FormulaText = PRESETS["field"].formula
    best: Annotated[Count, Field(ge=1)] | None = Field(
        default=None, description="How many of a player's results count. Null for all"
    )
    tied_places: Literal["share", "best"] = Field(
        default="share",
        description="Whether tied players share their places' points, or each get the best place's",
    )
    tie_breaks: list[TieBreak] = Field(
        default=[TieBreak.FINISHES, TieBreak.KNOCKOUTS], max_length=len(TieBreak)
    )
    night_bonus: Points = Field(default=ZERO, description="For each night played")
    knockout_bonus: Points = ZERO
    win_bonus: Points = ZERO
    regular_bonus: Points = Field(default=ZERO, description="Once, for playing `regular_nights`")
    regular_nights: Annotated[Count, Field(ge=1)] = 10

    @field_validator("formula")
    @classmethod
    def _check_formula(cls, text: str) -> str:
        try:
            formula.read(text)
        except BadFormula as fault:
            raise ValueError(str(fault).removesuffix(".")) from None
        return formula.in_own_words(text)

    @field_validator("tie_breaks")
    @classmethod
    def _drop_repeats(cls, tie_breaks: list[TieBreak]) -> list[TieBreak]:
        return list(dict.fromkeys(tie_breaks))

    def score(self, result: Result, night: Outcome, weight: Decimal) -> Score:
        if result.given_points is not None or result.place is None:
            return Score(hundredths(((result.given_points or ZERO) + result.adjustment) * weight))
        places = range(result.place, result.place + result.sharing)
        places = places if self.tied_places == "share" else places[:1]
        other_inputs = (night.entries, night.players, night.buy_in, result.knockouts)
        # The rest stay at 0 unless they are used, so that more results share a cached answer.
        more = {
            name: _MORE_INPUTS[name](result, night)
            for name in formula.inputs_used(self.formula) & _MORE_INPUTS.keys()
        }
        try:
            points = sum(
                formula.evaluate(self.formula, Inputs(place, *other_inputs, **more))
                for place in places
            )
        except BadFormula as fault:
            return Score(ZERO, str(fault))
        return Score(hundredths((Decimal(points) / len(places) + result.adjustment) * weight))


def sample_places(entries: int) -> list[int]:
    round_numbers = (15, 20, 30, 40, 50, 100, 200, 500, 1000, 5000)
    return [place for place in (*range(1, 11), *round_numbers) if place < entries] + [entries]


def sample(text: str, place: int, entries: int, buy_in: Decimal, knockouts: Decimal) -> Score:
    """What a formula would give, with no re-entries, rebuys, prize or tie."""
    price = round(100 * buy_in)
    result = Result(place, knockouts=knockouts, hits=knockouts, paid_minor=price)
    night = Outcome(
        entries, entries, buy_in, takings=Takings(entries * price, pool=entries * price)
    )
    return Scoring.model_construct(formula=text).score(result, night, Decimal(1))


def weak_spots(text: str) -> list[str]:
    """Warn of ordinary results for which a formula has no answer, once for each cause."""
    one = Decimal(1)
    cases = [
        (_("a winner"), 1, 20, SAMPLE_BUY_IN, one),
        (_("last place"), 20, 20, SAMPLE_BUY_IN, one),
        (_("a player with no knockouts"), 5, 20, SAMPLE_BUY_IN, ZERO),
        (_("a free event"), 5, 20, ZERO, one),
        (_("a field of 1,000"), 5, 1000, SAMPLE_BUY_IN, one),
    ]
    faults: dict[str, str] = {}
    for case, place, entries, buy_in, knockouts in cases:
        faults.setdefault(sample(text, place, entries, buy_in, knockouts).fault, case)
    message = _("There would be no points for {case}. {fault}")
    return [message.format(case=case, fault=fault) for fault, case in faults.items() if fault]
