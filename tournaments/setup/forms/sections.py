"""How the settings are grouped on the page, and when each one applies."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _


class Setting(NamedTuple):
    name: str
    # It is shown while this holds: "x" for a field that is not empty, "0" or "False", and "x=a" or
    # "x!=a" for one with or without that value. Of several conditions, all must hold.
    when: str = ""
    wide: bool = False
    emptied: bool = False  # on saving, if it does not apply. Other settings keep their values


class Section(NamedTuple):
    key: str
    title: Any
    settings: list[Setting]


BALANCED = "format=standard seats_per_table!=2"
TIMED = "dealt=False shot_clock!=off"
SECTIONS = [
    Section(
        "event",
        _("The event"),
        [
            Setting("name", wide=True),
            Setting("starts_at"),
            Setting("language", wide=True),
            Setting("time_zone"),
            Setting("venue_address", wide=True),
            Setting("description", wide=True),
            Setting("public", wide=True),
            Setting("dealt", wide=True),
            Setting("head_count", "dealt=False", wide=True),
            Setting("look_id", wide=True),
            Setting("staff_notes", wide=True),
        ],
    ),
    Section(
        "money",
        _("Money"),
        [
            Setting("buy_in_minor"),
            Setting("fee_minor"),
            Setting("staff_minor"),
            Setting("currency"),
            Setting("on_tab", wide=True),
            Setting("guarantee_minor"),
            Setting("guaranteed_prizes_minor", wide=True),
            Setting("league_minor"),
            Setting("league_percent"),
            Setting("bounty_minor"),
            Setting("bounty_kind", "bounty_minor"),
            Setting("bounty_paid_percent", "bounty_minor bounty_kind=progressive"),
            Setting("mystery_from", "bounty_minor bounty_kind=mystery"),
            Setting("rebuy_bounty_minor", "bounty_minor max_rebuys!=0", emptied=True),
            Setting("bounty_unit_minor", "bounty_minor"),
            Setting("seat_minor"),
            Setting("target", "seat_minor"),
            Setting("target_chips", "seat_minor", emptied=True),
        ],
    ),
    Section(
        "entries",
        _("Entries"),
        [
            Setting("starting_chips"),
            Setting("max_reentries"),
            Setting("max_rebuys"),
            Setting("max_players"),
            Setting("rebuy_minor", "max_rebuys!=0"),
            Setting("rebuy_chips", "max_rebuys!=0"),
            Setting("double_rebuys", "max_rebuys!=0"),
            Setting("rebuy_at_or_below", "max_rebuys!=0"),
            Setting("add_on_chips"),
            Setting("add_on_minor", "add_on_chips", emptied=True),
            Setting("max_add_ons", "add_on_chips"),
            Setting("add_ons_at_break", "add_on_chips"),
            Setting("on_time_chips"),
            Setting("on_time_minutes", "on_time_chips"),
        ],
    ),
    Section(
        "tables",
        _("Tables"),
        [
            Setting("format", wide=True),
            Setting("seats_per_table", "format!=heads_up"),
            Setting("final_table_size", "format!=heads_up seats_per_table!=2", emptied=True),
            Setting("seat_at_purchase", "format=standard"),
            Setting("late_seats", BALANCED),
            Setting("balancing", BALANCED, wide=True),
            Setting("hold_breaks", BALANCED, wide=True),
            Setting("floor_plan_id", wide=True),
            Setting("use_tables", "floor_plan_id", wide=True),
            Setting("cap_seats", "floor_plan_id", wide=True),
        ],
    ),
    Section(
        "phones",
        _("Players’ phones"),
        [
            Setting("room_code", wide=True),
            Setting("self_registration", wide=True),
            Setting("show_replies", "self_registration", wide=True),
            Setting("mail_regulars", "self_registration", wide=True),
            Setting("turn_seconds", "dealt"),
            Setting("time_bank_seconds", "dealt"),
        ],
    ),
    Section(
        "advanced",
        _("Advanced"),
        [
            Setting("denominations", "dealt=False", wide=True),
            Setting("race_rounds_up", "dealt=False"),
            Setting("added_minor"),
            Setting("id_check_over_minor"),
            Setting("withholding_percent", "id_check_over_minor"),
            Setting("largest_gap", BALANCED),
            Setting("redraw_at", BALANCED),
            Setting("hand_for_hand_from", "format=standard"),
            Setting("hand_for_hand_seconds", "format=standard"),
            Setting("shot_clock", "dealt=False", wide=True),
            Setting("shot_clock_seconds", TIMED),
            Setting("shot_clock_first_seconds", TIMED),
            Setting("time_banks", TIMED),
            Setting("final_table_time_banks", TIMED),
            Setting("time_bank_chip_seconds", TIMED),
            Setting("switch_games", wide=True),
            Setting("games", "switch_games!=level", wide=True),
            Setting("hands_per_game", "switch_games=hands"),
            Setting("limit_blinds_times", "switch_games!=level"),
            Setting("straddles"),
            Setting("run_it_twice"),
            Setting("ante_first"),
            Setting("rank_busts_after_ante"),
            Setting("bet_cap"),
            Setting("antes_in_pot_limit"),
            Setting("locale", wide=True),
            Setting("indexable", "public", wide=True),
            Setting("archived", wide=True),
        ],
    ),
]

# New tournament asks for these first, and folds the rest away.
FIRST_ASKED = (
    *("name", "starts_at", "time_zone", "buy_in_minor", "fee_minor", "currency", "starting_chips"),
    *("seats_per_table", "max_rebuys", "max_reentries", "max_players", "on_tab", "public"),
    "look_id",
)

# Other words that a host may search for.
ALSO_CALLED = {
    "fee_minor": _("rake juice house"),
    "staff_minor": _("tips gratuity staff"),
    "bounty_minor": _("knockout KO PKO"),
    "max_reentries": _("freezeout reentry"),
    "max_players": _("limit maximum alternates waiting list"),
    "language": _("translation display"),
    "guarantee_minor": _("GTD overlay"),
    "guaranteed_prizes_minor": _("GTD first place winner"),
    "format": _("shootout heads-up bracket rounds"),
    "seat_minor": _("milestone target ticket"),
    "id_check_over_minor": _("ID tax withholding cage"),
    "shot_clock": _("action clock time bank extension"),
    "on_time_chips": _("early bird"),
    "self_registration": _("register online sign up RSVP invitation"),
    "venue_address": _("place location where"),
    "look_id": _("logo colours sponsor sound"),
    "public": _("private hidden"),
    "dealt": _("online bots"),
    "currency": _("dollars pounds euros money"),
    "on_tab": _("tab credit"),
}
