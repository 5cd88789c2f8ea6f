"""Penn Treebank labels. In `NP-SBJ-1`, NP is the category, SBJ a function tag and 1 an index.

Only phrases have these parts. A tag, such as `V-FIN`, is never cut at a hyphen.
"""

import re
from functools import cache

TOP = "TOP"
NULL = "-NONE-"
PUNCTUATION = frozenset({",", ":", ".", "``", "''"})

# What preparing a tree for Collins' models adds to these.
BASE_NP = "NPB"
SUBJECTLESS = "SG"
TRACE = "TRACE"
COMPLEMENT = "-C"
GAP = "+gap"
BAR = "′"


@cache
def category(label: str) -> str:
    """`NP` for `NP-SBJ-1` or `NP=2`, and `ADVP` for `ADVP|PRT`. `-LRB-` stays whole."""
    return re.split(r"[-=|]", label.removesuffix(GAP))[0] or label


@cache
def function_tags(label: str) -> frozenset[str]:
    """`{"LOC", "CLR"}` for `PP-LOC-CLR-2`."""
    parts = re.findall(r"-([^-=|]+)", label.removesuffix(GAP).removeprefix(category(label)))
    return frozenset(part for part in parts if not part.isdigit())


def index(label: str) -> str | None:
    """The number that ties a phrase to its traces: `1` for `WHNP-1`, and for `*T*-1`."""
    match = re.search(r"-(\d+)(=\d+)?$", label.removesuffix(GAP))
    return match[1] if match else None


@cache
def penn_category(label: str) -> str:
    """The treebank's own category for a prepared label: `NP` for `NPB`, and `S` for `SG-C`."""
    return unprepared(category(label))


def unprepared(name: str) -> str:
    """`NP` for the category `NPB`, `S` for `SG` and `VP` for `VP′`. Tags stay as they are."""
    name = name.removesuffix(BAR)
    return {BASE_NP: "NP", SUBJECTLESS: "S"}.get(name, name)


def recategorise(label: str, name: str) -> str:
    """The label with another category, and all else kept."""
    return name + label.removeprefix(category(label))


def is_complement(label: str) -> bool:
    """Does a prepared label carry `-C`?"""
    return label.removesuffix(GAP).endswith(COMPLEMENT)


def has_gap(label: str) -> bool:
    """Does a prepared label carry `+gap`?"""
    return label.endswith(GAP)


def with_complement(label: str) -> str:
    """`S-C+gap` for `S+gap`."""
    return category(label) + COMPLEMENT + GAP * has_gap(label)


def without_complement(label: str) -> str:
    """`S+gap` for `S-C+gap`."""
    return category(label) + GAP * has_gap(label)
