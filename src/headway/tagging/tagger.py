"""The part-of-speech tagger that the parsers lean on for words that they have rarely seen.

It is a conditional random field: each feature of a word votes for tags, neighbouring tags vote for
each other, and Viterbi's algorithm finds the sequence with the most votes.

Its best clue is the tags that a word took in training. But every training word is in the lexicon,
so a tagger could learn to trust that clue blindly. We therefore describe each tenth of the training
data with a lexicon counted from the other nine (jack-knifing), where unseen words turn up as often
as they will in new text.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Self
from weakref import WeakValueDictionary

import numpy as np
from nltk.tag.api import TaggerI

from headway.errors import require, require_choice, require_number
from headway.storage import Model, State, sources
from headway.tagging import crf, lattice
from headway.tagging.features import features
from headway.tagging.lexicon import Lexicon
from headway.tagging.sentences import Tagged, read_tagged, read_words
from headway.words import canonical

Fixed = Sequence[str | None] | None
"""For each word, the tag that it must take, or None to leave it to the tagger."""

FOLDS = 10

# Each parser's file holds its tagger, and a lesson may load several that are the same.
_LOADED: WeakValueDictionary[int, crf.Weights] = WeakValueDictionary()


class Tagger(Model, TaggerI):
    """Learns from sentences of (word, tag) pairs, in any tag set.

    `l2` is the penalty on large weights, and `iterations` the most steps that training takes.
    """

    def __init__(self, *, l2: float = 0.6, iterations: int = 30) -> None:
        require_number("l2", l2, 0, whole=False)
        require_number("iterations", iterations, 1)
        self.l2 = l2
        self.iterations = iterations

    def fit(self, sentences: Iterable[Tagged]) -> Self:
        """Learn the lexicon and the weights."""
        given = list(sentences)
        tagged = [[(canonical(word), tag) for word, tag in s] for s in read_tagged(given)]
        self._weights = crf.train(jack_knifed(tagged), self.l2, self.iterations)
        self._lexicon = Lexicon.of(tagged)
        self.trained_on, self.fitted = sources(given), True
        return self

    @property
    def tags(self) -> list[str]:
        """The tags that training saw."""
        self._require_fitted()
        return sorted(self._weights.tags)

    def tag(self, tokens: str | Iterable[str], fixed: Fixed = None) -> list[tuple[str, str]]:
        """Each word with its tag in the most probable sequence. Plain text is tokenised first."""
        words, fixed = self._read(tokens, fixed)
        if not words:
            return []
        path = lattice.best_path(self._scores(words, fixed), self._weights.transitions)
        tags = [given or self._weights.tags[best] for given, best in zip(fixed, path, strict=True)]
        return list(zip(words, tags, strict=True))

    def probabilities(
        self, tokens: str | Iterable[str], fixed: Fixed = None
    ) -> list[dict[str, float]]:
        """For each word, every tag's probability given the whole sentence, the likeliest first."""
        words, fixed = self._read(tokens, fixed)
        if not words:
            return []
        rows = lattice.marginals(self._scores(words, fixed), self._weights.transitions)
        return [{tag: 1.0} if tag else self._ranked(p) for tag, p in zip(fixed, rows, strict=True)]

    def weights(self, tokens: str | Iterable[str], position: int, tag: str) -> dict[str, float]:
        """The weights that one word's features give to a tag, the heaviest first."""
        words = self._read(tokens, None)[0]
        require_choice("tag", tag, self.tags)
        require_number("position", position, 0)
        require(position < len(words), f"there is no word at position {position}")
        named = self._named_weights(words, position, self._weights.tags.index(tag)).items()
        return {name: weight for name, weight in sorted(named, key=lambda n: -abs(n[1])) if weight}

    def _named_weights(self, words: list[str], position: int, tag: int) -> dict[str, float]:
        rows, column = self._weights.features, self._weights.states[:, tag]
        return {f: float(column[rows[f]]) for f in self._features(words)[position] if f in rows}

    def _word_scores(self, words: list[str]) -> np.ndarray:
        """By word and tag."""
        return self._weights.scores(self._features(words))

    def _features(self, words: list[str]) -> list[list[str]]:
        spellings = self._lexicon.with_capitals([canonical(word) for word in words])
        return features(spellings, self._lexicon)

    def _read(
        self, tokens: str | Iterable[str], fixed: Fixed
    ) -> tuple[list[str], list[str | None]]:
        self._require_fitted()
        words = read_words(tokens)
        tags = list([None for _ in words] if fixed is None else fixed)
        require(
            len(tags) == len(words) and all(tag is None or isinstance(tag, str) for tag in tags),
            f"fixed must hold a tag or None for each of the {len(words)} words",
        )
        return words, tags

    def _scores(self, words: list[str], fixed: Sequence[str | None]) -> np.ndarray:
        """A fixed tag rules out its rivals. One that training never saw tells us nothing."""
        scores = self._word_scores(words)
        for position, tag in enumerate(fixed):
            if tag and tag in self._weights.tags:
                scores[position] = -np.inf
                scores[position, self._weights.tags.index(tag)] = 0
        return scores

    def _ranked(self, row: np.ndarray) -> dict[str, float]:
        shares = row.tolist()
        return {self._weights.tags[t]: shares[t] for t in np.argsort(-row, kind="stable").tolist()}

    def _state(self) -> State:
        """Words and features are sorted, since training met them in the order of the text."""
        weights, counts = self._weights, self._lexicon.counts
        names = sorted(weights.features)
        states = weights.states[[weights.features[name] for name in names]]
        rows, columns = states.nonzero()
        return {
            "lexicon": {word: counts[word] for word in sorted(counts, key=str.lower)},
            "tags": weights.tags,
            "features": names,
            "weight_features": rows.astype(np.int32),
            "weight_tags": columns.astype(np.int32),
            "weights": states[rows, columns],
            "transitions": weights.transitions,
        }

    def _restore(self, state: State) -> None:
        tags, names = state["tags"], state["features"]
        states = np.zeros((len(names), len(tags)), np.float32)
        states[state["weight_features"], state["weight_tags"]] = state["weights"]
        transitions = state["transitions"].reshape(len(tags), len(tags))
        rows = {name: row for row, name in enumerate(names)}
        require(np.isfinite(states).all() and np.isfinite(transitions).all(), "it is damaged")
        weights = crf.Weights(tags, rows, states, transitions)
        key = hash((*tags, *names, states.tobytes(), transitions.tobytes()))
        self._weights = _LOADED.setdefault(key, weights)
        self._lexicon = Lexicon(state["lexicon"])


def jack_knifed(sentences: Sequence[Tagged]) -> Iterator[crf.Example]:
    """Each sentence's features and tags, with a lexicon that has not seen that sentence."""
    size = -(-len(sentences) // FOLDS)
    for start in range(0, len(sentences), size):
        lexicon = Lexicon.of([*sentences[:start], *sentences[start + size :]])
        for sentence in sentences[start : start + size]:
            yield features([word for word, _ in sentence], lexicon), [tag for _, tag in sentence]
