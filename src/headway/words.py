"""From what a person types to the tokens that the treebank would have."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from nltk.tokenize import NLTKWordTokenizer

from headway.errors import HeadwayError, LimitError, require
from headway.full_stops import sentences_in

Sentence = str | Iterable[str | tuple[str, str | None]]
"""Plain text, or tokens. A token is a word, or a (word, tag) pair whose tag is to be obeyed."""

MAX_WORDS = 500
NO_BREAK = "\u00a0\u2007\u202f"
"""The spaces that may stand inside a token, as in the fraction 3 1/4."""

BRACKETS = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "[": "-LSB-", "]": "-RSB-"}
_SPELLINGS = BRACKETS | {'"': "''", "–": "--"}
_TYPOGRAPHY = str.maketrans({"“": "``", "”": "''", "‘": "`", "’": "'", "—": "--", "…": "..."})
_TYPED = str.maketrans(
    {"«": "“", "»": "”", "„": "“", "ʼ": "’", "´": "’", "―": "—"}
    | dict.fromkeys("\u2010\u2011\u2012\u2212", "-")  # hyphens, and the minus sign
    | dict.fromkeys("\u00ad\u200b\ufeff")  # what cannot be seen
)
# Private-use characters, which hide the marks in AT&T, '80s and US$ from NLTK's tokeniser.
_HIDDEN = {"&": "\ue000", "'": "\ue001", "$": "\ue002"}
_SHOWN = str.maketrans({hidden: mark for mark, hidden in _HIDDEN.items()})
_CLIPPED = r"(?:\d0s|em|til)\b"

TOKEN = re.compile(rf"\S+(?:[{NO_BREAK}]\S+)*")


def tokenise(text: str) -> list[str]:
    """Split text as the treebank does: "didn't (yet)" is did n't -LRB- yet -RRB-."""
    return [token for part in sentences_in(text.translate(_TYPED)) for token in _tokens(part)]


def _tokens(sentence: str) -> list[str]:
    text = re.sub(rf"(?<!\w)['‘’](?={_CLIPPED})", _HIDDEN["'"], sentence)
    text = re.sub(r"(^|[\s(\[“\"])'(?!(?:s|m|d|re|ve|ll)\b)(?=\w.*\S'(?!\w))", r"\1‘", text)
    text = re.sub(r"(?<!\w)['’](?=\d\d\b)", _HIDDEN["'"], text)
    text = re.sub(r"(?<=\d)–(?=\d)|(?<=\w)–(?=[A-Z])", "-", text).replace("–", "—")
    text = _plain_typography(text)
    text = re.sub(r"(?<=\w)&(?=\w)", _HIDDEN["&"], text)
    text = re.sub(r"\b([A-Z]{1,2})\$", rf"\1{_HIDDEN['$']} ", text)
    text = re.sub(r"([£€¥])(?=\d)", r"\1 ", text)
    tokens = [t.translate(_SHOWN) for t in NLTKWordTokenizer().tokenize(text)]
    # At the end of a sentence the treebank has "Inc ." and "N.Y .", but "U.S. ."
    return [t + "." if re.fullmatch(r"(\w+-)?U\.S", t) else BRACKETS.get(t, t) for t in tokens]


@lru_cache(maxsize=1 << 16)
def canonical(word: str) -> str:
    r"""The one spelling under which models count a word: `(` is `-LRB-`, and `1\/2` is `1/2`."""
    word = _plain_typography(unicodedata.normalize("NFC", word))
    word = word.replace("\\/", "/").replace("\\*", "*")
    return escape_brackets(_SPELLINGS.get(word, word))


def escape_brackets(word: str) -> str:
    """Spell out round brackets, which a bracketed tree cannot hold."""
    return word.replace("(", "-LRB-").replace(")", "-RRB-")


def spelt(word: str) -> str:
    """A word as people write it: `(` for `-LRB-`."""
    for bracket, name in BRACKETS.items():
        word = word.replace(name, bracket)
    return word


def words_and_tags(sentence: Sentence) -> tuple[list[str], list[str | None]]:
    """A sentence's words, and for each the tag that it was given, or None."""
    if isinstance(sentence, str):
        _check_length(len(sentence.split()))  # spares a huge text the tokeniser
        sentence = tokenise(sentence)
    if not isinstance(sentence, Iterable):
        raise HeadwayError(f"a sentence is text or words, not {sentence!r}")
    pairs = [(token, None) if isinstance(token, str) else token for token in sentence]
    require(pairs, "the sentence is empty")
    _check_length(len(pairs))
    for pair in pairs:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        if not (is_pair and _is_token(pair[0]) and (pair[1] is None or _is_token(pair[1]))):
            kinds = "a word without spaces, or a (word, tag) pair"
            raise HeadwayError(f"a token is {kinds}, not {pair!r}")
    return [word for word, _ in pairs], [tag for _, tag in pairs]


def _is_token(text: object) -> bool:
    return isinstance(text, str) and bool(TOKEN.fullmatch(text))


def _check_length(length: int) -> None:
    if length > MAX_WORDS:
        raise LimitError(f"the sentence has {length:,} words, and the limit is {MAX_WORDS}")


def _plain_typography(text: str) -> str:
    return text.translate(_TYPOGRAPHY)
