"""A tournament's terms: all of its settings except the structure and the payouts."""

from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, Self
from zoneinfo import available_timezones

from babel import Locale, UnknownLocaleError, numbers
from pydantic import AwareDatetime, BaseModel, Field, field_validator, model_validator

from common.field_types import (
    NO_EXTRA_FIELDS,
    NOT_BOOL,
    Chips,
    Count,
    Id,
    LineOfText,
    Minor,
    Name,
    Notes,
)
from engine.refusal import Invalid
from engine.stakes import HOME_GAME, TDA, WSOP
from engine.translation import ENGLISH, languages, one_of, tag_for
from engine.translation import gettext as _
from tournaments.rules.display import Display
from tournaments.rules.prices import Price
from tournaments.rules.table_fields import TableList, TableSizes

Seats = Annotated[int, Field(ge=2, le=10), NOT_BOOL]
Seconds = Annotated[int, Field(ge=5, le=300), NOT_BOOL]
TimeBanks = Annotated[int, Field(ge=0, le=50), NOT_BOOL]
Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=2)]
HOUSE_TERMS = (
    *("bet_cap", "ante_first", "antes_in_pot_limit", "rank_busts_after_ante"),
    *("straddles", "run_it_twice"),
)
ROOM_TERMS = (
    *("seats_per_table", "final_table_size", "largest_gap", "balancing", "redraw_at"),
    *("floor_plan_id", "use_tables", "cap_seats", "table_sizes", "late_seats", "hold_breaks"),
    *("dealt", "turn_seconds", "time_bank_seconds", *HOUSE_TERMS),
    *("switch_games", "games", "hands_per_game", "limit_blinds_times", "format"),
)
House = Literal["tda", "wsop", "home"]
HOUSES: dict[House, dict[str, Any]] = {
    "tda": {name: getattr(TDA, name) for name in HOUSE_TERMS},
    "wsop": {name: getattr(WSOP, name) for name in HOUSE_TERMS},
    "home": {name: getattr(HOME_GAME, name) for name in HOUSE_TERMS},
}


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones())


def plausible_date(moment: datetime | None) -> datetime | None:
    if moment and not 1970 < moment.year < 3000:
        raise ValueError(_("that year cannot be right"))
    return moment


