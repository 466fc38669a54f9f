"""Cards, and what the scripts of a drawn table say."""

from django import template
from django.utils.html import format_html, format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.cards import DECK, PIPS, UNKNOWN, Cards, with_pip
from engine.descriptions import spoken
from tournaments.live_tables.histories import History
from tournaments.models import Entry

register = template.Library()
register.filter("card_name", with_pip)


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
        "hand_number": _("Hand {number}"),
        "held": _("The floor is holding this table"),
    }
    return json_script(
        words | _player_words() | _dealer_words() | {card: spoken(card) for card in DECK},
        "table-words",
    )


def _player_words() -> dict[str, str]:
    return {
        "fold": _("Fold"),
        "check": _("Check"),
        "call": _("Call {chips}"),
        "call_all_in": _("Call {chips}, all-in"),
        "bet": _("Bet {chips}"),
        "raise_to": _("Raise to {chips}"),
        "all_in_for": _("All-in {chips}"),
        "amount": _("Amount"),
        "slider": _("Bet size"),
        "minimum": _("Min"),
        "half_pot": _("½ pot"),
        "whole_pot": _("Pot"),
        "show": _("Show"),
        "show_cards": _("Show my cards"),
        "muck": _("Muck"),
        "check_or_fold": _("Check/fold"),
        "sit_out": _("Sit out"),
        "come_back": _("I’m back"),
        "you_are_away": _(
            "You are sitting out. Your hands are folded, and you still pay the blinds."
        ),
        "straddle": _("Straddle"),
        "run_it_twice": _("Run it twice"),
        "your_turn": _("Your turn"),
        "seconds_left": _("{seconds} s"),
        "bank_left": _("Time bank: {seconds} s"),
        "take_seat": _("Take my seat"),
        "take_seat_why": _("Only this device will be shown your cards."),
        "take_over": _("Play on this device"),
        "take_back": _("Take my seat back"),
        "seat_elsewhere": _("Another device has had this seat since {time}."),
        "seat_lost": _(
            "Another device took your seat at {time}. If that was not you, tell the floor."
        ),
        "seat_in_use": _("You can play here once it sits out. If it is not yours, tell the floor."),
        "moved": _("You have been moved to table {table}, seat {seat}."),
    }


def _dealer_words() -> dict[str, str]:
    return {
        "whose": _("Seat {seat} · {name}"),
        "seats": _("seats {seats}"),
        "to_call": _("{chips} to call"),
        "behind": _("{chips} behind"),
        "raise": _("Raise"),
        "open_betting": _("Bet"),
        "erase": _("Erase"),
        "street_1": _("The flop"),
        "street_2": _("The turn"),
        "street_3": _("The river"),
        "second_board": _("{street}, second board"),
        "cards_of": _("{name}’s cards"),
        "suit_s": _("Spades"),
        "suit_h": _("Hearts"),
        "suit_d": _("Diamonds"),
        "suit_c": _("Clubs"),
        "skip_cards": _("Keypad, no cards"),
        "enter_cards": _("Enter cards"),
        "mucks": _("{name} mucks"),
        "show_order": _("In order of showing"),
        "pick_winner": _("Pick the winner"),
        "who_wins": _("Who wins {pot}, {chips}?"),
        "who_wins_how": _("Tap two or more for a split."),
        "award": _("Award"),
        "deal_hand": _("Deal hand {number}"),
        "button_at": _("The button goes to seat {seat}."),
        "finish_hand": _("Finish the hand"),
        "hand_over": _("The hand is over"),
        "between_hands": _("Between hands"),
        "confirm_busts": _("Confirm out: {names}"),
        "confirm_why": _("If they rebuy, the desk can sell it before you confirm, or after."),
        "move_due": _("A move is due at this table. Wait for the floor."),
        "held_why": _("Leave the cards and chips as they are."),
        "deal_anyway": _("Deal anyway"),
    }
