"""The kinds of field that the forms are made of."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common import money
from engine.refusal import Invalid


class FastSelect(forms.Select):
    """Django's Select renders two templates for each option, which is slow for 600 time zones."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = SafeString(
            "".join(
                f'<option value="{escape(str(key))}"{" selected" * (str(key) in chosen)}>'
                f"{escape(str(label))}</option>"
                for key, label in self.choices
            )
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # an option is always chosen, and Django would load the choices to check


class NumberField(forms.CharField):
    """A text input for a figure. It cleans to text, since "1.500" or "20k" needs our own reader."""

    def __init__(self, label: Any, placeholder: Any = "", required: bool = False) -> None:
        attributes = {"inputmode": "decimal", "placeholder": placeholder, "autocomplete": "off"}
        widget = forms.TextInput(attributes)
        super().__init__(label=label, required=required, max_length=30, widget=widget)


class MoneyField(NumberField):
    """An amount in minor units, typed in the currency that `set_currency` gives. Empty is zero."""

    currency: str
    locale: str

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int):
            return money.for_editing(value, self.currency, self.locale) if value else ""
        return value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)

    def clean(self, value: Any) -> int:
        try:
            return money.read(super().clean(value) or "0", self.currency, self.locale)
        except Invalid as failure:
            raise forms.ValidationError(str(failure)) from None


def set_currency(form: forms.Form, currency: str, locale: str) -> None:
    """Say how every MoneyField of this form is written."""
    for field in form.fields.values():
        if isinstance(field, MoneyField):
            field.currency, field.locale = currency, locale


def choice(label: Any, choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=FastSelect)


def boolean_choice(label: Any, no: Any, yes: Any) -> forms.ChoiceField:
    return choice(label, [("False", no), ("True", yes)])


def number_choice(label: Any, *values: int) -> forms.ChoiceField:
    return choice(label, [(str(value), str(value)) for value in values])
