"""FST's inner loop for merging: fold one state into another, count the cost, and perhaps undo it.

The automaton is one table, `graph[row, column]`. Row n holds state n of the prefix tree (its
VISITS, its FIRST arc, and the MARKS of its arcs' symbols) and the arc that led to it there (its
SYMBOL, COUNT and TARGET, and the NEXT arc that leaves the same state). An arc that ends the
sentence has no target. Marks are bits, and states with none in common have no symbol in common.

Under maximum likelihood, a sample costs Σ n log n over the states' visits, less Σ n log n over the
arcs' counts. A merge changes only the terms of what it adds together.
"""

import numpy as np

from headway.compiling import inlined, kernel

VISITS, FIRST, MARKS, SYMBOL, COUNT, TARGET, NEXT = range(7)
NONE = -1


@inlined
def _write(graph: np.ndarray, row: int, column: int, value: int, trail: np.ndarray, n: int) -> int:
    """Change one cell, and note on the trail what it held."""
    trail[n, 0], trail[n, 1], trail[n, 2] = row, column, graph[row, column]
    graph[row, column] = value
    return n + 1


@inlined
def _fold(
    graph: np.ndarray, red: int, blue: int, alpha: float, room: tuple
) -> tuple[float, int, int]:
    """Merge two states, and then each pair that one symbol would otherwise lead to.

    Gives the bits of likelihood lost, the number of states saved, and the length of the trail.
    If the last pair shows the price to be `alpha` or more, its arcs are not moved.
    """
    xlogx, pairs, trail = room
    n = _write(graph, blue, TARGET, red, trail, 0)
    pairs[0, 0], pairs[0, 1] = red, blue
    bits, saved, found = 0.0, 0, 1
    while saved < found:
        kept, gone = pairs[saved, 0], pairs[saved, 1]
        saved += 1
        a, b = graph[kept, VISITS], graph[gone, VISITS]
        bits += xlogx[a + b] - xlogx[a] - xlogx[b]
        is_last = saved == found and not graph[kept, MARKS] & graph[gone, MARKS]
        if is_last and bits >= alpha * saved:
            break
        n = _write(graph, kept, VISITS, a + b, trail, n)
        n = _write(graph, kept, MARKS, graph[kept, MARKS] | graph[gone, MARKS], trail, n)
        arc = graph[gone, FIRST]
        while arc != NONE:
            following, last, twin = graph[arc, NEXT], NONE, graph[kept, FIRST]
            while twin != NONE and graph[twin, SYMBOL] != graph[arc, SYMBOL]:
                last, twin = twin, graph[twin, NEXT]
            if twin == NONE:  # the arc moves across, with all that lies below it
                n = _write(graph, arc, NEXT, NONE, trail, n)
                n = _write(graph, last, NEXT, arc, trail, n)
            else:
                a, b = graph[twin, COUNT], graph[arc, COUNT]
                bits -= xlogx[a + b] - xlogx[a] - xlogx[b]
                n = _write(graph, twin, COUNT, a + b, trail, n)
                if graph[arc, TARGET] != NONE:
                    pairs[found, 0], pairs[found, 1] = graph[twin, TARGET], graph[arc, TARGET]
                    found += 1
            arc = following
    return bits, saved, n


@kernel
def try_merges(
    graph: np.ndarray, reds: np.ndarray, blue: int, alpha: float, room: tuple, costs: np.ndarray
) -> tuple[int, int]:
    """Merge blue into each red state in turn, until it costs under `alpha` for each state saved.

    That merge is kept and the others are undone. Fills in `costs[k]` with the bits and the states,
    and gives the number of merges tried and the length of the kept one's trail, or 0.
    """
    _, _, trail = room
    for k in range(len(reds)):
        bits, saved, n = _fold(graph, reds[k], blue, alpha, room)
        costs[k, 0], costs[k, 1] = max(bits, 0.0), saved
        if costs[k, 0] < alpha * saved:
            return k + 1, n
        for step in range(n - 1, -1, -1):
            graph[trail[step, 0], trail[step, 1]] = trail[step, 2]
    return len(reds), 0
