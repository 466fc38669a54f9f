"""Dates and recurrence patterns in words."""

from collections.abc import Sequence
from datetime import date

from django.utils import dates
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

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
    return date_format(day, "D j M")


def days_in_words(days: Sequence[date]) -> str:
    if len(days) <= MOST_LISTED:
        return _listed([day_in_words(day) for day in days])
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
    days = _listed([str(dates.WEEKDAYS[day]) for day in pattern.weekdays])
    return template.format(every=every, days=days, week=WEEKS[pattern.week])


def _listed(words: list[str]) -> str:
    return str(get_text_list(words, _("and")))
