"""Inside-outside for the coarse grammar of `coarse_to_fine.py`, compiled.

An open phrase is in one of four stages: taking modifiers on the right or on the left, and about to
take its first there or a later one. Each cell holds a row over the grammar's states for each stage.

Most of the time goes on reading rows, so they are in single precision. To keep them in its range,
a cell's inside scores are divided by its `scale`, and its outside scores are multiplied by it.
"""

from typing import Any, NamedTuple

import numpy as np

from headway.compiling import inlined, kernel
from headway.parsing.collins.search.coarse_to_fine import empty_rows

FIRST_RIGHT, LATER_RIGHT, FIRST_LEFT, LATER_LEFT = range(4)
RIGHT, LEFT, FINISHED = range(3)


class Scores(NamedTuple):
    """The first five are by start and end. The others are for the cell in hand."""

    scale: np.ndarray
    finished: np.ndarray
    """Inside, by label."""
    heads: np.ndarray
    """Inside of the open phrases, by stage and state."""
    modifiers: np.ndarray
    """Inside of the finished phrases as the next modifier, by stage and state."""
    above: np.ndarray
    """Outside of the open phrases that have just taken a modifier, by side and state."""
    as_head: np.ndarray
    """Outside, in the shape of one cell of `heads`. The next is so for `modifiers`."""
    as_modifier: np.ndarray
    by_label: np.ndarray
    by_state: np.ndarray
    modifier_rows: np.ndarray
    """`modifiers` again, with a cell's stages in one row. The next is so for `as_modifier`."""
    as_modifier_row: np.ndarray


def posteriors(grammar: Any, words: np.ndarray) -> np.ndarray:
    """For each span and label, its expected count as a right-open, left-open and finished item.

    `words[i, tag]` weighs the tags of word i. All is 0 if the grammar has no tree.
    """
    cells, states = (len(words), len(words) + 1), len(grammar.parent)
    labels = max(grammar.unary_chains.shape)
    heads, modifiers = empty_rows(2, *cells, 4, states)
    as_head, as_modifier = empty_rows(2, 4, states)
    scores = Scores(
        scale=np.zeros(cells),
        finished=np.zeros((*cells, labels), np.float32),
        heads=heads,
        modifiers=modifiers,
        above=empty_rows(*cells, 2, states),
        as_head=as_head,
        as_modifier=as_modifier,
        by_label=np.zeros((2, labels), np.float32),
        by_state=np.empty(states, np.float32),
        modifier_rows=modifiers.reshape(*cells, -1),
        as_modifier_row=as_modifier.ravel(),
    )
    result = np.zeros((*cells, grammar.phrases, 3), np.float32)
    _inside_outside(grammar, words, scores, result)
    return result


@kernel
def _inside_outside(grammar: Any, words: Any, scores: Any, result: Any) -> None:
    """The cells that share an end are taken together, since they read the same rows."""
    length = len(words)
    for end in range(1, length + 1):
        for start in range(end - 1, -1, -1):
            _inside(grammar, words, scores, start, end)
    total = _dot(grammar.root, scores.finished[0, length])
    for end in range(length if total > 0 else 0, 0, -1):
        for start in range(end):
            if scores.scale[start, end]:
                _outside(grammar, scores, start, end, total, result)


@inlined
def _inside(grammar: Any, words: Any, scores: Any, start: int, end: int) -> None:
    scale, heads, modifiers = scores.scale, scores.heads, scores.modifiers
    here, done, stop = heads[start, end], scores.finished[start, end], grammar.stop
    base, ended, states = scores.by_label[0], scores.by_state, range(len(grammar.parent))
    unit = 1.0 if end == start + 1 else 0.0
    for split in range(start + 1, end):
        unit += scale[start, split] * scale[split, end]
    if not 1e-300 < unit < 1e300:
        return
    for stage in range(4):
        _clear(here[stage])
    for split in range(start + 1, end):
        factor = np.float32(scale[start, split] * scale[split, end] / unit)
        if factor:
            _join(here, heads[start, split], modifiers[split, end], FIRST_RIGHT, factor)
            _join(here, heads[split, end], modifiers[start, split], FIRST_LEFT, factor)
    size = np.float32(end == start + 1)
    for s in states:
        size += here[LATER_RIGHT, s] + here[LATER_LEFT, s]
    if size < 1e-30:
        return
    scale[start, end], shrink = unit * size, np.float32(1 / size)
    for s in states:
        here[LATER_RIGHT, s] *= shrink
        here[LATER_LEFT, s] *= shrink

    _clear(base)
    labels = len(grammar.root) if end == start + 1 else grammar.phrases
    for tag in range(grammar.phrases, labels):
        base[tag] = done[tag] = words[start, tag]
    for s in states:
        unmodified = here[LATER_RIGHT, s] * stop[LATER_RIGHT, s] * stop[FIRST_LEFT, s]
        ended[s] = unmodified + here[LATER_LEFT, s] * stop[LATER_LEFT, s]
    for s in states:
        base[grammar.parent[s]] += ended[s]
    for label in range(labels):
        if base[label]:
            _add(done, grammar.unary_chains[label], base[label])
    as_modifier = scores.modifier_rows[start, end]
    _clear(as_modifier)
    for label in range(labels):
        if done[label]:
            _add_sparse(here[FIRST_RIGHT], grammar.project, label, done[label])
            if _is_rare(grammar, label):
                _add_sparse(as_modifier, grammar.attach_rare, label, done[label])
            else:
                _add(as_modifier, grammar.attach[label], done[label])
    for s in states:
        unmodified = here[FIRST_RIGHT, s] * stop[FIRST_RIGHT, s]
        here[FIRST_LEFT, s] = unmodified + here[LATER_RIGHT, s] * stop[LATER_RIGHT, s]


