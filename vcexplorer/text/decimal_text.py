"""Decimals and quotations as text."""

from decimal import MAX_EMAX, MAX_PREC, MIN_EMIN, Context, Decimal
from fractions import Fraction

from vcexplorer.text.errors import InputError
from vcexplorer.text.i18n import _

EXACT_CONTEXT = Context(prec=MAX_PREC, Emax=MAX_EMAX, Emin=MIN_EMIN)


def quoted(value: object) -> str:
    """User input, cut short enough to quote in a message."""
    text = str(value)
    return f"“{text}”" if len(text) <= 40 else f"“{text[:37]}…”"


def as_decimal(value: Fraction) -> Decimal:
    places = value.denominator.bit_length()
    digits, rest = divmod(value.numerator * 10**places, value.denominator)
    if rest:
        raise InputError(_("{text} has no exact decimal form.").format(text=quoted(value)))
    return Decimal(digits).scaleb(-places, EXACT_CONTEXT).normalize(EXACT_CONTEXT)


def spell(value: Decimal | Fraction) -> str:
    """Every digit of a decimal, in a form that `number` reads back."""
    exact = as_decimal(value) if isinstance(value, Fraction) else value.normalize(EXACT_CONTEXT)
    return format(exact, "f" if -7 <= exact.adjusted() < 21 else "e").replace("e+", "e")
