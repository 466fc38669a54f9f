"""The kinds of field that the forms are made of."""

from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString


class Select(forms.Select):
    """Django's renders two templates for each option, and there are 600 time zones."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value)
        options = SafeString(
            "".join(
                f'<option value="{escape(str(each))}"{" selected" * (str(each) in chosen)}>'
                f"{escape(str(label))}</option>"
                for each, label in self.choices
            )
        )
        own = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, own, options)

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # one is always chosen, which Django's would list them all to find out


def choice(label: Any, choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=Select)


def either(label: Any, no: Any, yes: Any) -> forms.ChoiceField:
    return choice(label, [("False", no), ("True", yes)])


def numbers(label: Any, *values: int) -> forms.ChoiceField:
    return choice(label, [(str(value), str(value)) for value in values])


def number(label: Any, hint: Any = "", required: bool = False) -> forms.CharField:
    widget = forms.TextInput({"inputmode": "decimal", "placeholder": hint, "autocomplete": "off"})
    return forms.CharField(label=label, required=required, max_length=30, widget=widget)
