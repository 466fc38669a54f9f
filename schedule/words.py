"""Dates and recurrence patterns in words."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext_lazy

from common import dates
from engine.translation import all_of, ngettext
from engine.translation import gettext as _
from schedule.rules.recurrence import LAST, Recurrence, Repeats

MOST_LISTED = 4
WEEKS = {
    1: gettext_lazy("first"),
    2: gettext_lazy("second"),
    3: gettext_lazy("third"),
    4: gettext_lazy("fourth"),
    LAST: gettext_lazy("last"),
}


def day_in_words(day: date) -> str:
    return dates.show(day, "weekday and day")


def days_in_words(days: Sequence[date]) -> str:
    if len(days) <= MOST_LISTED:
        return all_of(map(day_in_words, days))
    template = _("{count} nights from {first} to {last}")
    return template.format(
        count=len(days), first=day_in_words(days[0]), last=day_in_words(days[-1])
    )


def pattern_in_words(pattern: Recurrence) -> str:
    every = pattern.every
    template = {
        Repeats.DAILY: ngettext("Every day", "Every {every} days", every),
        Repeats.WEEKLY: ngettext("Every {days}", "{days}, every {every} weeks", every),
        Repeats.MONTHLY: ngettext(
            "The {week} {days} of each month", "The {week} {days}, every {every} months", every
        ),
    }[pattern.repeats]
    days = all_of(dates.weekdays("wide")[day] for day in pattern.weekdays)
    return template.format(every=every, days=days, week=WEEKS[pattern.week])
