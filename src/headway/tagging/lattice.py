"""The best path through a lattice of tags, and each tag's share of all the paths.

A path takes one tag for each word. Its score is the sum of `scores[i, tag]` over the words, and of
`transitions[tag, next tag]` between them. Its probability is in proportion to exp(score).
"""

import numpy as np


def best_path(scores: np.ndarray, transitions: np.ndarray) -> list[int]:
    """Viterbi's algorithm.

        for each word after the first, and each tag:
            best[tag] = the highest best[previous] + transitions[previous, tag], plus its own score
            point back at that previous tag
        follow the back pointers from the best tag of the last word

    Of equal paths, the one with the lower-numbered tags wins.
    """
    best, back_pointers = scores[0], []
    into = np.ascontiguousarray(transitions.T, float)
    row_starts = np.arange(0, into.size, len(into))
    for row in scores[1:]:
        arrivals = into + best  # by tag and previous tag
        back_pointers.append(arrivals.argmax(axis=1))
        best = arrivals.take(row_starts + back_pointers[-1]) + row
    path = [int(best.argmax())]
    for previous in reversed(back_pointers):
        path.append(int(previous[path[-1]]))
    return path[::-1]


def marginals(scores: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The forward-backward algorithm. Each step is scaled to sum to 1, so nothing underflows."""
    here, step = np.exp(scores - scores.max(axis=1, keepdims=True)), np.exp(transitions)
    forward, backward = here.copy(), np.ones_like(here)
    for i in range(1, len(here)):
        forward[i] = _normalised(forward[i - 1] @ step * here[i])
    for i in reversed(range(len(here) - 1)):
        backward[i] = _normalised(step @ (here[i + 1] * backward[i + 1]))
    both = forward * backward
    return both / both.sum(axis=1, keepdims=True)


def _normalised(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum()
