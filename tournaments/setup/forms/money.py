"""The part of the settings form that says how money comes in and goes out."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NumberField, boolean_choice, choice, number_choice
from tournaments.models import Tournament


def _target_choices() -> list[tuple[str, str]]:
    coming = Tournament.objects.filter(finished_at=None, archived=False).order_by("-id")
    return [("", str(_("Any event"))), *coming.values_list("slug", "name")]


class MoneyForm(forms.Form):
    staff_minor = NumberField(_("Staff share on top"), "0")
    double_rebuys = boolean_choice(_("Double rebuys"), _("No"), _("At zero chips"))
    rebuy_at_or_below = NumberField(_("Rebuy at or below"), _("Any stack"))
    max_add_ons = number_choice(_("Add-ons per entry"), 1, 2, 3)
    add_ons_at_break = boolean_choice(
        _("Add-ons are sold"), _("Until rebuys end"), _("Only in a break")
    )
    max_players = NumberField(_("Most players at once"), _("No cap"))
    self_registration = boolean_choice(
        _("Signing up by phone"), _("No"), _("Yes: the desk confirms")
    )
    on_tab = boolean_choice(_("Players pay"), _("As they buy in"), _("At the end: settle up"))
    head_count = boolean_choice(_("Big buttons for the host"), _("No"), _("Yes: count heads"))
    room_code = boolean_choice(
        _("Player QR code"), _("Follows the game"), _("Lets players pick their name")
    )
    seat_at_purchase = boolean_choice(
        _("Players get their seats"), _("At the draw"), _("As they buy in")
    )
    on_time_chips = NumberField(_("On-time bonus chips"), _("None"))
    on_time_minutes = NumberField(_("On time until minute"), _("The start"))
    guarantee_minor = NumberField(_("Guarantee"), _("None"))
    added_minor = NumberField(_("Added by the house"), "0")
    league_minor = NumberField(_("Withheld for a league"), "0")
    league_percent = NumberField(_("And this % of the pool"), "0")
    seat_minor = NumberField(_("Satellite: a seat is worth"), _("Not a satellite"))
    target = choice(_("Its tickets enter"), _target_choices)
    bounty_minor = NumberField(_("Bounty on top"), _("None"))
    bounty_kind = choice(
        _("Kind of bounty"),
        [("fixed", _("Fixed")), ("progressive", _("Progressive")), ("mystery", _("Mystery"))],
    )
    rebuy_bounty_minor = NumberField(_("Bounty on a rebuy"), _("The entry’s"))
    bounty_unit_minor = NumberField(_("Round bounties to"), _("The smallest coin"))
    bounty_paid_percent = number_choice(_("Progressive: % paid at once"), 25, 50, 60, 75)
    mystery_from = NumberField(_("Mystery: from players left"), _("The money"))
