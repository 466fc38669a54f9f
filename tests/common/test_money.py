import pytest
from babel import numbers
from babel.core import get_global
from hypothesis import given
from hypothesis import strategies as st

from common import money
from engine.refusal import Invalid


@pytest.mark.parametrize(
    ("minor", "currency", "locale", "shown"),
    [
        (154_000, "USD", "en_US", "$1,540"),
        (1250, "USD", "en_US", "$12.50"),
        (5000, "JPY", "en_US", "¥5,000"),
        (154_050, "EUR", "de_DE", "1.540,50\xa0€"),
    ],
)
def test_money_is_shown_in_its_currency(minor, currency, locale, shown):
    assert money.show(minor, currency, locale) == shown


@pytest.mark.parametrize(
    ("currency", "shown", "edited"),
    [
        ("HUF", "HUF125,050", "125050"),
        ("COP", "COP125,050", "125050"),
        ("IDR", "IDR125,050", "125050"),
        ("RSD", "RSD1,250.50", "1250.50"),
        ("KWD", "KWD125.050", "125.050"),
    ],
)
def test_another_version_of_babel_rescales_nothing(monkeypatch, currency, shown, edited):
    others = {"HUF": 2, "COP": 2, "IDR": 2, "RSD": 0, "KWD": 2}
    monkeypatch.setitem(get_global("currency_fractions"), currency, (others[currency], 0, 0, 0))
    assert numbers.get_currency_precision(currency) == others[currency]
    assert money.show.__wrapped__(125_050, currency, "en_US") == shown
    assert money.for_editing(125_050, currency, "en_US") == edited
    assert str(money.major(125_050, currency)) == edited
    assert money.read(shown, currency, "en_US") == 125_050


@pytest.mark.parametrize(
    ("typed", "currency", "locale", "minor"),
    [
        ("$1,250.50", "USD", "en_US", 125_050),
        (" 0.29 ", "USD", "en_US", 29),
        (".5", "USD", "en_US", 50),
        ("1.250,5 €", "EUR", "de_DE", 125_050),
        ("1 250", "EUR", "fr_FR", 125_000),
        ("1,00,000", "INR", "en_IN", 10_000_000),
        ("5000", "JPY", "ja_JP", 5000),
    ],
)
def test_money_is_read_as_people_type_it(typed, currency, locale, minor):
    assert money.read(typed, currency, locale) == minor


@pytest.mark.parametrize(
    ("typed", "currency", "message"),
    [
        ("12,50", "USD", "not a number"),
        ("20 30 50", "USD", "not a number"),
        ("twenty", "USD", "not a number"),
        ("4€50", "EUR", "not a number"),
        ("1$5", "USD", "not a number"),
        ("-$5", "USD", "below zero"),
        ("$", "USD", "not a number"),
        ("NaN", "USD", "not a number"),
        ("-5", "USD", "below zero"),
        ("1.005", "USD", "more decimals"),
        ("10.5", "JPY", "more decimals"),
        ("999999999999999", "USD", "too large"),
    ],
)
def test_a_bad_amount_is_never_guessed_at(typed, currency, message):
    with pytest.raises(Invalid, match=message):
        money.read(typed, currency, "en_US")


@given(
    st.integers(0, 10**12),
    st.sampled_from(["USD", "JPY", "KWD"]),
    st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH"]),
)
def test_what_a_form_shows_reads_back_the_same(minor, currency, locale):
    assert money.read(money.for_editing(minor, currency, locale), currency, locale) == minor


@pytest.mark.parametrize(
    ("typed", "locale", "items"),
    [
        ("50% 30% 20%", "en_US", ["50", "30", "20"]),
        ("50/30/20", "en_US", ["50", "30", "20"]),
        ("100,50,30", "en_US", ["100", "50", "30"]),
        ("$1,500, $900 600", "en_US", ["$1,500", "$900", "600"]),
        ("1,500", "en_US", ["1,500"]),
        ("62,5 € 37,5 €", "de_DE", ["62,5 €", "37,5 €"]),
        ("1 500\r\n900", "fr_FR", ["1 500", "900"]),
    ],
)
def test_a_list_of_prizes_is_split_as_people_type_it(typed, locale, items):
    assert money.split_list(typed, locale) == items
