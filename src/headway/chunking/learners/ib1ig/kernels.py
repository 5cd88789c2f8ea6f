"""The inner loops of the search that `index.py` describes."""

import numpy as np

from headway.chunking.learners.ib1ig.index import BOOK, PAGE
from headway.compiling import inner, kernel

Array = np.ndarray
FAR = 2**31 - 1  # beyond any distance
BITS = (1 << np.arange(BOOK)).astype(np.uint32)  # each page's, in a set of one book's pages


@kernel
def search(
    queries: Array,
    weights: Array,
    index: tuple[Array, Array, Array],
    classes: Array,
    counts: Array,
    k: int,
    votes: Array,
) -> None:
    """Add to `votes[query, class]` the examples at each query's k nearest distances."""
    pages, starts, postings = index
    books = -(-len(pages) // BOOK)
    bounds, page_bounds = np.empty(books, np.int32), np.empty((books, BOOK), np.int32)
    page_sets, is_open = np.empty((books, len(weights)), np.uint32), np.empty(books, np.bool_)
    distances, nearest = np.empty(PAGE, np.int32), np.empty(k, np.int32)
    found = np.empty((len(classes), 2), np.int32)  # items that were near enough when they were met
    for q in range(len(queries)):
        query, kept = queries[q], 0
        nearest[:], is_open[:], page_sets[:] = FAR, False, 0
        _bound_books(query, weights, starts, postings, bounds, page_sets)
        book = _lowest(bounds)
        while bounds[book] <= min(nearest[-1], FAR - 1):
            if is_open[book]:
                leaf = _lowest(page_bounds[book])
                page, page_bounds[book, leaf] = book * BOOK + leaf, FAR
                if page < len(pages):  # the last book may be short
                    _measure(query, weights, pages[page], distances)
                    kept = _keep(distances, page, nearest, found, kept)
            else:
                _bound_pages(weights, page_sets[book], page_bounds[book])
                is_open[book] = True
            bounds[book] = _least(page_bounds[book])
            book = _lowest(bounds)
        for place in range(kept):
            item, distance = found[place, 0], found[place, 1]
            if distance <= nearest[-1]:
                votes[q, classes[item]] += counts[item]


@inner
def _bound_books(
    query: Array, weights: Array, starts: Array, postings: Array, bounds: Array, page_sets: Array
) -> None:
    """Work out each book's lower bound, and note which of its pages have each of the values."""
    total = 0
    for weight in weights:
        total += weight
    for book in range(len(bounds)):
        bounds[book] = total
    for feature, entry in enumerate(query):
        weight, listed = weights[feature], postings[starts[entry] : starts[entry + 1]]
        for place in range(len(listed)):
            book = listed[place, 0]
            bounds[book] -= weight
            page_sets[book, feature] = listed[place, 1]


@inner
def _bound_pages(weights: Array, page_sets: Array, bounds: Array) -> None:
    """Work out the lower bound of each page of one book."""
    for leaf in range(BOOK):
        bounds[leaf] = 0
    for feature in range(len(weights)):
        weight, having = weights[feature], page_sets[feature]
        for leaf in range(BOOK):
            bounds[leaf] += weight * (np.uint32(having & BITS[leaf]) == 0)


@inner
def _measure(query: Array, weights: Array, page: Array, distances: Array) -> None:
    """The distance to each item of `page[feature, line]`."""
    for line in range(PAGE):
        distances[line] = 0
    for feature in range(len(query)):
        entry, weight = query[feature], weights[feature]
        for line in range(PAGE):
            distances[line] += weight * (page[feature, line] != entry)


@inner
def _keep(distances: Array, page: int, nearest: Array, found: Array, kept: int) -> int:
    """Add a page's near items to those found, and give their new number."""
    if _least(distances) <= nearest[-1]:
        first = page * len(distances)
        for line in range(min(len(distances), len(found) - first)):  # the last page may be short
            if distances[line] <= nearest[-1]:
                _insert(distances[line], nearest)
                found[kept, 0], found[kept, 1] = first + line, distances[line]
                kept += 1
    return kept


@inner
def _insert(distance: int, nearest: Array) -> None:
    """Keep the least distinct distances, in order."""
    for place in range(len(nearest)):
        if distance == nearest[place]:
            return
        if distance < nearest[place]:
            distance, nearest[place] = nearest[place], distance


@inner
def _lowest(numbers: Array) -> int:
    """Where the least number is."""
    least, place = _least(numbers), 0
    while numbers[place] != least:
        place += 1
    return place


@inner
def _least(numbers: Array) -> int:
    least = numbers[0]
    for place in range(len(numbers)):
        least = min(least, numbers[place])
    return least
