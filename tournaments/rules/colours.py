"""Deriving a screen's colours from a venue's two, so that all text can be read.

A "ground" is a background colour.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist

from engine.translation import gettext as _

WHITE, BLACK = "#ffffff", "#000000"
FELT, GOLD = "#135139", "#f2b544"
READABLE = 4.5  # WCAG 2.2 AA, for text of any size
# A distance in RGB. Backgrounds that are closer than this look alike from across a room.
DISTINCT = 45
STEPS = 50

# The usual background of each state, and a second for when the venue's own is too like the first.
BREAK_GROUNDS = ("#1b4a72", "#14602a")
HAND_FOR_HAND_GROUNDS = ("#6d1f1a", "#5a1f8a")
PAUSED_GROUND = "#2c3331"


@dataclass(frozen=True, slots=True)
class Palette:
    ground: str
    edge: str  # what the ground fades to
    text: str
    dim: str
    accent: str
    on_accent: str
    # Paused, break and hand-for-hand are dark whatever the venue's colours.
    break_ground: str
    break_edge: str
    hand_for_hand_ground: str
    hand_for_hand_edge: str
    state_accent: str
    on_state_accent: str
    # The backing for a dark or a light transparent picture that would not show on the ground.
    under_dark: str
    under_light: str


def read(text: str) -> str:
    """Parse #rrggbb or #rgb, with or without the #, and return it as #rrggbb."""
    if not (match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", text.strip().lower())):
        raise ValueError(_("not a colour such as #7a1f2b"))
    digits = match[1]
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def luminance(colour: str) -> float:
    shares = (channel / 255 for channel in channels(colour))
    red, green, blue = (
        share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def distance(one: str, other: str) -> float:
    return dist(channels(one), channels(other))


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def text_on(ground: str) -> str:
    """White or black, whichever contrasts more. The better of the two is always readable."""
    return max(WHITE, BLACK, key=lambda text: contrast(text, ground))


def palette(ground: str, accent: str) -> Palette:
    """The ground stays as it was picked. The accent changes only as much as legibility needs."""
    text = text_on(ground)
    is_dark = text == WHITE
    edge = mix(ground, BLACK if is_dark else WHITE, 0.6)
    in_break, in_hand_for_hand = (
        _distinct_from(ground, BREAK_GROUNDS),
        _distinct_from(ground, HAND_FOR_HAND_GROUNDS),
    )
    readable_accent = _readable(accent, text, (ground, edge))
    state_accent = _readable(accent, WHITE, (in_break, in_hand_for_hand, PAUSED_GROUND))
    return Palette(
        ground=ground,
        edge=edge,
        text=text,
        dim=_readable(mix(text, ground, 0.25), text, (ground, edge)),
        accent=readable_accent,
        on_accent=text_on(readable_accent),
        break_ground=in_break,
        break_edge=mix(in_break, BLACK, 0.6),
        hand_for_hand_ground=in_hand_for_hand,
        hand_for_hand_edge=mix(in_hand_for_hand, BLACK, 0.6),
        state_accent=state_accent,
        on_state_accent=text_on(state_accent),
        under_dark=WHITE if is_dark else "transparent",
        under_light="transparent" if is_dark else PAUSED_GROUND,
    )


def _readable(colour: str, towards: str, grounds: Sequence[str]) -> str:
    """Mix `colour` with just enough of `towards` that it can be read on all of `grounds`."""
    shades = (mix(colour, towards, step / STEPS) for step in range(STEPS))
    return next(
        (shade for shade in shades if all(contrast(shade, under) >= READABLE for under in grounds)),
        towards,
    )


def _distinct_from(ground: str, choices: Iterable[str]) -> str:
    """The first of `choices` that is distinct from `ground`, or failing that the most distant."""
    return max(choices, key=lambda choice: min(DISTINCT, distance(choice, ground)))
