"""Which full stops belong to an abbreviation, and which end a sentence."""

import re
from collections.abc import Sequence
from itertools import pairwise

_ABBREVIATION = re.compile(
    r"""(?:[A-Za-z]{1,2}\.)+[A-Za-z] | [A-Z] | v | vs | etc | cf | al | approx | ft | lbs? | oz
    | Mrs? | Ms | Messrs | Dr | Prof | Sens? | Reps? | Gov | Gen | Col | Lt | Capt | Sgt | Adm | Rev
    | Jr | Sr | St | Mt | Ft | Ave | Blvd | Rd | Nos? | Fig | Vol | Dept | Univ
    | Inc | Corp | Cos? | Ltd | Bros | Cie | Pty | INC | CORP | CO | LTD
    | Jan | Feb | Mar | Apr | Aug | Sept? | Oct | Nov | Dec
    | Ala | Ariz | Ark | Calif | Colo | Conn | Del | Fla | Ga | Ill | Ind | Kan | Ky | La | Mass
    | Md | Mich | Minn | Miss | Mo | Mont | Neb | Nev | Okla | Ore | Pa | Tenn | Va | Vt | Wash
    | Wis | Wyo""",
    re.VERBOSE,
)
_FULL_STOP = re.compile(r"""(?<!\S)(?P<word>\S*[^\s.])\.["”’')\]]*+(?=\s+(?P<next>\S))""")
_CLOSERS = ("''", "'", "-RRB-", "-RSB-", "-RCB-", ")")


def sentences_in(text: str) -> list[str]:
    """The text, cut after each full stop that ends a sentence."""
    ends = [stop.end() for stop in _FULL_STOP.finditer(text) if _ends_sentence(stop)]
    return [text[start:end].strip() for start, end in pairwise([0, *ends, len(text)])]


def _ends_sentence(stop: re.Match[str]) -> bool:
    word, following = re.split(r"[^\w.'’&]", stop["word"])[-1], stop["next"]
    is_list_mark = word.isdigit() and not stop.start()
    if _ABBREVIATION.fullmatch(word) or is_list_mark or following in ".,;:":
        return False
    return not following.isalnum() or following.isupper() or (word.islower() and len(word) > 3)


def sentence_starts(words: Sequence[str]) -> list[int]:
    """The tokens at which another sentence seems to start. None does in: "Why?" Ann asked."""
    starts, end = [], ""
    for i, (before, word) in enumerate(pairwise(words), start=1):
        if word in _CLOSERS:
            end = end if end == "." else ""
            continue
        if end and (word[:1].isupper() or word == "``" or (end == "." and word[:1].isalnum())):
            starts.append(i)
        is_list_mark = i == 1 and before.isdigit()
        is_cut_short = "." in before and before[-1].islower()  # as the treebank's S.p . A.
        end = word if word in (".", "?", "!") and not is_list_mark and not is_cut_short else ""
    return starts


def several_sentences(words: Sequence[str]) -> list[str]:
    """A notice, if these tokens seem to be more than one sentence."""
    return [
        f"A second sentence seems to start at “{words[start]}”, but all is parsed as one. "
        "Give one sentence at a time."
        for start in sentence_starts(words)[:1]
    ]
