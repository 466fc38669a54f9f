"""The designer's form. It is sent in the address, so a design can be reloaded or passed on."""

import re
from collections.abc import Mapping
from datetime import time
from typing import Any

import pydantic
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from common import typed
from common.form_fields import choice, number
from engine.refusal import Invalid
from spreadsheets import amounts
from tournaments.rules.designer.design import Design, design
from tournaments.rules.designer.request import MOST_VALUES, DesignRequest
from tournaments.setup.forms.play import GAMES

LEVEL_FIELDS = (
    *("level_minutes", "opening_big_blinds", "ante_from_level"),
    *("break_minutes", "break_every_minutes", "dinner_minutes"),
)
WHOLE_FIELDS = (
    *("players", "starting_chips", "seats", *LEVEL_FIELDS),
    *("reentries", "rebuys", "rebuy_chips", "add_ons", "add_on_chips"),
)
CHOSEN_FIELDS = ("registration_minutes", "betting")
CLOSING_MINUTES = (30, 45, 60, 90, 120, 150, 180, 240, 300, 360, 480)


def _closings() -> list[tuple[str, Any]]:
    timed = [(str(n), _("After {hours}").format(hours=_as_hours(n))) for n in CLOSING_MINUTES]
    return [("first_break", _("At the first break")), *timed, ("", _("When I close it"))]


class DesignForm(forms.Form):
    players = number(_("Players"), required=True)
    starting_chips = number(_("Starting chips"), required=True)
    hours = forms.CharField(
        label=_("Hours, with breaks"),
        max_length=10,
        widget=forms.TextInput({"placeholder": _("4 or 3:30"), "autocomplete": "off"}),
    )
    starts = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"})
    )
    reentries = number(_("Re-entries"), "0")
    rebuys = number(_("Rebuys"), "0")
    rebuy_chips = number(_("Rebuy chips"), _("A stack"))
    add_ons = number(_("Add-ons"), "0")
    add_on_chips = number(_("Add-on chips"), _("A stack"))
    seats = number(_("Satellite seats"), _("None"))
    level_minutes = number(_("Minutes a level"), _("Best fit"))
    opening_big_blinds = number(_("Opening stack, BB"), _("Best fit"))
    break_minutes = number(_("Minutes a break"), "10")
    break_every_minutes = number(_("Minutes between"), _("Best fit"))
    dinner_minutes = number(_("Dinner, minutes"), _("None"))
    ante_from_level = number(_("BB ante from level"), _("No ante"))
    registration_minutes = choice(_("Registration closes"), _closings)
    betting = choice(_("Betting"), GAMES.items())

    wish: DesignRequest
    design: Design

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
        """With room for more."""
        return self.case + [("", "")] * min(2, MOST_VALUES - len(self.case))

    @property
    def shapes_the_levels(self) -> bool:
        return any(self.data.get(name) for name in LEVEL_FIELDS)

    @property
    def query(self) -> str:
        """The wish alone, without whatever else the address held."""
        query = QueryDict(mutable=True)
        query.update({name: self.data[name] for name in self.fields if self.data.get(name)})
        query.setlist("chip", [value for value, _count in self.case])
        query.setlist("count", [count for _value, count in self.case])
        return query.urlencode()

    def clean(self) -> None:
        given = {name: text for name, text in self.cleaned_data.items() if text}
        values: dict[str, Any] = {name: given[name] for name in given.keys() & CHOSEN_FIELDS}
        for name in given.keys() & WHOLE_FIELDS:
            values[name] = amounts.chips(given[name])
            if values[name] is None:
                self.add_error(name, _("Type a whole number."))
        if "hours" in given:
            values["minutes"] = _minutes(given["hours"])
            if not 10 <= values["minutes"] <= 100 * 60:
                self.add_error("hours", _("Type hours like 4, 3.5 or 3:30, up to 100."))
        if self.errors:
            return
        try:
            self.wish = DesignRequest.model_validate(values | self._chips())
            self.design = design(self.wish)
        except Invalid as fault:
            self.add_error(None, str(fault))
        except pydantic.ValidationError as faults:
            for each in faults.errors():
                name, said = str(each["loc"][0]), each["msg"].removeprefix("Value error, ")
                if name in self.fields:
                    self.add_error(name, said)
                else:
                    self.add_error(None, _("The chips in the case: {fault}.").format(fault=said))

    def _chips(self) -> dict[str, Any]:
        if not self.case or not all(value for value, _count in self.case):
            raise Invalid(_("Give the value of each chip in the case."))
        counts: dict[int, int] = {}
        for value, count in self.case:
            if count:  # a value may be in two boxes
                counts[typed.chips(value)] = counts.get(typed.chips(value), 0) + typed.chips(count)
        return {"denominations": [typed.chips(value) for value, _n in self.case], "counts": counts}


def as_typed(
    values: Mapping[str, Any], minutes: int, case: Mapping[int, int | None], starts: time | None
) -> QueryDict:
    """The form as if someone had filled it in."""
    data = QueryDict(mutable=True)
    data.update({name: str(value) for name, value in values.items() if value})
    data.update({"hours": _as_hours(minutes), "starts": f"{starts:%H:%M}" if starts else ""})
    data.setlist("chip", [str(value) for value in case])
    data.setlist("count", ["" if count is None else str(count) for count in case.values()])
    return data


def _as_hours(minutes: int) -> str:
    return "{}:{:02}".format(*divmod(minutes, 60))


def _minutes(hours: str) -> int:
    """0 if the text is no number of hours."""
    if parts := re.fullmatch(r"([0-9]+) ?[:h] ?([0-5][0-9])?", hours):
        return int(parts[1]) * 60 + int(parts[2] or 0)
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", hours):
        return round(float(hours.replace(",", ".")) * 60)
    return 0
