"""A formula's operators and functions. They use decimals, so 2.675 rounds as it does on paper."""

import operator
from collections.abc import Callable
from decimal import (
    ROUND_CEILING,
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_UP,
    ROUND_UP,
    Context,
    Decimal,
    Overflow,
    localcontext,
)
from functools import partial
from typing import NamedTuple

from engine.translation import gettext as _

LARGEST = 10**15
LARGEST_EXPONENT = 100_000  # 0.95 ^ place is a fair formula, even for a big field
MANY = 500  # the most arguments that a function such as max() takes
ZERO = Decimal(0)

_WORKING = Context(prec=30, Emax=99, Emin=-99)
# Rounds off the last digits: sqrt(2) * sqrt(2) comes to 1.999…9, which must not be floored to 1.
_drop_noise = Context(prec=24).plus


class Impossible(ArithmeticError):
    """An operation has no answer. The message is a phrase such as “divides by zero”."""


class Function(NamedTuple):
    calculate: Callable[..., Decimal | bool]
    fewest_arguments: int = 1
    most_arguments: int = 1


def hundredths(points: Decimal) -> Decimal:
    """Round to two decimals, which is how points are kept."""
    return _drop_noise(points).quantize(Decimal("0.01"), ROUND_HALF_UP) + 0  # + 0 turns -0 into 0


def apply(calculate: Callable[..., Decimal | bool], *values: Decimal) -> Decimal:
    try:
        with localcontext(_WORKING):
            result = Decimal(calculate(*values))
    except Overflow:
        result = Decimal("Infinity")
    if abs(result) > LARGEST:
        raise Impossible(_("makes a number over {most:,}").format(most=LARGEST))
    return result


def _divide(dividend: Decimal, divisor: Decimal) -> Decimal:
    if not divisor:
        raise Impossible(_("divides by zero"))
    return dividend / divisor


def _mod(dividend: Decimal, divisor: Decimal) -> Decimal:
    return dividend - divisor * _to_integer(ROUND_FLOOR, _divide(dividend, divisor))


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if abs(exponent) > LARGEST_EXPONENT:
        raise Impossible(_("has an exponent over {most:,}").format(most=LARGEST_EXPONENT))
    if base < 0 and exponent != exponent.to_integral_value():
        raise Impossible(_("takes the root of a negative number"))
    if not base and exponent < 0:
        raise Impossible(_("divides by zero"))
    return base**exponent if exponent else Decimal(1)


def _sqrt(value: Decimal) -> Decimal:
    if value < 0:
        raise Impossible(_("takes the root of a negative number"))
    return value.sqrt()


def _ln(value: Decimal) -> Decimal:
    if value <= 0:
        raise Impossible(_("takes the logarithm of zero or less"))
    return value.ln()


def _log(value: Decimal, base: Decimal = Decimal(10)) -> Decimal:
    return _divide(_ln(value), _ln(base))


def _to_integer(rounding: str, value: Decimal) -> Decimal:
    return _drop_noise(value).to_integral_value(rounding)


def _round(rounding: str, value: Decimal, decimals: Decimal = ZERO) -> Decimal:
    if abs(decimals) > 10:
        raise Impossible(_("rounds to more than 10 digits"))
    return _to_integer(rounding, value.scaleb(int(decimals))).scaleb(-int(decimals))


def _to_step(rounding: str, value: Decimal, step: Decimal = Decimal(1)) -> Decimal:
    return _to_integer(rounding, _divide(value, step)) * step


def _table(position: Decimal, *values: Decimal) -> Decimal:
    """Return the value at `position`, counting from 1, or zero if there is none."""
    index = _to_integer(ROUND_FLOOR, position)
    return values[int(index) - 1] if 1 <= index <= len(values) else ZERO


def _comparing(test: Callable[[Decimal, Decimal], bool]) -> Callable[[Decimal, Decimal], bool]:
    return lambda left, right: test(_drop_noise(left), _drop_noise(right))


Operators = dict[str, Callable[[Decimal, Decimal], Decimal | bool]]

# One group for each level of precedence, from the lowest to the highest.
OPERATORS: tuple[Operators, ...] = (
    {
        sign: _comparing(test)
        for signs, test in [
            ("= ==", operator.eq),
            ("<> !=", operator.ne),
            ("<", operator.lt),
            ("<=", operator.le),
            (">", operator.gt),
            (">=", operator.ge),
        ]
        for sign in signs.split()
    },
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _divide},
)


FUNCTIONS = {
    "sqrt": Function(_sqrt),
    "power": Function(_power, 2, 2),
    "pow": Function(_power, 2, 2),
    "exp": Function(Decimal.exp),
    "ln": Function(_ln),
    "log": Function(_log, 1, 2),
    "log10": Function(_log),
    "abs": Function(abs),
    "mod": Function(_mod, 2, 2),
    "min": Function(min, 2, MANY),
    "max": Function(max, 2, MANY),
    "round": Function(partial(_round, ROUND_HALF_UP), 1, 2),
    "roundup": Function(partial(_round, ROUND_UP), 1, 2),
    "rounddown": Function(partial(_round, ROUND_DOWN), 1, 2),
    "int": Function(partial(_to_integer, ROUND_FLOOR)),
    "floor": Function(partial(_to_step, ROUND_FLOOR), 1, 2),
    "ceiling": Function(partial(_to_step, ROUND_CEILING), 1, 2),
    "ceil": Function(partial(_to_step, ROUND_CEILING), 1, 2),
    "and": Function(lambda *tests: all(tests), 2, MANY),
    "or": Function(lambda *tests: any(tests), 2, MANY),
    "not": Function(operator.not_),
    "table": Function(_table, 2, MANY),
    "choose": Function(_table, 2, MANY),
}
