"""Starting points for a new tournament."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.translation import gettext_lazy as _
from tournaments.rules.structure import Level
from tournaments.rules.terms import Terms


@dataclass(frozen=True, slots=True)
class Preset:
    title: str
    summary: str
    terms: Terms
    levels: tuple[Level, ...]


def _blinds(text: str, minutes: int, ante: bool = False) -> Iterable[Level]:
    for pair in text.split():
        small, big = map(int, pair.split("/"))
        yield Level(minutes * 60, small, big, ante=big if ante else 0)


def _break(minutes: int, *colour_up: int) -> Level:
    return Level(minutes * 60, is_break=True, colour_up=colour_up)


def _closing_registration(row: Level) -> Level:
    return replace(row, ends_registration=True)


HOME = (
    *_blinds("25/50 50/100 75/150 100/200", 20),
    _closing_registration(_break(10, 25)),
    *_blinds("200/400 300/600 400/800 600/1200", 20),
    _break(10, 100),
    *_blinds("1000/2000 1500/3000 2000/4000 3000/6000 5000/10000 8000/16000", 15),
)
PUB = (
    *_blinds("25/50 50/100 100/200 150/300", 15),
    _closing_registration(_break(10, 25)),
    *_blinds("200/400 400/800 600/1200 1000/2000", 12),
    _break(10, 100),
    *_blinds("1500/3000 2500/5000 4000/8000 6000/12000 10000/20000 15000/30000 25000/50000", 10),
)
CASINO = (
    *_blinds("100/100 100/200 200/300 200/400", 30, ante=True),
    _break(15),
    *_blinds("300/600 400/800 500/1000 600/1200", 30, ante=True),
    _closing_registration(_break(15, 100)),
    *_blinds("1000/1500 1000/2000 1500/3000 2000/4000", 30, ante=True),
    _break(45, 500),
    *_blinds("3000/5000 3000/6000 4000/8000 5000/10000 6000/12000", 30, ante=True),
    _break(15, 1000),
    *_blinds("10000/15000 10000/20000 15000/30000 20000/40000 25000/50000", 30, ante=True),
    _break(15),
    *_blinds("30000/60000 40000/80000 50000/100000 75000/150000", 30, ante=True),
    *_blinds("100000/200000 150000/300000 200000/400000 300000/600000", 30, ante=True),
)
PRACTICE = (
    _closing_registration(*_blinds("25/50", 5)),
    *_blinds("50/100 75/150 100/200 150/300 200/400 300/600 500/1000 800/1600", 5),
    *_blinds("1500/3000 2500/5000 5000/10000 10000/20000", 5),
)

PAYOUT_UNIT_MINOR = 500  # prizes are rounded to this, so that nobody has to count out small notes

PRESETS = {
    "home": Preset(
        _("Home game"),
        _("A table or two, about four hours. Rebuys until the first break ends."),
        Terms(
            name=_("Home game"),
            buy_in_minor=2000,
            starting_chips=10_000,
            max_rebuys=None,
            head_count=True,
            room_code=True,
            balancing="random",
        ),
        HOME,
    ),
    "pub": Preset(
        _("Pub league"),
        _("Quick levels that end before closing time. No rebuys, and a bonus for being on time."),
        Terms(
            name=_("League night"),
            buy_in_minor=1000,
            starting_chips=5_000,
            on_time_chips=500,
            seats_per_table=8,
            room_code=True,
            balancing="random",
        ),
        PUB,
    ),
    "casino": Preset(
        _("Casino event"),
        _("30-minute levels, a big blind ante, a fee and re-entry. Balancing by TDA rule 12."),
        Terms(
            name=_("Deepstack"),
            buy_in_minor=10_000,
            fee_minor=1500,
            starting_chips=20_000,
            max_reentries=2,
            seat_at_purchase=True,
        ),
        CASINO,
    ),
    "practice": Preset(
        _("Practice game"),
        _("No cards or chips needed: the app deals to phones, and bots can fill the seats."),
        Terms(
            name=_("Practice game"),
            starting_chips=3_000,
            seats_per_table=6,
            dealt=True,
            room_code=True,
        ),
        PRACTICE,
    ),
}

# For a tournament made through the API with no levels. Its registration is closed by hand.
DEFAULT_LEVELS = tuple(replace(level, ends_registration=False) for level in CASINO)
