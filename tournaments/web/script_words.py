"""The text that the browser's scripts show, kept here so that it is translated with the rest."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.cards import DECK
from engine.descriptions import spoken

register = template.Library()


@register.simple_tag
def script_words() -> SafeString:
    words = {
        "level": _("Level {level}"),
        "break": _("Break"),
        "ante": _("Ante {ante}"),
        "big_blind_ante": _("BB ante {ante}"),
        "no_limit": _("No-limit"),
        "pot_limit": _("Pot-limit"),
        "fixed_limit": _("Fixed-limit"),
        "mixed_game": _("Mixed game"),
        "limit_blinds": _("Fixed-limit blinds {blinds}"),
        "limits": _("Limits {limits}"),
        "big_blinds": _("{count} BB"),
        "waiting": _("Not started"),
        "paused": _("Paused"),
        "end_of_day": _("End of day"),
        "last_hands": _("Last {count} hands"),
        "last_hand": _("Last hand"),
        "bagging": _("Bag and tag"),
        "bagged": _("{count} bagged"),
        "plays_to": _("Plays down to {count}"),
        "min_cash": _("{count} cash here, from {prize}"),
        "not_open": _("It opens once the day before has ended"),
        "last_minute": _("Last minute"),
        "finished": _("Finished"),
        "cancelled": _("Cancelled"),
        "hand_for_hand": _("Hand-for-hand"),
        "closes_in": _("Registration closes in {time}"),
        "both_close_in": _("Entries and rebuys close in {time}"),
        "rebuys_end_in": _("Rebuys end in {time}"),
        "open": _("Registration is open"),
        "closed": _("Registration is closed"),
        "bubble": _("On the bubble"),
        "in_the_money": _("In the money"),
        "left": _("{count} in"),
        "paid": _("{count} paid"),
        "seats_won": _("{count} seats"),
        "guaranteed": _("guaranteed"),
        "next_out": _("Next out: {prize}"),
        "pay_jump": _("Pay jump: {prize} at {count} left"),
        "deal_made": _("Deal made"),
        "alternates": _("Alternates: {count}"),
        "next": _("Next"),
        "after_break": _("Blinds after the break"),
        "colour_up": _("Colour up the {chips} chips"),
        "seat": _("Table {table}, seat {seat}"),
        "say_blinds": _("Level {level}. Blinds are {small} and {big}."),
        "say_limit_blinds": _("In fixed-limit, blinds are {small} and {big}."),
        "say_ante": _("The ante is {ante}."),
        "say_break": _("It is time for a break."),
        "polling": _("No live link. Checking every few seconds."),
        "offline": _("Cannot reach the server. The clock runs on."),
        "no_answer": _("The server did not answer. Try again: it will not be done twice."),
        "back_again": _("The server is back. If that was not done, try again."),
        "choose": _("Nothing was done for “{name}”. Type it again and choose from the list."),
        "too_large": _("That is too large. The limit is 5 MB."),
    }
    return json_script(words, "words")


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
        "unheard": _("Play is held until a player’s phone reconnects"),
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
        "whole_chips": _("Whole chips only"),
        "blinds": _("Blinds {blinds}"),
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
        "seat_free": _("It is not playing, so you can take the seat here."),
        "seat_needs_freeing": _("Ask the host to free your name."),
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
