from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import STAFF_CHOICES, Role

NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"}, render_value=False)


class SetupForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=60,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Choose a password"),
        help_text=_("At least 8 characters."),
        strip=False,
        widget=NEW_PASSWORD,
    )


class AccountForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=60)
    role = forms.TypedChoiceField(
        label=_("Role"), choices=STAFF_CHOICES, coerce=Role, initial=Role.FLOOR
    )
    password = forms.CharField(label=_("Password"), strip=False, widget=NEW_PASSWORD)


class ChangeAccountForm(forms.Form):
    """Posts its initial values too, so that a stale page cannot restore access since removed."""

    role = forms.TypedChoiceField(
        label=_("Role"), choices=STAFF_CHOICES, coerce=Role, show_hidden_initial=True
    )
    password = forms.CharField(
        label=_("New password"),
        help_text=_("Leave it empty to keep the present one."),
        required=False,
        strip=False,
        widget=NEW_PASSWORD,
    )
    active = forms.BooleanField(label=_("May sign in"), required=False, show_hidden_initial=True)


class LinkForm(forms.Form):
    label = forms.CharField(label=_("Who is it for?"), max_length=60)
    role = forms.TypedChoiceField(
        label=_("Role"), choices=STAFF_CHOICES, coerce=Role, initial=Role.FLOOR
    )
    scope = forms.SlugField(required=False, max_length=80, widget=forms.HiddenInput)
