"""Two ways to cut one sentence into tokens, such as `high-tech` and `high - tech`, laid together.

As in the CoNLL 2018 shared task's scorer, the tokens of each side are joined into one text. The
texts must be equal, and then a place in one is a place in the other.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from headway.errors import HeadwayError
from headway.words import BRACKETS, canonical

_MARKS = ".-'"
_REPEATED_MARK = re.compile(r"([-.'])\1+")
_SPELLINGS = str.maketrans(
    dict.fromkeys('`"«»„‹›ʼ', "'")
    | dict.fromkeys("\u2010\u2012\u2013\u2015\u2212", "-")  # hyphens, dashes and the minus sign
    | {"\u2044": "/", "\\": "", " ": ""}  # the slash in ½, escapes, and the space in 3 1/4
    | BRACKETS
)


def align(gold: Sequence[str], guess: Sequence[str]) -> Sequence[float]:
    """For each position between the guess's tokens, from 0 to the end, the position in gold.

    One that falls inside a gold word ends in .5: `a high - tech firm` gives 0, 1, 1.5, 1.5, 2, 3.
    """
    if gold == guess:
        return range(len(gold) + 1)
    (text, gold_edges), (guess_text, guess_edges) = _joined(gold), _joined(guess)
    if text != guess_text:
        agreed = sum(takewhile(bool, map(eq, text, guess_text)))
        raise HeadwayError(_difference(gold, guess, gold_edges, guess_edges, agreed))

    positions: list[float] = []
    for j, edge in enumerate(guess_edges):
        i = bisect_right(gold_edges, edge) - 1
        if gold_edges[i] == edge:
            # A token that only repeats a mark has no width. Pair such tokens off from the right.
            later = bisect_right(guess_edges, edge) - 1 - j
            positions.append(max(i - later, bisect_left(gold_edges, edge)))
        elif not text[gold_edges[i] : edge].strip(_MARKS):
            positions.append(i)
        elif not text[edge : gold_edges[i + 1]].strip(_MARKS):  # `U.S` is all of `U.S.`
            positions.append(i + 1)
        else:
            positions.append(i + 0.5)
    return positions


def _joined(tokens: Sequence[str]) -> tuple[str, list[int]]:
    """The tokens as one text, and the places in it where they start and end.

    A run of dots, dashes or quotes is written as one. So `U.S. .` is `U.S.`, and `--` is any dash.
    """
    text, edges = "", [0]
    for token in tokens:
        letters = unicodedata.normalize("NFKD", canonical(token)).translate(_SPELLINGS)
        last = text[-1:]
        text += _REPEATED_MARK.sub(r"\1", last + letters).removeprefix(last)
        edges.append(len(text))
    return text, edges


def _difference(
    gold: Sequence[str],
    guess: Sequence[str],
    gold_edges: list[int],
    guess_edges: list[int],
    agreed: int,
) -> str:
    """Name the word at which two sentences part, given how many characters agree."""
    start = max(edge for edge in {*gold_edges} & {*guess_edges} if edge <= agreed)
    i, j = bisect_right(gold_edges, start) - 1, bisect_right(guess_edges, start) - 1
    if j == len(guess):
        return f"gold has {len(gold)} words, but the guess ends after word {i}"
    if i == len(gold):
        return f"gold has {len(gold)} words, but the guess goes on with {guess[j]!r}"
    pieces = " ".join(guess[j : bisect_left(guess_edges, min(agreed + 1, gold_edges[i + 1]))])
    return f"word {i + 1} is {gold[i]!r} in gold, but {pieces!r} in the guess"
