"""From a sentence to what the search sees: the words that count, and the tags they may take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from headway.parsing.collins.advice import Advice, Factor
from headway.parsing.lexicon import Lexicon
from headway.trees.labels import PUNCTUATION
from headway.trees.lexicalised import Node, words_of
from headway.trees.preparation import Preparation
from headway.words import Sentence, canonical, words_and_tags

# For a treebank too small to have met these.
_PENN_TAGS = {".": ".", "?": ".", "!": ".", "``": "``", "''": "''"}


class Lattice(NamedTuple):
    """What the search is given: words, the tags that each may take, and other models' advice."""

    words: Sequence[str]
    tags: Sequence[list[str]]
    advice: Advice

    def part(self, start: int, end: int) -> "Lattice":
        if end - start == len(self.words):
            return self
        return Lattice(self.words[start:end], self.tags[start:end], self.advice.part(start, end))


@dataclass
class Tokens:
    """A sentence. The search sees only the words at the places `kept`."""

    words: list[str]
    given: list[str | None]
    options: list[list[str]]
    kept: list[int]
    notices: list[str]

    @classmethod
    def read(
        cls, sentence: Sentence, lexicon: Lexicon, known: Sequence[str], preparation: Preparation
    ) -> "Tokens":
        """Settle first which words are punctuation, since the search cannot weigh that."""
        words, given = words_and_tags(sentence)
        options, notices = lexicon.choices(words, given)
        for place, word in enumerate(map(canonical, words)):
            tags = options[place]
            if given[place] in PUNCTUATION:
                tags = [str(given[place])]
            elif word in _PENN_TAGS and word not in lexicon.counts and not given[place]:
                tags = [_PENN_TAGS[word]]
            elif len(tags) > 1 and not PUNCTUATION.isdisjoint(tags):
                likeliest = _likeliest(words, place, lexicon)
                others = [tag for tag in tags if tag not in PUNCTUATION]
                tags = [likeliest] if likeliest in PUNCTUATION else others or tags[:1]
            options[place] = tags
        kept = preparation.kept([tags[0] for tags in options])
        for place in kept:  # a tag may have occurred only where preparation dropped it
            options[place] = [tag for tag in options[place] if tag in known] or _words(known)
        return cls(words, given, options, kept, notices)

    def lattice(self) -> Lattice:
        """The words that are kept, with no advice."""
        words = [canonical(self.words[place]) for place in self.kept]
        return Lattice(words, [self.options[place] for place in self.kept], Advice.none(len(words)))

    def factors(self, root: Node | None) -> list[Factor]:
        """The part of the advice that one tree gets."""
        return []

    def tagged(self, root: Node | None) -> list[tuple[str, str]]:
        """Every word with its tag: the one given, or else the one that the search chose."""
        tags = [options[0] for options in self.options]
        chosen = [word.tag for word in words_of(root)] if root else []
        for place, tag in zip(self.kept, chosen, strict=True):
            tags[place] = tag
        return [
            (w, given or tag) for w, given, tag in zip(self.words, self.given, tags, strict=True)
        ]


def _likeliest(words: list[str], place: int, lexicon: Lexicon) -> str:
    if lexicon.tagger:
        return lexicon.tagger.tag(words)[place][1]
    counts = lexicon.counts.get(canonical(words[place]), {})
    return max(counts, key=counts.__getitem__, default="")


def _words(tags: Sequence[str]) -> list[str]:
    return [tag for tag in tags if tag not in PUNCTUATION] or list(tags)
