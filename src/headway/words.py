"""From what a person types to the tokens that the treebank would have."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from nltk.tokenize import NLTKWordTokenizer

from headway.errors import LimitError, require

Sentence = str | Iterable[str | tuple[str, str | None]]
"""Plain text, or tokens. A token is a word, or a (word, tag) pair whose tag is to be obeyed."""

MAX_WORDS = 500

BRACKETS = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-", "[": "-LSB-", "]": "-RSB-"}
_TYPOGRAPHY = {"“": "``", "”": "''", "‘": "`", "’": "'", "—": "--", "…": "..."}
_GLUE = "\ue000"  # a private-use character, which hides the & of AT&T from NLTK's tokeniser


def tokenise(text: str) -> list[str]:
    """Split one sentence as the treebank does: "didn't (yet)" is did n't -LRB- yet -RRB-."""
    text = re.sub(r"(^|[\s(\[“\"])'(?=\w.*\S'(?!\w))", r"\1‘", text.strip())
    text = _plain_typography(text)
    text = re.sub(r"(?<=\w)&(?=\w)", _GLUE, text)
    text = re.sub(r"([£€¥])(?=\d)", r"\1 ", text)
    tokens = NLTKWordTokenizer().tokenize(text)
    return [BRACKETS.get(token, token.replace(_GLUE, "&")) for token in tokens]


@lru_cache(maxsize=1 << 16)
def canonical(word: str) -> str:
    r"""The one spelling under which models count a word: `(` is `-LRB-`, and `1\/2` is `1/2`."""
    word = _plain_typography(unicodedata.normalize("NFC", word))
    word = word.replace("\\/", "/").replace("\\*", "*")
    return "''" if word == '"' else escape_brackets(BRACKETS.get(word, word))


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
    require(isinstance(sentence, Iterable), f"a sentence is text or words, not {sentence!r}")
    pairs = [(token, None) if isinstance(token, str) else token for token in sentence]
    require(pairs, "the sentence is empty")
    _check_length(len(pairs))
    for pair in pairs:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        require(
            is_pair and _is_token(pair[0]) and (pair[1] is None or _is_token(pair[1])),
            f"a token is a word without spaces, or a (word, tag) pair, not {pair!r}",
        )
    return [word for word, _ in pairs], [tag for _, tag in pairs]


def _is_token(text: object) -> bool:
    return isinstance(text, str) and text.split() == [text]


def _check_length(length: int) -> None:
    if length > MAX_WORDS:
        raise LimitError(f"the sentence has {length:,} words, and the limit is {MAX_WORDS}")


def _plain_typography(text: str) -> str:
    return text.translate(str.maketrans(_TYPOGRAPHY))
