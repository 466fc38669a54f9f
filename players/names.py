"""Splitting a name, which the directory keeps whole."""

import re

_PARTICLES = r"(?:van|von|der|den|de|del|della|di|da|do|dos|du|la|le|ter|ten|bin|al|el|af|st\.?)"
_SUFFIX = r"(?:jr|sr|ii|iii|iv)\.?"
_NAME = re.compile(rf"(?i)(.+?) ((?:{_PARTICLES} )*\S+(?:,? {_SUFFIX})?)")


def first_and_last(name: str) -> tuple[str, str]:
    """The last name is the last word, with any “van der” before it and any “Jr.” after it."""
    last, comma, first = name.partition(", ")
    if comma and not re.fullmatch(_SUFFIX, first, re.IGNORECASE):
        return first, last
    match = _NAME.fullmatch(name)
    return (match[1], match[2]) if match else ("", name)