class Terms(BaseModel):
    model_config = NO_EXTRA_FIELDS

    name: Name = ""
    public: bool = Field(
        default=True,
        description="False hides it from all but holders of its link. On a server with an https "
        "address, the `home` preset makes it false",
    )
    indexable: bool = Field(
        default=False, description="Search engines may list its pages, while it is public"
    )
    archived: bool = Field(default=False, description="Leaves it out of the lobby")
    starts_at: AwareDatetime | None = None
    description: Notes = Field(default="", description="For its public page and its invitation")
    venue_address: LineOfText = Field(default="", description="Whoever can see the page sees this")
    currency: str = Field(
        default="USD", description="An ISO 4217 code. It is fixed once money is taken"
    )
    locale: str = Field(default="en_US", max_length=20, description="How numbers are written")
    language: str = Field(
        default=ENGLISH, max_length=20, description="Of the displays and slips, such as sv or pt-BR"
    )
    time_zone: str = "UTC"
    buy_in_minor: Minor = Field(default=0, description="All of it goes to the prize pool")
    fee_minor: Minor = Field(default=0, description="Charged on top of the buy-in")
    starting_chips: Annotated[Chips, Field(ge=1)] = 20_000
    max_reentries: Count | None = Field(default=0, description="Per player; null for no limit")
    max_rebuys: Count | None = Field(default=0, description="Per entry; null for no limit")
    rebuy_minor: Minor | None = Field(default=None, description="Null for the buy-in")
    rebuy_chips: Annotated[Chips, Field(ge=1)] | None = Field(
        default=None, description="Null for a starting stack"
    )
    add_on_minor: Minor = 0
    add_on_chips: Chips = Field(default=0, description="0 for no add-on")
    format: Literal["standard", "shootout", "heads_up"] = Field(
        default="standard",
        description="In a shootout or a heads-up bracket, each table plays to a winner, who goes "
        "on to the next round. `heads_up` sets `seats_per_table` to 2. It is fixed by the draw",
    )
    seats_per_table: Seats = Field(
        default=9,
        description="2 only for a heads-up match or bracket. It is fixed once a table is open",
    )
    final_table_size: Seats | None = Field(
        default=None,
        description="Null for an ordinary table's size",
    )
    largest_gap: Annotated[int, Field(ge=1, le=3), NOT_BOOL] = 1
    balancing: Literal["big_blind", "random"] = Field(
        default="big_blind",
        description="Who moves to balance tables. `random` asks the floor no question",
    )
    redraw_at: list[Annotated[Count, Field(ge=2)]] = Field(
        default=[], max_length=10, description="Redraw every seat when this many tables are left"
    )
    floor_plan_id: Id | None = Field(default=None, description="Null to open tables as needed")
    use_tables: TableList = Field(default="", description="Of the plan. Empty for all")
    cap_seats: bool = Field(default=False, description="The plan's, at `seats_per_table`")
    table_sizes: TableSizes = Field(default={}, description="Seats by table, as each opens")
    late_seats: Annotated[Count, Field(le=10_000)] = Field(
        default=0, description="Reserved for those who enter after the draw"
    )
    hold_breaks: bool = Field(default=False, description="While registration is open")
    staff_notes: Notes = ""

    dealt: bool = Field(
        default=False,
        description="The app deals, and players use their phones. It is fixed once play begins",
    )
    turn_seconds: Annotated[int, Field(ge=1, le=3600), NOT_BOOL] = Field(
        default=30, description="For each turn, when the app deals"
    )
    time_bank_seconds: Annotated[int, Field(ge=0, le=3600), NOT_BOOL] = Field(
        default=30, description="For each entry, for the whole tournament, when the app deals"
    )
    shot_clock: Literal["off", "start", "close", "bubble", "money", "final_table"] = Field(
        default="off",
        description="The stage from which dealers at real tables time each decision. `close` is "
        "the close of registration",
    )
    shot_clock_seconds: Seconds = Field(default=30, description="For each decision")
    shot_clock_first_seconds: Seconds | None = Field(
        default=None, description="For a player's first decision in a hand. Null for the same"
    )
    time_banks: TimeBanks = Field(default=4, description="Time-bank chips, for each entry")
    final_table_time_banks: TimeBanks = Field(
        default=0, description="Whoever reaches the final table with fewer is topped up to this"
    )
    time_bank_chip_seconds: Seconds = Field(default=30, description="What each chip adds")
    bet_cap: Annotated[int, Field(ge=2, le=10), NOT_BOOL] = Field(
        default=4, description="Bets a street in fixed-limit"
    )
    ante_first: bool = Field(default=False, description="For a big blind too short for both")
    antes_in_pot_limit: bool = False
    rank_busts_after_ante: bool = True
    straddles: bool = False
    run_it_twice: bool = False
    switch_games: Literal["level", "hands", "orbit"] = Field(
        default="level",
        description="With `level`, each level names its own betting. `orbit` and `hands` go "
        "through `games`",
    )
    games: list[Literal["no_limit", "pot_limit", "fixed_limit"]] = Field(
        default=["no_limit", "pot_limit", "fixed_limit"], min_length=1, max_length=6
    )
    hands_per_game: Annotated[int, Field(ge=1, le=100), NOT_BOOL] = 8
    limit_blinds_times: Annotated[int, Field(ge=1, le=10), NOT_BOOL] = Field(
        default=1, description="Fixed-limit's blinds as a multiple of the level's, among `games`"
    )

    staff_minor: Minor = Field(default=0, description="Charged on top of the buy-in, for the staff")
    prices: list[Price] = Field(
        default=[],
        max_length=20,
        description="Up to 20 named prices. Each costs the sum of its `pool_minor`, "
        "`bounty_minor`, `fee_minor` and `staff_minor`",
    )
    double_rebuys: bool = False
    rebuy_at_or_below: Chips | None = Field(
        default=None,
        description="The largest stack that may rebuy. It is checked only where hands are tracked",
    )
    max_add_ons: Annotated[int, Field(ge=1, le=10), NOT_BOOL] = Field(
        default=1, description="For each entry"
    )
    add_ons_at_break: bool = Field(default=False, description="Sold only during a break")
    max_players: Annotated[Count, Field(ge=2)] | None = Field(
        default=None, description="In at once. The rest are alternates"
    )
    self_registration: bool = Field(
        default=False, description="Players reply In, Maybe or Out on their phones"
    )
    show_replies: bool = Field(default=False, description="Its page names those who have replied")
    mail_regulars: bool = Field(
        default=True,
        description="With `self_registration` and a start time, regulars who agreed to it are "
        "mailed an invitation and a reminder, if the server sends mail",
    )
    seat_at_purchase: bool = Field(
        default=False,
        description="The first single sale makes the draw, and each buyer gets a seat",
    )
    on_time_chips: Chips = Field(default=0, description="A bonus for entering before the start")
    on_time_minutes: Annotated[int, Field(ge=0, le=600), NOT_BOOL] = Field(
        default=0, description="Of play, in which that bonus is still given"
    )
    guarantee_minor: Minor = 0
    guaranteed_prizes_minor: list[Annotated[Minor, Field(ge=1)]] = Field(
        default=[],
        max_length=100,
        description="The least that each place wins, from first place down. The house makes up "
        "the difference, and the other prizes do not change",
    )
    added_minor: Minor = Field(
        default=0, description="By the house. It counts towards the guarantee"
    )
    league_minor: Minor = Field(
        default=0, description="Withheld from sales, before the guarantee is applied"
    )
    league_percent: Annotated[int, Field(ge=0, le=100), NOT_BOOL] = Field(
        default=0, description="Withheld as well, in the same way"
    )
    bounty_minor: Minor = Field(default=0, description="Charged on top of the buy-in")
    bounty_kind: Literal["fixed", "progressive", "mystery"] = "fixed"
    rebuy_bounty_minor: Minor | None = Field(default=None, description="Null for the entry's")
    bounty_paid_percent: Annotated[int, Field(ge=0, le=100), NOT_BOOL] = Field(
        default=50, description="Of a progressive bounty. The rest goes on the winner's head"
    )
    bounty_unit_minor: Annotated[Minor, Field(ge=1)] = Field(
        default=1, description="Bounties are rounded to it"
    )
    mystery_from: Annotated[Count, Field(ge=2, le=20_000)] | None = Field(
        default=None, description="The players left when draws begin. Null for the money"
    )
    seat_minor: Minor = Field(default=0, description="A seat's value, which makes it a satellite")
    target_chips: Annotated[Chips, Field(ge=1)] | None = Field(
        default=None, description="With `seat_minor`, a stack of this size wins a seat at once"
    )
    id_check_over_minor: Minor | None = Field(
        default=None, description="The cage checks the identity of whoever wins more than this"
    )
    withholding_percent: Percent = Field(
        default=Decimal(0), description="Of those winnings, unless the cashier gives another"
    )
    target: Annotated[str, Field(max_length=80, pattern=r"^[-a-z0-9]*$")] = Field(
        default="", description="The slug of the event that its tickets enter. Empty for any"
    )

    look_id: Id | None = Field(
        default=None,
        description="The venue's logo, colours and chips, or null for none. If there is just one "
        "look, a new tournament has it by default",
    )
    display: Display = Field(
        default=Display(), description="How its TVs are laid out. It is replaced as a whole"
    )
    denominations: list[Annotated[Chips, Field(ge=1)]] = Field(
        default=[], max_length=12, description="Empty for the look's chips, or an ordinary set"
    )
    race_rounds_up: bool = Field(default=False, description="Else half or more makes a chip")
    hand_for_hand_from: Annotated[int, Field(ge=1, le=100), NOT_BOOL] = Field(
        default=1, description="It is offered this many places off the money"
    )
    hand_for_hand_seconds: Annotated[int, Field(ge=0, le=180), NOT_BOOL] = Field(
        default=120, description="Taken off the clock for each hand"
    )

    head_count: bool = Field(default=False, description="Big buttons for entries, rebuys and busts")
    room_code: bool = Field(
        default=False, description="Players pick their own name by the room's QR code, and report"
    )
    on_tab: bool = Field(
        default=False, description="Sales are paid for at the end, unless they say"
    )

    @field_validator("denominations")
    @classmethod
    def _in_order(cls, values: list[int]) -> list[int]:
        return sorted(set(values))

    @field_validator("currency")
    @classmethod
    def _known_currency(cls, code: str) -> str:
        if not numbers.is_currency(code.upper()):
            raise ValueError(_("not a currency code such as USD or EUR"))
        return code.upper()

    @field_validator("language")
    @classmethod
    def _nearest_language(cls, tag: str) -> str:
        return tag_for(tag) or tag  # one that has since been removed must still load

    @field_validator("locale")
    @classmethod
    def _known_locale(cls, name: str) -> str:
        try:
            locale = Locale.parse(name.replace("-", "_"))
        except (ValueError, UnknownLocaleError):
            raise ValueError(_("not a locale such as en_US or de_DE")) from None
        return str(Locale(locale.language, locale.territory, locale.script))

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        if name not in time_zones():
            raise ValueError(_("not a time zone such as Europe/Berlin"))
        return name

    _plausible_date = field_validator("starts_at")(plausible_date)

    @model_validator(mode="after")
    def _two_seats_in_a_bracket(self) -> Self:
        if self.format == "heads_up":
            self.seats_per_table, self.final_table_size = 2, None
        return self

    def check(self) -> None:
        if not self.name:
            raise Invalid(_("Give the tournament a name."))
        if self.language not in languages:
            raise Invalid(_("The language must be {tags}.").format(tags=one_of(languages)))
        if self.add_on_minor and not self.add_on_chips:
            raise Invalid(_("The add-on has a price but no chips. Give both, or neither."))
        self._check_prices()
        self._check_format()
        self._check_guaranteed_prizes()
        if self.final_table_size is None:
            return
        if self.final_table_size < self.seats_per_table:
            raise Invalid(_("The final table cannot be smaller than the other tables."))
        if self.seats_per_table == 2 and self.final_table_size > 2:
            raise Invalid(_("A heads-up match has no larger final table."))

    def _check_format(self) -> None:
        if self.format == "shootout" and self.seats_per_table == 2:
            raise Invalid(_("A shootout with two seats at a table is a heads-up bracket."))
        if not self.target_chips:
            return
        if not self.seat_minor:
            raise Invalid(_("A milestone wins a seat, so give the satellite’s seat value too."))
        if self.target_chips <= self.starting_chips:
            raise Invalid(_("The milestone must be more than a starting stack."))
        if self.format != "standard" or self.bounty_minor or self.dealt:
            raise Invalid(
                _("A milestone satellite is played with real chips, and has no rounds or bounty.")
            )

    def _check_guaranteed_prizes(self) -> None:
        least = self.guaranteed_prizes_minor
        if least and self.seat_minor:
            raise Invalid(_("A satellite guarantees seats by guaranteeing its pool."))
        if least != sorted(least, reverse=True):
            raise Invalid(_("List the guaranteed prizes from first place down, the largest first."))

    def _check_prices(self) -> None:
        names = [price.name.casefold() for price in self.prices]
        if not all(names) or len(set(names)) < len(names):
            raise Invalid(_("Give each price a name of its own."))
        parts = (self.rebuy_bounty_minor, *(price.bounty_minor for price in self.prices))
        if any(parts) and not self.bounty_minor:
            raise Invalid(_("Only an event with a bounty can put part of a price towards one."))
        if empty := [
            price.name for price in self.prices if price.chips == 0 and price.sale != "extra"
        ]:
            raise Invalid(_("“{name}” has no chips.").format(name=empty[0]))
