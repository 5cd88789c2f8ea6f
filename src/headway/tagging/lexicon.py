"""The tags that each word took in training."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Self

from headway.tagging.sentences import Tagged
from headway.words import BRACKETS

STRAY = 50  # a tag that a word takes less than once in this many times is taken for a slip


class Lexicon:
    def __init__(self, counts: dict[str, dict[str, int]]) -> None:
        self.counts = counts
        self._tags: dict[str, list[str]] = {}  # filled as words are asked for

    @classmethod
    def of(cls, sentences: Iterable[Tagged]) -> Self:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word, tag in sentence:
                counts[word][tag] += 1
        return cls({word: dict(tags) for word, tags in counts.items()})

    def frequency(self, word: str) -> int:
        return sum(self.counts.get(word, {}).values())

    def tags(self, word: str) -> list[str]:
        """The word's ambiguity class: the tags that it can take, the most frequent first."""
        if word not in self._tags and word in self.counts:
            self._tags[word] = _ambiguity_class(self.counts[word])
        return self._tags.get(word, [])

    def with_capitals(self, words: list[str]) -> list[str]:
        """Respell a sentence typed all in one case as training would have: `i met john`."""
        typed = [word for word in words if word not in BRACKETS.values()]
        is_shouted = "".join(typed).isupper() and sum(map(str.isalpha, typed)) > 2
        if not ("".join(typed).islower() or is_shouted):
            return words
        return [w if w in BRACKETS.values() else self._respelled(w.lower()) for w in words]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {word.lower(): word for word in sorted(self.counts, key=self.frequency)}

    def _respelled(self, word: str) -> str:
        """One sighting of `Fox` does not make "fox" a name, nor do many of `SAT` "sat"."""
        usual = self._spellings.get(word, word)
        is_name = usual.istitle() and self.frequency(usual) > 1
        return usual if is_name and word not in self.counts else word


def _ambiguity_class(counts: dict[str, int]) -> list[str]:
    most = max(counts.values())
    tags = [tag for tag, count in counts.items() if count * STRAY >= most]
    return sorted(tags, key=lambda tag: (-counts[tag], tag))