@inlined
def _outside(grammar: Any, scores: Any, start: int, end: int, total: float, result: Any) -> None:
    """The steps of `_inside`, backwards. A cell gathers from the wider ones that it is part of."""
    scale, heads, modifiers, above = scores.scale, scores.heads, scores.modifiers, scores.above
    here, done, stop = heads[start, end], scores.finished[start, end], grammar.stop
    out, as_child, whole = scores.as_head, scores.by_label[0], scores.by_label[1]
    length, counts = len(result), result[start, end]
    for stage in range(4):
        _clear(out[stage])
    _clear(scores.as_modifier_row)
    for last in range(end + 1, length + 1):
        if scale[start, last] and scale[end, last]:
            parent, factor = above[start, last], scale[start, end] * scale[end, last]
            factor /= scale[start, last]
            _pass_down(out, parent[RIGHT], modifiers[end, last], FIRST_RIGHT, factor)
            _pass_down(scores.as_modifier, parent[LEFT], heads[end, last], FIRST_LEFT, factor)
    for first in range(start):
        if scale[first, end] and scale[first, start]:
            parent, factor = above[first, end], scale[first, start] * scale[start, end]
            factor /= scale[first, end]
            _pass_down(out, parent[LEFT], modifiers[first, start], FIRST_LEFT, factor)
            _pass_down(scores.as_modifier, parent[RIGHT], heads[first, start], FIRST_RIGHT, factor)

    for stage in range(FIRST_LEFT):
        for s in range(len(grammar.parent)):
            out[stage, s] += out[FIRST_LEFT, s] * stop[stage, s]
    _clear(as_child)
    for label in range(grammar.phrases):
        if done[label]:
            if _is_rare(grammar, label):
                p = _dot_sparse(grammar.attach_rare, label, scores.as_modifier_row)
            else:
                p = _dot(grammar.attach[label], scores.as_modifier_row)
            as_child[label] = p + _dot_sparse(grammar.project, label, out[FIRST_RIGHT])
            if end - start == length:
                as_child[label] += grammar.root[label] / total
    for label in range(grammar.phrases):
        whole[label] = _dot(grammar.unary_chains[label], as_child)
        counts[label, FINISHED] = done[label] * whole[label]
    for s in range(len(grammar.parent)):
        label = grammar.parent[s]
        ending = whole[label] * stop[FIRST_LEFT, s]
        first_right = out[FIRST_RIGHT, s] + ending * stop[FIRST_RIGHT, s]
        right = out[LATER_RIGHT, s] + ending * stop[LATER_RIGHT, s]
        first_left = out[FIRST_LEFT, s] + ending
        left = out[LATER_LEFT, s] + whole[label] * stop[LATER_LEFT, s]
        above[start, end, RIGHT, s], above[start, end, LEFT, s] = right, left
        counts[label, RIGHT] += here[FIRST_RIGHT, s] * first_right + here[LATER_RIGHT, s] * right
        counts[label, LEFT] += here[FIRST_LEFT, s] * first_left + here[LATER_LEFT, s] * left


@inlined
def _join(here: Any, heads: Any, modifiers: Any, first: int, factor: Any) -> None:
    """One side's open phrases take a modifier, which is their first or a later one."""
    later = first + 1
    for s in range(here.shape[1]):
        both = heads[first, s] * modifiers[first, s] + heads[later, s] * modifiers[later, s]
        here[later, s] += factor * both


@inlined
def _pass_down(out: Any, parent: Any, sibling: Any, first: int, factor: float) -> None:
    """`_join` backwards: a child's outside score is its parent's times its sibling's inside."""
    for s in range(len(parent)):
        share = np.float32(factor) * parent[s]
        out[first, s] += share * sibling[first, s]
        out[first + 1, s] += share * sibling[first + 1, s]


@inlined
def _is_rare(grammar: Any, label: int) -> bool:
    return grammar.attach_rare.starts[label] < grammar.attach_rare.starts[label + 1]


@inlined
def _dot_sparse(matrix: Any, row: int, b: Any) -> Any:
    total = np.float32(0)
    for i in range(matrix.starts[row], matrix.starts[row + 1]):
        total += matrix.values[i] * b[matrix.columns[i]]
    return total


@inlined
def _add_sparse(target: Any, matrix: Any, row: int, factor: float) -> None:
    for i in range(matrix.starts[row], matrix.starts[row + 1]):
        target[matrix.columns[i]] += matrix.values[i] * factor


@inlined
def _dot(a: Any, b: Any) -> Any:
    total = np.float32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@inlined
def _add(target: Any, row: Any, factor: float) -> None:
    for i in range(len(row)):
        target[i] += row[i] * factor


@inlined
def _clear(row: Any) -> None:
    for i in range(len(row)):
        row[i] = 0
