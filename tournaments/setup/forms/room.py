"""The part of the settings form that says which tables are used, and when they break."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms.fields import boolean_choice
from tables.models import FloorPlan
from tournaments.rules.table_fields import LONGEST_LIST


def _plan_choices() -> list[tuple[Any, Any]]:
    plans = FloorPlan.objects.order_by("name").values_list("pk", "name")
    return [("", _("None: tables open as needed")), *plans]


class RoomForm(forms.Form):
    floor_plan_id = forms.TypedChoiceField(
        label=_("Floor plan"), choices=_plan_choices, required=False, empty_value=None
    )
    use_tables = forms.CharField(
        label=_("Only these sections or tables"),
        required=False,
        max_length=LONGEST_LIST,
        widget=forms.TextInput({"placeholder": _("All, or such as Red, 141-150")}),
    )
    cap_seats = boolean_choice(
        _("Seats at the plan’s tables"), _("As the plan says"), _("At most “Seats at a table”")
    )
    late_seats = forms.IntegerField(
        label=_("Seats reserved for late entries"),
        required=False,
        min_value=0,
        widget=forms.NumberInput({"placeholder": _("None")}),
    )
    hold_breaks = boolean_choice(
        _("While registration is open"), _("Break tables as usual"), _("Break no tables")
    )

    def clean_late_seats(self) -> int:
        return self.cleaned_data["late_seats"] or 0
