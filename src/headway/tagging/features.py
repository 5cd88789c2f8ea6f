"""What the tagger notices about a word: the tags it can take, its neighbours, and its spelling.

Each feature is a string that a person can read, such as `suffix=ing` or `word-1=the`. Model files
hold weights under these names, so a new feature may be added, but a name must keep its meaning.
"""

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from headway.tagging.lexicon import Lexicon

RARE = 6  # spelling matters for a word seen fewer times than this
BEFORE, AFTER = "<s>", "."  # past its end a sentence reads as a full stop, typed or not
ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "er", "est")


def features(words: Sequence[str], lexicon: Lexicon) -> list[list[str]]:
    """The features of each word in a sentence."""
    padded = [BEFORE, *words, AFTER]
    triples = zip(padded, words, padded[2:], strict=False)
    return [_features(*triple, lexicon) for triple in triples]


def shape(word: str) -> str:
    """`McDonald` is `XxXx`, and `10-year` is `9-x`."""
    return "".join(kind for kind, _ in groupby(map(_kind, word)))


def _features(before: str, word: str, after: str, lexicon: Lexicon) -> list[str]:
    lower, tags, seen = word.lower(), lexicon.tags(word), lexicon.frequency(word)
    place = "first" if before in (BEFORE, "``") else "later"
    initial, next_tags = f"initial={_kind(word[0])} {place}", _likely_tags(after, lexicon)
    found = [
        "bias",
        f"word={lower}",
        f"word-1={before.lower()}",
        f"word+1={after.lower()}",
        f"tags+1={'|'.join(sorted(next_tags))}",
        initial,
    ]
    if tags:
        found += [f"usually={tags[0]}", *[f"can be={tag}" for tag in tags]]
    if len(tags) > 1:
        found.append(f"word={lower} usually-1={_likely_tags(before, lexicon)[0]}")
        found.append(f"word={lower} usually+1={next_tags[0]}")
    if seen < RARE:
        found += [f"seen={min(seen, 2)} {initial}", *_spelling(word), *_relatives(lower, lexicon)]
        if word != lower:
            found.append(f"initial+1={_kind(after[0])} {place}")
            found += [f"lower case={tag} {place}" for tag in lexicon.tags(lower)[:2] or ["?"]]
    return found


def _spelling(word: str) -> list[str]:
    lower = word.lower()
    return [
        f"shape={shape(word)}",
        *[f"prefix={lower[:n]}" for n in (2, 3) if n < len(lower)],
        *[f"suffix={lower[-n:]}" for n in (1, 2, 3, 4) if n < len(lower)],
        *[f"initial={_kind(word[0])} suffix={lower[-n:]}" for n in (1, 2)],
    ]


def _relatives(word: str, lexicon: Lexicon) -> list[str]:
    """The tags of words with the same stem: "barks" may be a verb if "bark" or "barked" is."""
    found = []
    for ending in filter(word.endswith, ENDINGS):
        stem = word.removesuffix(ending)
        for tag in lexicon.tags(stem)[:2] + lexicon.tags(stem + "e")[:2]:
            found.append(f"without -{ending}={tag}")
    stem = word.removesuffix("e")
    for start, ending in ((word, "s"), (word, "ly"), (stem, "ed"), (stem, "ing")):
        if tags := lexicon.tags(start + ending):
            found.append(f"with -{ending}={tags[0]}")
    if "-" in word:
        found += ["hyphen", f"last part={_likely_tags(word.rpartition('-')[2], lexicon)[0]}"]
    return found


def _likely_tags(word: str, lexicon: Lexicon) -> list[str]:
    """A word's tags, or for an unseen word a rough class: `?xs` for "zebras"."""
    return lexicon.tags(word) or lexicon.tags(word.lower()) or [f"?{_kind(word[:1])}{word[-1:]}"]


@cache
def _kind(letter: str) -> str:
    if letter.isalpha():
        return "X" if letter.isupper() else "x"
    return "9" if letter.isdigit() else letter
