"""Naming a file that people often try, and that is neither PHH nor a spreadsheet."""

import re

from engine.translation import gettext_lazy as _

TDT = _("a file from The Tournament Director")
_SAMPLE = 2_000
_FORMATS = {
    r"^PokerStars (?:\w+ ){0,2}(?:Hand|Game) #": _("a PokerStars hand history"),
    r"^\"?entry\"?,\"?at\"?,\"?order\b|-- starting hand #\d": _("a Poker Now log"),
    r"^Seat \d+: .+ \([$€£]?[\d,.]+(?: in chips)?\)": _("a poker site’s hand history"),
    r"^Seat \d+(?:: .+)? \(\w[\w +/]*\), \d": _("Shuffle Up’s own text download of hands"),
    r"\A\s*\{ ?V: ?\"": TDT,
}


def name_of(text: str) -> str:
    """Such as “a Poker Now log”, or empty if the text is of no kind known here."""
    sample = text[:_SAMPLE]
    return next((name for mark, name in _FORMATS.items() if re.search(mark, sample, re.M)), "")
