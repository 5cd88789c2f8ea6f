"""The layout of the search's arrays. A field typed `KEY` is a hash key, as `keys.py` makes them.

Small fields that index arrays are unsigned, since Numba then needs no test of their sign.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

KEY = "i8"


def _layout(**fields: Any) -> np.dtype:
    return np.dtype(list(fields.items()), align=True)


def records(layout: np.dtype, rows: Iterable[dict[str, Any]]) -> np.ndarray:
    """An array of records, from each one's fields by name."""
    return np.array([tuple(row[name] for name in layout.names or ()) for row in rows], layout)


FIELDS = ("modifier tag", "modifier", "parent", "side", "head", "frame", "tag", "word")
"""The order of a context in the kernel. The distance and any features are the item's `state`."""

FIXED = _layout(  # what is the same throughout a search
    word=KEY,
    word_uniform="f8",
    top=KEY,
    root_uniform="f8",
    frame_uniform="f8",
    sides="2i8",
    top_bonus="f8",
    prior=KEY,
    stop=KEY,
    seen_tags=KEY,  # 0 if a modifier may have any tag
    seen_rules="?",
)
LEVEL = _layout(  # one level of back-off, for one parameter class in one state
    keeps=f"{len(FIELDS)}i8",  # all ones for a field that it keeps, and else 0
    key=KEY,  # its table's, plus what it keeps of the state; 0 if the class has no more levels
    nested="?",  # every more specific level keeps all that it does
)
LABEL = _layout(
    modifier=KEY,
    head=KEY,
    rule=KEY,
    plans="2i4",  # the range of plans that have this label as their head child
    category="u2",  # for the mask and the prior; all tags share the last
    separator="?",
    may_be_root="?",
)
PLAN = _layout(  # a parent, a head child and a gap direction; pairs are right and left
    parent=KEY,
    head=KEY,  # the head child's category, as the gap and the frames see it
    category="u2",
    child="u2",
    labels="2i4",  # this and the next pair are X and X-C
    label_keys="2i8",
    head_outcome=KEY,
    head_uniform="f8",
    gap_outcome=KEY,
    gap_uniform="f8",
    first_frame="2i4",
    last_frame="2i4",
    rule=KEY,
    state="i2",
    has_frames="?",
    gap_side="i1",
    has_gap="u1",
    base="?",
    bonus="i1",
    free_commas="?",
)
FRAME = _layout(key=KEY, outcome=KEY, uniform="2f8", with_gap="i4")  # uniform: without, with STOP
TOKEN = _layout(  # a word of the sentence with one of its tags
    tag=KEY,
    word=KEY,
    modifier_tag=KEY,
    outcome=KEY,
    verb="i1",
    tag_share="f8",
    factor="f8",  # the advice on this tag
    position="i4",
    label="i4",
    comma="?",
)
ITEM = _layout(
    inside="f8",  # the inside log probability, plus the advice so far
    merit="f8",  # that plus the log prior
    signature=KEY,
    rule=KEY,
    back="i4",  # the item that this one continues, or its head child
    modifier="i4",  # the modifier that it added
    plan="i4",
    head="u2",  # a token
    anchor="u2",  # the token that modifiers depend on: the head, except in a base NP
    previous="u2",  # and that token's label
    label="u2",  # of a finished item
    frame="u2",
    start="i2",
    end="i2",
    state="u2",
    phase="u1",
    verb="u1",
    bonus="i1",  # how much wider the beam is for it
    comma="?",
    bracketed="?",  # its span's factor is in `inside`
    fresh="?",  # new or improved since it was last built on
    kept="?",
)
WAY = _layout(  # one way to build an item, or with NOTHING for `item` the whole tree
    weight="f8",  # what it adds to the inside scores of its parts
    item="i4",
    back="i4",
    modifier="i4",
)
PROGRESS = _layout(  # how far the search has come
    beam="f8",
    floor="f8",  # the least merit that the cell being filled will keep
    logprob="f8",
    root="i8",
    start="u4",
    end="u4",
    first="i8",  # the first item of that cell
    size="i8",
    kept="i8",
    ways="i8",
    work="f8",  # how many more attachments may be tried
    full="?",
)
