"""Messages in the reader's language. It imports no Django, so the engine and rules can use it.

Everything is in English until an application calls `bind`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import cache, lru_cache
from gettext import NullTranslations
from string import Formatter
from typing import Any, Protocol, Self

from babel import Locale, lists, numbers

ENGLISH = "en"
# Python writes numbers as these do, and far faster than Babel.
_AS_PYTHON_WRITES = ("en_GB", "en_US")


class Catalogues(Protocol):
    """What `django.utils.translation` has."""

    def get_language(self) -> str | None: ...
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...
    def pgettext(self, context: str, message: str, /) -> str: ...


class _OnlyEnglish(NullTranslations):
    def get_language(self) -> str:
        return ENGLISH


_catalogues: Catalogues = _OnlyEnglish()
_number_locale = ContextVar("number_locale", default="")
languages = [ENGLISH]  # as tags, such as pt-BR


def bind(catalogues: Catalogues, tags: Iterable[str]) -> None:
    global _catalogues
    _catalogues, languages[:] = catalogues, tags


def language() -> str:
    return tag_for(_catalogues.get_language() or ENGLISH) or ENGLISH


def tag_for(wanted: str) -> str:
    """The language on offer that is nearest, such as pt-BR for pt. Empty if there is none."""
    wanted = wanted.lower().replace("_", "-")
    alike = [tag for tag in languages if tag.partition("-")[0] == wanted.partition("-")[0]]
    return max(alike, key=lambda tag: tag.lower() == wanted, default="")


def locale() -> str:
    """Babel's name for the reader's language. Our English puts the day first."""
    return "en_GB" if (tag := language()) == ENGLISH else tag.replace("-", "_")


@contextmanager
def numbers_as_in(name: str) -> Iterator[None]:
    """An event writes numbers one way for every reader, since they must match its TV and slips."""
    token = _number_locale.set(name)
    try:
        yield
    finally:
        _number_locale.reset(token)


def number_locale() -> str:
    return _number_locale.get() or locale()


def number(value: int | Decimal) -> str:
    return _number(value, number_locale())


@lru_cache(maxsize=4096)
def _number(value: int | Decimal, name: str) -> str:
    return numbers.format_decimal(value, locale=name)


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> Any:
        if format_spec in (",", "+,", "f"):
            return "+" * (format_spec == "+," and value >= 0) + number(value)
        return super().format_field(value, format_spec)


class Text(str):
    """A message, in which `{chips:,}` groups its digits in the local way."""

    __slots__ = ()

    def format(self, /, *args: object, **values: object) -> str:
        if ":" not in self or number_locale() in _AS_PYTHON_WRITES:
            return str.format(self, *args, **values)
        return _LocalNumbers().vformat(self, args, values)


class Lazy(str):
    """A message in a constant. It is English as a key or in JSON, and is translated when shown."""

    __slots__ = ()

    def __str__(self) -> str:
        return gettext(str.__str__(self))

    def __format__(self, format_spec: str) -> str:
        return format(str(self), format_spec)

    def format(self, /, *args: object, **values: object) -> str:
        return Text(self).format(*args, **values)


class Phrase(str):
    """Words in a state that goes to every language at once.

    It remembers its English message and its values, from which a screen makes its own words.
    """

    CONTEXT = "state"
    message: str
    values: Mapping[str, object]

    @classmethod
    def of(cls, text: str, message: str, values: Mapping[str, object]) -> Self:
        made = cls(text)
        made.message, made.values = message, values
        return made

    def format(self, /, *args: object, **values: object) -> str:
        used = {name: values[name] for name in _names_in(self.message)}
        return self.of(Text(self).format(**used).strip(), self.message, used)

    @property
    def parts(self) -> dict[str, Any]:
        values = {n: v.parts if isinstance(v, Phrase) else v for n, v in self.values.items()}
        return {"message": self.message, "values": values}


@cache
def _names_in(message: str) -> list[str]:
    return [name for _text, name, _spec, _conversion in Formatter().parse(message) if name]


def gettext(message: str) -> str:
    return Text(_catalogues.gettext(message))


def gettext_lazy(message: str) -> str:
    return Lazy(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return Text(_catalogues.ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    return Text(_catalogues.pgettext(context, message))


def phrase(message: str) -> str:
    return Phrase.of(_catalogues.pgettext(Phrase.CONTEXT, message), message, {})


def phrase_noop(message: str) -> str:
    """Marks a message that is given to `phrase` later."""
    return message


def joined(separator: str, parts: Sequence[str]) -> str:
    """Like `separator.join(parts)`, but each phrase is remembered."""
    values = {f"part{n}": part for n, part in enumerate(parts)}
    message = separator.join(f"{{{name}}}" for name in values)
    return parts[0] if len(parts) == 1 else Phrase.of(separator.join(parts), message, values)


def sentences(*parts: object) -> str:
    """Whole sentences, one after another. Any that is empty or false is left out."""
    return Text(" ".join(str(part) for part in parts if part))


def all_of(items: Iterable[object]) -> str:
    """Such as “A, B and C”."""
    return lists.format_list(list(map(str, items)), "standard", locale())


def one_of(items: Iterable[object]) -> str:
    """Such as “A, B or C”."""
    return lists.format_list(list(map(str, items)), "or", locale())


def in_a_sentence(label: object) -> str:
    """A label without its capital, except in German, whose nouns keep theirs."""
    return str(label) if language() == "de" else str(label).lower()


def ordinal(place: int) -> str:
    forms = {
        "one": pgettext("ordinal, CLDR's one", "{number:,}st"),
        "two": pgettext("ordinal, CLDR's two", "{number:,}nd"),
        "few": pgettext("ordinal, CLDR's few", "{number:,}rd"),
        "other": pgettext("ordinal, any other", "{number:,}th"),
    }
    return forms.get(_ordinal_form(place, locale()), forms["other"]).format(number=place)


@lru_cache(maxsize=4096)
def _ordinal_form(place: int, name: str) -> str:
    return str(Locale.parse(name).ordinal_form(place))
