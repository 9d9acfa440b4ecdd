"""Reads the numbers out of a sentence on screen."""

import re

import mpmath

_POWERS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"[≈]?(?:[\d,./]+×)?[\d,./]*\d[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]*"


def value_of(text):
    """Such as "1,375", "2/15", "7.9×10⁻²⁸" or "2⁶⁴"."""
    value = mpmath.mpf(1)
    for factor in text.lstrip("≈≤≥< ").replace(",", "").split("×"):
        base, power = re.fullmatch(r"([\d./]+)(.*)", factor).groups()
        numerator, _slash, denominator = base.partition("/")
        value *= (mpmath.mpf(numerator) / int(denominator or 1)) ** int(power.translate(_POWERS) or 1)
    return value


def said(pattern, sentence):
    """The numbers that stand where the pattern has #, or None if the sentence is another."""
    match = re.search(re.escape(pattern).replace(r"\#", f"({_NUMBER})"), sentence)
    return match and [value_of(text) for text in match.groups()]
