"""The part of the settings form that says how money comes in and goes out."""

from django import forms
from django.utils.translation import gettext_lazy as _

from common.form_fields import choice, either, number, numbers
from tournaments.models import Tournament


def _targets() -> list[tuple[str, str]]:
    coming = Tournament.objects.filter(finished_at=None, archived=False).order_by("-id")
    return [("", str(_("Any event"))), *coming.values_list("slug", "name")]


class MoneyForm(forms.Form):
    staff_minor = number(_("Staff share on top"), "0")
    double_rebuys = either(_("Double rebuys"), _("No"), _("At zero chips"))
    rebuy_at_or_below = number(_("Rebuy at or below"), _("Any stack"))
    max_add_ons = numbers(_("Add-ons per entry"), 1, 2, 3)
    add_ons_at_break = either(_("Add-ons are sold"), _("Until rebuys end"), _("Only in a break"))
    max_players = number(_("Most players at once"), _("No cap"))
    self_registration = either(_("Signing up by phone"), _("No"), _("Yes: the desk confirms"))
    on_tab = either(_("Players pay"), _("As they buy in"), _("At the end: settle up"))
    head_count = either(_("Big buttons for the host"), _("No"), _("Yes: count heads"))
    room_code = either(
        _("Player QR code"), _("Follows the game"), _("Lets players pick their name")
    )
    seat_at_purchase = either(_("Players get their seats"), _("At the draw"), _("As they buy in"))
    on_time_chips = number(_("On-time bonus chips"), _("None"))
    on_time_minutes = number(_("On time until minute"), _("The start"))
    guarantee_minor = number(_("Guarantee"), _("None"))
    added_minor = number(_("Added by the house"), "0")
    league_minor = number(_("Withheld for a league"), "0")
    league_percent = number(_("And this % of the pool"), "0")
    seat_minor = number(_("Satellite: a seat is worth"), _("Not a satellite"))
    target = choice(_("Its tickets enter"), _targets)
    bounty_minor = number(_("Bounty on top"), _("None"))
    bounty_kind = choice(
        _("Kind of bounty"),
        [("fixed", _("Fixed")), ("progressive", _("Progressive")), ("mystery", _("Mystery"))],
    )
    rebuy_bounty_minor = number(_("Bounty on a rebuy"), _("The entry’s"))
    bounty_unit_minor = number(_("Round bounties to"), _("The smallest coin"))
    bounty_paid_percent = numbers(_("Progressive: % paid at once"), 25, 50, 60, 75)
    mystery_from = number(_("Mystery: from players left"), _("The money"))
