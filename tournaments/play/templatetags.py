"""Template filters for cards, chips and the figures of a hand."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from engine.cards import PIPS, UNKNOWN, Cards, with_pip
from engine.descriptions import spoken
from tournaments.models import Entry
from tournaments.play.histories import History

register = template.Library()
register.filter("card_name", with_pip)


@register.filter
def cards(drawn: Cards) -> SafeString:
    """The same markup as static/play/cards-and-chips.js makes."""
    face = '<span class="playing-card {}" role="img" aria-label="{}"><b>{}</b><i>{}</i></span>'
    faces = [
        (card[1], spoken(card), card[0].replace("T", "10"), PIPS[card[1]])
        for card in drawn
        if card != UNKNOWN
    ]
    return format_html('<span class="cards">{}</span>', format_html_join("", face, faces))


@register.filter
def chip_face(value: int) -> str:
    """As a chip is marked: 500, 25K or 1M."""
    for unit, letter in ((10**6, "M"), (1000, "K")):
        if value >= unit:
            return f"{value / unit:g}{letter}"
    return str(value)


@register.filter
def net_of(history: History, entry: Entry) -> int | None:
    return next(p.net for p in history.record.players.all() if history.entries[p.seat] == entry)


@register.filter
def percent(share: float) -> str:
    return f"{share:.1%}".replace(".0%", "%")
