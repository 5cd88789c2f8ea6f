"""Every choice that the training trees made, in sorted tables of integers.

A table has one entry for each choice: its context, its outcome and the number of its tree. Since
entries are sorted by context, those that share its first fields stand together.
"""

import copy
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from headway.parsing.collins.backoff_levels import CLASSES, PRIOR, all_fields
from headway.parsing.collins.choices import Choice
from headway.parsing.collins.distance import Distance
from headway.storage import State

OUTCOME, TREE = -2, -1  # the last two columns; the context's come first
_REMEMBERED = 20_000
_OWNERS = {p.name: p for p in (*CLASSES.values(), PRIOR)}  # a table is named after its widest class

Conditions = Mapping[str, Hashable]


class Counts:
    """`tables[name][column]` holds numbers that stand for `symbols`."""

    def __init__(
        self, symbols: list[Hashable], tables: dict[str, np.ndarray], features: Sequence[str] = ()
    ) -> None:
        self.symbols, self.tables, self.features = symbols, tables, features
        self.limit: int | None = None
        """If set, only so many of the training trees are counted."""
        self._numbers = {symbol: np.int32(number) for number, symbol in enumerate(symbols)}
        self._seen: dict[tuple[object, ...], dict[Any, int]] = {}

    @classmethod
    def of(
        cls, derivations: Iterable[Iterable[Choice]], words: Sequence[str], features: Sequence[str]
    ) -> "Counts":
        """Count one derivation for each training tree.

        The `words` are numbered first, so that the order of the symbols is not that of the text.
        """
        numbers: dict[Hashable, int] = defaultdict(lambda: len(numbers))
        numbers.update({word: number for number, word in enumerate(words)})
        widths = {name: len(all_fields(owner, features)) for name, owner in _OWNERS.items()}
        entries: dict[str, array[int]] = defaultdict(lambda: array("i"))
        for tree, choices in enumerate(derivations):
            for choice in choices:
                table, context = choice.parameter.table, choice.context
                if len(context) > len(choice.parameter.fields):
                    context = (*context[:-1], *(value for _, value in context[-1]))
                row = *context, *[None] * (widths[table] - len(context)), choice.outcome
                entries[table].extend([*map(numbers.__getitem__, row), tree])
        tables = {}
        for name, flat in entries.items():
            columns = np.array(flat, np.int32).reshape(-1, widths[name] + 2).T
            tables[name] = np.ascontiguousarray(columns[:, np.lexsort(columns[::-1])])
        return cls(list(numbers), tables, features)

    def fields(self, table: str) -> tuple[str, ...]:
        """The names of a table's first columns."""
        return all_fields(_OWNERS[table], self.features)

    def symbol(self, value: Hashable) -> Hashable:
        """The counted value that equals this one, as True does 1, or else this one."""
        return self.symbols[self._numbers[value]] if value in self._numbers else value

    def first(self, trees: int | None) -> "Counts":
        """The counts of the first few training trees alone, or of all if `trees` is None."""
        other = copy.copy(self)
        other.limit, other._seen = trees, {}
        return other

    def pooled(self) -> "Counts":
        """The same counts as if from one tree, since a tree's own entries would give it away."""
        tables = {name: table.copy() for name, table in self.tables.items()}
        for table in tables.values():
            table[TREE] = 0
        return Counts(self.symbols, tables, self.features)

    def outcomes(self, table: str, context: Conditions) -> dict[Any, int]:
        """How often each outcome came where some fields of the context had these values."""
        found = self._seen.get(asked := (table, *context.items()))
        if found is None:
            if len(self._seen) > _REMEMBERED:
                self._seen.clear()
            found = self._seen[asked] = self._tally(self._entries(table, context)[OUTCOME])
        return found

    def values(self, table: str, field: str, context: Conditions) -> dict[Any, int]:
        """How often each value filled one field, where others had these values."""
        entries = self._entries(table, context)
        return self._tally(entries[self.fields(table).index(field)]) if entries.size else {}

    def trees(self, table: str, context: Conditions, outcome: Any = None) -> list[int]:
        """The training tree of each time that a context came up, with one outcome or any."""
        entries = self._entries(table, context)
        if outcome is not None:
            entries = entries[:, entries[OUTCOME] == self._numbers.get(outcome, -1)]
        return np.sort(entries[TREE]).tolist()

    def distinct(self, table: str, columns: Sequence[int]) -> list[tuple[Any, ...]]:
        """The combinations of values that these columns hold."""
        if table not in self.tables:
            return []
        entries = self.tables[table][list(columns)]
        is_new = np.diff(entries, prepend=-1).any(0)  # most entries repeat the one before
        rows = dict.fromkeys(zip(*entries[:, is_new].tolist(), strict=True))
        return [tuple(self.symbols[number] for number in row) for row in rows]

    def _entries(self, table: str, context: Conditions) -> np.ndarray:
        if table not in self.tables or not all(x in self._numbers for x in context.values()):
            return np.empty((2, 0), np.int32)
        entries, is_sorted = self.tables[table], True
        for column, field in enumerate(self.fields(table)):
            if field not in context:
                is_sorted = False
                continue
            values, number = entries[column], self._numbers[context[field]]
            if is_sorted:
                entries = entries[
                    :, values.searchsorted(number) : values.searchsorted(number, "right")
                ]
            else:
                entries = entries[:, values == number]
        return entries if self.limit is None else entries[:, entries[TREE] < self.limit]

    def _tally(self, column: np.ndarray) -> dict[Any, int]:
        numbers, counts = np.unique(column, return_counts=True)
        return {self.symbols[n]: c for n, c in zip(numbers, counts.tolist(), strict=True)}

    def state(self) -> State:
        return {"symbols": self.symbols, "tables": self.tables}

    @classmethod
    def restore(cls, state: State) -> "Counts":
        """Take back what `state` gave, after a model file has turned its tuples into lists."""

        def revive(symbol: Any) -> Hashable:
            if not isinstance(symbol, list):
                return symbol
            return Distance(*symbol) if symbol and isinstance(symbol[-1], bool) else tuple(symbol)

        symbols = [revive(symbol) for symbol in state["symbols"]]
        for table in state["tables"].values():
            if table.dtype != np.int32 or table.min() < 0 or table[:TREE].max() >= len(symbols):
                raise ValueError("a table names a symbol that does not exist")
        return cls(symbols, state["tables"])
