"""Cards, and what the scripts of a drawn table say."""

from django import template
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.cards import DECK, UNKNOWN, Cards
from engine.descriptions import spoken

register = template.Library()

PIPS = {"c": "♣\ufe0e", "d": "♦\ufe0e", "h": "♥\ufe0e", "s": "♠\ufe0e"}  # as text, not emoji


@register.filter
def cards(drawn: Cards) -> SafeString:
    """The same markup as static/js/tables/markup.js makes."""
    face = '<span class="playing-card {}" role="img" aria-label="{}"><b>{}</b><i>{}</i></span>'
    faces = [
        (card[1], spoken(card), card[0].replace("T", "10"), PIPS[card[1]])
        for card in drawn
        if card != UNKNOWN
    ]
    return format_html('<span class="cards">{}</span>', format_html_join("", face, faces))


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")


@register.simple_tag
def table_words() -> SafeString:
    words = {
        "face_down": _("face down"),
        "empty_seat": _("Seat {seat}"),
        "button": _("Button"),
        "pot": _("Pot {chips}"),
        "main_pot": _("Main {chips}"),
        "side_pot": _("Side {chips}"),
        "did_fold": _("Fold"),
        "did_check": _("Check"),
        "did_call": _("Call"),
        "did_bet": _("Bet"),
        "did_raise": _("Raise"),
        "did_complete": _("Complete"),
        "did_muck": _("Muck"),
        "did_kill": _("Dead hand"),
        "all_in": _("All-in"),
        "away": _("Sitting out"),
        "next_hand": _("Next hand"),
        "outs": _("{name}’s outs"),
        "to_act": _("{name} to act"),
        "to_show": _("To show: {names}"),
    }
    return json_script(words | {card: spoken(card) for card in DECK}, "table-words")
