"""The form behind New tournament and Settings."""

import re
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo

from babel import Locale, numbers
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import languages
from common import money, typed
from common.forms.body_form import BodyForm
from common.forms.edits import EditForm
from common.forms.fields import NumberField, boolean_choice, choice
from engine import translation
from tournaments.models import Look, Tournament
from tournaments.rules.terms import Terms, time_zones
from tournaments.setup.commands.settings import FORM_FIELDS
from tournaments.setup.forms.money import MoneyForm
from tournaments.setup.forms.play import PlayForm
from tournaments.setup.forms.room import RoomForm
from tournaments.setup.forms.sections import ALSO_CALLED, FIRST_ASKED, SECTIONS, Section, Setting

CURRENCIES = "USD EUR GBP CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF RON BRL MXN INR JPY KRW PHP ZAR"
LOCALES = (
    "en_US en_GB en_CA en_AU en_IN de_DE de_CH fr_FR es_ES es_MX it_IT nl_NL pt_BR sv_SE ja_JP"
)
PRIZES = "guaranteed_prizes_minor"
MONEY_FIELDS = tuple(
    name for name in Terms.model_fields if name.endswith("_minor") and name != PRIZES
)
NUMBER_FIELDS = (
    *("starting_chips", "rebuy_chips", "add_on_chips", "rebuy_at_or_below"),
    *("max_players", "league_percent", "mystery_from", "on_time_chips", "on_time_minutes"),
    *("target_chips", "shot_clock_first_seconds"),
)
EMPTY_IF_DEFAULT = tuple(
    name
    for name in (*MONEY_FIELDS, *NUMBER_FIELDS, "late_seats")
    if Terms.model_fields[name].default == 0 or name == "bounty_unit_minor"
)
# Choices that have no empty option. If one arrives empty, the page did not show it.
KEPT_IF_NOT_SENT = (
    *PlayForm.base_fields.keys() - {"shot_clock_first_seconds"},
    *("double_rebuys", "max_add_ons", "add_ons_at_break", "bounty_kind", "bounty_paid_percent"),
    *("self_registration", "on_tab", "head_count", "room_code", "seat_at_purchase"),
    *("cap_seats", "hold_breaks", "indexable", "show_replies", "mail_regulars", "format"),
    "language",
)
LIMITS = [("0", _("None")), *((str(n), str(n)) for n in range(1, 6)), ("", _("No limit"))]
SEATS = [(str(n), str(n)) for n in range(3, 11)]


def _currency_choices() -> list[tuple[str, str]]:
    return _currencies_named_in(translation.locale())


@cache
def _currencies_named_in(locale: str) -> list[tuple[str, str]]:
    """The usual ones first, then every other that is legal tender somewhere."""
    usual = CURRENCIES.split()
    in_use = {
        code
        for territory in Locale("en").territories
        for code in numbers.get_territory_currencies(str(territory))
    }
    codes = usual + sorted(in_use.difference(usual))
    return [(code, f"{code} · {numbers.get_currency_name(code, locale=locale)}") for code in codes]


def _locale_choice(name: str) -> tuple[str, str]:
    sample = numbers.format_decimal(1250.5, "#,##0.00", name)
    return name, f"{sample} · {Locale.parse(name).get_display_name()}"


def _look_choices() -> list[tuple[str, Any]]:
    return [("", _("None")), *((str(look.pk), look.name) for look in Look.objects.all())]


