"""Errors that a user can put right. Each reads as one line that names the cause."""

import math
import traceback
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import cast

MAX_LABELS = 500


class HeadwayError(ValueError):
    """Bad input, a bad setting or a bad model file."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows: the user's own line and the cause, and nothing of our insides."""
        frames = traceback.walk_tb(self.__traceback__)
        own = [(f, line) for f, line in frames if f.f_globals.get("__name__") == "__main__"]
        places = [f"At line {p.lineno}: {p.line}" for p in traceback.StackSummary.extract(own[-1:])]
        return [*places, f"{type(self).__name__}: {self}"]


class LimitError(HeadwayError):
    """Input past a stated limit, refused before any work is done."""


def require(condition: object, message: str) -> None:
    """Raise a `HeadwayError` unless the condition holds."""
    if not condition:
        raise HeadwayError(message)


def require_number(name: str, value: object, least: float, whole: bool = True) -> None:
    """Check a numeric setting."""
    kind = "a whole number" if whole else "a number"
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    require(
        is_number and least <= cast(float, value) < math.inf,
        f"{name} must be {kind}, at least {least:g}, not {value!r}",
    )


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Check a setting that takes one of a few values."""
    listed = ", ".join(map(str, choices))
    require(value in list(choices), f"{name} must be one of {listed}, not {value!r}")


def require_few(kind: str, labels: Iterable[str]) -> None:
    """Check the labels that a model must choose among. Its cost may grow with their square."""
    if len(distinct := list(dict.fromkeys(labels))) > MAX_LABELS:
        raise LimitError(
            f"the data has {len(distinct):,} different {kind}, such as {distinct[0]!r:.30} and "
            f"{distinct[-1]!r:.30}, and the limit is {MAX_LABELS}: are they words, and not {kind}?"
        )
