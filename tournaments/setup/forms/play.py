"""The part of the settings form that says how hands are played."""

import json
from itertools import permutations
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from common.forms.fields import NumberField, boolean_choice, choice, number_choice
from tournaments.rules.terms import HOUSES

GAMES = {"no_limit": _("No-limit"), "pot_limit": _("Pot-limit"), "fixed_limit": _("Fixed-limit")}
SHOT_CLOCK_STAGES = {
    "start": _("From the start"),
    "close": _("From the close of registration"),
    "bubble": _("From the bubble"),
    "money": _("In the money"),
    "final_table": _("At the final table"),
}
HOUSE_NAMES = {"tda": _("TDA"), "wsop": _("WSOP"), "home": _("Home game")}


def _mix_choices() -> list[tuple[str, str]]:
    mixes = [tuple(GAMES), *permutations(GAMES, 2)]
    return [(",".join(mix), ", ".join(str(GAMES[game]) for game in mix)) for mix in mixes]


class PlayForm(forms.Form):
    dealt = boolean_choice(_("Cards and chips"), _("Real ones"), _("Dealt by the app, to phones"))
    turn_seconds = number_choice(_("Seconds to act"), 10, 15, 20, 30, 45, 60, 120, 300)
    time_bank_seconds = number_choice(_("Time bank, in seconds"), 0, 30, 60, 120, 300)
    shot_clock = choice(_("Shot clock"), [("off", _("None")), *SHOT_CLOCK_STAGES.items()])
    shot_clock_seconds = number_choice(_("Seconds for a decision"), 15, 20, 30, 45, 60)
    shot_clock_first_seconds = NumberField(_("For the first in a hand"), _("The same"))
    time_banks = number_choice(_("Time-bank chips each"), *range(11))
    final_table_time_banks = number_choice(_("Topped up at the final table to"), *range(11))
    time_bank_chip_seconds = number_choice(_("Seconds that a chip adds"), 15, 20, 30, 60)
    bet_cap = number_choice(_("Fixed-limit cap, in bets"), 3, 4, 5)
    ante_first = boolean_choice(_("A short big blind pays"), _("Blind first"), _("Ante first"))
    antes_in_pot_limit = boolean_choice(
        _("Pot-limit counts antes"), _("From the flop"), _("Always")
    )
    rank_busts_after_ante = boolean_choice(
        _("Rank busts by stack"), _("Before ante"), _("After ante")
    )
    straddles = boolean_choice(_("Straddles"), _("No"), _("Allowed"))
    run_it_twice = boolean_choice(_("Running it twice"), _("No"), _("Allowed"))
    switch_games = choice(
        _("The game changes"),
        [
            ("level", _("As each level says")),
            ("orbit", _("Every orbit")),
            ("hands", _("After a number of hands")),
        ],
    )
    games = choice(_("Games, in turn"), _mix_choices)
    hands_per_game = number_choice(_("Hands of each game"), 4, 6, 8, 9, 10, 12, 16, 20)
    limit_blinds_times = choice(
        _("Fixed-limit blinds"),
        [("1", _("The level’s")), ("2", _("Doubled")), ("3", _("Tripled"))],
    )
    race_rounds_up = boolean_choice(_("A chip race rounds up"), _("From half a chip"), _("Always"))
    hand_for_hand_from = number_choice(
        _("Offer hand-for-hand, places off the money"), 1, 2, 3, 5, 10
    )
    hand_for_hand_seconds = choice(
        _("Hand-for-hand: time off per hand"),
        [
            ("0", _("None")),
            ("60", _("60 seconds")),
            ("120", _("2 minutes")),
            ("180", _("3 minutes")),
        ],
    )

    @property
    def houses(self) -> list[tuple[Any, str]]:
        """Each set of house rules: its name, and what its button puts in the fields."""
        return [
            (HOUSE_NAMES[house], json.dumps({name: str(value) for name, value in rules.items()}))
            for house, rules in HOUSES.items()
        ]
