"""Money is an integer of the currency's minor units. This turns it into text and back."""

import re
from decimal import Decimal
from functools import lru_cache

from babel import Locale, numbers

from engine.refusal import Invalid
from engine.translation import gettext as _

MOST_MINOR = 10**12
LONGEST_LIST = 20_000

# Stored amounts depend on each currency's decimals, so these must never change. Babel has such a
# table too, but it varies from version to version.
_NO_DECIMALS = """
    ADP AFN ALL BIF BYR CLP COP DJF ESP GNF HUF IDR IQD IRR ISK ITL JPY KMF KPW KRW LAK LBP LUF
    MGA MGF MMK MRO PYG RWF SLL SOS STD SYP TMM TRL UGX UYI VND VUV XAF XOF XPF YER ZMK ZWD
"""
_DIGITS = {
    code: digits
    for digits, codes in {0: _NO_DECIMALS, 3: "BHD JOD KWD LYD OMR TND", 4: "CLF UYW"}.items()
    for code in codes.split()
}


def digits_of(currency: str) -> int:
    """How many digits follow the decimal point in this currency."""
    return _DIGITS.get(currency, 2)


def minor_per_major(currency: str) -> int:
    return int(10 ** digits_of(currency))


def major(minor: int, currency: str) -> Decimal:
    return Decimal(minor).scaleb(-digits_of(currency))


@lru_cache(maxsize=4096)  # a list repeats a few amounts, and Babel is slow
def show(minor: int, currency: str, locale: str) -> str:
    """$1,540, with decimals only when there are some: $12.50."""
    decimals = "." + "0" * digits_of(currency) if minor % minor_per_major(currency) else ""
    pattern = re.sub(r"\.0+", decimals, Locale.parse(locale).currency_formats["standard"].pattern)
    return numbers.format_currency(
        major(minor, currency), currency, pattern, locale, currency_digits=False
    )


def for_editing(minor: int, currency: str, locale: str) -> str:
    """The amount as somebody would type it: no currency sign, and no thousands separators."""
    whole, part = divmod(minor, minor_per_major(currency))
    if not part:
        return str(whole)
    return str(major(minor, currency)).replace(".", numbers.get_decimal_symbol(locale))


def read_number(text: str, locale: str) -> Decimal:
    """A number as people type it in this locale. Raises Invalid naming the text."""
    point, group = numbers.get_decimal_symbol(locale), numbers.get_group_symbol(locale)
    bare = re.sub(r"[\s'’]+", group, text.strip())
    if "-" in bare or "−" in bare:
        raise Invalid(_("“{text}” is below zero.").format(text=text))
    # Groups end in three digits, so "12,50" is never taken for 1250.
    mark = re.escape(group)
    whole = rf"[0-9]{{0,15}}|[0-9]{{1,3}}(?:{mark}[0-9]{{2,3}}){{0,4}}{mark}[0-9]{{3}}"
    match = re.fullmatch(rf"({whole})(?:{re.escape(point)}([0-9]{{1,8}}))?", bare)
    if not (bare and match):
        example = numbers.format_decimal(Decimal("1250.5"), "#,##0.00", locale)
        raise Invalid(
            _("“{text}” is not a number. Write it like {example}.").format(
                text=text, example=example
            )
        )
    digits = match[1].replace(group, "") or "0"
    return Decimal(f"{digits}.{match[2]}" if match[2] else digits)


def split_list(text: str, locale: str) -> list[str]:
    """The numbers in “50/30/20”, “50% 30% 20%”, “$100, $50” or “100,50,30”."""
    spaces = "" if numbers.get_group_symbol(locale).isspace() else r"|\s+(?=\S*[0-9])"
    items = [item.strip() for item in re.split(rf"[\n;/%]|,(?=\s|$){spaces}", text)]
    items = [item for item in items if item]
    run_together = len(items) == 1 and re.fullmatch(r"[0-9.]+(,[0-9.]+)+", items[0])
    # With a last group that is not three digits, the commas cannot be thousands.
    if (
        run_together
        and numbers.get_decimal_symbol(locale) == "."
        and not re.search(r",[0-9]{3}(\.|$)", text)
    ):
        items = items[0].split(",")
    if len(items) > LONGEST_LIST:
        raise Invalid(_("A list may have at most {most:,} numbers.").format(most=LONGEST_LIST))
    return items


def read(text: str, currency: str, locale: str) -> int:
    """Minor units from what someone typed, with or without the currency's sign."""
    bare = text.strip()
    for sign in (currency, numbers.get_currency_symbol(currency, locale), "$", "€", "£", "¥"):
        bare = bare.removeprefix(sign).removesuffix(sign).strip()  # ends only: 4€50 is not 450
    minor = read_number(bare or text, locale) * minor_per_major(currency)
    if minor != int(minor):
        raise Invalid(
            _("“{text}” has more decimals than {currency} does.").format(
                text=text, currency=currency
            )
        )
    if minor > MOST_MINOR:
        raise Invalid(_("“{text}” is too large.").format(text=text))
    return int(minor)
