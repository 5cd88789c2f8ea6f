"""Files with a sentence a line."""

import re
from typing import Any

from headway.corpus.text import Source, texts
from headway.errors import require, require_choice
from headway.words import MAX_WORDS, NO_BREAK, tokenise

FORMS = ("text", "tokens", "tagged")

# A no-break space is part of a number, as in 3 1/4, and of a word that has no tag yet.
_TOKENS = {
    "text": re.compile(r"\S+"),
    "tokens": re.compile(rf"\S+(?:(?<=\d)[{NO_BREAK}]\d\S*)*"),
    "tagged": re.compile(rf"(?:[^\s/]+[{NO_BREAK}](?=\S))*\S+"),
}


def read_sentences(
    source: Source, *, form: str = "text", encoding: str = "utf-8"
) -> list[list[Any]]:
    """The tokens of each line, so an empty list for an empty line.

    `text` is tokenised and `tokens` is split at spaces; both give words. `tagged` is written
    `word/TAG`, and gives (word, tag) pairs. A line that is too long is left for a model to refuse.
    """
    require_choice("form", form, FORMS)
    return [
        _tokens(line, form, text.place(number))
        for text in texts(source, encoding)
        for number, line in text.lines()
    ]


def _tokens(line: str, form: str, place: str) -> list[Any]:
    tokens = _TOKENS[form].findall(line)
    if form == "tagged":
        return [_word_and_tag(token, place) for token in tokens]
    return tokenise(" ".join(tokens)) if form == "text" and len(tokens) <= MAX_WORDS else tokens


def _word_and_tag(token: str, place: str) -> tuple[str, str]:
    word, _, tag = token.rpartition("/")
    require(word and tag, f"{place}: expected word/TAG, not {token[:40]!r}")
    return word, tag
