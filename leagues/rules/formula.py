"""Reads a points formula, written as in a spreadsheet.

simpleeval, asteval and evalidate all start from Python's grammar, where `if(...)`, `<>` and a lone
`=` are syntax errors and `^` binds looser than `+`. Rewriting the text for them takes a tokeniser
and loses the positions that errors need. They also allow strings and attributes, which would then
have to be shut out. This grammar has numbers, names, steps and a list of functions, and no more.
"""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from difflib import get_close_matches
from functools import lru_cache, partial
from typing import NamedTuple

from engine.refusal import Invalid
from engine.translation import gettext as _
from leagues.rules import tournament_director
from leagues.rules.arithmetic import FUNCTIONS, LARGEST, OPERATORS, ZERO, Impossible, apply

LONGEST = 2000
DEEPEST = 30
MOST_POINTS = 10**9


class Inputs(NamedTuple):
    place: int
    entries: int
    players: int
    buy_in: Decimal  # in major units
    knockouts: Decimal
    # The player's own.
    hits: Decimal = ZERO
    rebuys: int = 0
    add_ons: int = 0
    paid: Decimal = ZERO
    prize: Decimal = ZERO
    # The whole night's.
    total_rebuys: int = 0
    total_add_ons: int = 0
    buy_in_money: Decimal = ZERO
    rebuy_money: Decimal = ZERO
    add_on_money: Decimal = ZERO
    collected: Decimal = ZERO
    pool: Decimal = ZERO


NAMES = (
    {name: name for name in Inputs._fields}
    | {"field": "entries", "buyin": "buy_in", "buy-in": "buy_in", "kos": "knockouts"}
    | tournament_director.NAMES
)
_JOINING = ("or", "and")  # the loosest first
_END_OF_STEP = "↵"
_SIGNS = {"×": "*", "÷": "/", "−": "-", "–": "-", "**": "^", ";": ",", "≤": "<=", "≥": ">="}
_TOKEN = r"""(?P<number>[0-9]+(?:{point}[0-9]+|\.)?|\.[0-9]+)
    |(?P<name>buy-in\b|[^\W\d]\w*)|(?P<sign>\*\*|[<>=!]=|<>|\S)"""

# The inputs and the steps so far, by name. A step with no answer is a fault only if it is used.
Scope = dict[str, "Decimal | int | BadFormula"]
# A formula, or a part of one, that has been parsed and can be evaluated.
Term = Callable[[Scope], Decimal]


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
    points = read(formula)(inputs._asdict())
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
    return _Parser(in_own_words(formula)).parse()


def in_own_words(formula: str) -> str:
    """The formula as it is stored: a step to a line, and translated if it was written for The
    Tournament Director."""
    if tournament_director.wrote(formula):
        formula = tournament_director.translate(formula)
    return "\n".join(filter(None, (" ".join(line.split()) for line in formula.splitlines())))


@lru_cache(maxsize=64)
def inputs_used(formula: str) -> frozenset[str]:
    names = (token.text.lower() for token in _tokens(in_own_words(formula)))
    return frozenset(NAMES[name] for name in names if name in NAMES)


