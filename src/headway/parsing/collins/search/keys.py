"""The counts as one hash table, in which the compiled search finds every probability's parts.

Each (field, value) has a random 64-bit key, and a context's key is the sum of its fields' keys.
The chance that two of a model's contexts share a key is about one in a hundred million.
"""

import hashlib
from collections.abc import Hashable, Iterator
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from headway.parsing.collins.backoff import BackOff
from headway.parsing.collins.backoff_levels import (
    BASE_NP_WORD,
    CLASSES,
    MODIFIER,
    PRIOR,
    ROOT,
    ROOT_WORD,
    WORD,
    ParameterClass,
)
from headway.parsing.collins.search.prior import WORD_GIVEN_TAG
from headway.parsing.collins.training.counts import OUTCOME, Counts
from headway.trees.labels import BASE_NP, TOP

ENTRY = np.dtype([("key", "i8"), ("value", "f8")])


class Table(NamedTuple):
    entries: np.ndarray
    sieve: np.ndarray
    """A Bloom filter: each key sets the one bit that its high half names."""


@lru_cache(maxsize=1 << 16)
def key(field: str, value: Hashable) -> int:
    """The key for one field's value."""
    text = repr((field, tuple(value) if isinstance(value, tuple) else value))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


def wrap(number: int) -> int:
    """Overflow as a 64-bit integer does."""
    return (number + 2**63) % 2**64 - 2**63


def table_key(parameter: ParameterClass) -> int:
    """Keeps the tables apart, by its high bits alone. The low ones choose the slot.

    So a modifier's entry lies beside that of its word's context, and one read of memory gets both.
    """
    return key("table", parameter.table) >> 32 << 32


def outcome_key(parameter: ParameterClass, outcome: Any) -> int:
    """A modifier's key is its label's plus its tag's, as they stand in its word's context."""
    if parameter in (MODIFIER, ROOT):
        return wrap(key("modifier", outcome[0]) + key("modifier tag", outcome[1]))
    return key("outcome", outcome)


def hash_table(backoff: BackOff, members: list[int]) -> Table:
    """1 − λ for each context, λ·e for each with an outcome, and the `members` with no value."""
    parts = [part for name in backoff.counts.tables for part in _levels(backoff, name)]
    parts.append((np.array(members, np.int64), np.zeros(len(members))))
    keys, values = map(np.concatenate, zip(*parts, strict=True))
    sieve = np.zeros(1 << (len(keys) // 16).bit_length(), np.int64)
    np.bitwise_or.at(sieve, (keys >> 38) & (len(sieve) - 1), 1 << ((keys >> 32) & 63))
    return Table(table_of(keys, values), sieve)


def table_of(keys: np.ndarray, values: np.ndarray) -> np.ndarray:
    """A hash table that is less than half full."""
    from headway.parsing.collins.kernel import fill_table

    if keys.dtype != np.int64 or keys.shape != values.shape or keys.ndim != 1:
        raise ValueError("each key needs one value")
    table = np.zeros(1 << (2 * len(keys)).bit_length(), ENTRY)
    fill_table(table, keys, values)
    return table


def slots_in(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key is in a table. A missing one gets an empty slot, whose value is 0."""
    from headway.parsing.collins.kernel import find_slots

    slots = np.empty(keys.size, np.int64)
    find_slots(table, keys.ravel(), slots)
    return slots.reshape(keys.shape)


def _levels(backoff: BackOff, table: str) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The entries of each level that some class has in one table of counts."""
    counts, columns = backoff.counts, backoff.counts.tables[table]
    classes = [p for p in (*CLASSES.values(), PRIOR, WORD_GIVEN_TAG) if p.table == table]
    named = dict(zip(counts.fields(table), columns, strict=False))
    keys_of = cache(lambda field: _keys(counts, named[field], partial(key, field)))
    outcomes = _keys(counts, columns[OUTCOME], partial(outcome_key, classes[0]))
    for level in dict.fromkeys(level for p in classes for level in backoff.fields(p)):
        contexts = sum(map(keys_of, level), np.full(len(outcomes), table_key(classes[0])))
        wanted: Any = slice(None)
        if table == WORD.table and "parent" in level:  # the parent says which class will ask
            users = [p for p in classes if level in backoff.fields(p)]
            parents = np.unique(named["parent"])
            asked = [p for p in parents if _word_class(counts.symbols[p]) in users]
            wanted = np.isin(named["parent"], asked)
        yield from _level(backoff, classes[0], contexts[wanted], outcomes[wanted])


def _word_class(parent: Any) -> ParameterClass:
    return {TOP: ROOT_WORD, BASE_NP: BASE_NP_WORD}.get(parent, WORD)


def _keys(counts: Counts, column: np.ndarray, key_of: Any) -> np.ndarray:
    present = np.flatnonzero(np.bincount(column))
    keys = np.zeros(len(counts.symbols), np.int64)
    keys[present] = [key_of(counts.symbols[number]) for number in present.tolist()]
    return keys[column]


def _level(
    backoff: BackOff, parameter: ParameterClass, contexts: np.ndarray, outcomes: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    distinct, context_of, totals = np.unique(contexts, return_inverse=True, return_counts=True)
    pairs, pair_of, counts = np.unique(contexts + outcomes, return_inverse=True, return_counts=True)
    owner = np.empty_like(pairs)
    owner[pair_of] = context_of
    weights = backoff.weight(parameter, totals, np.bincount(owner))
    yield distinct, 1 - weights
    yield pairs, weights[owner] * counts / totals[owner]
