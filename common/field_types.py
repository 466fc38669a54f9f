"""Value types with their limits, shared by every way in: API bodies, forms and presets."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field

from common.money import MOST_MINOR
from engine.stakes import MAX_CHIPS
from engine.translation import gettext as _

UNPRINTABLE = ("Cc", "Cs")  # the Unicode categories of control characters and lone surrogates
# Zero-width spaces, and the marks that change the direction of the text after them.
INVISIBLE = frozenset("\u200b\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff")


def one_line(text: str) -> str:
    """Normalise the text's accents and spaces, and drop characters that cannot be shown."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if not spaced.isprintable():
        spaced = "".join(
            letter
            for letter in spaced
            if letter not in INVISIBLE and unicodedata.category(letter) not in UNPRINTABLE
        )
    return " ".join(spaced.split())


def paragraphs(text: str) -> str:
    """Like `one_line`, but keeping the line breaks."""
    return "\n".join(one_line(line) for line in text.splitlines()).strip()


def _not_a_boolean(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(_("a number is needed, not true or false"))
    return value


NO_EXTRA_FIELDS = ConfigDict(extra="forbid")  # a misspelt field must not pass in silence
NOT_BOOL = BeforeValidator(_not_a_boolean)  # pydantic would otherwise read true as 1
ONE_LINE = AfterValidator(one_line)
IN_CHIPS = object()  # marks a field that a form may send as 41,700 or 41.7k

Id = Annotated[int, Field(ge=0, lt=2**63), NOT_BOOL]
Count = Annotated[int, Field(ge=0, le=100_000), NOT_BOOL]
Minor = Annotated[int, Field(ge=0, le=MOST_MINOR), NOT_BOOL]
Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS), NOT_BOOL, IN_CHIPS]
Name = Annotated[str, Field(max_length=100), ONE_LINE]
ShortText = Annotated[str, Field(max_length=40), ONE_LINE]
Email = Annotated[str, Field(max_length=254), ONE_LINE]
LineOfText = Annotated[str, Field(max_length=200), ONE_LINE]
Reason = Annotated[str, Field(max_length=300), ONE_LINE]
Notes = Annotated[str, Field(max_length=4000), AfterValidator(paragraphs)]
