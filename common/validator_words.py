"""Plain words for what pydantic and Django's forms refuse. Theirs are written for programmers."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from engine.translation import gettext as _
from engine.translation import number


def message_of(error: Mapping[str, Any]) -> str:
    """One pydantic error, as words that can follow a field's name."""
    kind, limits = error["type"], error.get("ctx", {})
    # A limit on money is in cents, which would mislead beside a field that is typed in dollars.
    is_money = any(str(part).endswith("_minor") for part in error["loc"])
    if kind in ("greater_than_equal", "greater_than"):
        return _too_small(limits.get("ge"), limits.get("gt"), is_money)
    if kind in ("less_than_equal", "less_than"):
        is_plain = "le" in limits and not is_money
        return _at_most(limits["le"]) if is_plain else _("that is too large")
    words = {
        "missing": _("this is needed"),
        "extra_forbidden": _("there is no such field"),
        "string_too_long": _("use at most {max_length} characters"),
        "string_too_short": _("this cannot be empty"),
        "string_pattern_mismatch": _("that is not in the expected form"),
        "too_long": _("give at most {max_length}"),
        "too_short": _("give at least {min_length}"),
        "literal_error": _("choose {expected}"),
        "enum": _("choose {expected}"),
        "timezone_aware": _("give the time zone too"),
    }
    by_type = {
        "int": _("give a whole number"),
        "float": _("give a number"),
        "decimal": _("give a number, with no more digits than it needs"),
        "finite": _("give a number"),
        "bool": _("give true or false"),
        "string": _("give text"),
        "date": _("give a date, such as 2026-03-06"),
        "datetime": _("give a date and time, such as 2026-03-06T20:00:00Z"),
        "time": _("give a time, such as 20:00"),
        **dict.fromkeys(("list", "tuple", "set"), _("give a list")),
        **dict.fromkeys(("dict", "model"), _("give an object with named fields")),
    }
    if kind in words:
        return words[kind].format(**limits)
    return by_type.get(kind.partition("_")[0]) or str(error["msg"]).removeprefix("Value error, ")


def sentence_of(error: ValidationError) -> str:
    """One error of a Django form's field."""
    limit = (error.params or {}).get("limit_value")
    if error.code == "min_value":
        return f"{capfirst(_too_small(limit, None, False))}."
    if error.code == "max_value":
        return f"{capfirst(_at_most(limit))}."
    if error.code == "max_length":
        return _("Use at most {most} characters.").format(most=limit)
    if error.code == "invalid_choice":
        return _("That is no longer on the list. Choose again.")
    if error.message == forms.Field.default_error_messages["required"]:  # a form may have its own
        return _("This is needed.")
    return " ".join(error.messages)


def _too_small(least: Any, above: Any, is_money: bool) -> str:
    if least == 0:
        return _("this cannot be negative")
    if is_money or above == 0:
        return _("give more than zero")
    if least is None:
        return _("give more than {number}").format(number=above)
    return _("give at least {number}").format(number=least)


def _at_most(most: Any) -> str:
    return _("give at most {number}").format(number=number(most) if type(most) is int else most)
