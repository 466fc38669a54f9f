"""Dates as the reader's language writes them."""

from datetime import date, datetime, time
from typing import Literal

from babel import dates

from engine.translation import locale

# Unicode's skeletons say which parts a date has, and each language puts them in its own order.
STYLES = {
    "weekday": "E",  # Fri
    "month": "MMM",  # Mar
    "day": "MMMd",  # 5 Mar
    "long day": "MMMMd",  # 5 March
    "weekday and day": "MMMEd",  # Fri 5 Mar
    "month and year": "yMMM",  # Mar 2027
    "long month and year": "yMMMM",  # March 2027
    "date": "yMMMd",  # 5 Mar 2027
    "weekday and date": "yMMMEd",  # Fri, 5 Mar 2027
}


def show(day: date, style: str = "date") -> str:
    """A style is one of STYLES, `long month`, `long` or `full`. A moment keeps its time zone."""
    day = day.date() if isinstance(day, datetime) else day
    if style in STYLES:
        return dates.format_skeleton(STYLES[style], datetime.combine(day, time()), locale=locale())
    return dates.format_date(day, "LLLL" if style == "long month" else style, locale())


def with_time(moment: datetime, style: str = "date") -> str:
    return f"{show(moment, style)}, {moment:%H:%M}"


def weekdays(width: Literal["abbreviated", "wide"]) -> list[str]:
    """From Monday."""
    names = dates.get_day_names(width, locale=locale())
    return [names[day] for day in range(7)]
