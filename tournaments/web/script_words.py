"""The text that the browser's scripts show, kept here so that it is translated with the rest."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from itertools import chain
from pathlib import Path

from babel import Locale
from babel.messages.mofile import read_mo
from django import template
from django.conf import settings
from django.utils.html import json_script
from django.utils.safestring import SafeString

from engine.cards import DECK
from engine.descriptions import spoken
from engine.translation import ENGLISH, Phrase, language, locale, ngettext, phrase
from engine.translation import gettext as _

register = template.Library()
OF_A_TOURNAMENT = (
    "Day {day}",
    "Round {number}",
    "Quarter-finals",
    "Semi-finals",
    "Final",
    "Final table",
)


@register.simple_tag
def script_words() -> SafeString:
    words = {
        "level": _("Level {level}"),
        "break": _("Break"),
        "ante": _("Ante {ante}"),
        "big_blind_ante": _("BB ante {ante}"),
        "button_ante": _("Button ante {ante}"),
        "bring_in": _("Bring-in {amount}"),
        "holdem": _("Hold’em"),
        "game": _("{betting} {game}"),
        "next_game": _("Next game: {game}"),
        "milestone": _("A seat at {chips} · {won} of {seats} won"),
        "survivors": _("{won} of {seats} seats won · the rest go to survivors"),
        "shot_clock": _plural(
            lambda n: ngettext("Shot clock: {count} second", "Shot clock: {count} seconds", n)
        ),
        "say_game": _("The game is {game}."),
        "say_limits": _("Level {level}. Limits are {small} and {big}."),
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
        "last_hands": _plural(lambda n: ngettext("Last hand", "Last {count} hands", n)),
        "bagging": _("Bag and tag"),
        "bagged": _plural(lambda n: ngettext("{count} bagged", "{count} bagged", n)),
        "plays_to": _("Plays down to {count}"),
        "min_cash": _plural(
            lambda n: ngettext(
                "{count} cashes here, from {prize}", "{count} cash here, from {prize}", n
            )
        ),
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
        "paid": _plural(lambda n: ngettext("{count} paid", "{count} paid", n)),
        "seats_won": _plural(lambda n: ngettext("{count} seat", "{count} seats", n)),
        "guaranteed": _("guaranteed"),
        "next_out": _("Next out: {prize}"),
        "pay_jump": _("Pay jump: {prize} at {count} left"),
        "to_the_money": _("{count} to the money"),
        "so_far": _("so far"),
        "break_ending": _("The break ends in under two minutes."),
        "no_alerts": _("Alerts could not be turned on. Check the connection, and try again."),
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
    return json_script(words, "words") + _phrases("phrases", of_a_hand=False)


@register.simple_tag(takes_context=True)
def table_words(context: template.Context) -> SafeString:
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
    if context.get("actor"):  # a player's first visit is kept light
        words |= _dealer_words()
    words |= _player_words() | {card: spoken(card) for card in DECK}
    return json_script(words, "table-words") + _phrases("table-phrases", of_a_hand=True)


def _plural(form_for: Callable[[int], str]) -> dict[str, str]:
    """By the names that `Intl.PluralRules` gives a language's forms."""
    kind_of = Locale.parse(locale()).plural_form
    return {"other": form_for(100)} | {kind_of(count): form_for(count) for count in (5, 2, 1)}


def _phrases(element_id: str, of_a_hand: bool) -> SafeString:
    """A tournament's state has only a few phrases, so a page with no table is spared the rest."""
    if language() == ENGLISH:
        return SafeString()
    messages = _every_phrase(language()) if of_a_hand else OF_A_TOURNAMENT
    return json_script({message: phrase(message) for message in messages}, element_id)


@cache
def _every_phrase(tag: str) -> list[str]:
    name = f"{tag.replace('-', '_')}/LC_MESSAGES/django.mo"
    files = (Path(folder, name) for folder in settings.LOCALE_PATHS)
    catalogues = (read_mo(BytesIO(file.read_bytes())) for file in files if file.exists())
    contexts = (Phrase.CONTEXT, Phrase.CONTEXT.encode())  # Babel 2.17 reads it as bytes
    return [str(each.id) for each in chain(*catalogues) if each.context in contexts]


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
