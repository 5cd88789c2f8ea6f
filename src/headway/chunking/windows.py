"""Sentences as arrays of integer ids, and the window of features around each word."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

EDGE = "(no word)"
"""The value of a feature that looks past either end of the sentence."""

Rows = Sequence[Sequence[str]]
"""For each sentence, one string for each word: the word itself, say, or its tag."""


class Vocabulary:
    """Numbers the strings of one column. Two more ids follow: `edge`, and `unseen` for the rest."""

    def __init__(self, symbols: Iterable[str]) -> None:
        self.symbols = list(symbols)
        self._ids = {symbol: number for number, symbol in enumerate(self.symbols)}
        self.edge, self.unseen, self.size = range(len(self.symbols), len(self.symbols) + 3)

    @classmethod
    def of(cls, rows: Rows) -> "Vocabulary":
        """Commonest first, so that whoever takes the lowest id breaks a tie by frequency."""
        return cls(symbol for symbol, _ in Counter(chain.from_iterable(rows)).most_common())

    @classmethod
    def sorted_from(cls, rows: Rows) -> "Vocabulary":
        """Commonest first, and then by spelling, so that rare words do not retell the text."""
        seen = Counter(chain.from_iterable(rows))
        return cls(sorted(seen, key=lambda symbol: (-seen[symbol], symbol)))

    def __len__(self) -> int:
        return len(self.symbols)

    def __getitem__(self, number: int) -> str:
        return EDGE if number == self.edge else self.symbols[number]

    def encode(self, rows: Rows) -> np.ndarray:
        """One long row of ids."""
        ids, unseen = self._ids, self.unseen
        return np.array([ids.get(symbol, unseen) for row in rows for symbol in row], np.int32)

    def decode(self, numbers: Iterable[int]) -> list[str]:
        """The string for each id."""
        symbols, edge = self.symbols, self.edge
        return [EDGE if number == edge else symbols[number] for number in numbers]


class Feature(NamedTuple):
    """One column's value, so many words further on in reading order."""

    column: str
    offset: int

    def name(self, step: int = 1) -> str:
        """Such as `tag[-1]`. Minus means to the left, even for a learner that reads backward."""
        return f"{self.column}[{self.offset * step:+d}]".replace("+0", "0")

    def value(self, columns: Mapping[str, Sequence[str]], position: int) -> str:
        """Its value for one word of one sentence. `Text.values` does this for all at once."""
        column, there = columns[self.column], position + self.offset
        return column[there] if 0 <= there < len(column) else EDGE


def around(column: str, window: int) -> list[Feature]:
    """A column's features, from `window` words before to `window` words after."""
    return [Feature(column, offset) for offset in range(-window, window + 1)]


class Text:
    """Sentences laid end to end, with a row of ids for each column."""

    def __init__(self, columns: Mapping[str, Rows], vocabularies: Mapping[str, Vocabulary]) -> None:
        self.vocabularies = vocabularies
        self.ids = {name: vocabularies[name].encode(rows) for name, rows in columns.items()}
        self.lengths = np.array([len(row) for row in next(iter(columns.values()))])
        self.starts = np.cumsum(self.lengths) - self.lengths
        self._before = np.arange(self.lengths.sum()) - np.repeat(self.starts, self.lengths)
        self._after = np.repeat(self.lengths, self.lengths) - self._before - 1

    @classmethod
    def learned_from(cls, columns: Mapping[str, Rows], *, sort_words: bool = False) -> "Text":
        """Training text, whose own strings make the vocabularies.

        A learner whose file lists the words, or parts of them, should `sort_words`.
        """
        of_words = Vocabulary.sorted_from if sort_words else Vocabulary.of
        of = {"tag": Vocabulary.of, "chunk": Vocabulary.of}
        return cls(columns, {name: of.get(name, of_words)(rows) for name, rows in columns.items()})

    def __len__(self) -> int:
        return len(self._before)

    def values(self, feature: Feature) -> np.ndarray:
        """The feature's id at every word."""
        inside = (-self._before <= feature.offset) & (feature.offset <= self._after)
        shifted = np.roll(self.ids[feature.column], -feature.offset)
        return np.where(inside, shifted, self.vocabularies[feature.column].edge)

    def windows(self, features: Sequence[Feature]) -> np.ndarray:
        """`windows[word, feature]`."""
        return np.column_stack([self.values(feature) for feature in features])

    def decode(self, ids: np.ndarray, column: str) -> list[list[str]]:
        """From one id for each word back to each sentence's strings."""
        symbols = self.vocabularies[column].symbols
        flat = [symbols[number] for number in ids.tolist()]
        return [flat[start:end] for start, end in pairwise([*self.starts.tolist(), len(self)])]
