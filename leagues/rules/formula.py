"""Reads a points formula, written as in a spreadsheet.

simpleeval, asteval and evalidate all start from Python's grammar, where `if(...)`, `<>` and a lone
`=` are syntax errors and `^` binds looser than `+`. Rewriting the text for them takes a tokeniser
and loses the positions that errors need. They also allow strings and attributes, which would then
have to be shut out. This grammar has numbers, five names and a list of functions, and nothing else.
"""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from engine.refusal import Invalid
from engine.translation import gettext as _
from leagues.rules.arithmetic import FUNCTIONS, LARGEST, OPERATORS, ZERO, Impossible, apply

LONGEST = 1000
DEEPEST = 30
MOST_POINTS = 10**9


class Inputs(NamedTuple):
    place: int
    entries: int
    players: int
    buy_in: Decimal  # in major units
    knockouts: Decimal


NAMES = {name: name for name in Inputs._fields} | {
    "field": "entries",
    "buyin": "buy_in",
    "buy-in": "buy_in",
    "kos": "knockouts",
}
_SIGNS = {"×": "*", "÷": "/", "−": "-", "–": "-", "**": "^", ";": ",", "≤": "<=", "≥": ">="}
_TOKEN = r"""(?P<number>[0-9]+(?:{point}[0-9]+|\.)?|\.[0-9]+)
    |(?P<name>buy-in\b|[^\W\d]\w*)|(?P<sign>\*\*|[<>=!]=|<>|\S)"""

# A formula, or a part of one, that has been parsed and can be evaluated.
Term = Callable[[Inputs], Decimal]


class BadFormula(Invalid):
    """A formula cannot be parsed, or has no answer for some result."""


class _Token(NamedTuple):
    kind: str
    text: str
    position: int  # from 1

    def fault(self, template: str, **values: object) -> BadFormula:
        sentence = template.format(text=self.text[:30], **values)
        return BadFormula(
            _("At character {position}: {fault}").format(position=self.position, fault=sentence)
        )

    def apply(self, calculate: Callable[..., Decimal | bool], *values: Decimal) -> Decimal:
        try:
            return apply(calculate, *values)
        except Impossible as cause:
            raise self.fault(_("“{text}” {cause}."), cause=cause) from None


@lru_cache(maxsize=50_000)
def evaluate(formula: str, inputs: Inputs) -> Decimal:
    points = read(formula)(inputs)
    if abs(points) > MOST_POINTS:
        raise BadFormula(_("It gives more than {most:,} points.").format(most=MOST_POINTS))
    return points


@lru_cache(maxsize=64)
def read(formula: str) -> Term:
    """Parse a formula into a function of its inputs, or raise BadFormula."""
    if len(formula) > LONGEST:
        raise BadFormula(_("A formula has at most {most:,} characters.").format(most=LONGEST))
    if not formula.strip().removeprefix("="):
        raise BadFormula(_("Write a formula, such as entries - place + 1."))
    return _Parser(formula).parse()


def uses(formula: str, name: str) -> bool:
    return any(NAMES.get(token.text.lower()) == name for token in _tokens(formula))


