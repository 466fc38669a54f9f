"""Everything that a director chooses about a series, with its limits."""

from datetime import date, time
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, Field, WithJsonSchema, field_validator

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Name
from engine.translation import gettext as _
from schedule.rules.recurrence import Recurrence, Repeats

Weekday = Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
YEARS = range(2000, 2100)
MOST_DAYS_AHEAD = 60
MOST_BETWEEN = 52


def _plausible_year(day: date) -> date:
    if day.year not in YEARS:
        raise ValueError(_("that year cannot be right"))
    return day


Day = Annotated[date, AfterValidator(_plausible_year)]
# A local time of day. JSON Schema's "time" format would require an offset.
WallTime = Annotated[time, WithJsonSchema({"type": "string", "pattern": "^[0-9]{2}:[0-9]{2}"})]


class Plan(BaseModel):
    model_config = NO_EXTRA_FIELDS

    template: Name = Field(default="", description="The slug of the tournament that nights copy")
    name: Name = Field(default="", description="Empty for the template's")
    public: bool | None = Field(default=None, description="Null for the template's choice")
    repeats: Repeats = Repeats.WEEKLY
    every: Annotated[int, Field(ge=1, le=MOST_BETWEEN), NOT_BOOL] = Field(
        default=1, description="Every so many days, weeks or months"
    )
    weekdays: list[Weekday] = Field(default=[], max_length=7)
    week: Literal[1, 2, 3, 4, -1] = Field(default=1, description="Of the month; -1 for the last")
    start_time: WallTime = Field(
        default=time(19), description="On the wall, in the template's zone"
    )
    first_date: Day | None = Field(default=None, description="Null for today")
    last_date: Day | None = None
    days_ahead: Annotated[int, Field(ge=0, le=MOST_DAYS_AHEAD), NOT_BOOL] = Field(
        default=7, description="How long before its date a night's tournament is made"
    )

    @field_validator("weekdays")
    @classmethod
    def _in_order(cls, days: list[Weekday]) -> list[Weekday]:
        return [day for day in WEEKDAYS if day in days]

    @field_validator("start_time")
    @classmethod
    def _local_time(cls, given: time) -> time:
        if given.tzinfo:
            raise ValueError(_("give the time on the room’s wall, with no offset"))
        return time(given.hour, given.minute)

    @property
    def recurrence(self) -> Recurrence:
        assert self.first_date is not None
        days = tuple(map(WEEKDAYS.index, self.weekdays))
        return Recurrence(
            Repeats(self.repeats), self.first_date, self.last_date, self.every, days, self.week
        )
