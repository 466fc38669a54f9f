"""The form for a look's name, colours, ticker and chips. Its files are uploaded separately."""

import json
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from common import typed
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from tournaments.models import Tournament
from tournaments.rules import chip_race, colours, legend
from tournaments.rules.looks import LONGEST_LINE, LONGEST_NAME, MOST_CHIPS, Details
from tournaments.state import defaults

SCHEMES = (
    (_("Felt"), colours.FELT, colours.GOLD),
    (_("Claret"), "#5c1326", "#f0c674"),
    (_("Navy"), "#14284b", "#ffb74d"),
    (_("Stout"), "#1c1a19", "#e9d3a5"),
    (_("Plum"), "#3d1a5b", "#6fe3d0"),
    (_("Cream"), "#f4ead2", "#8c1c13"),
)
USUAL_CHIPS = (25, 100, 500, 1_000, 5_000)
CHIP_PARTS = ("value", "colour", "spots")
CHIP_FIELDS = [f"{part}-{row}" for row in range(MOST_CHIPS) for part in CHIP_PARTS]


def _colour_field(label: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.ColorInput)


class LookForm(EditForm, BodyForm[Details]):
    schema = Details
    # Chips are listed by value, so adding one moves the others to different rows. Any two edits of
    # the chips therefore clash.
    affects = dict.fromkeys(CHIP_FIELDS, CHIP_FIELDS)

    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)
    background = _colour_field(_("Background"))
    accent = _colour_field(_("Accent"))
    ticker = forms.CharField(
        label=_("The venue’s lines"),
        help_text=format_lazy(
            _("One to a line, up to {most} characters each. Staff add tonight’s under Announce."),
            most=LONGEST_LINE,
        ),
        required=False,
        widget=forms.Textarea({"rows": 3, "placeholder": _("Kitchen open until 10")}),
    )
    in_lobby = forms.BooleanField(label=_("Use it on the lobby display"), required=False)

    def __init__(self, details: Details, data: Any) -> None:
        self.display = details.display  # it is set from a tournament's Screens page
        super().__init__(data, initial=dict(details) | _chip_inputs(details.chips))
        label = _("Chips")
        for row in range(MOST_CHIPS):
            widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
            self.fields[f"value-{row}"] = forms.CharField(
                label=label, required=False, widget=widget
            )
            self.fields |= {
                f"colour-{row}": _colour_field(label),
                f"spots-{row}": _colour_field(label),
            }

    @property
    def chip_rows(self) -> list[dict[str, forms.BoundField]]:
        return [{part: self[f"{part}-{row}"] for part in CHIP_PARTS} for row in range(MOST_CHIPS)]

    @property
    def schemes(self) -> list[dict[str, Any]]:
        """The ready-made pairs of colours. `fill` is what a scheme's button puts in the fields."""
        return [
            {"name": name, "picked": picked, "fill": json.dumps(picked)}
            for name, background, accent in SCHEMES
            for picked in [{"background": background, "accent": accent}]
        ]

    def clean(self) -> None:
        self.make_body()  # even if a field has an error, for the sake of `previewed`

    def previewed(self) -> Details | None:
        """The details so far, leaving out a missing name and any chip that cannot be read yet."""
        self.full_clean()
        return getattr(self, "body", None)

    def body_values(self) -> dict[str, Any]:
        chips = []
        for row in range(MOST_CHIPS):
            texts = [self.cleaned_data.get(f"{part}-{row}", "") for part in CHIP_PARTS]
            value, colour, spots = texts
            if value:
                with self.showing_failures(f"value-{row}"):
                    chips.append(legend.Chip(value=typed.chips(value), colour=colour, spots=spots))
        values = {name: self.cleaned_data.get(name, "") for name in self.base_fields}
        return values | {"chips": chips, "display": self.display}


def suggested_chips() -> dict[str, Any]:
    """The chips offered by one button: the latest tournament's values, or else a usual set."""
    latest = defaults.newest()
    values = USUAL_CHIPS if latest is None else _chip_values(latest)
    return {"values": values, "fill": json.dumps(_chip_inputs(legend.customary(values)))}


def _chip_values(tournament: Tournament) -> tuple[int, ...]:
    return tuple(
        chip_race.denominations(tournament.denominations, tournament.shared_levels, 0)[:MOST_CHIPS]
    )


def _chip_inputs(chips: list[legend.Chip]) -> dict[str, str]:
    """The text for every chip row's inputs. Empty rows get colours that no chip has yet."""
    taken = {chip.colour for chip in chips}
    spare = [colour for colour in legend.NAMED.values() if colour not in taken]
    white, blue = legend.NAMED["white"], legend.NAMED["blue"]
    rows = [(str(chip.value), chip.colour, chip.spots) for chip in chips]
    rows += [("", colour, blue if colour == white else white) for colour in spare]
    return {
        f"{part}-{number}": text
        for number, row in enumerate(rows[:MOST_CHIPS])
        for part, text in zip(CHIP_PARTS, row, strict=True)
    }