class _Parser:
    """A recursive descent parser. Each method reads one part of the grammar and returns a Term."""

    def __init__(self, formula: str) -> None:
        self._tokens = _tokens(formula)
        self._next = next(self._tokens)
        self._depth = 0
        self._steps: list[tuple[str, Term]] = []
        self._foreign_name: _Token | None = None
        self._log: _Token | None = None

    def parse(self) -> Term:
        while self._next.text.lower() == "let":
            self._steps.append(self._step())
        self._take("=")
        term, steps = self._expression(), self._steps
        if self._next.kind != "end":
            raise self._unexpected_token()
        if self._log and self._foreign_name:
            message = _(
                "“{name}” is The Tournament Director’s word, and its log is natural where ours is "
                "base 10. Write ln or log10."
            )
            raise self._log.fault(message, name=self._foreign_name.text)

        def after_steps(scope: Scope) -> Decimal:
            for name, step in steps:
                try:
                    scope[f"let {name}"] = step(scope)
                except BadFormula as fault:
                    scope[f"let {name}"] = fault
            return term(scope)

        return after_steps

    def _step(self) -> tuple[str, Term]:
        start, name = self._advance(), self._advance()
        if name.kind != "name" or not self._take("="):
            raise start.fault(_("write a step like this: let third = entries / 3"))
        term = self._expression()
        if self._next.kind == "end":
            raise self._next.fault(_("after the steps, add a line that gives the points."))
        if not self._take(_END_OF_STEP):
            raise self._unexpected_token()
        return name.text.lower(), term

    def _expression(self, level: int = 0) -> Term:
        """Read comparisons that are joined by “or” and “and”."""
        if level == len(_JOINING):
            return self._chain()
        terms, word = [self._expression(level + 1)], self._next
        while self._next.text.lower() == _JOINING[level]:
            word = self._advance()
            terms.append(self._expression(level + 1))
        return (
            _call_term(word, FUNCTIONS[_JOINING[level]].calculate, terms) if terms[1:] else terms[0]
        )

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

        def chain(inputs: Scope) -> Decimal:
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
            term = self._expression()
            self._close(token)
            return term
        if token.kind == "end":
            raise token.fault(_("the formula ends where a number or a name is needed."))
        raise token.fault(_("a number or a name is needed, not “{text}”."))

    def _named(self, token: _Token) -> Term:
        name = token.text.lower()
        if self._next.text != "(" and any(name == step for step, _term in self._steps):
            return partial(_look_up, f"let {name}")
        if name in NAMES:
            self._foreign_name = token if name in tournament_director.NAMES else self._foreign_name
            return partial(_look_up, NAMES[name])
        if name != "if" and name not in FUNCTIONS:
            if similar := get_close_matches(name, [*Inputs._fields, *FUNCTIONS], 1, 0.7):
                raise token.fault(_("“{text}” is not known. Did you mean {name}?"), name=similar[0])
            names = ", ".join(Inputs._fields)
            raise token.fault(_("“{text}” is not known. The names are {names}."), names=names)
        if name == "if":
            test, then, *otherwise = self._arguments(token, 2, 3)
            other = otherwise[0] if otherwise else lambda inputs: ZERO
            # Only the chosen branch is worked out, so that it can guard a division.
            return lambda inputs: (then if test(inputs) else other)(inputs)
        calculate, fewest, most = FUNCTIONS[name]
        arguments = self._arguments(token, fewest, most)
        self._log = token if name == "log" and len(arguments) == 1 else self._log
        return _call_term(token, calculate, arguments)

    def _arguments(self, function: _Token, fewest: int, most: int) -> list[Term]:
        if not (bracket := self._take("(")):
            raise function.fault(_("“{text}” needs brackets, as in {text}(…)."))
        terms = [self._expression()]
        while self._take(","):
            terms.append(self._expression())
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
    is_in_step, open_brackets = False, 0
    for match in re.finditer(rf"{pattern}|\n", formula, re.VERBOSE | re.IGNORECASE):
        if match[0] != "\n":
            is_in_step |= match[0].lower() == "let"
            open_brackets += (match[0] == "(") - (match[0] == ")")
            yield _Token(match.lastgroup or "", _SIGNS.get(match[0], match[0]), match.start() + 1)
        elif is_in_step and not open_brackets:
            is_in_step = False
            yield _Token("sign", _END_OF_STEP, match.start() + 1)
    yield _Token("end", "", len(formula) + 1)


def _look_up(name: str, scope: Scope) -> Decimal:
    if isinstance(value := scope[name], BadFormula):
        raise value
    return Decimal(value)


def _call_term(
    token: _Token, calculate: Callable[..., Decimal | bool], terms: Sequence[Term]
) -> Term:
    return lambda inputs: token.apply(calculate, *[term(inputs) for term in terms])
