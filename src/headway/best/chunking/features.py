"""The best chunker's evidence: MaxEnt's templates, and four more groups.

A window cannot see whether a verb follows "after the long strike", and so whether "after" opens a
clause. Some columns therefore hold the word or tag at a *landmark*, however far away it is:

    verb     the nearest verb or modal on that side
    break    the nearest word on that side that is no usual part of a noun phrase
"""

import re
from collections.abc import Callable, Sequence

from headway.chunking.learners.maxent import features as maxent
from headway.chunking.sentences import Tagged
from headway.chunking.windows import EDGE, Rows

# Offsets are in reading order, but left and right are as on the page.
LANDMARKS = """
    tag_left_verb[0] tag[0] | tag_right_verb[0] tag[0] | tag_left_verb[0] tag[0] tag_right_verb[0]
    word_left_verb[0] word[0] | word_left_verb[0] tag[0] | chunk[-1] tag_left_verb[0] tag[0]
    tag_left_break[0] tag[0] | word_left_break[0] tag[0]
    tag[0] tag_right_break[0] | tag[0] word_right_break[0] | word[0] tag_right_break[0]
    tag_left_break[0] tag[0] tag_right_break[0] | chunk[-1] tag[0] tag_right_break[0]
"""
WIDER = """
    word[-2] word[-1] | word[+1] word[+2] | word[-1] word[+1] | word[-1] tag[-1] | word[+1] tag[+1]
    tag[+3] | tag[+1] tag[+2] tag[+3]
    tag[-2] tag[-1] tag[0] tag[+1] | tag[-1] tag[0] tag[+1] tag[+2]
    word[-1] tag[0] tag[+1] | tag[-1] tag[0] word[+1] | tag[-2] tag[-1] word[0]
    tag[0] word[+1] tag[+2] | tag[-2] word[-1] tag[0]
"""
SPELLING = """
    prefix[0] | long_suffix[0] | last_letter[0] tag[0] | after_hyphen[0] | ending[-1] | ending[+1]
    shape[-1] | shape[+1] | shape[0] shape[+1] | shape[-1] shape[0] shape[+1]
    suffix[0] tag[+1] | tag[-1] suffix[0] | chunk[-1] suffix[0] | chunk[-1] ending[0] tag[0]
"""
HISTORY = """
    chunk[-3] chunk[-2] chunk[-1] | chunk[-2] chunk[-1] word[0] | chunk[-2] word[-2] chunk[-1]
    chunk[-1] word[+1] | chunk[-1] tag[-1] | chunk[-1] tag[+1] | chunk[-1] shape[-1] shape[0]
    chunk[-1] word[-1] tag[0] | chunk[-1] word[0] tag[+1] | chunk[-1] tag[-1] word[0]
    chunk[-1] tag[-1] tag[0] tag[+1]
"""
GROUPS = maxent.TEMPLATES, LANDMARKS, WIDER, SPELLING, HISTORY

# Saved models name the columns below: add new ones, and change none.
FORMS: dict[str, Callable[[str], str]] = {
    "prefix": lambda word: word[:3],
    "long_suffix": lambda word: word[-4:],
    "last_letter": lambda word: word[-1:],
    "after_hyphen": lambda word: word.rpartition("-")[2] if "-" in word else "(no hyphen)",
}
IN_NOUN_PHRASES = {
    *("DT", "PRP$", "POS", "JJ", "JJR", "JJS", "RB", "CD", "$", "``"),
    *("NN", "NNS", "NNP", "NNPS", "PRP"),
}
IS_LANDMARK: dict[str, Callable[[str], bool]] = {
    "verb": lambda tag: tag.startswith(("VB", "MD")),
    "break": lambda tag: tag not in IN_NOUN_PHRASES,
}


def columns(sentences: list[Tagged], step: int) -> dict[str, Rows]:
    """What the templates can ask about. `step` is -1 if the sentences come reversed."""
    found = maxent.columns(sentences)
    words = {word for row in found["word"] for word in row}
    for name, form in FORMS.items():
        formed = {word: form(word) for word in words}  # once for each word
        found[name] = [[formed[word] for word in row] for row in found["word"]]
    for landmark, is_landmark in IS_LANDMARK.items():
        marks = [list(map(is_landmark, tags)) for tags in found["tag"]]
        for column in "word", "tag":
            for side, way in ("left", step), ("right", -step):
                found[f"{column}_{side}_{landmark}"] = [
                    last_marked(row[::way], marked[::way])[::way]
                    for row, marked in zip(found[column], marks, strict=True)
                ]
    return found


def last_marked(values: Sequence[str], marks: list[bool]) -> list[str]:
    """For each place, the value at the nearest marked place before it."""
    found, last = [], EDGE
    for value, is_marked in zip(values, marks, strict=True):
        found.append(last)
        if is_marked:
            last = value
    return found


def readable(name: str) -> str:
    """A landmark is a place, as an offset is: `tag_left_verb[0]` reads `tag[left verb]`."""
    return re.sub(r"^(word|tag)_(left|right)_(\w+)\[0\]", r"\1[\2 \3]", name)
