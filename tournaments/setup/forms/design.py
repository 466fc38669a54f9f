"""The designer's form. It is sent in the address, so a design can be reloaded or passed on."""

import re
from collections.abc import Mapping
from datetime import time
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common import typed
from common.forms.body_form import BodyForm
from common.forms.fields import NumberField, choice
from engine.refusal import Invalid
from spreadsheets import amounts
from tournaments.rules.designer.design import Design, design
from tournaments.rules.designer.request import MOST_VALUES, DesignRequest
from tournaments.setup.forms.play import GAMES

LEVEL_FIELDS = (
    *("level_minutes", "opening_big_blinds", "ante_from_level"),
    *("break_minutes", "break_every_minutes", "dinner_minutes"),
)
NUMBER_FIELDS = (
    *("players", "starting_chips", "seats", *LEVEL_FIELDS),
    *("reentries", "rebuys", "rebuy_chips", "add_ons", "add_on_chips"),
)
CHOICE_FIELDS = ("registration_minutes", "betting")
CLOSING_MINUTES = (30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480)


def _closing_choices() -> list[tuple[str, Any]]:
    timed = [(str(n), _("After {hours}").format(hours=_as_hours(n))) for n in CLOSING_MINUTES]
    return [("first_break", _("At the first break")), *timed, ("", _("When I close it"))]


class DesignForm(BodyForm[DesignRequest]):
    schema = DesignRequest
    design: Design  # once the form is valid

    players = NumberField(_("Players"), required=True)
    starting_chips = NumberField(_("Starting chips"), required=True)
    hours = forms.CharField(
        label=_("Hours, with breaks"),
        max_length=10,
        widget=forms.TextInput({"placeholder": _("4 or 3:30"), "autocomplete": "off"}),
    )
    starts = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"})
    )
    reentries = NumberField(_("Re-entries"), "0")
    rebuys = NumberField(_("Rebuys"), "0")
    rebuy_chips = NumberField(_("Rebuy chips"), _("A stack"))
    add_ons = NumberField(_("Add-ons"), "0")
    add_on_chips = NumberField(_("Add-on chips"), _("A stack"))
    seats = NumberField(_("Satellite seats"), _("None"))
    level_minutes = NumberField(_("Minutes a level"), _("Best fit"))
    opening_big_blinds = NumberField(_("Opening stack, BB"), _("Best fit"))
    break_minutes = NumberField(_("Minutes a break"), "10")
    break_every_minutes = NumberField(_("Minutes between"), _("Best fit"))
    dinner_minutes = NumberField(_("Dinner, minutes"), _("None"))
    ante_from_level = NumberField(_("BB ante from level"), _("No ante"))
    registration_minutes = choice(_("Registration closes"), _closing_choices)
    betting = choice(_("Betting"), GAMES.items())

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        values, counts = data.getlist("chip"), data.getlist("count")
        counts += [""] * (len(values) - len(counts))
        self.case = [
            (value.strip(), count.strip())
            for value, count in zip(values, counts, strict=False)
            if value.strip() or count.strip()
        ]

    @property
    def case_rows(self) -> list[tuple[str, str]]:
        """The value and count of each chip in the case, followed by up to two empty rows."""
        return self.case + [("", "")] * min(2, MOST_VALUES - len(self.case))

    @property
    def has_level_options(self) -> bool:
        return any(self.data.get(name) for name in LEVEL_FIELDS)

    @property
    def query(self) -> str:
        """The query string for this design, without anything else that the address held."""
        query = QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        query.setlist("chip", [value for value, _count in self.case])
        query.setlist("count", [count for _value, count in self.case])
        return query.urlencode()

    def clean_hours(self) -> int:
        """In minutes."""
        minutes = _minutes(self.cleaned_data["hours"])
        if not 10 <= minutes <= 100 * 60:
            raise forms.ValidationError(_("Type hours like 4, 3.5 or 3:30, up to 100."))
        return minutes

    def clean(self) -> None:
        for name in NUMBER_FIELDS:
            if (text := self.cleaned_data.get(name)) and amounts.chips(text) is None:
                self.add_error(name, _("Type a whole number."))
        super().clean()
        if not self.errors:
            with self.showing_failures():
                self.design = design(self.body)

    def body_values(self) -> dict[str, Any]:
        filled = {name: text for name, text in self.cleaned_data.items() if text}
        return {
            **{name: filled[name] for name in filled.keys() & CHOICE_FIELDS},
            **{name: amounts.chips(filled[name]) for name in filled.keys() & NUMBER_FIELDS},
            "minutes": filled["hours"],
            **self._chips(),
        }

    def add_schema_error(self, name: str, message: str) -> None:
        if name in ("denominations", "counts"):
            message = _("The chips in the case: {fault}.").format(fault=message)
        super().add_schema_error(name, message)

    def _chips(self) -> dict[str, Any]:
        if not self.case or not all(value for value, _count in self.case):
            raise Invalid(_("Give the value of each chip in the case."))
        counts: dict[int, int] = {}
        for value, count in self.case:
            if count:  # the same value may be on two rows
                counts[typed.chips(value)] = counts.get(typed.chips(value), 0) + typed.chips(count)
        return {"denominations": [typed.chips(value) for value, _n in self.case], "counts": counts}


def design_query(
    values: Mapping[str, Any], minutes: int, case: Mapping[int, int | None], starts: time | None
) -> QueryDict:
    """The query that the form would send if somebody had typed these values."""
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in values.items() if value})
    data.update({"hours": _as_hours(minutes), "starts": f"{starts:%H:%M}" if starts else ""})
    data.setlist("chip", [str(value) for value in case])
    data.setlist("count", ["" if count is None else str(count) for count in case.values()])
    return data


def _as_hours(minutes: int) -> str:
    return "{}:{:02}".format(*divmod(minutes, 60))


def _minutes(hours: str) -> int:
    """Read 4, 3.5 or 3:30 as hours. Returns 0 for anything else."""
    if parts := re.fullmatch(r"([0-9]+) ?[:h] ?([0-5][0-9])?", hours):
        return int(parts[1]) * 60 + int(parts[2] or 0)
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", hours):
        return round(float(hours.replace(",", ".")) * 60)
    return 0