class _Parser:
    """A recursive descent parser. Each method reads one part of the grammar and returns a Term."""

    def __init__(self, formula: str) -> None:
        self._tokens = _tokens(formula)
        self._next = next(self._tokens)
        self._depth = 0

    def parse(self) -> Term:
        self._take("=")
        term = self._chain()
        if self._next.kind != "end":
            raise self._unexpected_token()
        return term

    def _advance(self) -> _Token:
        token = self._next
        self._next = next(self._tokens, token)
        return token

    def _take(self, *signs: str) -> _Token | None:
        return self._advance() if self._next.text in signs else None

    def _chain(self, level: int = 0) -> Term:
        """Read a run of operators of one precedence, which apply from left to right."""
        if level == len(OPERATORS):
            return self._signed()
        first, rest = self._chain(level + 1), list[tuple[_Token, Term]]()
        while sign := self._take(*OPERATORS[level]):
            if rest and level == 0:  # 1 < place < 5 would be true of every place
                raise sign.fault(_("join two comparisons with and(…, …)."))
            rest.append((sign, self._chain(level + 1)))

        def chain(inputs: Inputs) -> Decimal:
            value = first(inputs)
            for sign, term in rest:
                value = sign.apply(OPERATORS[level][sign.text], value, term(inputs))
            return value

        return chain if rest else first

    def _signed(self) -> Term:
        """Read a value with its sign, percent sign and power.

        Every kind of nesting passes through here, so this is where depth is limited.
        """
        if self._depth > DEEPEST:
            raise self._next.fault(_("it is nested more than {most} deep."), most=DEEPEST)
        self._depth += 1
        if sign := self._take("-", "+"):
            calculate = operator.neg if sign.text == "-" else operator.pos
            term = _call_term(sign, calculate, [self._signed()])
        else:
            term = self._value()
            if sign := self._take("%"):
                term = _call_term(sign, lambda value: value / 100, [term])
            if sign := self._take("^"):
                term = _call_term(sign, FUNCTIONS["power"].calculate, [term, self._signed()])
        self._depth -= 1
        return term

    def _value(self) -> Term:
        token = self._advance()
        if token.kind == "number":
            number = Decimal(token.text.replace(",", "."))
            if number > LARGEST:
                raise token.fault(_("that number is over {most:,}."), most=LARGEST)
            return lambda inputs: number
        if token.kind == "name":
            return self._named(token)
        if token.text == "(":
            term = self._chain()
            self._close(token)
            return term
        if token.kind == "end":
            raise token.fault(_("the formula ends where a number or a name is needed."))
        raise token.fault(_("a number or a name is needed, not “{text}”."))

    def _named(self, token: _Token) -> Term:
        name = token.text.lower()
        if name in NAMES:
            return lambda inputs: Decimal(getattr(inputs, NAMES[name]))
        if name != "if" and name not in FUNCTIONS:
            if similar := get_close_matches(name, [*NAMES, *FUNCTIONS], 1, 0.7):
                raise token.fault(_("“{text}” is not known. Did you mean {name}?"), name=similar[0])
            names = ", ".join(Inputs._fields)
            raise token.fault(_("“{text}” is not known. The names are {names}."), names=names)
        if name == "if":
            test, then, *otherwise = self._arguments(token, 2, 3)
            other = otherwise[0] if otherwise else lambda inputs: ZERO
            # Only the chosen branch is worked out, so that it can guard a division.
            return lambda inputs: (then if test(inputs) else other)(inputs)
        calculate, fewest, most = FUNCTIONS[name]
        return _call_term(token, calculate, self._arguments(token, fewest, most))

    def _arguments(self, function: _Token, fewest: int, most: int) -> list[Term]:
        if not (bracket := self._take("(")):
            raise function.fault(_("“{text}” needs brackets, as in {text}(…)."))
        terms = [self._chain()]
        while self._take(","):
            terms.append(self._chain())
        self._close(bracket)
        if len(terms) < fewest:
            raise function.fault(_("“{text}” needs at least {count} values."), count=fewest)
        if len(terms) > most:
            template = _("“{text}” has {count} values, but takes at most {most}.")
            raise function.fault(template, count=len(terms), most=most)
        return terms

    def _close(self, bracket: _Token) -> None:
        if self._next.kind == "end":
            raise bracket.fault(_("this bracket is not closed."))
        if not self._take(")"):
            raise self._unexpected_token()

    def _unexpected_token(self) -> BadFormula:
        token = self._next
        if token.text == ")":
            return token.fault(_("this bracket was never opened."))
        if token.text == ",":
            return token.fault(_("a comma goes between a function’s values. Write 1.5, not 1,5."))
        if token.kind != "sign" or token.text == "(":
            return token.fault(_("an operator such as * is missing before “{text}”."))
        return token.fault(_("“{text}” cannot be used here."))


def _tokens(formula: str) -> Iterator[_Token]:
    # Where a spreadsheet puts semicolons between values, its comma is the decimal point.
    pattern = _TOKEN.format(point="[.,]" if ";" in formula else r"\.")
    for match in re.finditer(pattern, formula, re.VERBOSE | re.IGNORECASE):
        yield _Token(match.lastgroup or "", _SIGNS.get(match[0], match[0]), match.start() + 1)
    yield _Token("end", "", len(formula) + 1)


def _call_term(
    token: _Token, calculate: Callable[..., Decimal | bool], terms: Sequence[Term]
) -> Term:
    return lambda inputs: token.apply(calculate, *[term(inputs) for term in terms])
