"""Which words a treebank parser knows, and which tags it tries for each word of a sentence.

A word seen fewer than `rare` times is counted as UNKNOWN. A frequent word takes the tags that it
was seen with, an unseen one takes the tagger's, and a rare one takes both. With `rare=0` every word
of the treebank is frequent, no tagger is trained, and an unseen word may take any tag.
Collins (2003), section 5.2.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from headway.full_stops import several_sentences
from headway.storage import State, fit_cached
from headway.tagging import EncoderTagger, Tagger
from headway.words import canonical

UNKNOWN = "UNKNOWN"


class Lexicon:
    """Each word's tags with their counts, and the tagger for the words that have too few."""

    def __init__(self, counts: dict[str, dict[str, int]], rare: int, tagger: Tagger | None) -> None:
        self.counts = counts
        self.rare = rare
        self.tagger = tagger
        self.tags = sorted({tag for tags in counts.values() for tag in tags})
        self._frequent = {word for word, tags in counts.items() if sum(tags.values()) >= rare}

    @classmethod
    def learn(
        cls, sentences: Iterable[Sequence[tuple[str, str]]], rare: int, encoder: bool = False
    ) -> Self:
        """Count (word, tag) pairs. Parsers of one treebank share a tagger, through the cache."""
        tagged = [list(sentence) for sentence in sentences]
        counts: dict[str, dict[str, int]] = {}
        pairs = Counter((canonical(word), tag) for sentence in tagged for word, tag in sentence)
        for (word, tag), count in sorted(pairs.items()):
            counts.setdefault(word, {})[tag] = count
        tagger = EncoderTagger() if encoder else Tagger()
        return cls(counts, rare, fit_cached(tagger, tagged) if rare else None)

    def without_tagger(self) -> Self:
        """This lexicon, in which an unseen word may take any tag."""
        other = copy(self)
        other.tagger = None
        return other

    def known(self, word: str) -> str:
        """The word as the model counts it: its canonical spelling, or UNKNOWN if it is rare."""
        word = canonical(word)
        return word if word in self._frequent or not self.rare else UNKNOWN

    def tagged(self, words: Sequence[str], given: Sequence[str | None]) -> list[str]:
        """The given tags, and the tagger's for all the other words."""
        assert self.tagger
        return [tag for _, tag in self.tagger.tag(words, given)]

    def choices(
        self, words: Sequence[str], given: Sequence[str | None]
    ) -> tuple[list[list[str]], list[str]]:
        """The tags to try for each word, and notices.

        A given tag is the only choice, unless training never saw it. Then the word is treated as
        untagged, and the caller should put the given tag back in the tree.
        """
        fixed = [canonical(tag) if tag and tag not in self.tags else tag for tag in given]
        unseen = dict.fromkeys(tag for tag in fixed if tag and tag not in self.tags)
        fixed = [None if tag in unseen else tag for tag in fixed]
        choices = [[tag] if tag else [] for tag in fixed]
        guesses: list[tuple[str, str]] = []
        for position, word in enumerate(map(canonical, words)):
            if fixed[position]:
                continue
            tags: Iterable[str] = self.counts.get(word, ())
            if self.tagger and word not in self._frequent:
                guesses = guesses or self.tagger.tag(list(words))
                tags = {*tags, guesses[position][1]}
            choices[position] = sorted(tags) or self.tags
        notices = [
            f"Training never saw the tag {tag}: it is kept, but played no part in parsing."
            for tag in unseen
        ]
        return choices, notices + several_sentences(words)

    def state(self) -> State:
        """The lexicon as part of a model file: `Lexicon(**state)` gives it back."""
        return {"counts": self.counts, "rare": self.rare, "tagger": self.tagger}
