"""Probabilities, ratios and differences, as the widgets write them."""

import math
from decimal import Decimal

from headway.drawing.text import SUPERSCRIPTS, probability


def figure(value: float) -> str:
    """A probability to three figures. One that is not quite certain never shows as 1."""
    if 0.9995 <= value < 1 - 1e-12:
        return f"{min(value, 0.9999):.4f}"
    return probability(math.log(value)) if value else "0"


def times(log_ratio: float) -> str:
    """How many times one thing is another, whichever is larger: `2.5`, `1,300` or `4.1 × 10⁹`."""
    size = abs(log_ratio)
    if size < math.log(999_500):
        return f"{float(f'{math.exp(size):.3g}'):,g}"
    if math.isinf(size):
        return "∞"
    digits, exponent = f"{Decimal(size).exp():.1e}".split("e+")
    return f"{float(digits):g} × 10{exponent.translate(SUPERSCRIPTS)}".removeprefix("1 × ")


def product(log: float) -> str:
    """A product of probabilities and odds, which may be far above 1."""
    return times(log) if log > math.log(999) else probability(log)


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")
