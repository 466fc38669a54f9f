"""The part of the settings form that says how money comes in and goes out."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NumberField, boolean_choice, choice, number_choice
from tournaments.models import Tournament


def _target_choices() -> list[tuple[str, str]]:
    coming = Tournament.objects.filter(finished_at=None, archived=False).order_by("-id")
    return [("", str(_("Any event"))), *coming.values_list("slug", "name")]


class MoneyForm(forms.Form):
    staff_minor = NumberField(_("Dealer fee"), "0")
    double_rebuys = boolean_choice(_("Double rebuys"), _("No"), _("At zero chips"))
    rebuy_at_or_below = NumberField(_("Rebuy at or below"), _("Any stack"))
    max_add_ons = number_choice(_("Add-ons per entry"), 1, 2, 3)
    add_ons_at_break = boolean_choice(
        _("Add-ons are sold"), _("Until rebuys end"), _("Only in a break")
    )
    max_players = NumberField(_("Player cap"), _("No cap"))
    self_registration = boolean_choice(_("Replies by phone"), _("No"), _("Yes: In, Maybe or Out"))
    show_replies = boolean_choice(
        _("Who is coming"), _("Show only how many"), _("Show their names")
    )
    mail_regulars = boolean_choice(
        _("Mail the regulars"), _("No"), _("Yes, if this server sends mail")
    )
    on_tab = boolean_choice(_("Players pay"), _("As they buy in"), _("At the end: settle up"))
    head_count = boolean_choice(
        _("Count heads, with no names"), _("No"), _("Yes: big Entry, Rebuy and Bust buttons")
    )
    room_code = boolean_choice(
        _("Player QR code"), _("Only follows the game"), _("Lets players pick their name")
    )
    seat_at_purchase = boolean_choice(
        _("Players get their seats"), _("At the draw"), _("As they buy in")
    )
    on_time_chips = NumberField(_("On-time bonus chips"), _("None"))
    on_time_minutes = NumberField(_("Bonus lasts until minute"), _("The start"))
    guarantee_minor = NumberField(_("Guarantee"), _("None"))
    guaranteed_prizes_minor = forms.CharField(
        label=_("Guaranteed prizes"),
        help_text=_("From first place down, such as 1000; 500. The house makes them up."),
        required=False,
        max_length=1500,
        widget=forms.TextInput({"placeholder": _("None")}),
    )
    id_check_over_minor = NumberField(_("Check identity for winnings over"), _("Never"))
    withholding_percent = forms.DecimalField(
        label=_("Withhold from those, in %"),
        required=False,
        min_value=0,
        max_value=100,
        decimal_places=2,
    )
    target_chips = NumberField(_("Milestone: chips that win a seat"), _("None"))
    added_minor = NumberField(_("Added by the house"), "0")
    league_minor = NumberField(_("League fund"), "0")
    league_percent = NumberField(_("League fund, as % of the pool"), "0")
    seat_minor = NumberField(_("Satellite seat value"), _("Not a satellite"))
    target = choice(_("Its seats are for"), _target_choices)
    bounty_minor = NumberField(_("Bounty"), _("None"))
    bounty_kind = choice(
        _("Kind of bounty"),
        [("fixed", _("Fixed")), ("progressive", _("Progressive")), ("mystery", _("Mystery"))],
    )
    rebuy_bounty_minor = NumberField(_("Bounty on a rebuy"), _("Same as the entry"))
    bounty_unit_minor = NumberField(_("Round bounties to"), _("The smallest coin"))
    bounty_paid_percent = number_choice(_("% of a bounty paid at once"), 25, 50, 60, 75)
    mystery_from = NumberField(_("Envelopes start at players left"), _("The money"))
