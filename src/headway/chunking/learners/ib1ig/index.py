"""An exact search for the nearest items that reads only a little of the memory.

The items are sorted, so that like lies beside like, and cut into pages, which are bound into books.
An inverted index lists the books in which each value occurs, and on which of their pages. If a book
or page lacks some of a query's values, nothing in it is nearer than the sum of those features'
weights: its lower bound. The search always opens whichever has the lowest bound, and stops when
that is beyond the k-th distance found so far.
"""

import numpy as np

from headway.chunking.learners.items import Items

PAGE = 256  # items
BOOK = 32  # pages, so that a set of them is a 32-bit number


class Index:
    """Weights and distances are whole numbers, so that equal distances are exactly equal."""

    def __init__(self, items: Items, weights: np.ndarray) -> None:
        self.items, self.weights = items, weights
        size, width = items.rows.shape
        pages = -(-size // PAGE)
        self.offsets = np.arange(width, dtype=np.int64) << 32  # keep the features' values apart
        books = -(-pages // BOOK)
        terms, keys, page_sets, entries = [], [], [], 0
        self.pages, numbered = np.empty((pages, width, PAGE), np.int32), np.full(pages * PAGE, -1)
        book, page = np.divmod(np.arange(size) // PAGE, BOOK)
        for feature, column in enumerate(items.rows.T):
            values, places = np.unique(column, return_inverse=True)
            numbered[:size] = entries + places
            self.pages[:, feature] = numbered.reshape(pages, PAGE)
            mentions = np.sort((numbered[:size] * books + book) * BOOK + page)
            firsts = np.flatnonzero(np.diff(mentions // BOOK, prepend=-1))
            keys.append(mentions[firsts] // BOOK)
            page_sets.append(np.bitwise_or.reduceat(1 << mentions % BOOK, firsts).astype(np.uint32))
            terms.append(self.offsets[feature] + values)
            entries += len(values)
        self.terms = np.concatenate(terms)
        entry, book = np.divmod(np.concatenate(keys), books)
        # Entry e has postings[starts[e] : starts[e + 1]]: each a book, and a set of its pages.
        # One more entry is in no book.
        self.postings = np.column_stack([book.astype(np.uint32), np.concatenate(page_sets)])
        self.starts = np.searchsorted(entry, np.arange(entries + 2))

    def votes(self, rows: np.ndarray, k: int) -> np.ndarray:
        """`votes[row, class]`: how many examples lie at each row's k nearest distances."""
        from headway.chunking.learners.ib1ig.kernels import search

        _, classes, counts = self.items
        votes = np.zeros((len(rows), classes.max() + 1), np.int32)
        index = self.pages, self.starts, self.postings
        search(self._entries(rows), self.weights, index, classes, counts, int(k), votes)
        return votes

    def _entries(self, rows: np.ndarray) -> np.ndarray:
        """Each value's entry in the index."""
        sought, unseen = self.offsets + rows, len(self.terms)
        places = np.minimum(np.searchsorted(self.terms, sought), unseen - 1)
        return np.where(self.terms[places] == sought, places, unseen).astype(np.int32, order="C")