class TermsForm(PlayForm, MoneyForm, RoomForm, EditForm, BodyForm[Terms]):
    schema = Terms
    affects = {
        **dict.fromkeys(("currency", "locale"), (*MONEY_FIELDS, PRIZES)),
        "time_zone": ("starts_at",),
    }

    name = forms.CharField(label=_("Name"), max_length=100)
    buy_in_minor = NumberField(_("Buy-in"), "0")
    fee_minor = NumberField(_("Fee (rake)"), "0")
    currency = choice(_("Currency"), _currency_choices)
    starting_chips = NumberField(_("Starting chips"), required=True)
    format = choice(
        _("Format"),
        [
            ("standard", _("Ordinary: tables are balanced")),
            ("shootout", _("Shootout: each table plays to a winner")),
            ("heads_up", _("Heads-up bracket")),
        ],
    )
    seats_per_table = choice(_("Seats at a table"), [("2", _("2 (one heads-up match)")), *SEATS])
    public = choice(
        _("Who can see it"),
        [("True", _("Public: in the lobby")), ("False", _("Unlisted: by link"))],
    )
    indexable = boolean_choice(
        _("Search engines"), _("Ask them not to list it"), _("May list it, with players’ names")
    )
    starts_at = forms.CharField(
        label=_("Starts"), required=False, widget=forms.TextInput({"type": "datetime-local"})
    )
    time_zone = choice(
        _("Time zone"), lambda: [(zone, zone.replace("_", " ")) for zone in sorted(time_zones())]
    )
    language = choice(_("Language of the TV and slips"), languages.on_offer)
    locale = choice(_("Number format"), lambda: [_locale_choice(name) for name in LOCALES.split()])
    max_reentries = choice(_("Re-entries per player"), LIMITS)
    max_rebuys = choice(_("Rebuys per entry"), LIMITS)
    rebuy_minor = NumberField(_("Rebuy price"), _("The buy-in"))
    rebuy_chips = NumberField(_("Rebuy chips"), _("A starting stack"))
    add_on_minor = NumberField(_("Add-on price"), "0")
    add_on_chips = NumberField(_("Add-on chips"), _("No add-on"))
    balancing = choice(
        _("Who moves to balance"),
        [("big_blind", _("The next big blind (TDA 12)")), ("random", _("Someone at random"))],
    )
    largest_gap = choice(
        _("Tables may differ by"),
        [("1", _("1 player")), ("2", _("2 players")), ("3", _("3 players"))],
    )
    final_table_size = choice(_("Final table"), [("", _("As the other tables")), *SEATS])
    redraw_at = choice(
        _("Redraw all seats"),
        [
            ("", _("At the final table")),
            ("2", _("Also at 2 tables")),
            ("3,2", _("Also at 3 and 2")),
        ],
    )
    venue_address = forms.CharField(
        label=_("Address"),
        help_text=_("Whoever can see the tournament sees this, so make a game at home unlisted."),
        required=False,
        max_length=200,
    )
    description = forms.CharField(
        label=_("Description"), required=False, max_length=4000, widget=forms.Textarea({"rows": 3})
    )
    staff_notes = forms.CharField(
        label=_("Notes for staff"),
        help_text=_("Shown on staff screens only."),
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 2}),
    )
    look_id = choice(_("Branding"), _look_choices)
    denominations = forms.CharField(
        label=_("Chip values"),
        help_text=_("Leave it empty to use the chips in your branding, if it has any."),
        required=False,
        max_length=200,
        widget=forms.TextInput({"placeholder": _("An ordinary set: 25 100 500 1000 5000")}),
    )
    archived = forms.BooleanField(label=_("Archived: leave it out of the lobby"), required=False)

    def __init__(self, terms: Terms, data: Any) -> None:
        self.initial_terms = terms
        super().__init__(data, initial=_initial_values(terms))
        # The API allows values that these short lists leave out, and saving must keep them.
        for name, field in self.fields.items():
            value = self.initial[name]
            if isinstance(field, forms.ChoiceField) and not field.valid_value(value):
                field.choices = [*field.choices, (value, value)]  # type: ignore[misc]

    def sections(self) -> list[dict[str, Any]]:
        """For Settings: every section, with its fields."""
        return [self._section(section, section.settings) for section in SECTIONS]

    def sections_when_new(self) -> list[dict[str, Any]]:
        """For New tournament: the first questions, and then what is left of each section."""
        by_name = {setting.name: setting for section in SECTIONS for setting in section.settings}
        first = Section("first", "", [by_name[name] for name in FIRST_ASKED])
        later = by_name.keys() - {*FIRST_ASKED, "archived"}
        return [self._section(first, first.settings)] + [
            self._section(
                section, [setting for setting in section.settings if setting.name in later]
            )
            for section in SECTIONS
        ]

    def _section(self, section: Section, settings: list[Setting]) -> dict[str, Any]:
        rows = [
            row._asdict() | {"field": self[row.name], "words": ALSO_CALLED.get(row.name, "")}
            for row in settings
            if row.name != "look_id" or len(self[row.name]) > 1  # a venue may have no branding
        ]
        has_errors = any(setting.name in self.errors for setting in settings)
        return {"key": section.key, "title": section.title, "rows": rows, "has_errors": has_errors}

    def hide_unlisted_targets(self) -> None:
        """Keep a one-tournament link from seeing unlisted tournaments, except the saved target."""
        unlisted = Tournament.objects.filter(public=False, finished_at=None)
        hidden = set(
            unlisted.exclude(slug=self.initial_terms.target).values_list("slug", flat=True)
        )
        field: Any = self.fields["target"]
        field.choices = [option for option in field.choices if option[0] not in hidden]

    def body_values(self) -> dict[str, Any]:
        values = super().body_values()
        for name in (*MONEY_FIELDS, *NUMBER_FIELDS, PRIZES, "starts_at", "denominations"):
            with self.showing_failures(name):
                values[name] = self._read(name, values[name])
        for name in ("max_reentries", "max_rebuys", "final_table_size", "look_id"):
            values[name] = values[name] or None
        values["withholding_percent"] = values["withholding_percent"] or 0
        values |= {name: values[name] or self.initial[name] for name in KEPT_IF_NOT_SENT}
        values["prices"] = self.initial_terms.prices  # these have a page of their own
        values["display"] = self.initial_terms.display  # this is changed on Screens
        values["table_sizes"] = self.initial_terms.table_sizes  # these are changed on Seating
        values["games"] = values["games"].split(",")
        values["redraw_at"] = [count for count in values["redraw_at"].split(",") if count]
        return values

    def _read(self, name: str, text: str) -> Any:
        """Money and times are read in the currency, locale and zone chosen on this same form."""
        if name == "denominations":
            return typed.several_chips(text)
        if not text:
            return Terms.model_fields[name].get_default(call_default_factory=True)
        currency, locale, zone = (
            self.cleaned_data[key] or getattr(self.initial_terms, key)
            for key in ("currency", "locale", "time_zone")
        )
        if name == PRIZES:
            return [
                money.read(prize, currency, locale) for prize in re.split(r";|, ", text) if prize
            ]
        if name in MONEY_FIELDS:
            return money.read(text, currency, locale)
        if name in NUMBER_FIELDS:
            return typed.chips(text)
        return typed.local_time(text, ZoneInfo(zone))


FORM_FIELDS.update(TermsForm.base_fields)


def _initial_values(terms: Terms) -> dict[str, Any]:
    texts: dict[str, Any] = {name: "" if value is None else str(value) for name, value in terms}
    for name in MONEY_FIELDS:
        if (minor := getattr(terms, name)) is not None:
            texts[name] = money.for_editing(minor, terms.currency, terms.locale)
    # A default is left empty, so that it is still valid after a change of currency or locale.
    fields = Terms.model_fields
    texts |= {name: "" for name in EMPTY_IF_DEFAULT if getattr(terms, name) == fields[name].default}
    starts_at = terms.starts_at and terms.starts_at.astimezone(ZoneInfo(terms.time_zone))
    return texts | {
        "starts_at": f"{starts_at:%Y-%m-%dT%H:%M}" if starts_at else "",
        "redraw_at": ",".join(map(str, terms.redraw_at)),
        "games": ",".join(terms.games),
        "denominations": " ".join(map(str, terms.denominations)),
        PRIZES: "; ".join(
            money.for_editing(prize, terms.currency, terms.locale)
            for prize in terms.guaranteed_prizes_minor
        ),
        "withholding_percent": f"{terms.withholding_percent.normalize():f}",
        "archived": terms.archived,
    }
